"""Applies the events of what was sent: each team's next paste, the observers' mirror, and alerts."""

from collections.abc import Collection
from datetime import datetime

from relay import events
from relay.basics import Digest, ReplyId, Section, TeamId
from relay.channels import team_of
from relay.fold.registry import applies
from relay.state import Enclosure, State, Withheld

RECENT_POSTS = 12


@applies(events.LetterWritten)
def _letter_written(state: State, event: events.LetterWritten, at: datetime) -> None:
    kind = event.kind
    if kind == "packet":
        state.corrections.clear()
    team = state.teams.get(team_of(event.channel) or "")
    # A seat's answer is shown in its channel, but it is the team's own word and not the bot's.
    if team is None or kind == "seat":
        return
    team.recent_posts.append(event.text)
    del team.recent_posts[:-RECENT_POSTS]
    if kind == "packet":
        team.last_packet = event.text
    if kind == "brief":
        team.brief = event.body
    if event.body:
        week = state.week
        enclosure = Enclosure(kind, event.body, week.number if week else 0, event.reply)
        team.enclosures.insert(0 if kind == "brief" else len(team.enclosures), enclosure)
    if state.rules.observers == "delayed":
        _withhold(state, team.id, event.text, "Commish", at, kind == "receipt", event.reply)


@applies(events.BriefSent)
def _brief_sent(state: State, event: events.BriefSent, at: datetime) -> None:
    """A new chat has seen nothing, so this week's letters are owed to it again."""
    team, week = state.teams[event.team], state.week.number if state.week else 0
    team.enclosures = [
        letter
        for letter in team.enclosures
        if letter.kind != "brief" and not (letter.handed and (letter.week < week or letter.kind == "receipt"))
    ]
    for letter in team.enclosures:
        letter.handed = False
    if team.id in state.seats.of:
        state.seats.of[team.id].talk.clear()


@applies(events.PasteHandedOver)
def _handed_over(state: State, event: events.PasteHandedOver, at: datetime) -> None:
    team = state.teams[event.team]
    team.last_paste = event.text
    for letter in team.enclosures:
        letter.handed = True


@applies(events.MirrorReleased)
def _mirror_released(state: State, event: events.MirrorReleased, at: datetime) -> None:
    del state.withheld[event.number]


@applies(events.AlertRaised)
def _alert_raised(state: State, event: events.AlertRaised, at: datetime) -> None:
    if event.key:
        state.alerts[event.key] = event.text


@applies(events.AlertCleared)
def _alert_cleared(state: State, event: events.AlertCleared, at: datetime) -> None:
    del state.alerts[event.key]


def forget_stale_letters(state: State) -> None:
    """As a week opens: its packet outdates all but the brief and last week's news of moves."""
    last = state.week.number if state.week else 0
    for team in state.teams.values():
        team.enclosures = [
            letter
            for letter in team.enclosures
            if not letter.handed
            and (
                letter.kind == "brief"
                or (letter.week == last and letter.kind in ("waivers", "offer", "trade"))
            )
        ]


def forget_mended_receipts(state: State, team: TeamId, counted: Collection[Section]) -> None:
    """A receipt that was never relayed need not be, once a later reply has redone all that it faulted."""
    if not counted or state.study:
        return
    holder, redone = state.teams[team], set(counted) - {"trades"}
    holder.enclosures = [
        letter
        for letter in holder.enclosures
        if not (
            letter.reply
            and (judged := state.replies[letter.reply].judged)
            and redone.issuperset(judged.invalid)
        )
    ]


def forget_reply(state: State, team: TeamId, reply: ReplyId) -> None:
    """A retracted reply may be a rival's, so nothing of it goes on to the model or the mirror."""
    holder = state.teams[team]
    holder.enclosures = [letter for letter in holder.enclosures if letter.reply != reply]
    state.withheld = {number: item for number, item in state.withheld.items() if item.reply != reply}


def withhold_reply(state: State, reply: events.ReplyReceived) -> None:
    if state.rules.observers == "delayed" and reply.origin != "control":
        _withhold(state, reply.team, reply.text, reply.author.name, reply.sent_at, True, reply.reply)


def _withhold(
    state: State, team: TeamId, text: Digest, author: str, at: datetime, sealed: bool, reply: ReplyId | None
) -> None:
    offers = tuple(offer.id for offer in state.open_offers.values() if offer.known_to(team))
    state.withheld_count += 1
    state.withheld[state.withheld_count] = Withheld(team, text, author, at, sealed, offers, reply)
