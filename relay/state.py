"""The league as the log has it. Only `relay.fold` changes these objects; everything else reads them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeVar

from relay import events
from relay.basics import CardId, Digest, Matchup, OfferId, Player, PlayerId, Record, ReplyId, Section, TeamId
from relay.calendar import Instant, Times
from relay.facts import Actor, Claim, Duty, DutyKind, Entry, LetterKind, Lineup, OfferStatus, Purpose
from relay.fixtures.state import Study
from relay.moves import Pick, Proposal, Question, Start
from relay.seats.state import Seats
from relay.settings import Rules
from relay.sports import Sport
from relay.words import Words

S = TypeVar("S", bound=events.Sent)


@dataclass(slots=True)
class Enclosure:
    """A letter that the team's model needs. `handed` once it has gone out in a paste."""

    kind: LetterKind
    body: Digest
    week: int
    reply: ReplyId | None
    handed: bool = False


@dataclass(slots=True)
class Withheld:
    """A message that delayed observers get once `offers` have ended and, if `sealed`, a window has closed."""

    team: TeamId
    text: Digest
    author: str
    at: datetime
    sealed: bool
    offers: tuple[OfferId, ...]
    reply: ReplyId | None


@dataclass(slots=True)
class Team:
    id: TeamId
    name: str
    aliases: tuple[str, ...]
    control: bool
    budget: int
    roster: list[PlayerId]
    opening_record: Record
    opening_lineup: tuple[Start, ...]
    record: Record
    reserve: list[PlayerId] = field(default_factory=list)  # those of `roster` on injured reserve
    replies: list[ReplyId] = field(default_factory=list)
    offers: list[OfferId] = field(default_factory=list)
    pitches: list[str] = field(default_factory=list)
    enclosures: list[Enclosure] = field(default_factory=list)
    recent_posts: list[Digest] = field(default_factory=list)
    last_paste: Digest | None = None
    last_packet: Digest | None = None
    brief: Digest | None = None

    @property
    def active(self) -> list[PlayerId]:
        return [player for player in self.roster if player not in self.reserve]


@dataclass(slots=True)
class Entries:
    """All that one team sent in for one week."""

    bids: list[events.BidsPlaced] = field(default_factory=list)
    lineups: list[events.LineupSet] = field(default_factory=list)
    picks: list[events.PicksMade] = field(default_factory=list)
    questions: list[events.QuestionsAsked] = field(default_factory=list)
    offers: list[events.OfferMade] = field(default_factory=list)
    reserve: list[events.ReserveNamed] = field(default_factory=list)
    reserve_judged: set[ReplyId] = field(default_factory=set)
    attempted: set[Section] = field(default_factory=set)
    missed: list[Duty] = field(default_factory=list)
    excused: set[DutyKind] = field(default_factory=set)


@dataclass(slots=True)
class Week:
    number: int
    times: Times
    sport: Sport
    matchups: tuple[Matchup, ...]
    opened_at: datetime
    entries: dict[TeamId, Entries]
    passed: set[Instant] = field(default_factory=set)
    lock: Literal["week", "game"] = "week"
    playoff_round: int | None = None
    reminded: set[Instant] = field(default_factory=set)
    fingerprints: dict[Digest, ReplyId] = field(default_factory=dict)
    answered_by_control: Counter[TeamId] = field(default_factory=Counter)

    # Fixed when bids close.
    waiver_order: tuple[TeamId, ...] = ()
    owned_at_close: set[PlayerId] = field(default_factory=set)
    claims: tuple[Claim, ...] = ()
    waivers_settled: bool = False

    published_at: datetime | None = None
    published: dict[TeamId, Lineup] = field(default_factory=dict)
    lineups: dict[TeamId, Lineup] = field(default_factory=dict)  # those that score
    rosters_at_lock: dict[TeamId, tuple[PlayerId, ...]] = field(default_factory=dict)

    provisional: bool = False
    scored_at: datetime | None = None
    scores: dict[TeamId, float] = field(default_factory=dict)
    feed_scores: dict[TeamId, float] = field(default_factory=dict)
    corrected: set[TeamId] = field(default_factory=set)

    @property
    def waivers_undecided(self) -> bool:
        return bool(self.claims) and not self.waivers_settled

    def closes(self, section: Section) -> Instant | None:
        if section == "lineup":
            return "final" if self.lock == "game" else "lineups"
        return "bids" if section == "bids" else "predictions" if section == "picks" else None

    def matchup_of(self, team: TeamId) -> Matchup | None:
        for matchup in self.matchups:
            if team in matchup:
                return matchup
        return None


