"""Which Telegram chat is which channel of a league."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.chat.interface import Host
from bot.chat.telegram.notes import Notes, under
from relay.channels import Channel

SUBJECT = "binding"


@dataclass(frozen=True)
class Binding:
    """`since` is the message that bound the chat. What came before it was not said to this channel."""

    chat: int
    since: int = 0

    @classmethod
    def from_note(cls, note: str) -> "Binding":
        return cls(*map(int, note.split()))


def is_private(chat: int) -> bool:
    """A private chat has its user's id, and a group a negative one."""
    return chat > 0


def bound_chats(notes: Mapping[str, str]) -> dict[Channel, int]:
    return {channel: Binding.from_note(note).chat for channel, note in under(SUBJECT, notes).items()}


class Bindings:
    """One note for each channel, so that a channel moves to another chat in a single write."""

    def __init__(self, notes: Notes, bound: dict[Channel, Binding]) -> None:
        self._notes, self._bound = notes, bound

    @classmethod
    async def load(cls, host: Host) -> "Bindings":
        notes = Notes(host, SUBJECT)
        return cls(notes, {channel: Binding.from_note(note) for channel, note in (await notes.all()).items()})

    @property
    def chats(self) -> dict[Channel, int]:
        return {channel: binding.chat for channel, binding in self._bound.items()}

    def channel_of(self, chat: int) -> Channel | None:
        return next((channel for channel, binding in self._bound.items() if binding.chat == chat), None)

    def predates(self, chat: int, message: int) -> bool:
        return any(binding.chat == chat and message < binding.since for binding in self._bound.values())

    async def bind(self, channel: Channel, binding: Binding) -> None:
        await self._notes.put(channel, f"{binding.chat} {binding.since}")
        self._bound[channel] = binding

    async def unbind(self, channel: Channel) -> None:
        await self._notes.put(channel, None)
        self._bound.pop(channel, None)

    async def migrate(self, old_chat: int, new_chat: int) -> None:
        """A supergroup numbers its messages afresh."""
        if (channel := self.channel_of(old_chat)) and self.channel_of(new_chat) is None:
            await self.bind(channel, Binding(new_chat))
