"""The two sides of a league's chat, and the connection that leagues may share."""

from collections.abc import Mapping
from datetime import datetime
from typing import Protocol

from bot.chat.types import Answer, Finding, Message, Order, Post, Reaction
from bot.config.league import LeagueConfig
from relay.basics import CardId, TeamId
from relay.channels import Channel


class Host(Protocol):
    """The league, as its adapter sees it."""

    @property
    def teams(self) -> Mapping[TeamId, str]:
        """Every team's name, in draft order. The control has a channel too, for observers to follow."""

    @property
    def control(self) -> TeamId | None: ...

    def now(self) -> datetime: ...

    async def hear(self, item: Message | Reaction | Order) -> None:
        """Durable on return. The host checks who may do what; an order is answered in its channel."""

    async def ask(self, order: Order) -> Answer:
        """Run a command whose answer only its author will see."""

    def fell_behind(self) -> None:
        """Something may have been missed, so nothing is judged until `Chat.catch_up` has succeeded."""

    def retry_posts(self, channel: Channel) -> None:
        """The channel may have been mended, so its posts need not wait out their last failure."""

    def inspect_again(self) -> None:
        """Who can see what may have changed, so `Chat.inspect` is not left until the next packet."""

    async def rescan_from(self) -> datetime:
        """How far back a message, or an edit to one, may still be unheard and matter."""

    async def waiting_cards(self) -> dict[str, CardId]:
        """The undecided cards, by the reference that `Chat.send` returned for each."""

    async def recall(self, prefix: str) -> dict[str, str]:
        """The adapter's durable notes whose keys start with `prefix`."""

    async def remember(self, key: str, value: str | None) -> None: ...

    async def alert(self, text: str, key: str | None = None) -> None:
        """Tell the commissioner. An alert with a key is not repeated until that key is cleared."""

    async def clear_alert(self, key: str) -> None: ...


class Chat(Protocol):
    """One league's channels on one platform. Each method raises `ChatError` when the platform fails."""

    async def open(self, host: Host) -> None:
        """Create or repair the channels, and start handing over what is said."""

    async def catch_up(self) -> None:
        """Hand over all that the platform holds, and return only then. Called before every deadline.

        One broken channel is an alert, not an error: an error holds up the whole league's clock.
        """

    async def send(self, post: Post) -> str:
        """Returns the platform's reference for the message. Channels are sent to side by side."""

    async def inspect(self) -> list[Finding]:
        """Who can see and write where. Called at start-up and before each packet."""


class Platform(Protocol):
    """One connection, shared by all the leagues that use the same token."""

    def chat(self, league: LeagueConfig) -> Chat:
        """Called for each league before `start`."""

    async def start(self) -> None:
        """Connect. A lasting `ChatError`, such as a bad token, names the mend."""

    async def stop(self) -> None: ...

    async def diagnose(
        self, league: LeagueConfig, teams: Mapping[TeamId, str], notes: Mapping[str, str]
    ) -> list[Finding]:
        """For `commish doctor`, in place of `start`: changes nothing, and is safe beside a running bot."""
