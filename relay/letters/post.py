"""Who is told what, when an event has happened. Each function here runs just after its event is applied."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from relay import events
from relay.basics import ReplyId, TeamId
from relay.channels import LEAGUE, QUEUE, mirror_channel, team_channel
from relay.letters import commissioner
from relay.letters.letter import Letter
from relay.letters.recap import recap
from relay.letters.team import offers, public, weekly
from relay.letters.team.brief import brief
from relay.letters.team.receipt import receipt
from relay.state import Offer, State, Week
from relay.turn import COMMISH, Turn
from relay.viewing import league_view, offer_view, team_view, trade_record, week_view
from relay.views import OfferView, TeamView
from relay.words import DEADLINE_NAMES

E = TypeVar("E", bound=events.Event)
Letters: TypeAlias = Iterator[Letter]

_WRITERS: dict[type[events.Event], Callable[[Turn, Any], Letters]] = {}


def letters_for(turn: Turn, event: events.Event) -> Iterable[Letter]:
    writer = _WRITERS.get(type(event))
    return writer(turn, event) if writer else ()


def _on(kind: type[E]) -> Callable[[Callable[[Turn, E], Letters]], Callable[[Turn, Any], Letters]]:
    def register(writer: Callable[[Turn, E], Letters]) -> Callable[[Turn, Any], Letters]:
        _WRITERS[kind] = writer
        return writer

    return register


def _views(state: State, week: Week | None = None) -> list[TeamView]:
    league = league_view(state, week)
    return [team_view(state, team.id, week, league) for team in state.managed]


def _to_all(state: State, title: str, body: str) -> Letters:
    yield from (Letter(team_channel(team.id), "notice", title, body, relayed=True) for team in state.managed)
    yield Letter(LEAGUE, "notice", title, body)


def _as_receipt(state: State, letter: Letter) -> Letter:
    return (
        replace(letter, channel=QUEUE, relayed=False)
        if state.rules.settings.receipts == "commissioner"
        else letter
    )


def _about_reply(state: State, team: TeamId, reply: ReplyId | None, body: str) -> Letter:
    title = f"Receipt for {state.teams[team].name}" + (f", reply {reply}" if reply else "")
    return _as_receipt(state, Letter(team_channel(team), "receipt", title, body, reply=reply))


# The calendar


@_on(events.BriefSent)
def _brief(turn: Turn, event: events.BriefSent) -> Letters:
    yield brief(team_view(turn.state, event.team))


@_on(events.WeekOpened)
def _packets(turn: Turn, event: events.WeekOpened) -> Letters:
    state, week = turn.state, week_view(turn.state.weeks[event.week])
    shared = public.packet(league_view(state), week)
    yield from (weekly.packet(view, week, shared, trade_record(state, view.id)) for view in _views(state))
    summary = public.matchups(state.words, week)
    yield Letter(LEAGUE, "packet", f"Week {week.number}", shared, summary=summary, shared=shared)


@_on(events.RemindersSent)
def _reminders(turn: Turn, event: events.RemindersSent) -> Letters:
    state, week = turn.state, week_view(turn.state.weeks[event.week])
    for team, owed in event.owed.items():
        yield weekly.reminder(team_view(state, team), week, event.instant, owed)
    if event.owed:
        yield commissioner.digest(state, event)


@_on(events.DeadlinesMoved)
def _deadlines_moved(turn: Turn, event: events.DeadlinesMoved) -> Letters:
    time = turn.state.words.time
    lines = [
        f"- Week {week}. {DEADLINE_NAMES[instant]}: {time(moment)}"
        for week, times in event.times.items()
        if week in turn.state.weeks or week == turn.state.next_week
        for instant, moment in times.items()
    ]
    if lines:
        yield from _to_all(turn.state, "New times, for all teams alike", "\n".join(lines))


@_on(events.CalendarPaused)
def _paused(turn: Turn, event: events.CalendarPaused) -> Letters:
    notices = _to_all(turn.state, "The calendar is paused", "No deadline passes until it is resumed.")
    yield from (replace(notice, relayed=False) for notice in notices)


@_on(events.CalendarResumed)
def _resumed(turn: Turn, event: events.CalendarResumed) -> Letters:
    notices = _to_all(turn.state, "The calendar runs again", "Deadlines apply from now on.")
    yield from (replace(notice, relayed=False) for notice in notices)


@_on(events.RulesChanged)
def _rules_changed(turn: Turn, event: events.RulesChanged) -> Letters:
    yield commissioner.alert("The config has changed the league's rules, from now on. `brief` tells a team.")


# Replies


@_on(events.ReplyJudged)
def _receipt(turn: Turn, event: events.ReplyJudged) -> Letters:
    state, received = turn.state, turn.state.replies[event.reply].received
    view = team_view(state, received.team, state.weeks.get(received.week or 0))
    letter = receipt(view, event.reply, event.counted, event.remarks)
    if received.origin == "amended":
        letter = replace(letter, title=f"{letter.title} (the commissioner's reading of {received.follows})")
    yield _as_receipt(state, replace(letter, relayed=letter.relayed and received.origin != "control"))


@_on(events.ReplyHeld)
def _held(turn: Turn, event: events.ReplyHeld) -> Letters:
    what = "The late-edited part of this reply" if event.doubt == "late edit" else "This reply"
    body = f"{what} is held for the commissioner, and does not count unless approved."
    yield _about_reply(turn.state, turn.state.replies[event.reply].received.team, event.reply, body)


@_on(events.MessageUnreadable)
def _unreadable(turn: Turn, event: events.MessageUnreadable) -> Letters:
    yield _about_reply(
        turn.state, event.team, None, f"Nothing was read, and nothing has changed. {event.why}"
    )


@_on(events.ReplyRetracted)
def _retracted(turn: Turn, event: events.ReplyRetracted) -> Letters:
    body = "The commissioner has taken this reply back. What stood before it stands again."
    yield _about_reply(turn.state, turn.state.replies[event.reply].received.team, event.reply, body)


# The queue


@_on(events.CardOpened)
def _card(turn: Turn, event: events.CardOpened) -> Letters:
    yield commissioner.card(event)


@_on(events.CardDecided)
def _card_decided(turn: Turn, event: events.CardDecided) -> Letters:
    card = turn.state.cards[event.card]
    yield commissioner.verdict(card)
    if card.opened.kind == "doubt" and not event.approved:
        reply = card.opened.about
        body = "The commissioner has ruled that what was held does not count."
        yield _about_reply(turn.state, turn.state.replies[reply].received.team, reply, body)


@_on(events.CardClosed)
def _card_closed(turn: Turn, event: events.CardClosed) -> Letters:
    yield commissioner.verdict(turn.state.cards[event.card], event.why)


@_on(events.AlertRaised)
def _alert(turn: Turn, event: events.AlertRaised) -> Letters:
    yield commissioner.alert(event.text)


@_on(events.DutiesExcused)
def _excused(turn: Turn, event: events.DutiesExcused) -> Letters:
    if event.by == COMMISH:
        yield commissioner.alert(
            f"Week {event.week}: all are excused ({', '.join(event.kinds)}), as {event.reason}."
        )


@_on(events.MirrorReleased)
def _mirror(turn: Turn, event: events.MirrorReleased) -> Letters:
    title = f"{event.author}, {turn.state.words.time(event.sent_at)}"
    yield Letter(mirror_channel(event.team), "mirror", title, turn.shelf.text(event.text))


# Waivers, lineups and scores


@_on(events.WaiversSettled)
def _waiver_results(turn: Turn, event: events.WaiversSettled) -> Letters:
    state = turn.state
    won = [claim for claim in event.claims if claim.fate == "won"]
    for view in _views(state, state.weeks[event.week]):
        own = [claim for claim in event.claims if claim.team == view.id]
        # Without either, even an empty letter would show that a rival had bid and failed.
        if won or own:
            yield weekly.waiver_results(view, event.week, won, own)
    if won:
        yield Letter(
            LEAGUE, "waivers", f"Waiver results, week {event.week}", public.winning_bids(state.words, won)
        )


@_on(events.LineupsPublished)
def _lineups(turn: Turn, event: events.LineupsPublished) -> Letters:
    state, week = turn.state, turn.state.weeks[event.week]
    shared = public.published_lineups(league_view(state, week), week_view(week))
    yield from (weekly.lineups(view, week_view(week), shared) for view in _views(state, week))
    yield Letter(LEAGUE, "lineups", f"Lineups, week {event.week}", shared, shared=shared)


@_on(events.LineupRepublished)
def _lineup_republished(turn: Turn, event: events.LineupRepublished) -> Letters:
    state = turn.state
    starters = public.lineup(state.words, state.weeks[event.week].sport.slots, event.lineup)
    body = f"The lineup of {state.teams[event.team].name} as of the deadline was: {starters}"
    yield from _to_all(state, f"A correction to the lineups of week {event.week}", body)


@_on(events.WeekProvisional)
def _provisional(turn: Turn, event: events.WeekProvisional) -> Letters:
    yield commissioner.alert(f"Week {event.week} is provisional. {event.why}")


@_on(events.WeekScored)
def _scored(turn: Turn, event: events.WeekScored) -> Letters:
    yield recap(league_view(turn.state), week_view(turn.state.weeks[event.week]))
    if event.without_points:
        yield commissioner.starters_without_points(turn.state, event)


@_on(events.CorrectionMade)
def _corrected(turn: Turn, event: events.CorrectionMade) -> Letters:
    yield Letter(LEAGUE, "notice", "Correction", f"{event.words}.")


# Trades


def _parties(state: State, offer: Offer) -> Iterator[tuple[TeamView, OfferView]]:
    for team in offer.sides:
        if offer.known_to(team) and not state.teams[team].control:
            yield team_view(state, team), offer_view(state, offer, team)


@_on(events.OfferMoved)
def _offer_moved(turn: Turn, event: events.OfferMoved) -> Letters:
    state = turn.state
    mover = state.replies[event.reply].received.team if event.reply else None
    for view, offer in _parties(state, state.offers[event.offer]):
        if view.id == mover:
            continue  # Its receipt says so.
        if event.status == "forwarded" and event.undone:
            yield offers.news(view, offer, "is open again, as the commissioner took a reply back")
        elif event.status == "forwarded" and view.id != offer.proposer:
            yield offers.forwarded(view, offer)
        else:
            yield offers.news(view, offer, offers.NEWS[event.status], relayed=event.status != "forwarded")


@_on(events.TradeDropsAsked)
def _drops_asked(turn: Turn, event: events.TradeDropsAsked) -> Letters:
    for view, offer in _parties(turn.state, turn.state.offers[event.offer]):
        if view.id == event.team:
            yield offers.drops_needed(view, offer)


@_on(events.TradeHeld)
def _trade_held(turn: Turn, event: events.TradeHeld) -> Letters:
    when = "right after the waiver run" if event.until == "waivers" else f"when week {event.week} ends"
    for view, offer in _parties(turn.state, turn.state.offers[event.offer]):
        yield offers.news(view, offer, f"is approved, and takes effect {when}")


@_on(events.TradeExecuted)
def _trade_executed(turn: Turn, event: events.TradeExecuted) -> Letters:
    state, words, trade = turn.state, turn.state.words, turn.state.offers[event.offer]
    drops = " ".join(
        f"{words.teams[t]} drops {words.labels(gone)}." for t, gone in event.dropped.items() if gone
    )
    for view, offer in _parties(state, trade):
        yield offers.news(view, offer, offers.NEWS["executed"], drops)
    body = f"{words.terms(trade.proposer, trade.terms)}. {drops}".strip()
    yield Letter(LEAGUE, "trade", f"Trade {trade.id} is executed", body)
