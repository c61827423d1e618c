"""The adapter's durable notes, which stand in for the history that Telegram does not give a bot."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.chat.interface import Host


def under(subject: str, notes: Mapping[str, str]) -> dict[str, str]:
    prefix = _key(subject, "")
    return {key.removeprefix(prefix): value for key, value in notes.items() if key.startswith(prefix)}


def _key(subject: str, name: object) -> str:
    return f"telegram {subject} {name}"


@dataclass(frozen=True)
class Notes:
    """Those on one subject."""

    host: Host
    subject: str

    async def all(self) -> dict[str, str]:
        return under(self.subject, await self.host.recall(_key(self.subject, "")))

    async def get(self, name: object) -> str | None:
        key = _key(self.subject, name)
        return (await self.host.recall(key)).get(key)

    async def put(self, name: object, value: str | None) -> None:
        await self.host.remember(_key(self.subject, name), value)
