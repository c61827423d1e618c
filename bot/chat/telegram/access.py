"""Who can see and write where. A `fault` in a chat means that it could leak, or that the bot is deaf."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.chat.telegram.api import Api
from bot.chat.telegram.bindings import is_private
from bot.chat.telegram.errors import DeniedError, MigratedError
from bot.chat.telegram.layout import Layout
from bot.chat.telegram.survey import Group, survey
from bot.chat.types import ChatError, Finding
from relay.channels import LEAGUE, Channel, team_of
from relay.words import counted, listed


@dataclass(frozen=True)
class Inspector:
    """`observers` are the users whom the bot has seen join a group of the league."""

    api: Api
    layout: Layout
    observers: Sequence[int]

    async def league(self, chats: Mapping[Channel, int]) -> list[Finding]:
        bound = [channel for channel in self.layout.channels if channel in chats]
        checks = await asyncio.gather(*(self._reported(channel, chats[channel]) for channel in bound))
        return [*self._missing(chats), *(finding for check in checks for finding in check)]

    async def chat(self, channel: Channel, chat: int) -> list[Finding]:
        """What is amiss with this chat as that channel."""
        layout, people = self.layout, self.layout.people
        if is_private(chat):
            if layout.may_read(chat, channel):
                return []
            return [
                Finding("fault", f"User {chat} may not read it. Send {layout.command(channel)} elsewhere.")
            ]
        likeliest_first = (
            *people.of_team(team_of(channel)), *people.commissioners, *self.observers, *people.players,
        )  # fmt: skip
        group = await survey(self.api, chat, likeliest_first)
        return [*_settings(channel, group), *self._readers(channel, group), *self._writers(channel, group)]

    def _missing(self, chats: Mapping[Channel, int]) -> Iterator[Finding]:
        layout = self.layout

        def commands(channels: Sequence[Channel]) -> str:
            return ", ".join(layout.command(channel) for channel in channels if channel not in chats)

        if needed := commands(layout.needed):
            yield Finding("fault", f"Some chats are missing, and their posts wait. Send in each: {needed}")
        if mirrors := commands(layout.mirrors):
            yield Finding("warning", f"Observers cannot follow a team without its mirror. Missing: {mirrors}")
        if spare := commands(
            [each for each in layout.channels if each not in layout.needed + layout.mirrors]
        ):
            yield Finding("ok", f"Optional groups that the league does without: {spare}")

    async def _reported(self, channel: Channel, chat: int) -> list[Finding]:
        """One chat that cannot be checked must not hold up the league."""
        try:
            findings = await self.chat(channel, chat)
        except MigratedError as moved:
            return await self._reported(channel, moved.new_chat)
        except DeniedError as error:
            mend = f"Add the bot as an admin again, or send {self.layout.command(channel)} in another group."
            findings = [Finding("fault", f"The bot cannot reach its group. {error} {mend}")]
        except ChatError:
            findings = [Finding("warning", "Telegram did not say who is there. Run `commish doctor` later.")]
        kind = f"the private chat of user {chat}" if is_private(chat) else "a private supergroup"
        findings = findings or [Finding("ok", f"It is {kind}, and all is in order.")]
        return [Finding(each.level, f"In {self.layout.name(channel)}: {each.text}") for each in findings]

    def _readers(self, channel: Channel, group: Group) -> Iterator[Finding]:
        layout, people = self.layout, self.layout.people
        for user, member in sorted(group.members.items()):
            if people.is_named(user) and not layout.may_read(user, channel):
                teams = listed(sorted(layout.teams.get(team, team) for team in people.teams_of(user)))
                text = f"{member} plays for {teams} and can read it. Remove them from “{group.title}”."
                yield Finding("fault", text)
        if not layout.admits_observers(channel) and (others := self._outsiders(group, only_writers=False)):
            where = ", and let observers follow the mirror" if team_of(channel) else ""
            yield Finding("fault", f"It can be read by {others}. Remove them from “{group.title}”{where}.")

    def _writers(self, channel: Channel, group: Group) -> Iterator[Finding]:
        layout, people = self.layout, self.layout.people
        if layout.admits_observers(channel) and (others := self._outsiders(group, only_writers=True)):
            mend = 'Take "Send messages" from them under Permissions, and any admin rights.'
            yield Finding("warning", f"Observers should only read, but {others} can write. {mend}")
        for user in people.of_team(team_of(channel)):
            if user not in group.members:
                yield Finding("warning", f"User {user} plays for the team but is not there. Add them.")
            elif not group.members[user].can_write:
                mend = "Lift their restriction under Permissions, or make them an admin."
                yield Finding("warning", f"{group.members[user]} plays for the team but cannot write. {mend}")
        for user, member in sorted(group.members.items()):
            if member.is_anonymous and people.is_named(user):
                mend = 'Turn off "Remain anonymous" in their admin rights.'
                yield Finding("warning", f"{member} is anonymous, so their words cannot count. {mend}")

    def _outsiders(self, group: Group, only_writers: bool) -> str:
        names = [
            str(member)
            for user, member in sorted(group.members.items())
            if not self.layout.people.is_named(user) and (member.can_write or not only_writers)
        ]
        if group.unknown and (group.all_can_write or not only_writers):
            names.append(f"{counted(group.unknown, 'member')} whom the config does not name")
        return listed(names, empty="")


def _settings(channel: Channel, group: Group) -> Iterator[Finding]:
    if not group.bot_is_admin:
        text = (
            f"The bot is not an admin of “{group.title}”, so it misses messages and reactions. Make it one."
        )
        yield Finding("fault", text)
    if group.is_public:
        text = f"“{group.title}” is public, so anyone can read it. Set its group type to private."
        yield Finding("warning" if channel == LEAGUE else "fault", text)
    if not group.is_supergroup:
        mend = 'Set "Chat history for new members" to visible, which makes it one.'
        yield Finding("warning", f"“{group.title}” is no supergroup, so nobody can be read-only. {mend}")
