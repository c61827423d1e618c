"""A seeded season of made-up players, written as a CSV feed."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

FIRST_NAMES = """Alden Anders Barnaby Bram Caspar Colm Dashiell Dov Eamon Elias Fintan Florian Garrick Gideon
Hollis Idris Jasper Joaquin Kasimir Lennox Lucan Magnus Matteo Nico Orrin Osric Piers Rafferty Rune Soren
Stellan Tavish Thaddeus Ulric Viggo Wendell Xavi Yannick Zeke"""
STEMS = """Ald Ash Bram Brock Cald Carn Dun Elder Fair Fen Gar Glen Hal Haw Ingle Kes Kirk Lang Lock Mar
Mill Nor Oak Pem Pen Rad Ros Sal Sted Thorn Til Ux Wad Wex Whit Yar"""
ENDINGS = "bourne by combe cott dale field ford gate holm hurst leigh more ridge stow thorpe wick"
PRO_TEAMS = "ALB BOI BTV DSM ELP FAR HSV LEX MSN OMA PVD RNO SAV SPK TUL TUS"

# Position: how many players, and what the best and the worst of them score in a usual week.
DEPTH: dict[str, dict[str, tuple[int, float, float]]] = {
    "nfl": {
        "QB": (32, 23, 11),
        "RB": (80, 20, 3),
        "WR": (96, 20, 3),
        "TE": (36, 14, 3),
        "K": (24, 9, 6),
        "DST": (16, 9, 5),
    },
    "nhl": {"C": (80, 11, 2), "LW": (56, 10, 2), "RW": (56, 10, 2), "D": (96, 9, 2), "G": (44, 11, 3)},
    "nba": {
        "PG": (52, 185, 45),
        "SG": (52, 160, 45),
        "SF": (52, 165, 45),
        "PF": (52, 175, 45),
        "C": (52, 195, 45),
    },
}
INJURY_RATE, RECOVERY_RATE = 0.04, 0.45


@dataclass
class Athlete:
    id: str
    name: str
    position: str
    pro_team: str
    talent: float
    worth: float  # above the last starter at his position, which is what a draft goes by
    injured: bool = False


def write_season(folder: Path, sport: str, weeks: int, seed: int) -> None:
    random = Random(f"season {sport} {seed}")
    athletes = sorted(_athletes(sport, random), key=lambda athlete: -athlete.worth)
    folder.mkdir(parents=True, exist_ok=True)
    _write(
        folder / "players.csv",
        ("id", "name", "positions", "pro_team", "rank"),
        ((a.id, a.name, a.position, a.pro_team, rank) for rank, a in enumerate(athletes, start=1)),
    )
    _write(
        folder / "weeks.csv",
        ("week", "id", "projected", "points", "owned", "status", "games"),
        (row for week in range(1, weeks + 1) for row in _week(sport, week, athletes, random)),
    )


def _athletes(sport: str, random: Random) -> Iterator[Athlete]:
    surnames = ["".join(parts) for parts in product(STEMS.split(), ENDINGS.split())]
    random.shuffle(surnames)
    clubs = PRO_TEAMS.split()
    for position, (count, best, worst) in DEPTH[sport].items():
        for place in range(count):
            talent = worst + (best - worst) * (1 - place / count) ** 2
            surname, club = surnames.pop(), clubs[place % len(clubs)]
            name = (
                f"{surname} D/ST" if position == "DST" else f"{random.choice(FIRST_NAMES.split())} {surname}"
            )
            worth = (talent - worst) * random.uniform(0.85, 1.15) * (0.6 if position == "QB" else 1)
            yield Athlete(surname.lower(), name, position, club, talent, worth)


def _week(sport: str, week: int, athletes: Sequence[Athlete], random: Random) -> Iterator[tuple[object, ...]]:
    clubs = PRO_TEAMS.split()
    if sport == "nfl":
        usual, games = 1, {club: int(week != 5 + index // 2) for index, club in enumerate(clubs)}
    else:
        usual, games = 3, {club: random.choice((2, 3, 3, 4)) for club in clubs}
    for place, athlete in enumerate(athletes):
        athlete.talent *= random.uniform(0.93, 1.07)
        athlete.injured = random.random() < (1 - RECOVERY_RATE if athlete.injured else INJURY_RATE)
        played = games[athlete.pro_team]
        expected = athlete.talent * played / usual
        points = 0 if athlete.injured else max(0, random.gauss(expected, 0.45 * expected / usual**0.5))
        owned = min(
            99.9, max(0.1, 115 * (1 - place / len(athletes)) + random.gauss(0, 8) - 15 * athlete.injured)
        )
        status = "bye" if not played else "out" if athlete.injured else "active"
        yield (
            week,
            athlete.id,
            round(expected * random.uniform(0.9, 1.1), 1),
            round(points, 1),
            round(owned, 1),
            status,
            played,
        )


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
