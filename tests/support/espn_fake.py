"""ESPN on the loopback interface: a server, and made-up responses in the shapes of the recorded ones.

The made-up league is `tiny`'s, in its week 5. Players' ids count from 1 in the order of `tiny.players()`.
"""

import gzip
import json
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.support import tiny

SEASON, LEAGUE = 2026, 77
S2, SWID = "AEBmade%2Bup%2Fcookie%3D0123456789", "{0A1B2C3D-1111-4222-8333-ABCDEF012345}"
IDS = {player["id"]: number for number, player in enumerate(tiny.players(), start=1)}
TEAM_IDS = {team: number for number, team in enumerate(tiny.ROSTERS, start=1)}
FOOTBALL = {"QB": (1, 0), "RB": (2, 2), "WR": (3, 4)}  # position id, slot id
CLUBS = {1: "Den", 2: "Sea", 3: "Utah", 4: "Mon"}
FIRST_KICKOFF = datetime(2026, 9, 11, 0, 20, tzinfo=UTC)


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    hang: bool = False


@dataclass
class Request:
    path: str
    query: dict
    headers: dict

    @property
    def kind(self):
        views = {"proTeamSchedules_wl": "schedule", "kona_player_info": "players"}
        return views.get(self.query["view"][0], "league")

    @property
    def wanted(self):
        return json.loads(self.headers["x-fantasy-filter"])["players"]


