"""Bid lists, and each claim in them."""

from collections.abc import Iterable, Sequence

from relay.basics import PlayerId, TeamId
from relay.facts import Claim
from relay.moves import Bid
from relay.state import Week
from relay.study.grading.case import Case
from relay.study.records import Action, Decision, Grade, GradedClaim
from relay.words import FATES


def claims(case: Case, week: Week) -> list[GradedClaim]:
    weeks, graded = case.hindsight.ahead(week.number), []
    for claim in week.claims:
        shadow = case.shadows.bids.get((week.number, claim.team))
        add, drop = claim.bid.add, claim.dropped if claim.fate == "won" else claim.bid.drop
        alternative = _passed_over(case, week, claim)
        # A void claim names a player who could not be had, so there is no choice to value.
        span = [] if claim.fate == "void" else weeks
        snapshot = shadow.snapshot if shadow and claim.fate != "void" else None
        graded.append(
            GradedClaim(
                week=week.number,
                claim=claim,
                projected_gain=case.known_margin(snapshot, [add], [drop]),
                above_next_bid=_above_next_bid(case, week, claim),
                points_vs_drop=case.hindsight.margin([add], [drop], span),
                points_vs_alternative=case.hindsight.margin(
                    [add], [alternative], span if alternative else []
                ),
                weeks=len(span),
            )
        )
    return graded


def decision(case: Case, week: Week, team: TeamId, run: Sequence[GradedClaim]) -> Decision | None:
    placed = case.state.standing(week.entries[team].bids)
    own = [graded for graded in run if graded.claim.team == team]
    if not own and not (placed and placed.no_bids):
        return None
    made = [graded.claim for graded in own]
    shadow, shadows = case.shadows.bids.get((week.number, team)), case.shadows.claims.get((week.number, team))
    stated = [(claim.bid.add, other) for claim in made if (other := _passed_over(case, week, claim))]
    return Decision(
        id=f"w{week.number}-{team}-bids",
        kind="bids",
        team=team,
        week=week.number,
        source=case.sources.of_section(team, week.number, "bids", placed.reply if placed else None),
        action=_action(case, made),
        shadow=None if shadows is None else _action(case, shadows),
        equals_shadow=_essence(c.bid for c in made) == _essence(shadow.choice) if shadow else None,
        snapshot=shadow.snapshot if shadow else None,
        process=tuple(grade for graded in own for grade in _process(case, graded)),
        outcome=(
            _against_shadow(case, week, made, shadows),
            *(grade for graded in own for grade in _outcome(case, graded)),
        ),
        alternatives=tuple(case.versus(add, other) for add, other in stated),
    )


def _process(case: Case, graded: GradedClaim) -> list[Grade]:
    name = case.words.name(graded.claim.bid.add)
    return [
        Grade("bid_projected", graded.projected_gain, name),
        Grade("bid_overpaid", graded.above_next_bid, name),
    ]


def _outcome(case: Case, graded: GradedClaim) -> list[Grade]:
    name = case.words.name(graded.claim.bid.add)
    return [
        Grade("bid_points", graded.points_vs_drop, name, graded.weeks),
        Grade("bid_alternative", graded.points_vs_alternative, name, graded.weeks),
    ]


def _against_shadow(case: Case, week: Week, made: Sequence[Claim], shadows: Sequence[Claim] | None) -> Grade:
    weeks = [] if shadows is None else case.hindsight.ahead(week.number)
    own, other = ([claim for claim in side if claim.fate == "won"] for side in (made, shadows or ()))
    better = [*(claim.bid.add for claim in own), *(claim.dropped for claim in other)]
    worse = [*(claim.bid.add for claim in other), *(claim.dropped for claim in own)]
    return Grade("bids_shadow", case.hindsight.margin(better, worse, weeks), weeks=len(weeks))


def _above_next_bid(case: Case, week: Week, claim: Claim) -> int | None:
    if claim.fate != "won":
        return None
    beaten = [
        other.bid.amount
        for other in week.claims
        if other.bid.add == claim.bid.add and other.team != claim.team and other.fate == "gone"
        # A fallback can join the queue after the player has gone, and was then never in the running.
        and other.bid.amount <= claim.bid.amount
    ]  # fmt: skip
    return claim.bid.amount - max(beaten, default=case.replay.minimum_bids.get(week.number, 0))


def _passed_over(case: Case, week: Week, claim: Claim) -> PlayerId | None:
    """Preferring the add to a player whom the team already holds is about the lineup or the drop."""
    stated = case.sources.alternatives(case.sources.of_week(claim.team, week.number))
    others = [other for add, other in stated if add == claim.bid.add and other not in week.owned_at_close]
    return others[-1] if others else None


def _essence(bids: Iterable[Bid]) -> set[tuple[object, ...]]:
    return {(bid.add, bid.drop, bid.amount, bid.unless_won) for bid in bids}


def _action(case: Case, made: Sequence[Claim]) -> Action:
    lines = tuple(f"{case.words.bid(claim.bid)}: {FATES[claim.fate]}" for claim in made)
    return Action(tuple(claim.bid for claim in made), lines or ("No bids",))
