"""The reply form, cut down to what a team owes."""

from relay.views import TeamView
from relay.words import paragraphs, section

BIDS = """BIDS
1. $12 Player to add, drop Player to drop
2. If 1 fails: $3 Other player, drop Player to drop
(or: No bids)"""
SWAP = "If I get Player, start him over Player"
OFFER = ["Offer to Team: give Player, Player; get Player", 'Pitch: "The words that they will read"']
WHY = "WHY\nPlayer over Player: one line on the alternative you rejected"
DRAFT = """DRAFT
1. Player
2. Player
(one pick, or a longer ranked queue that is worked through without asking you again)"""
FORECAST = "F0: 48% 27% 25%, 2-1"
PICK = "Team over Team, 62%, 118-109"


def owed(view: TeamView) -> str:
    """Empty when the team owes nothing."""
    kinds = {duty.kind for duty in view.owes}
    if "forecast" in kinds:
        return (
            f"Reply in one message with {view.league.words.duties(view.owes)}. Give each one line, with "
            f"home, draw, away and the scoreline, like this:\n{FORECAST}"
        )
    week, words = view.league.week, view.league.words
    trades = [
        *(OFFER if "offer" in kinds else ()),
        *(f"{duty.about[0]}: accept or decline" for duty in view.owes if duty.kind == "answer"),
        *(
            f"{offer.id}: drop Player"
            for offer in view.offers
            if offer.status == "accepted" and offer.drops_owed
        ),
    ]
    slots = [f"{slot}: Player" for slot in week.slots] if week and "lineup" in kinds else []
    unpicked = [words.versus(duty.about) for duty in view.owes if duty.kind == "pick"]
    form = paragraphs(
        DRAFT if "draft" in kinds else None,
        BIDS if "bids" in kinds else None,
        section("LINEUP", [*slots, *([SWAP] if slots and ("bids" in kinds or view.bids) else [])]),
        section("TRADES", trades),
        section("PREDICTIONS", [PICK, f"(one line each for {'; '.join(unpicked)})"] if unpicked else []),
        WHY if kinds & {"bids", "lineup", "draft"} else None,
    )
    return form and paragraphs(
        "Reply in one message, in this form or any clear layout. Write dollars as $12.", form
    )
