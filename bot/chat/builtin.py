"""The built-in chat, for rehearsals, the demo and tests. It keeps history for a bot that is down."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from bot.chat.interface import Host
from bot.chat.types import Attachment, Finding, Message, Order, Person, Post, Reaction
from bot.chat.verbs import split_command
from relay.basics import CardId
from relay.channels import Channel


@dataclass
class Line:
    """One message as a person scrolling the channel would see it. The bot's have no author."""

    at: datetime
    channel: Channel
    text: str
    author: Person | None = None
    kind: str = "reply"
    card: CardId | None = None


class BuiltinChat:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self.lines: list[Line] = []
        self._now = now
        self._host: Host | None = None
        self._messages: dict[str, Message] = {}
        self._unheard: dict[object, Message | Reaction | Order] = {}
        self._sent: dict[str, str] = {}

    async def open(self, host: Host) -> None:
        self._host = host

    def disconnect(self) -> None:
        self._host = None

    async def catch_up(self) -> None:
        while self._host and self._unheard:
            key = next(iter(self._unheard))
            await self._host.hear(self._unheard[key])
            del self._unheard[key]

    async def send(self, post: Post) -> str:
        if post.replaces:
            card = self.lines[int(post.replaces)]
            card.text, card.kind = post.text, post.kind
            return post.replaces
        if post.nonce not in self._sent:
            self._sent[post.nonce] = str(len(self.lines))
            self.lines.append(Line(self._now(), post.channel, post.text, None, post.kind, post.card))
        return self._sent[post.nonce]

    async def inspect(self) -> list[Finding]:
        return []

    # What people do.

    async def say(
        self,
        channel: Channel,
        author: Person,
        text: str,
        files: tuple[Attachment, ...] = (),
        may_continue: bool = False,
    ) -> str:
        message = Message(
            f"m{len(self.lines)}", channel, author, text, self._now(), None, files, may_continue
        )
        await self._show(message, "reply")
        return message.id

    async def edit(self, message: str, text: str) -> None:
        await self._show(replace(self._messages[message], text=text, edited_at=self._now()), "edit")

    def delete(self, message: str) -> None:
        self._unheard.pop(message, None)

    async def redeliver(self, message: str) -> None:
        await self._hand_over(message, self._messages[message])

    async def react(self, card: CardId, approve: bool, author: Person) -> None:
        await self._hand_over(object(), Reaction(card=card, approve=approve, author=author))

    async def order(self, channel: Channel, author: Person, typed: str) -> None:
        verb, line = split_command(typed)
        order = Order(
            id=f"m{len(self.lines)}", verb=verb, line=line, author=author, channel=channel, at=self._now()
        )
        self.lines.append(Line(self._now(), channel, typed, author, "command"))
        await self._hand_over(order.id, order)

    def open_cards(self) -> list[CardId]:
        """The cards that show no verdict yet, oldest first."""
        return [line.card for line in self.lines if line.kind == "card" and line.card]

    async def _show(self, message: Message, kind: str) -> None:
        self._messages[message.id] = message
        self.lines.append(Line(self._now(), message.channel, message.text, message.author, kind))
        await self._hand_over(message.id, message)

    async def _hand_over(self, key: object, item: Message | Reaction | Order) -> None:
        # A later revision takes the place of one not yet heard, as in a platform's history.
        self._unheard[key] = item
        await self.catch_up()
