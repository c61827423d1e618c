"""A channel as a chat would show it: the bot's posts, and in a team's channel its replies among them."""

import re
import sys
from dataclasses import dataclass
from datetime import datetime

from bot.chat.types import Person
from bot.service.ledger import Ledger
from bot.service.verbs.looking import fate_of
from relay.basics import ReplyId, digest
from relay.channels import Channel, team_of
from relay.context import POST_CLOSES, POST_OPENS
from relay.rules import cards
from relay.state import Reply, State
from storage import outbox
from storage.outbox import StoredPost

_RECEIPT_TITLE = re.compile(r"Receipt for .*, reply (\S+)")
ORIGINS = {"amended": "amends", "moved": "moved here from", "chat": "edits"}


@dataclass(frozen=True)
class PostView:
    """`key` says nothing of the post's number, which would show how much is going on in other channels."""

    key: str
    kind: str
    time: str
    title: str
    body: str


@dataclass(frozen=True)
class ReplyView:
    """`text` is None for one that the visitor may not read."""

    id: ReplyId
    author: str
    time: str
    text: str | None
    fate: str
    tone: str
    origin: str
    doubt: str
    mendable: bool
    kind: str = "reply"


@dataclass(frozen=True)
class Transcript:
    """Newest first."""

    entries: list[PostView | ReplyView]
    has_more: bool


def transcript(state: State, ledger: Ledger, channel: Channel, person: Person, length: int) -> Transcript:
    with ledger.database.reading() as connection:
        posts = outbox.history(connection, ledger.league, channel, length + 1)
    replies = replies_of(state, team_of(channel) or "")
    hidden = {reply.received.reply for reply in replies if reply.retracted and not may_read(person, reply)}
    # A reply stands just before its receipt: clocks are too coarse to order the two.
    receipts = {_reply_answered(post): (post.written_at, post.id) for post in reversed(posts)}
    placed: list[tuple[tuple[datetime, int, int], StoredPost | Reply]] = [
        ((*receipts.get(reply.received.reply, (reply.received.sent_at, sys.maxsize)), 0), reply)
        for reply in replies
    ]
    # An API seat's answer is among the replies already.
    shown = [post for post in posts if post.kind != "seat" and _reply_answered(post) not in hidden]
    placed += _in_place(shown)
    latest = [item for _, item in sorted(placed, key=lambda pair: pair[0])][::-1]
    entries = [
        reply_view(state, ledger, item, person) if isinstance(item, Reply) else post_view(state, item)
        for item in latest[:length]
    ]
    return Transcript(entries, has_more=max(len(latest), len(posts)) > length)


def replies_of(state: State, team: str) -> list[Reply]:
    """The control's are left out: they hold the feed's numbers, and its receipts say what it did."""
    replies = (state.replies[reply] for reply in state.teams[team].replies) if team in state.teams else ()
    return [reply for reply in replies if reply.received.origin != "control"]


def may_read(person: Person, reply: Reply) -> bool:
    """A reply that is held or taken back may be a rival's, pasted here by mistake."""
    stands = reply.judged is not None and not reply.retracted
    return stands or person.commissioner or person.id == reply.received.author.id


def reply_view(state: State, ledger: Ledger, reply: Reply, person: Person) -> ReplyView:
    received = reply.received
    card = cards.waiting_card(state, "doubt", received.reply) if person.commissioner else None
    return ReplyView(
        id=received.reply,
        author=received.author.name,
        time=state.words.time(received.sent_at),
        text=ledger.text(received.text) if may_read(person, reply) else None,
        fate=fate_of(reply) if gets_receipts(state, person) or _tone(reply) == "gone" else "received",
        tone=_tone(reply) if gets_receipts(state, person) else "gone",
        origin=f"{ORIGINS[received.origin]} {received.follows}"
        if received.follows and person.commissioner
        else "",
        doubt=card.opened.text.partition("\n")[0] if card else "",
        mendable=person.commissioner and not reply.retracted,
    )


def gets_receipts(state: State, person: Person) -> bool:
    return person.commissioner or state.rules.settings.receipts == "team"


def _tone(reply: Reply) -> str:
    if reply.retracted:
        return "gone"
    return "good" if reply.judged and reply.judged.counted and not reply.judged.invalid else "warn"


def post_view(state: State, post: StoredPost) -> PostView:
    text = post.content.decode()
    if team_of(post.channel):
        text = text.removeprefix(f"{POST_OPENS} ").removesuffix(f"\n{POST_CLOSES}")
    title, _, body = text.partition("\n")
    key = digest(f"{post.written_at} {text}")[:12]
    return PostView(key, post.kind, state.words.time(post.written_at), title, body)


def _in_place(posts: list[StoredPost]) -> list[tuple[tuple[datetime, int, int], StoredPost]]:
    """A verdict takes the place of its card."""
    places: dict[object, tuple[tuple[datetime, int, int], StoredPost]] = {}
    for post in posts:
        slot = post.card or post.id
        places[slot] = (places[slot][0] if slot in places else (post.written_at, post.id, 1)), post
    return list(places.values())


def _reply_answered(post: StoredPost) -> ReplyId | None:
    found = _RECEIPT_TITLE.match(post.short) if post.kind == "receipt" else None
    return found[1] if found else None
