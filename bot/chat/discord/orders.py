"""Takes a slash command to the right league, and brings the answer back for its caller's eyes only."""

import logging
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat.discord.chat import DiscordChat
from bot.chat.discord.errors import trying_to
from bot.chat.discord.outpost import Outpost
from bot.chat.discord.rendering import render
from bot.chat.types import Answer, ChatError, Order
from bot.chat.verbs import Verb
from relay.errors import RefusedError
from relay.words import listed

log = logging.getLogger(__name__)

LEAGUE_OPTION = "league"
NO_PART = "You have no part in a league here. Its commissioner can give you a role."
STARTING = "The bot is still starting. Try again in a moment."
FAILED = "The command met a fault in Commish. The process's log has the details."
_MOST_SUGGESTIONS = 25
_FORM_SECONDS = 3600


class OrderTaker:
    """Serves all the leagues of one server."""

    def __init__(self, chats: Sequence[DiscordChat]) -> None:
        self._chats = chats

    @property
    def league_ids(self) -> tuple[str, ...]:
        return tuple(chat.league.id for chat in self._chats)

    async def take(self, interaction: discord.Interaction, verb: Verb, arguments: dict[str, str]) -> None:
        """Discord wants a first response within three seconds, so nothing is awaited before it."""
        try:
            with trying_to(f"answer /{verb.name}"):
                if self._needs_form(interaction, verb, arguments):
                    await interaction.response.send_modal(_Form(self, verb, arguments))
                    return
                await interaction.response.defer(ephemeral=True, thinking=True)
                answer = await self._answer(interaction, verb, arguments)
                rendered = render(answer.text, answer.short, f"{verb.name}.txt")
                await interaction.followup.send(rendered.content, files=rendered.files(), ephemeral=True)
        except ChatError as error:
            log.warning("%s", error)

    def suggest_teams(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            teams = self._league_of(interaction, interaction.namespace.league).site.teams
        except RefusedError:
            return []
        fits = [team for team, name in teams.items() if typed.casefold() in f"{team} {name}".casefold()]
        return [app_commands.Choice(name=teams[team], value=team) for team in fits[:_MOST_SUGGESTIONS]]

    def _needs_form(self, interaction: discord.Interaction, verb: Verb, arguments: dict[str, str]) -> bool:
        """Nobody is made to fill one in only to be refused."""
        if all(parameter.kind != "lines" or parameter.name in arguments for parameter in verb.parameters):
            return False
        try:
            outpost = self._league_of(interaction, arguments.get(LEAGUE_OPTION))
        except RefusedError:
            return False
        return outpost.site.person(interaction.user).commissioner or not verb.commissioners_only

    async def _answer(
        self, interaction: discord.Interaction, verb: Verb, arguments: dict[str, str]
    ) -> Answer:
        try:
            outpost = self._league_of(interaction, arguments.get(LEAGUE_OPTION))
            order = Order(
                id=str(interaction.id),
                verb=verb.name,
                author=outpost.site.person(interaction.user),
                channel=outpost.site.channel_at(interaction.channel),
                arguments={name: value for name, value in arguments.items() if name != LEAGUE_OPTION},
                at=interaction.created_at,
            )
            return await outpost.host.ask(order)
        except RefusedError as refusal:
            return Answer(str(refusal), refused=True)
        except Exception:
            log.exception("/%s failed", verb.name)
            return Answer(FAILED, refused=True)

    def _league_of(self, interaction: discord.Interaction, named: str | None) -> Outpost:
        """The league named, or else this channel's, or else the caller's only one. Never a guess."""
        chats = [chat for chat in self._chats if named in (None, chat.league.id)]
        outposts = [chat.outpost for chat in chats if chat.outpost]
        here = [outpost for outpost in outposts if outpost.site.channel_at(interaction.channel)]
        if not here and any(
            c.outpost is None and interaction.user.id in c.league.commissioners for c in chats
        ):
            raise RefusedError(STARTING)
        own = [outpost for outpost in here or outposts if _has_part(outpost, interaction.user)]
        if not own:
            raise RefusedError(NO_PART if outposts else STARTING)
        if len(own) > 1:
            ids = listed([outpost.site.league.id for outpost in own])
            raise RefusedError(f"Which league? You are in {ids}. Add the option `{LEAGUE_OPTION}`.")
        return own[0]


def _has_part(outpost: Outpost, user: discord.abc.User) -> bool:
    person = outpost.site.person(user)
    return person.commissioner or person.observer or bool(person.teams)


class _Form(discord.ui.Modal):
    """Asks for a verb's `lines`."""

    def __init__(self, taker: OrderTaker, verb: Verb, arguments: dict[str, str]) -> None:
        super().__init__(title=f"/{verb.name}", timeout=_FORM_SECONDS)
        self._taker, self._verb, self._arguments = taker, verb, arguments
        self._boxes: list[discord.ui.TextInput[_Form]] = []
        for parameter in verb.parameters:
            if parameter.kind == "lines":
                box: discord.ui.TextInput[_Form] = discord.ui.TextInput(
                    custom_id=parameter.name, style=discord.TextStyle.paragraph, required=parameter.required
                )
                self._boxes.append(box)
                label = parameter.name.title()
                self.add_item(discord.ui.Label(text=label, description=parameter.help[:100], component=box))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        written = {box.custom_id: box.value for box in self._boxes}
        await self._taker.take(interaction, self._verb, self._arguments | written)
