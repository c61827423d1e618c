"""Asks Telegram who is in a group. A bot cannot list members: it can count them, and ask about one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from telegram import (
    Chat,
    ChatMember,
    ChatMemberAdministrator,
    ChatMemberOwner,
    ChatMemberRestricted,
)

from bot.chat.telegram.api import Api
from bot.chat.telegram.errors import DeniedError


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    can_write: bool
    is_anonymous: bool

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"


@dataclass(frozen=True)
class Group:
    """`members` leaves out the bot, and `unknown` counts those whom it could not name."""

    title: str
    is_supergroup: bool
    is_public: bool
    bot_is_admin: bool
    all_can_write: bool
    members: dict[int, Member]
    unknown: int


def is_present(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


async def survey(api: Api, chat: int, candidates: Iterable[int]) -> Group:
    """Asks about the candidates in order, until every member is accounted for."""
    bot = api.bot
    details = await api.call(partial(bot.get_chat, chat))
    count = await api.call(partial(bot.get_chat_member_count, chat))
    found = {admin.user.id: admin for admin in await api.call(partial(bot.get_chat_administrators, chat))}
    bot_is_admin = found.pop(bot.id, None) is not None

    def unknown() -> int:
        # Telegram may leave an anonymous admin out of the count.
        return count - 1 - sum(not _is_anonymous(member) for member in found.values())

    for user in dict.fromkeys(candidates):
        if user not in found and unknown() > 0 and (member := await _look_up(api, chat, user)):
            found[user] = member
    all_can_write = details.permissions is None or bool(details.permissions.can_send_messages)
    return Group(
        title=details.title or str(chat),
        is_supergroup=details.type == Chat.SUPERGROUP,
        is_public=bool(details.username or details.active_usernames),
        bot_is_admin=bot_is_admin,
        all_can_write=all_can_write,
        members={user: _described(member, all_can_write) for user, member in found.items()},
        unknown=max(0, count - 1 - len(found)),
    )


async def _look_up(api: Api, chat: int, user: int) -> ChatMember | None:
    try:
        member = await api.call(partial(api.bot.get_chat_member, chat, user))
    except DeniedError:
        return None  # Telegram's answer for a user whom the bot has never met.
    return member if is_present(member) else None


def _is_anonymous(member: ChatMember) -> bool:
    return isinstance(member, ChatMemberOwner | ChatMemberAdministrator) and member.is_anonymous


def _described(member: ChatMember, all_can_write: bool) -> Member:
    is_admin = isinstance(member, ChatMemberOwner | ChatMemberAdministrator)
    is_muted = isinstance(member, ChatMemberRestricted) and not member.can_send_messages
    can_write = is_admin or (all_can_write and not is_muted)
    return Member(member.user.id, member.user.full_name, can_write, _is_anonymous(member))
