"""The usual rhythm of each sport's week, for a new config. The times suit America/New_York."""

from relay.calendar import Instant

_FOOTBALL: dict[Instant, str] = {
    "packet": "Tue 09:00",
    "bids": "Wed 12:00",
    "lineups": "Thu 12:00",
    "predictions": "Thu 20:00",
    "final": "Tue 06:00",
}
# Played Monday to Sunday, so a week's packet goes out while the last is still under way.
_NIGHTLY: dict[Instant, str] = {
    "packet": "Sat 09:00",
    "bids": "Sun 12:00",
    "lineups": "Mon 10:00",
    "predictions": "Mon 13:00",
    "final": "Mon 06:00",
}

USUAL_WEEK = {"nfl": _FOOTBALL, "nhl": _NIGHTLY, "nba": _NIGHTLY}
