"""From a league's state to the snapshot that would start it again."""

from datetime import timedelta

from relay.basics import Matchup
from relay.calendar import Calendar
from relay.errors import CommishError
from relay.rules import playoffs, schedule
from relay.settings import Rules
from relay.snapshot import Snapshot, SnapshotOffer, SnapshotTeam
from relay.state import Offer, State, Team


class Export(Snapshot):
    """A snapshot with the rules that it is played by. Only `commish import` reads those."""

    rules: Rules | None = None

    def to_json(self) -> str:
        return self.model_dump_json(by_alias=True, exclude_none=True, indent=1) + "\n"


def snapshot_of(state: State) -> Export:
    """Rosters and budgets as they are now, at the start of the first week that has no result."""
    if state.drafting:
        raise CommishError("The draft has not ended, so the rosters are not whole. Export once it has.")
    week, sport = _week_to_play(state), state.rules.sport
    fixtures = _fixtures(state, week)
    return Export(
        sport=sport.id,
        week=week,
        slots=sport.slots,
        roster_size=sport.roster_size,
        teams=tuple(_team(state, team, week) for team in state.teams.values()),
        matchups=fixtures.pop(week, ()),
        schedule=fixtures,
        offers=tuple(_offer(offer) for offer in state.open_offers.values() if offer.status == "forwarded"),
        players=tuple(state.players.values()),
        rules=_rules_from(state, week),
    )


def left_out(state: State) -> list[str]:
    """What is in play that a snapshot has no place for."""
    unscored = [week for week in state.weeks.values() if week.scored_at is None]
    notes = [
        f"Week {week.number} has no result yet. Its bids, lineups and picks are left out."
        for week in unscored
        if any(sent.bids or sent.lineups or sent.picks for sent in week.entries.values())
    ]
    if pending := [offer.id for offer in state.open_offers.values() if offer.status != "forwarded"]:
        notes.append(f"Offers that are not waiting for an answer are left out: {', '.join(pending)}.")
    return notes


def _week_to_play(state: State) -> int:
    unscored = (week.number for week in state.weeks.values() if week.scored_at is None)
    return next(unscored, None) or state.next_week or state.rules.calendar.last_week + 1


def _fixtures(state: State, first: int) -> dict[int, tuple[Matchup, ...]]:
    """Every week is written out, as a new league's round robin would start from its own first round."""
    fixtures = {number: week.matchups for number, week in state.weeks.items() if number >= first}
    coming = [week for week in state.season_weeks if week > max(state.weeks, default=0)]
    for played, week in enumerate(coming, start=len(state.weeks)):
        if playoffs.round_of(state, week) is None:
            fixtures[week] = state.schedule.get(week) or schedule.round_robin(
                list(state.teams), played, state.opening_matchups
            )
    return fixtures


def _team(state: State, team: Team, week: int) -> SnapshotTeam:
    return SnapshotTeam(
        id=team.id,
        name=team.name,
        aliases=team.aliases,
        control=team.control,
        budget=team.budget,
        roster=tuple(team.roster),
        reserve=tuple(team.reserve),
        lineup=tuple(start for start in state.lineup_before(week, team.id) if start.player in team.roster),
        **team.record.model_dump(),
    )


def _offer(offer: Offer) -> SnapshotOffer:
    terms = offer.terms.model_dump(include={"to", "give", "get", "dollars", "pitch"})
    return SnapshotOffer.model_validate({"id": offer.id, "from": offer.proposer, **terms})


def _rules_from(state: State, first: int) -> Rules | None:
    """The rules, with a calendar that begins at week `first`. None once the season is over."""
    old = state.rules.calendar
    weeks = [week for week in state.season_weeks if week >= first]
    if not weeks:
        return None
    usual = old.model_copy(update={"overrides": {}})
    moved = {
        week: {instant: at for instant, at in state.times(week).items() if at != usual.times(week)[instant]}
        for week in weeks
    }
    calendar: Calendar = old.model_copy(
        update={
            "first_week": first,
            "starts": old.starts + timedelta(weeks=first - old.first_week),
            "breaks": tuple(week for week in range(first, old.last_week + 1) if week not in weeks),
            "overrides": {week: times for week, times in moved.items() if times},
        }
    )
    return state.rules.model_copy(update={"calendar": calendar, "draft": None})