class FakeEspn:
    """Serves `schedule`, `league` and `players`. `meddle(request)` may return a `Reply` to send instead."""

    def __init__(self):
        self.schedule, self.league, self.players = football_schedule(), football_league(), football_players()
        self.meddle = lambda request: None
        self.largest_page, self.counts, self.private = 10_000, True, False
        self.requests, self.closing = [], threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/apis/v3"
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def keys(self, **more):
        """The config's `feed.espn`."""
        return {"season": SEASON, "base_url": self.url, **more}

    def answer(self, request):
        self.requests.append(request)
        if reply := self.meddle(request):
            return reply
        is_member = request.headers.get("cookie") == f"espn_s2={S2}; SWID={SWID}"
        if self.private and "/leagues/" in request.path and not is_member:
            return Reply(401, b'{"details": [{"type": "AUTH_LEAGUE_NOT_VISIBLE"}]}')
        if request.kind != "players":
            return Reply(body=json.dumps(getattr(self, request.kind)).encode())
        start, size = request.wanted["offset"], min(request.wanted["limit"], self.largest_page)
        page = {"players": [{"player": player} for player in self.players[start : start + size]]}
        count = {"X-Fantasy-Filter-Player-Count": str(len(self.players))} if self.counts else {}
        return Reply(body=json.dumps(page).encode(), headers=count)

    def finish(self, week, points=10.0):
        """Football's week becomes official. Each player who has a game scores `points`."""
        self.schedule = football_schedule(official_through=week)
        for player in self.players:
            player["stats"].append(stat(week, points, game=week))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, fake = urlsplit(self.path), self.server.fake
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = fake.answer(Request(url.path, parse_qs(url.query), headers))
        if reply.hang:
            fake.closing.wait()
            return
        self.send_response(reply.status)
        for name, value in {"Content-Length": str(len(reply.body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_):
        pass


def recording(shared, name):
    path = shared / "data" / "espn" / f"{name}.json"
    packed = path.with_suffix(".json.gz")
    return json.loads(gzip.decompress(packed.read_bytes()) if packed.exists() else path.read_bytes())


def stat(period, total, game=None, split=1, season=SEASON, **more):
    """An actual result if it names its game, and otherwise a projection."""
    return {
        "seasonId": season, "scoringPeriodId": period, "statSourceId": int(game is None),
        "statSplitTypeId": split, "externalId": str(game), "appliedTotal": total, "stats": {"0": 1}, **more,
    }  # fmt: skip


def athlete(number, name, position, slots, stats, club=1, **more):
    return {
        "id": number, "fullName": name, "defaultPositionId": position, "eligibleSlots": slots,
        "proTeamId": club, "injuryStatus": "ACTIVE", "ownership": {"percentOwned": 100 - number},
        "draftRanksByRankType": {"STANDARD": {"rank": 100 + number}, "PPR": {"rank": number}},
        "stats": stats, **more,
    }  # fmt: skip


def game(number, period, start, home=1, away=2, **more):
    return {
        "id": number, "scoringPeriodId": period, "date": int(start.timestamp() * 1000),
        "homeProTeamId": home, "awayProTeamId": away, "validForLocking": True, "statsOfficial": False, **more,
    }  # fmt: skip


def pro_schedule(games):
    teams = {
        club: {"id": club, "abbrev": code, "proGamesByScoringPeriod": {}} for club, code in CLUBS.items()
    }
    for one in games:
        for club in (one["homeProTeamId"], one["awayProTeamId"]):
            teams[club]["proGamesByScoringPeriod"].setdefault(one["scoringPeriodId"], []).append(one)
    return {"settings": {"proTeams": [{"id": 0, "abbrev": "FA"}, *teams.values()]}}


def football_schedule(official_through=4):
    """One game a week, on Thursday night, whose id is its week."""
    return pro_schedule(
        game(week, week, FIRST_KICKOFF + timedelta(weeks=week - 1), statsOfficial=week <= official_through)
        for week in range(1, 11)
    )


def football_players():
    """Projections fall from 20 by a quarter for each player; last season's are mixed in, as on ESPN."""
    players = []
    for player in tiny.players():
        number, (position, slot) = IDS[player["id"]], FOOTBALL[player["positions"][0]]
        stats = [stat(5, 99, season=SEASON - 1), *(stat(week, 20.25 - number / 4) for week in (5, 6, 7))]
        players.append(athlete(number, player["name"], position, [slot, 7, 20, 21], stats))
    return players


def fixture(period, home, away, scores=(0, 0), winner="UNDECIDED", days=({}, {})):
    sides = {
        name: {"teamId": team, "totalPoints": total, "pointsByScoringPeriod": by_day}
        for name, team, total, by_day in zip(("home", "away"), (home, away), scores, days, strict=True)
        if team
    }
    return {"matchupPeriodId": period, "winner": winner, **sides}


def _team(team, players):
    held = [players[IDS[tiny.player_id(name)] - 1] for name in tiny.ROSTERS[team]]
    entries = [
        {"lineupSlotId": slot, "playerPoolEntry": {"player": player}}
        for slot, player in zip((0, 2, 4, 7, 21 if team == "otters" else 20), held, strict=True)
    ]
    wins = tiny.WINS[team]
    return {
        "id": TEAM_IDS[team], "name": team.title(), "owners": [SWID], "roster": {"entries": entries},
        "record": {"overall": {"wins": wins, "losses": 4 - wins, "ties": 0, "pointsFor": 200.004 + wins}},
        "transactionCounter": {"acquisitionBudgetSpent": 10 * wins},
    }  # fmt: skip


def football_league():
    """Six regular weeks, then four teams in a round of one week and a final of two."""
    players = football_players()
    pairs = {5: [(1, 2), (3, 4), (5, 6)], 6: [(1, 6), (2, 3), (4, 5)]}
    settings = {
        "name": "Pond League",
        "acquisitionSettings": {"isUsingAcquisitionBudget": True, "acquisitionBudget": 200, "minimumBid": 2},
        "rosterSettings": {
            "lineupSlotCounts": {0: 1, 2: 1, 4: 1, 7: 1, 8: 0, 20: 1, 21: 1},
            "positionLimits": {0: 0, 1: 2, 2: -1},
            "lineupLocktimeType": "INDIVIDUAL_GAME",
        },
        "scheduleSettings": {
            "matchupPeriodCount": 6,
            "matchupPeriods": {**{period: [period] for period in range(1, 8)}, 8: [9, 8]},
            "playoffTeamCount": 4,
        },
        "scoringSettings": {
            "scoringType": "H2H_POINTS",
            "playerRankType": "STANDARD",
            "scoringItems": [{"statId": 53, "points": 0.5}, {"statId": 4, "points": 6}],
        },
        "tradeSettings": {"deadlineDate": int(tiny.at("10-16 12:00").timestamp() * 1000)},
        "draftSettings": {"pickOrder": [2, 1, 3, 4, 5, 6]},
    }
    return {
        "settings": settings,
        "status": {"currentMatchupPeriod": 5, "latestScoringPeriod": 5, "finalScoringPeriod": 9},
        "draftDetail": {"drafted": True},
        "members": [{"id": SWID.lower()}],
        "teams": [_team(team, players) for team in tiny.ROSTERS],
        "schedule": [fixture(period, *pair) for period, week in pairs.items() for pair in week],
    }