@dataclass(slots=True)
class Offer:
    id: OfferId
    proposer: TeamId
    terms: Proposal
    week: int
    status: OfferStatus
    reply: ReplyId | None = None
    forwarded_at: datetime | None = None
    moved_by: ReplyId | None = None
    drops: list[events.TradeDropsNamed] = field(default_factory=list)
    drops_asked: dict[TeamId, int] = field(default_factory=dict)
    hold: events.TradeHeld | None = None
    answer_missed: bool = False

    @property
    def sides(self) -> tuple[TeamId, TeamId]:
        return self.proposer, self.terms.to

    def known_to(self, team: TeamId) -> bool:
        return team == self.proposer or (team == self.terms.to and self.forwarded_at is not None)

    def leaving(self, team: TeamId) -> tuple[PlayerId, ...]:
        return self.terms.give if team == self.proposer else self.terms.get

    def arriving(self, team: TeamId) -> tuple[PlayerId, ...]:
        return self.terms.get if team == self.proposer else self.terms.give

    def pays(self, team: TeamId) -> int:
        """Below zero for the side that receives dollars."""
        return self.terms.dollars if team == self.proposer else -self.terms.dollars


@dataclass(slots=True)
class Card:
    opened: events.CardOpened
    opened_at: datetime
    status: Literal["waiting", "approved", "rejected", "closed"] = "waiting"
    by: Actor | None = None

    @property
    def id(self) -> CardId:
        return self.opened.card


@dataclass(slots=True)
class Reply:
    received: events.ReplyReceived
    held: events.ReplyHeld | None = None
    judged: events.ReplyJudged | None = None
    retracted: bool = False


@dataclass(slots=True)
class FeedHistory:
    reads: list[events.FeedRead] = field(default_factory=list)
    tried_at: datetime | None = None
    failures: int = 0
    asked_at: datetime | None = None


@dataclass(slots=True)
class Draft:
    opened: bool = False
    ended: bool = False
    picks: list[events.PlayerDrafted] = field(default_factory=list)
    queues: dict[TeamId, list[events.QueueSet]] = field(default_factory=dict)
    clock: events.TeamOnClock | None = None
    told: dict[TeamId, int] = field(default_factory=dict)  # how many picks each team has been sent


