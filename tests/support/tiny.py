"""A small made-up league, and its files. A player's id is his surname, which starts like his team's name.

Every team holds a QB, an RB, a WR, a FLEX starter and one man on the bench, in that order.
"""

import json
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import yaml

from bot.config import founding
from bot.config.load import load_config
from relay import league
from relay.calendar import Calendar
from relay.settings import Rules

SHARED = Path(__file__).parents[3] / "shared"
ZONE = ZoneInfo("America/New_York")
SLOTS = ["QB", "RB", "WR", "FLEX"]
POSITIONS = ["QB", "RB", "WR", "RB", "WR"]
ROSTERS = {
    "otters": ["Liam Oakes", "Marco Oberon", "Niall Odell", "Pavel Ogden", "Rhys Orwin"],
    "herons": ["Silas Hadley", "Tomas Harkin", "Ulric Hewitt", "Viktor Hobart", "Wade Huxley"],
    "foxes": ["Aldo Falkner", "Bruno Fenn", "Caleb Finch", "Dario Forde", "Emmet Furness"],
    "moles": ["Gideon Maddox", "Hugo Mercer", "Ivan Milner", "Jonas Moffat", "Kip Munro"],
    "wrens": ["Lars Wadlow", "Milo Webber", "Nils Wicks", "Oren Wolfe", "Piet Wyatt"],
    "abacus": ["Remy Abbot", "Sven Acker", "Theo Adler", "Umar Ames", "Vern Ashby"],
}
FREE_AGENTS = {
    "Basil Tarrant": "RB",
    "Cormac Yardley": "WR",
    "Desmond Ingram": "WR",
    "Edgar Jessop": "QB",
    "Gus Kendrick": "RB",
    "Hank Lowry": "WR",
    "Ike Lowry": "RB",
}
# Worst first, so this is also the waiver order.
WINS = {"moles": 0, "foxes": 1, "herons": 2, "wrens": 2, "abacus": 3, "otters": 4}
MATCHUPS = [["otters", "herons"], ["foxes", "moles"], ["wrens", "abacus"]]
WEEKS = (5, 6, 7)


def at(written):
    """A time in the league's zone. Week 5 runs: packet 10-06 09:00, bids 10-07 12:00, lineups 10-08 12:00,
    predictions 10-08 20:00, final 10-13 06:00."""
    return datetime.fromisoformat(f"2026-{written}").replace(tzinfo=ZONE)


def player_id(name):
    return name.lower().replace(" ", "-") if name.endswith("Lowry") else name.split()[-1].lower()


def players():
    held = [pair for roster in ROSTERS.values() for pair in zip(roster, POSITIONS, strict=True)]
    return [
        {"id": player_id(name), "name": name, "positions": [position], "pro_team": "DEN"}
        for name, position in [*held, *FREE_AGENTS.items()]
    ]


def snapshot(without=()):
    teams = [
        {
            "id": team,
            "name": team.title(),
            "control": team == "abacus",
            "budget": 100,
            "wins": WINS[team],
            "losses": 4 - WINS[team],
            "points_for": 200 + 10 * list(WINS).index(team),
            "roster": [player_id(name) for name in roster],
            "lineup": [{"slot": s, "player": player_id(n)} for s, n in zip(SLOTS, roster, strict=False)],
        }
        for team, roster in ROSTERS.items()
        if team not in without
    ]
    matchups = [matchup for matchup in MATCHUPS if not set(matchup) & set(without)]
    return {
        "sport": "nfl", "week": 5, "slots": SLOTS, "roster_size": 5,
        "teams": teams, "matchups": matchups, "players": players(),
    }  # fmt: skip


def founded(opening, **rules):
    """The state of a league just started from this Snapshot, with no store or chat."""
    calendar = Calendar(timezone=ZONE.key, starts="2026-10-06", first_week=WEEKS[0], last_week=WEEKS[-1])
    whole = Rules(name="Pond League", sport=founding.sport_of(opening), calendar=calendar, **rules)
    return league.found(whole, opening, at("10-06 08:00"), brief=False)[0]


def write_feed(folder, changes=None, weeks=WEEKS):
    """Held players project 20.37 down to 8.37 by roster place and score 10; the Otters' score 11.

    Free agents project and score 1, so the control wants none. `changes`: id -> columns to overwrite.
    """
    folder.mkdir(exist_ok=True)
    ids, held = [player["id"] for player in players()], 5 * len(ROSTERS)
    rows = [f"{p['id']},{p['name']},{p['positions'][0]},DEN,{n}" for n, p in enumerate(players(), start=1)]
    (folder / "players.csv").write_text("\n".join(["id,name,positions,pro_team,rank", *rows]))
    lines = ["week,id,projected,points,owned,status,games"]
    for week in weeks:
        for index, player in enumerate(ids):
            place = index % 5
            row = {
                "projected": f"{20.37 - 3 * place:.2f}",
                "points": 10 + (index < 5),
                "owned": 90.5 - 10 * place,
            }
            row = row if index < held else {"projected": 1, "points": 1, "owned": 1}
            row = {**row, "status": "active", "games": 1, **(changes or {}).get(player, {})}
            lines.append(",".join(map(str, [week, player, *row.values()])))
    (folder / "weeks.csv").write_text("\n".join(lines))


def league_entry(folder, feed=True, without=(), **keys):
    """Writes the league's files, and returns its entry for the config. `keys` overwrite the entry's."""
    (folder / "league.json").write_text(json.dumps(snapshot(without)))
    entry = {"name": "Pond League", "sport": "nfl", "snapshot": "league.json"}
    if feed:
        write_feed(folder / "feed")
        entry["feed"] = {"csv": "feed"}
    calendar = {"timezone": ZONE.key, "starts": "2026-10-06", "last_week": WEEKS[-1]}
    return {**entry, **keys, "calendar": {**calendar, **keys.get("calendar", {})}}


def write_config(folder, leagues, **top):
    (folder / "config.yaml").write_text(yaml.safe_dump({**top, "leagues": leagues}, sort_keys=False))
    return load_config(folder / "config.yaml")


def config(folder, **keys):
    """A config with the one league `pond`, written to `folder/config.yaml`."""
    return write_config(folder, {"pond": league_entry(folder, **keys)})


def first_rules(folder, **keys):
    entry = config(folder, **keys).leagues["pond"]
    return founding.first_rules(entry, founding.opening_snapshot(entry))
