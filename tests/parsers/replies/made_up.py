"""A small made-up league, and a short notation for readings, so that a case fits on two lines."""

from dataclasses import replace
from typing import Any

from parsers.replies import Reader
from relay.basics import Player
from relay.context import KnownOffer, KnownTeam, ReplyContext
from relay.moves import Reading, Start
from relay.sports import PRESETS

_ROSTERS = {
    "Otters": "QB Ed Roe, QB Sam Kemp, RB Rex Odom, RB Gus Pruitt, RB Ian Sayle, WR Al Finch, WR Bo Marsh, "
    "WR Cy Dunlop Jr., DST Broncos",
    "Herons": "QB Hal Ibsen, RB Jon Kerrigan, WR Leo Mabry, WR Ned Oakes, DST Ravens",
    "Badgers": "QB Ike Jessup, RB Kit Lasker, WR Mo Nyland",
    "Voles": "QB Oz Pellam, RB Quin Rasco, WR Stan Tibbs",
    "Red Lynx": "QB Vic Ulmer, RB Wes Yancey",
    "Grey Lynx": "QB Abe Zorn, RB Don Ebbets",
    "": "RB Tom Vale, WR Uri Wexford, QB Zed Yarrow, WR Pete Lomax, RB Rudy Lomax, WR André Côté-Haas, "
    "RB Michael Brindle, WR Max Tolan, RB Max Tolan, DST Patriots, DST Giants, DST Jets",
}
_CLUBS = {"Broncos": "DEN", "Ravens": "BAL", "Patriots": "NE", "Giants": "NYG", "Jets": "NYJ"}
_NAMESAKES = {"Pete Lomax": "Pete", "Rudy Lomax": "Rudy", "André Côté-Haas": "Haas"}


def _players(listed: str) -> list[Player]:
    players = []
    for position, name in (entry.split(" ", 1) for entry in listed.split(", ")):
        short = f"Tolan{position}" if name == "Max Tolan" else _NAMESAKES.get(name) or name.split()[:2][-1]
        club = _CLUBS.get(name, "DAL" if position == "WR" else "SEA")
        full = f"{name} D/ST" if position == "DST" else name
        players.append(Player(id=short, name=full, positions=(position,), pro_team=club))
    return players


PLAYERS = [player for listed in _ROSTERS.values() for player in _players(listed)]
READER = Reader(PRESETS["nfl"], PLAYERS, {"The Postman": "Tom Vale"})
SLOTS = ("QB", "RB", "RB", "WR", "FLEX", "DST")
_ALIASES = {"Otters": ("River Dogs",), "Herons": ("Long Waders",)}
CONTEXT = ReplyContext(
    team="Otters",
    teams=tuple(
        KnownTeam(name, name, _ALIASES.get(name, ()), tuple(player.id for player in _players(listed)))
        for name, listed in _ROSTERS.items()
        if name
    ),
    slots=SLOTS,
    week=6,
    matchups=(("Otters", "Herons"), ("Badgers", "Voles"), ("Red Lynx", "Grey Lynx")),
    offers=(
        KnownOffer("T7", "Herons", "Otters", ("Kerrigan",), ("Odom",), awaits_answer=True),
        KnownOffer("T8", "Badgers", "Otters", ("Nyland", "Jessup"), ("Finch", "Kemp"), awaits_answer=True),
        KnownOffer("T9", "Otters", "Red Lynx", ("Sayle",), ("Yancey",)),
    ),
    last_lineup=tuple(
        Start(slot=slot, player=player)
        for slot, player in zip(SLOTS, ("Roe", "Odom", "Pruitt", "Finch", "Marsh", "Broncos"), strict=True)
    ),
    reply="r1",
)


def read(text: str, **changes: Any) -> Reading:
    return READER.read(text, replace(CONTEXT, **changes))


def converse(*texts: str, **changes: Any) -> Reading:
    """The reading of the last text, after each one before it has been read and stands."""
    context = replace(CONTEXT, **changes)
    for number, text in enumerate(texts, 1):
        reading = READER.read(text, replace(context, reply=f"r{number}"))
        context = replace(
            context,
            bids=context.bids if reading.bids is None else reading.bids,
            lineup=context.lineup if reading.lineup is None else reading.lineup,
            swaps=reading.swaps if reading.lineup else context.swaps + reading.swaps,
            picks=context.picks + reading.picks,
            questions=reading.questions,
        )
    return reading


def brief(reading: Reading) -> str:
    """`$12 Vale -Odom; QB Roe, RB Odom; Vale>Odom; to Herons Odom/Mabry; accept T7; Otters 62; ?bids`."""
    items = ["no bids"] if reading.no_bids else []
    for bid in reading.bids or ():
        items.append(f"${bid.amount} {bid.add}{_tail('-', bid.drop)}{_tail('unless ', bid.unless_won)}")
    if reading.lineup:
        starts = sorted(reading.lineup, key=lambda start: (SLOTS.index(start.slot), start.player))
        items.append(", ".join(f"{start.slot} {start.player}" for start in starts))
    items += (f"{swap.start}>{swap.sit}" for swap in reading.swaps)
    for offer in reading.offers:
        extras = _tail("$", offer.dollars) + _tail("-", "+".join(offer.drops)) + _tail("saying ", offer.pitch)
        items.append(f"to {offer.to} {'+'.join(offer.give)}/{'+'.join(offer.get)}{extras}")
    items += sorted(f"{a.answer} {a.offer}{_tail('-', '+'.join(a.drops))}" for a in reading.answers)
    items += (f"withdraw {withdrawal.offer}" for withdrawal in reading.withdrawals)
    items += (f"room {drop.offer} -{'+'.join(drop.players)}" for drop in reading.drops)
    for pick in reading.picks:
        score = "-".join(f"{points:g}" for points in pick.score or ())
        items.append(f"{pick.winner} {pick.confidence * 100:g}{_tail('', score)}")
    items += (f"#{ranked.player}" for ranked in reading.ranking)
    items += dict.fromkeys(f"?{question.section}" for question in reading.questions)
    return "; ".join(items) or "nothing"


def _tail(mark: str, value: object) -> str:
    return f" {mark}{value}" if value else ""


FORM = """BIDS
1. $12 Tom Vale, drop Ian Sayle
2. If 1 fails: $3 Uri Wexford, drop Ian Sayle
LINEUP
QB: Ed Roe
RB: Rex Odom
RB: Gus Pruitt
WR: Al Finch
FLEX: Cy Dunlop Jr.
DST: Denver Broncos
If I get Tom Vale, start him over Gus Pruitt
TRADES
T7: accept
T8: decline
Offer to Voles: give Bo Marsh and $5; get Stan Tibbs
Pitch: "You are thin at receiver. Marsh starts for you."
PREDICTIONS
Badgers over Voles, 62%, 118-109.5
Red Lynx over Grey Lynx, 55%
WHY
Dunlop over Marsh: more targets."""
FORM_READ = (
    "$12 Vale -Sayle; $3 Wexford -Sayle unless Vale; "
    "QB Roe, RB Odom, RB Pruitt, WR Finch, FLEX Dunlop, DST Broncos; Vale>Pruitt; "
    "to Voles Marsh/Tibbs $5 saying You are thin at receiver. Marsh starts for you.; "
    "accept T7; decline T8; Badgers 62 118-109.5; Red Lynx 55"
)
