"""An ESPN league's scoring in words, for the brief. The points themselves always come from ESPN."""

from collections.abc import Sequence

from parsers.espn.league import ScoringItem

STATS = {
    "nfl": {
        3: "passing yard", 4: "passing touchdown", 19: "two-point pass", 20: "interception thrown",
        24: "rushing yard", 25: "rushing touchdown", 26: "two-point run",
        53: "reception", 42: "receiving yard", 43: "receiving touchdown", 44: "two-point catch",
        72: "fumble lost", 80: "field goal under 40 yards", 77: "field goal of 40 to 49",
        74: "field goal of 50 or more", 198: "field goal of 50 to 59", 201: "field goal of 60 or more",
        85: "missed field goal", 86: "extra point", 88: "missed extra point",
        99: "sack", 95: "interception", 96: "fumble recovered", 97: "blocked kick", 98: "safety",
    },
    "nhl": {
        13: "goal", 14: "assist", 15: "plus-minus", 17: "penalty minute", 18: "power-play goal",
        19: "power-play assist", 38: "power-play point", 20: "short-handed goal", 21: "short-handed assist",
        39: "short-handed point", 22: "winning goal", 23: "faceoff won", 24: "faceoff lost", 28: "hat trick",
        29: "shot", 31: "hit", 32: "block", 33: "defenseman's point", 0: "goalie's start", 1: "win",
        2: "loss", 9: "overtime loss", 4: "goal against", 6: "save", 7: "shutout",
    },
    "nba": {
        0: "point", 6: "rebound", 4: "offensive rebound", 5: "defensive rebound", 3: "assist", 2: "steal",
        1: "block", 11: "turnover", 13: "field goal made", 14: "field goal attempted", 15: "free throw made",
        16: "free throw attempted", 17: "three-pointer made", 18: "three-pointer attempted",
        37: "double-double", 38: "triple-double",
    },
}  # fmt: skip


def scoring_words(sport: str, items: Sequence[ScoringItem]) -> tuple[str, int]:
    """The words, and how many scoring rules they leave unspoken."""
    points = {item.stat_id: _value(sport, item) for item in items}
    named = [f"{name} {value:g}" for stat, name in STATS[sport].items() if (value := points.get(stat))]
    unspoken = sum(value != 0 for value in points.values()) - len(named)
    words = f"Points for each: {', '.join(named)}." if named else "As set in the ESPN league."
    return words + (f" The ESPN league has {unspoken} more scoring rules." if unspoken else ""), unspoken


def _value(sport: str, item: ScoringItem) -> float | None:
    """None where it depends on the position. Football's defences are scored wholly by overrides."""
    defence = 16
    if sport == "nfl" and item.points == 0 and set(item.points_overrides) == {defence}:
        return item.points_overrides[defence]
    return item.points if set(item.points_overrides.values()) <= {item.points} else None
