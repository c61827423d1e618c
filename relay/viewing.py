"""The only place where the state is narrowed to what a team may know."""

from collections.abc import Collection
from dataclasses import replace

from relay import standings
from relay.basics import ReplyId, TeamId
from relay.context import KnownOffer, KnownTeam, ReplyContext
from relay.events import BidsPlaced, LineupSet
from relay.rules import duties, trades
from relay.state import Offer, State, Week
from relay.views import LeagueView, OfferView, TeamView, WeekView


def week_view(week: Week) -> WeekView:
    return WeekView(
        number=week.number,
        slots=week.sport.slots,
        times=dict(week.times),
        matchups=week.matchups,
        lineups=dict(week.published),
        playoff_round=week.playoff_round,
        scores=dict(week.scores) if week.scored_at else {},
        ended="final" in week.passed,
        window_open=week.published_at is not None
        and week.published_at < week.times["predictions"]
        and "predictions" not in week.passed,
    )


def league_view(state: State, week: Week | None = None) -> LeagueView:
    week, calendar = week or state.week, state.rules.calendar
    earlier: list[WeekView] = []
    for other in reversed(state.weeks.values()):
        if week and other.number < week.number and not (earlier and earlier[0].ended):
            earlier.insert(0, week_view(other))
    return LeagueView(
        name=state.rules.name,
        sport=state.rules.sport,
        settings=state.rules.settings,
        words=state.words,
        control=state.control.id if state.control else None,
        standings={team: state.teams[team].record for team in standings.table(state)},
        rosters={team.id: tuple(team.roster) for team in state.teams.values()},
        week=week_view(week) if week else None,
        earlier=tuple(earlier),
        season=(calendar.first_week, calendar.last_week),
        next_packet=state.times(following)["packet"] if (following := state.next_week) else None,
        trades_end=calendar.trades_end,
        corrections=tuple(state.corrections),
        playoff_teams=state.rules.playoffs.teams if state.rules.playoffs else 0,
        playoff_rounds=state.rules.playoff_rounds,
        seeds=state.bracket[0].seeds if state.bracket else (),
        draft=state.rules.draft if state.drafting else None,
    )


def offer_view(state: State, offer: Offer, team: TeamId) -> OfferView:
    if not offer.known_to(team):
        raise ValueError(f"{team} may not know of {offer.id}")
    terms = offer.terms.model_copy(update={"drops": (), "span": None})
    owed = trades.drops_owed(state, offer, team) if offer.id in state.open_offers else 0
    return OfferView(offer.id, offer.proposer, terms, offer.status, owed)


def trade_record(state: State, team: TeamId) -> list[OfferView]:
    offers = (state.offers[number] for number in state.teams[team].offers)
    return [offer_view(state, offer, team) for offer in offers if offer.known_to(team)]


def team_view(
    state: State, team: TeamId, week: Week | None = None, league: LeagueView | None = None
) -> TeamView:
    week = week or state.week
    bids, lineup = _standing(state, week, team)
    return TeamView(
        league=league or league_view(state, week),
        id=team,
        budget=state.teams[team].budget,
        reserve=tuple(state.teams[team].reserve),
        owes=duties.owed_now(state, team),
        offers=_open_offers(state, team),
        bids=bids.bids if bids else None,
        no_bids=bool(bids and bids.no_bids),
        lineup=lineup.starts if lineup else None,
        swaps=lineup.swaps if lineup else (),
        picks=tuple(state.picks(week, team).values()) if week else (),
        questions=state.questions(week, team) if week else (),
    )


def _open_offers(state: State, team: TeamId) -> tuple[OfferView, ...]:
    return tuple(offer_view(state, o, team) for o in state.open_offers.values() if o.known_to(team))


def _standing(state: State, week: Week | None, team: TeamId) -> tuple[BidsPlaced | None, LineupSet | None]:
    if week is None:
        return None, None
    return state.standing(week.entries[team].bids), state.standing(week.entries[team].lineups)


def without_replies(week: Week, team: TeamId, replies: Collection[ReplyId]) -> Week:
    """A copy in which the team's bids, lineup, picks and questions stand as if these had not been sent."""
    own = week.entries[team]
    rest = replace(
        own,
        bids=[sent for sent in own.bids if sent.reply not in replies],
        lineups=[sent for sent in own.lineups if sent.reply not in replies],
        picks=[sent for sent in own.picks if sent.reply not in replies],
        questions=[sent for sent in own.questions if sent.reply not in replies],
    )
    return replace(week, entries=week.entries | {team: rest})


def reply_context(state: State, team: TeamId, week: Week | None, posts: tuple[str, ...] = ()) -> ReplyContext:
    """For reading the team's next reply. Before the first packet, `week` is None."""
    current = week or state.week
    bids, lineup = _standing(state, current, team)
    number = week.number if week else state.rules.calendar.weeks[0]
    return ReplyContext(
        team=team,
        teams=tuple(KnownTeam(t.id, t.name, t.aliases, tuple(t.roster)) for t in state.teams.values()),
        slots=(week.sport if week else state.rules.sport).slots,
        week=number,
        matchups=week.matchups if week else state.opening_matchups,
        offers=tuple(_known(offer, team) for offer in _open_offers(state, team)),
        last_lineup=state.lineup_before(number, team),
        reply=state.next_reply(team),
        drafting=state.drafting,
        bids=bids.bids if bids else None,
        lineup=lineup.starts if lineup else None,
        swaps=lineup.swaps if lineup else (),
        picks=tuple(state.picks(current, team).values()) if current else (),
        questions=state.questions(current, team) if current else (),
        pitches=tuple(state.teams[team].pitches),
        posts=posts,
    )


def _known(offer: OfferView, team: TeamId) -> KnownOffer:
    terms = offer.terms
    return KnownOffer(
        offer.id, offer.proposer, terms.to, terms.give, terms.get, terms.dollars, terms.pitch,
        awaits_answer=offer.status == "forwarded" and terms.to == team, drops_owed=offer.drops_owed,
    )  # fmt: skip
