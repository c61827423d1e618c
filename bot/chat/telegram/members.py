"""What the bot does when someone joins or leaves a league's group, or its own rights there change."""

from collections.abc import Mapping

from telegram import Chat, ChatMemberUpdated, ChatPermissions

from bot.chat.telegram.access import Inspector
from bot.chat.telegram.league import League
from bot.chat.telegram.notes import under
from bot.chat.telegram.survey import is_present
from relay.channels import Channel

SUBJECT = "observer"


def observers_in(notes: Mapping[str, str]) -> list[int]:
    return [int(user) for user in under(SUBJECT, notes)]


async def inspector_of(league: League) -> Inspector:
    return Inspector(league.api, league.layout, [int(user) for user in await league.notes(SUBJECT).all()])


async def member_changed(league: League, change: ChatMemberUpdated, channel: Channel) -> None:
    layout, user = league.layout, change.new_chat_member.user.id
    was_there, is_there = is_present(change.old_chat_member), is_present(change.new_chat_member)
    is_named = layout.people.is_named(user)
    if not is_named:
        await league.notes(SUBJECT).put(user, "seen")
        if is_there and not was_there and change.chat.type == Chat.SUPERGROUP:
            await _make_read_only(league, change.chat.id, user)
    belongs = layout.may_read(user, channel) if is_named else layout.admits_observers(channel)
    if was_there != is_there and not belongs:
        league.host.inspect_again()


def bot_changed(league: League, channel: Channel) -> None:
    league.host.retry_posts(channel)
    league.host.inspect_again()


async def _make_read_only(league: League, chat: int, user: int) -> None:
    """If this fails, the next inspection names them as someone who can write."""
    api = league.api
    await api.attempt(
        "make an observer read-only",
        lambda: api.bot.restrict_chat_member(chat, user, ChatPermissions.no_permissions()),
    )
