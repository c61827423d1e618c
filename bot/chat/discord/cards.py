"""Commissioners' thumbs on the cards in the queue."""

import discord

from bot.chat.discord.errors import noting
from bot.chat.discord.site import Site
from bot.chat.discord.survey import Survey
from bot.chat.interface import Host
from bot.chat.types import Person, Reaction
from relay.basics import CardId
from relay.channels import QUEUE

THUMBS = {"👍": True, "👎": False}


def verdict_of(emoji: object) -> bool | None:
    """A thumb of any skin tone counts."""
    return THUMBS.get(str(emoji)[:1])


class Cards:
    """`in_step` says that no reaction can have been missed, so that a new one is known to be the first."""

    def __init__(self, site: Site, host: Host) -> None:
        self._site, self._host = site, host
        self.in_step = False
        # The league learns a card's message only once `send` has returned, and a thumb may be quicker.
        self._just_sent: dict[str, CardId] = {}

    async def hear(self, event: discord.RawReactionActionEvent) -> None:
        approve = verdict_of(event.emoji)
        author = event.member and self._site.person(event.member)
        if approve is None or not author or not author.commissioner:
            return
        if not self.in_step:
            self._host.fell_behind()
        elif card := await self.waiting_at(event.message_id):
            await self._host.hear(Reaction(card=card, approve=approve, author=author))

    async def waiting_at(self, message: int) -> CardId | None:
        return (await self._waiting()).get(str(message))

    async def catch_up(self, survey: Survey) -> list[str]:
        """Returns the faults that keep cards from being read."""
        faults: list[str] = []
        queue = survey.channels.get(QUEUE)
        if queue and queue.permissions_for(survey.me).read_message_history:
            for ref, card in (await self._waiting()).items():
                with noting(faults, "read the cards in the queue"):
                    await self._refetch(queue, int(ref), card)
        return faults

    async def posted(self, card: CardId, message: discord.Message) -> None:
        """The message may be from before a crash, and so have some thumbs on it already."""
        self._just_sent[str(message.id)] = card
        await self._reconcile(card, message)

    async def decided(self, card: CardId) -> None:
        self._just_sent = {ref: sent for ref, sent in self._just_sent.items() if sent != card}
        await self._host.clear_alert(f"card {card} deleted")
        await self._host.clear_alert(f"card {card} disputed")

    async def _waiting(self) -> dict[str, CardId]:
        return self._just_sent | await self._host.waiting_cards()

    async def _refetch(self, queue: discord.TextChannel, message: int, card: CardId) -> None:
        try:
            await self._reconcile(card, await queue.fetch_message(message))
        except discord.NotFound:
            await self._host.alert(
                f"The message of card {card} was deleted, but the card still waits. /queue shows it, and "
                "/approve or /reject decides it.",
                f"card {card} deleted",
            )

    async def _reconcile(self, card: CardId, message: discord.Message) -> None:
        votes = await self._votes(message)
        if len(votes) == 1:
            [(approve, author)] = votes.items()
            await self._host.hear(Reaction(card=card, approve=approve, author=author))
        elif votes:
            await self._host.alert(
                f"Card {card} has both 👍 and 👎 from commissioners, and Discord does not say which came "
                "first, so nothing is decided. Take off the wrong one, or use /approve or /reject.",
                f"card {card} disputed",
            )
        own = {str(reaction.emoji) for reaction in message.reactions if reaction.me}
        for thumb in THUMBS:
            if thumb not in own:
                await message.add_reaction(thumb)

    async def _votes(self, message: discord.Message) -> dict[bool, Person]:
        """A commissioner for each verdict that has one."""
        votes: dict[bool, Person] = {}
        for reaction in message.reactions:
            if (approve := verdict_of(reaction.emoji)) is not None and reaction.count > reaction.me:
                for person in map(self._site.person, await _reactors(reaction)):
                    if person.commissioner:
                        votes.setdefault(approve, person)
        return votes


async def _reactors(reaction: discord.Reaction) -> list[discord.abc.User]:
    """Super reactions are listed apart from plain ones."""
    users: list[discord.abc.User] = [user async for user in reaction.users()]
    if reaction.burst_count:
        users += [user async for user in reaction.users(type=discord.ReactionType.burst)]
    return users
