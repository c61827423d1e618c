"""A league that is open on a server: its parts, and what each event from Discord means to it."""

import discord

from bot.chat.discord.access import audit
from bot.chat.discord.alerts import keep_alerts
from bot.chat.discord.cards import Cards
from bot.chat.discord.layout import OBSERVER
from bot.chat.discord.link import Link, find_member
from bot.chat.discord.membership import Membership
from bot.chat.discord.posting import Poster
from bot.chat.discord.provision import Provisioner
from bot.chat.discord.replies import Replies
from bot.chat.discord.site import Site
from bot.chat.discord.survey import Survey, take_survey
from bot.chat.interface import Host
from bot.chat.types import ChatError, Finding
from bot.config.league import LeagueConfig
from relay.channels import QUEUE, Channel


class Outpost:
    """An event that leaves the server in doubt only asks for a catch-up, which mends all from scratch."""

    def __init__(self, link: Link, league: LeagueConfig, host: Host, notes: dict[str, str]) -> None:
        self._link, self.host = link, host
        self.site = Site(league, host.teams, notes)
        self._membership = Membership(self.site, host)
        self._replies = Replies(link, self.site, host, notes)
        self._cards = Cards(self.site, host)
        self.poster = Poster(link, self.site, self._cards)
        self._gaps = 0
        self._usable: set[tuple[Channel, int]] = set()

    async def set_up(self) -> None:
        """Fails only for want of a queue. Once there is one, faults are told there and the league runs."""
        _, faults = await self._repair()
        if self.site.id_of(QUEUE) is None:
            raise ChatError(" ".join(faults), lasting=True)

    async def catch_up(self) -> None:
        gaps = self._gaps
        survey, faults = await self._repair()
        faults += await self._replies.catch_up(survey)
        faults += await self._cards.catch_up(survey)
        await keep_alerts(self.host, f"{self.site.prefix}fault/", faults)
        self._cards.in_step = gaps == self._gaps
        self._retry_mended(survey)

    async def inspect(self) -> list[Finding]:
        return await audit(await take_survey(self._link.client, self.site))

    async def _repair(self) -> tuple[Survey, list[str]]:
        guild = self._link.guild(self.site.server)
        survey = await take_survey(self._link.client, self.site)
        commissioners = [await find_member(guild, user) for user in self.site.league.commissioners]
        faults = await Provisioner(survey, self.host, list(filter(None, commissioners))).repair()
        faults += await self._membership.repair(guild)
        return survey, [*faults, *survey.closed_channels().values()]

    def _retry_mended(self, survey: Survey) -> None:
        """Only on a change: a retry wakes the league, which could otherwise catch up without end."""
        closed = survey.closed_channels()
        usable = {(key, channel.id) for key, channel in survey.channels.items() if key not in closed}
        for key, _ in usable - self._usable:
            self.host.retry_posts(key)
        self._usable = usable

    # Events.

    def missed_something(self) -> None:
        self._gaps += 1
        self._cards.in_step = False
        self.host.fell_behind()

    async def message_written(self, message: discord.Message) -> None:
        await self._replies.hear(message)

    async def reaction_added(self, event: discord.RawReactionActionEvent) -> None:
        if event.channel_id == self.site.id_of(QUEUE):
            await self._cards.hear(event)

    async def message_disturbed(self, channel: int, message: int) -> None:
        """It was deleted or lost a reaction, which matters only to a card that waits."""
        if channel == self.site.id_of(QUEUE) and await self._cards.waiting_at(message):
            self.host.fell_behind()

    async def member_changed(self, member: discord.Member) -> None:
        if self.site.person(member).teams or self.site.holds(member, OBSERVER):
            try:
                await self._membership.stop_observing(member)
            finally:
                self.host.inspect_again()
        if self.site.is_listed(member.id) or member == member.guild.me:
            self.host.fell_behind()

    async def channel_changed(self, channel: discord.abc.GuildChannel) -> None:
        if self.site.key_of(channel.id):
            self.host.fell_behind()

    async def role_changed(self, role: discord.Role) -> None:
        if self.site.key_of(role.id) or role in role.guild.me.roles:
            self.host.fell_behind()

    async def rank_changed(self) -> None:
        """The owner or the Administrators are not who they were."""
        self.host.inspect_again()
