"""Sends the league's posts, each once, and only where it is safe to."""

from contextlib import suppress
from datetime import timedelta

import discord

from bot.chat.discord.cards import Cards
from bot.chat.discord.errors import trying_to
from bot.chat.discord.history import newest_first
from bot.chat.discord.link import Link
from bot.chat.discord.permissions import lacking
from bot.chat.discord.rendering import Rendered, render
from bot.chat.discord.site import Site
from bot.chat.discord.survey import shut_out_of
from bot.chat.types import ChatError, Post
from relay.channels import LEAGUE, Channel

# Discord's clock and the host's may differ.
CLOCK_MARGIN = timedelta(minutes=10)
_TO_POST = discord.Permissions(
    view_channel=True, send_messages=True, attach_files=True, read_message_history=True
)


def _footer(post: Post) -> str:
    """History does not show nonces, and two posts may read alike, so each carries its own in small print."""
    return f"-# {post.nonce[:10]}"


class Poster:
    def __init__(self, link: Link, site: Site, cards: Cards) -> None:
        self._link, self._site, self._cards = link, site, cards

    async def send(self, post: Post) -> str:
        rendered = render(post.text, post.short, post.filename, _footer(post))
        place = self._place(post.channel)
        with trying_to(f"post in {self._site.label(post.channel)}"):
            message = (
                await self._edited(place, post, rendered)
                or await self._sent_before(place, post)
                or await place.send(rendered.content, files=rendered.files(), nonce=post.nonce)
            )
            if post.card and post.kind == "card":
                await self._cards.posted(post.card, message)
        if post.card and post.kind == "verdict":
            await self._cards.decided(post.card)
        return str(message.id)

    def _place(self, channel: Channel) -> discord.PartialMessageable:
        guild, channel_id = self._link.guild(self._site.server), self._site.id_of(channel)
        if channel_id is None:
            raise ChatError(f"The channel {channel} is not made yet. `commish doctor` says why.")
        # One that is not in the cache was only just made, or else the send itself will fail.
        if cached := guild.get_channel(channel_id):
            self._check(channel, cached)
        return self._link.client.get_partial_messageable(channel_id, guild_id=guild.id)

    def _check(self, channel: Channel, place: discord.abc.GuildChannel) -> None:
        label = self._site.label(channel)
        if missing := lacking(place.permissions_for(place.guild.me), _TO_POST):
            raise ChatError(shut_out_of(label, missing), lasting=True)
        if channel != LEAGUE and place.permissions_for(place.guild.default_role).view_channel:
            mend = "Deny @everyone View Channel there, or let the bot manage it again."
            raise ChatError(f"Everyone can see {label}, so nothing is posted there. {mend}", lasting=True)

    async def _edited(
        self, place: discord.PartialMessageable, post: Post, rendered: Rendered
    ) -> discord.Message | None:
        """None if the post replaces nothing, or what it replaces was deleted."""
        if post.replaces and post.replaces.isdecimal():
            with suppress(discord.NotFound):
                replaced = place.get_partial_message(int(post.replaces))
                return await replaced.edit(content=rendered.content, attachments=rendered.files())
        return None

    async def _sent_before(self, place: discord.PartialMessageable, post: Post) -> discord.Message | None:
        """Discord honours a nonce for a few minutes only."""
        if post.maybe_sent:
            async for message in newest_first(place, post.written_at - CLOCK_MARGIN):
                if message.author == self._link.client.user and message.content.endswith(_footer(post)):
                    return message
        return None
