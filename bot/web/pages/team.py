"""One team: its next paste goes out, its reply comes in, and the reading is shown beside the words."""

import logging
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from bot.chat.types import Answer, Message, Person
from bot.service import arrivals
from bot.service.ledger import Ledger
from bot.service.verbs.looking import fate_of
from bot.web.forms import act, ask, back_to_page, read_form, run_once
from bot.web.pages.channels import latest
from bot.web.rendering import page
from bot.web.site import PageError, Visit
from bot.web.views import transcript
from bot.web.views.board import boards_for, next_in_round
from bot.web.views.reading import ReadingView, reading_view
from bot.web.views.transcript import ReplyView
from parsers.replies import MAX_REPLY_BYTES
from relay.channels import team_channel
from relay.errors import CommishError
from relay.state import Reply, State
from storage import inbox

log = logging.getLogger(__name__)

STORED = "The reply is stored with its time, and will be read as soon as the league can go on."


@dataclass(frozen=True)
class Bench:
    """What the page shows above the channel."""

    last_paste: str | None
    has_readings: bool = True
    reply: ReplyView | None = None
    reading: ReadingView | None = None


async def show(visit: Visit) -> web.Response:
    service, person = visit.service, visit.visitor.person(visit.league, visit.team)
    chosen = visit.request.query.get("reply")
    boards = await boards_for(visit)
    return await page(
        visit,
        "team.html",
        boards,
        bench=await service.read(partial(_bench, service.ledger, person, visit.team, chosen)),
        transcript=await latest(visit, team_channel(visit.team)),
        following=next_in_round(boards, visit.request.path),
    )


def _bench(ledger: Ledger, person: Person, team: str, chosen: str | None, state: State) -> Bench:
    handed = state.teams[team].last_paste
    last_paste = ledger.text(handed) if handed and person.speaks_for(team) else None
    if not transcript.gets_receipts(state, person):
        return Bench(last_paste, has_readings=False)
    reply = _reply_to_show(state, person, team, chosen)
    if reply is None:
        return Bench(last_paste)
    view = transcript.reply_view(state, ledger, reply, person)
    return Bench(last_paste, reply=view, reading=reading_view(state, ledger, reply))


def _reply_to_show(state: State, person: Person, team: str, chosen: str | None) -> Reply | None:
    """Unless one is chosen, the latest of this week: last week's would pass for an answer to the packet."""
    replies = [reply for reply in transcript.replies_of(state, team) if transcript.may_read(person, reply)]
    if chosen:
        return next((reply for reply in replies if reply.received.reply == chosen), None)
    week = state.week.number if state.week else None
    return next((reply for reply in reversed(replies) if reply.received.week == week), None)


async def hand_over(visit: Visit) -> web.Response:
    """The page's script asks for plain text, to put on the clipboard."""
    form, league = await read_form(visit), visit.service.id
    arguments = {"team": visit.team, "again": form["again"]}
    answer = await run_once(visit, form, partial(ask, visit, league, "next", arguments))
    if visit.request.headers.get("Accept") == "text/plain":
        return web.Response(text=answer.text, status=409 if answer.refused else 200)
    return back_to_page(form)


async def reply(visit: Visit) -> web.Response:
    service, team, form = visit.service, visit.team, await read_form(visit)
    # Timed once all of it has come, or a slow upload could start before a deadline and end after it.
    sent_at = service.now()
    if await service.read(lambda state: state.teams[team].control):
        raise PageError(409, "The control takes no replies", "It follows its rule alone.")
    author = visit.visitor.person(visit.league, team)
    message = Message(f"web-{form.key}", team_channel(team), author, form["text"], sent_at, files=form.files)
    return await act(visit, form, partial(_take, visit, message))


async def _take(visit: Visit, message: Message) -> Answer:
    service = visit.service
    if not message.text.strip() and not message.files:
        return Answer("The box is empty. Paste the reply, or choose its file.", refused=True)
    if not await service.read(lambda state: message.id in state.messages):
        await service.hear(message)
    try:
        await service.tick()
        return await service.read(partial(_outcome, service.ledger, message, visit.team))
    except Exception as error:
        log.error("%s: %s", service.id, error, exc_info=not isinstance(error, CommishError))
        return Answer(STORED)


def _outcome(ledger: Ledger, message: Message, team: str, state: State) -> Answer:
    if taken := state.messages.get(message.id):
        fate = (
            fate_of(state.replies[taken]) if transcript.gets_receipts(state, message.author) else "received"
        )
        return Answer(f"Reply {taken} of {state.teams[team].name}: {fate}.")
    with ledger.database.reading() as connection:
        if any(message.id in row.payload for row in inbox.waiting(connection, ledger.league)):
            return Answer(STORED)
    said = arrivals.said(message, team, waiting=())
    too_long = arrivals.TOO_LONG if len(said.text.encode()) > MAX_REPLY_BYTES else ""
    return Answer(
        f"Nothing was read. {too_long or ' '.join(said.skipped) or 'Its receipt says why.'}", refused=True
    )
