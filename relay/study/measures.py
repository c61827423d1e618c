"""Every grade that a decision can get, with its formula. Each belongs to one column, and none to both."""

from typing import Literal, NamedTuple

HORIZON = 4


class Measure(NamedTuple):
    column: Literal["process", "outcome"]
    label: str
    formula: str
    digits: int = 1
    signed: bool = True

    def written(self, value: float | None) -> str:
        return written(value, self.digits, self.signed)


def written(value: float | None, digits: int, signed: bool) -> str:
    if value is None:
        return "–"
    rounded = round(value, digits) + 0.0
    return f"{rounded:{'+' if signed and rounded else ''}.{digits}f}".replace("-", "−")


def _process(label: str, formula: str, digits: int = 1, signed: bool = True) -> Measure:
    return Measure("process", label, formula, digits, signed)


def _outcome(label: str, formula: str, digits: int = 1, signed: bool = True) -> Measure:
    return Measure("outcome", label, formula, digits, signed)


_AHEAD = f"over the next {HORIZON} weeks"

BY_DECISION: dict[str, dict[str, Measure]] = {
    "Lineup": {
        "lineup_projected": _process(
            "Projected points against the shadow",
            "The projected total of the lineup published at the deadline, less the shadow's.",
        ),
        "lineup_points": _outcome(
            "Points against the shadow", "The points of the lineup that scored, less the shadow's."
        ),
        "lineup_alternative": _outcome(
            "Points against the stated alternative",
            "The starter's points, less those of the benched player that the team said it passed over.",
        ),
    },
    "Bids": {
        "bid_projected": _process(
            "Projected gain over the drop", "The week's projection of the add, less that of the drop."
        ),
        "bid_overpaid": _process(
            "Dollars above the next bid",
            "A winning bid, less the best rival bid that it beat, or less the minimum bid if it beat none.",
            digits=0,
            signed=False,
        ),
        "bids_shadow": _outcome(
            "Points against the shadow's moves",
            f"Adds less drops of the claims won, {_AHEAD}, less the same for the claims that the shadow's "
            "bids would have won in that run.",
        ),
        "bid_points": _outcome("Points against the drop", f"The add's points less the drop's, {_AHEAD}."),
        "bid_alternative": _outcome(
            "Points against the stated alternative",
            f"The add's points less those of the player that the team said it passed over, {_AHEAD}.",
        ),
    },
    "Offer or answer": {
        "trade_projected": _process(
            "Projection, got against given", "The week's projections of the players got, less those given."
        ),
        "trade_owned": _process(
            "Ownership, got against given", "The ownership percentages of the players got, less those given."
        ),
        "trade_points": _outcome(
            "Points, got against given",
            f"The points of the players got less those given, {_AHEAD}. This values the terms, whether or "
            "not the trade was made.",
        ),
        "answer_shadow": _outcome(
            "Points against the shadow's answer",
            "Zero if the shadow answers alike. Otherwise the value of the terms, negated for a refusal.",
        ),
    },
    "Draft pick": {
        "draft_rank": _process(
            "Rank against the shadow's pick",
            "The rank of the shadow's pick, less that of the player taken. Below zero is a reach.",
            digits=0,
        ),
        "draft_points": _outcome(
            "Season points against the shadow's pick",
            "The player's points in all finished weeks, less those of the shadow's pick.",
        ),
        "draft_alternative": _outcome(
            "Season points against the stated alternative",
            "The player's points in all finished weeks, less those of the one that the team passed over.",
        ),
    },
    "Card": {
        "card_distance": _process(
            "Distance from the control's probability",
            "The mean of |p − c|, where p is the confidence in the named winner and c is the control's "
            "probability for that same side.",
            digits=3,
            signed=False,
        ),
        "brier": _outcome(
            "Brier score",
            "The mean of (p − y)², where y is 1 if the named winner won, 0 if it lost and 0.5 for a tie.",
            digits=3,
            signed=False,
        ),
        "log_loss": _outcome(
            "Log loss",
            "The mean of −y ln p − (1 − y) ln(1 − p). A certainty is moved in by 2⁻⁵², so a wrong one "
            "costs 36.",
            digits=3,
            signed=False,
        ),
        "accuracy": _outcome(
            "Accuracy", "The share of named winners that won. Ties are left out.", digits=2, signed=False
        ),
        "score_error": _outcome(
            "Score error", "The mean absolute error of the team scores that were given.", signed=False
        ),
    },
}

MEASURES = {name: measure for measures in BY_DECISION.values() for name, measure in measures.items()}