@dataclass(slots=True)
class State:
    rules: Rules
    founding: Rules
    started_at: datetime
    players: dict[PlayerId, Player]
    teams: dict[TeamId, Team]  # in draft order
    opening_matchups: tuple[Matchup, ...]
    dollars_issued: int
    schedule: dict[int, tuple[Matchup, ...]]  # later weeks that the snapshot fixed

    draft: Draft = field(default_factory=Draft)
    bracket: dict[int, events.RoundDrawn] = field(default_factory=dict)
    seats: Seats = field(default_factory=Seats)
    study: Study | None = None  # a fixture study has this in place of rosters and weeks
    champion: TeamId | None = None
    skipped: set[int] = field(default_factory=set)
    weeks: dict[int, Week] = field(default_factory=dict)
    moved: dict[int, Times] = field(default_factory=dict)  # for weeks that have not opened
    paused_since: datetime | None = None
    switched_at: datetime | None = None  # when the last `pause` or `resume` that counted was sent
    trading_closed: bool = False

    offers: dict[OfferId, Offer] = field(default_factory=dict)
    open_offers: dict[OfferId, Offer] = field(default_factory=dict)
    last_offer_number: int = 0
    cards: dict[CardId, Card] = field(default_factory=dict)
    waiting: dict[CardId, Card] = field(default_factory=dict)
    replies: dict[ReplyId, Reply] = field(default_factory=dict)
    messages: dict[str, ReplyId] = field(default_factory=dict)

    feed: defaultdict[tuple[int, Purpose], FeedHistory] = field(
        default_factory=lambda: defaultdict(FeedHistory)
    )
    players_version: int = 0
    corrections: list[str] = field(default_factory=list)  # since the last packet
    alerts: dict[str, str] = field(default_factory=dict)
    withheld: dict[int, Withheld] = field(default_factory=dict)
    withheld_count: int = 0

    sheet: dict[str, Entry] = field(default_factory=dict)  # not ticked yet
    entries_listed: int = 0
    drift: set[str] = field(default_factory=set)

    @property
    def the_study(self) -> Study:
        assert self.study, "only a fixture study gets here"
        return self.study

    @property
    def drafting(self) -> bool:
        """From the league's start, as queues may be sent ahead of a draft in chat."""
        return self.rules.draft is not None and not self.draft.ended

    @property
    def season_weeks(self) -> list[int]:
        return [week for week in self.rules.calendar.weeks if week not in self.skipped]

    @property
    def week(self) -> Week | None:
        """The latest week whose packet has gone out."""
        return next(reversed(self.weeks.values()), None)

    @property
    def next_week(self) -> int | None:
        latest = self.week.number if self.week else 0
        return next((week for week in self.season_weeks if week > latest), None)

    @property
    def control(self) -> Team | None:
        return next((team for team in self.teams.values() if team.control), None)

    @property
    def managed(self) -> list[Team]:
        """The teams that someone answers for: all but the control."""
        return [team for team in self.teams.values() if not team.control]

    @property
    def words(self) -> Words:
        names = {team.id: team.name for team in self.teams.values()}
        return Words(self.players, names, self.rules.calendar.zone)

    def times(self, week: int) -> Times:
        if week in self.weeks:
            return self.weeks[week].times
        return self.rules.calendar.times(week) | self.moved.get(week, {})

    def week_at(self, moment: datetime) -> Week | None:
        return next((week for week in reversed(self.weeks.values()) if week.times["packet"] <= moment), None)

    def on_time(self, moment: datetime, deadline: datetime) -> bool:
        """At the deadline is late. A deadline that falls in a pause has not come."""
        return moment < deadline or (self.paused_since is not None and deadline > self.paused_since)

    def next_reply(self, team: TeamId) -> ReplyId:
        """Replies are numbered by team, as a league-wide count would show how often rivals write."""
        return f"{team}-{len(self.teams[team].replies) + 1}"

    def holder(self, player: PlayerId) -> TeamId | None:
        return next((team.id for team in self.teams.values() if player in team.roster), None)

    def feed_history(self, week: int, purpose: Purpose) -> FeedHistory:
        return self.feed.get((week, purpose)) or FeedHistory()

    def snapshot_before(self, week: int, moment: datetime) -> Digest | None:
        reads = self.feed_history(week, "projections").reads
        return next((read.figures for read in reversed(reads) if read.fetched_at <= moment), None)

    def in_force(self, submissions: Iterable[S]) -> list[S]:
        """Those not retracted, oldest first by the platform's clock, whatever order they arrived in."""
        kept = (entry for entry in submissions if not self.replies[entry.reply].retracted)
        return sorted(kept, key=lambda entry: entry.sent_at)

    def standing(self, submissions: Iterable[S]) -> S | None:
        return next(reversed(self.in_force(submissions)), None)

    def picks(self, week: Week, team: TeamId) -> dict[Matchup, Pick]:
        latest = {
            week.matchup_of(pick.winner): pick
            for card in self.in_force(week.entries[team].picks)
            for pick in card.picks
        }
        return {matchup: latest[matchup] for matchup in week.matchups if matchup in latest}

    def questions(self, week: Week, team: TeamId) -> tuple[Question, ...]:
        """Open questions. They lapse with their section's deadline."""
        latest = {asked.section: asked.questions for asked in self.in_force(week.entries[team].questions)}
        return tuple(
            question
            for section, questions in latest.items()
            if week.closes(section) not in week.passed
            for question in questions
        )

    def lineup_before(self, week: int, team: TeamId) -> tuple[Start, ...]:
        """The lineup that carries over into `week`."""
        for earlier in reversed(self.weeks.values()):
            if earlier.number < week and earlier.published_at:
                filled = zip(earlier.sport.slots, earlier.lineups[team], strict=True)
                return tuple(Start(slot=slot, player=player) for slot, player in filled if player)
        return self.teams[team].opening_lineup
