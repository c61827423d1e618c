"""The Bot API's methods, with the limits that its documentation gives."""

import asyncio
import json
import math
import re
from contextlib import suppress

from tests.support.telegram_fake.client import units
from tests.support.telegram_fake.world import BOT, BOT_NAME, DAY

MEGABYTE = 1024 * 1024
LINK_SECONDS = 3600
PRESS_SECONDS = 15
GIFTS = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}


def bad_request(why, **parameters):
    return ApiError(400, f"Bad Request: {why}", **parameters)


def too_many(seconds):
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


class Methods:
    """Rates are measured by `seconds`, which is the clock that the bot paces itself by."""

    def __init__(self, world, seconds):
        self._world, self._seconds = world, seconds
        self._polls = 0
        self.has_long_polled = asyncio.Event()
        self.sends = []  # (seconds, chat id)
        self.floods = 0
        self.menu = []
        self.links = {}
        self.webhook = ""

    async def call(self, method, asked):
        handler = getattr(self, f"_do_{method}", None)
        if handler is None:
            raise ApiError(404, "Not Found")
        return await handler(asked) if method == "getupdates" else handler(asked)

    def download(self, path):
        file_id, given_at = self.links.get(path, (None, 0))
        if self._world.time - given_at > LINK_SECONDS:
            raise ApiError(404, "Not Found")
        return self._world.files[file_id]

    # The bot and its updates.

    def _do_getme(self, asked):
        return {**BOT.json(), "username": BOT_NAME, "can_join_groups": True}

    def _do_getwebhookinfo(self, asked):
        return {"url": self.webhook, "has_custom_certificate": False, "pending_update_count": 0}

    def _do_setmycommands(self, asked):
        menu = json.loads(asked["commands"])
        for entry in menu:
            if not re.fullmatch(r"[a-z0-9_]{1,32}", entry["command"]) or len(entry["description"]) > 256:
                raise bad_request("BOT_COMMAND_INVALID")
        self.menu = menu
        return True

    async def _do_getupdates(self, asked):
        world = self._world
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self._polls = mine = self._polls + 1
        world.news.set()
        world.allowed_updates = json.loads(asked.get("allowed_updates", "null")) or world.allowed_updates
        offset = int(asked.get("offset", 0))
        fresh = [(at, update) for at, update in world.updates if world.time - at < DAY]
        world.updates = [(at, update) for at, update in fresh if update["update_id"] >= offset]
        if not world.updates and (timeout := int(asked.get("timeout", 0))):
            world.news.clear()
            self.has_long_polled.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(world.news.wait(), timeout)
        if mine != self._polls:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return [update for _, update in world.updates[: min(100, int(asked.get("limit", 100)))]]

    def _do_getfile(self, asked):
        file_id = asked["file_id"]
        if len(self._world.files[file_id]) > 20 * MEGABYTE:
            raise bad_request("file is too big")
        path = f"documents/{len(self.links)}"
        self.links[path] = file_id, self._world.time
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": path}

    def _do_answercallbackquery(self, asked):
        press = self._world.presses[asked["callback_query_id"]]
        if self._world.time - press["at"] > PRESS_SECONDS:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        if len(asked["text"]) > 200:
            raise bad_request("MESSAGE_TOO_LONG")
        press["answer"] = asked["text"]
        return True

    # Chats.

    def _chat(self, asked):
        chat = self._world.chats.get(int(asked["chat_id"]))
        if chat is None:
            raise bad_request("chat not found")
        if chat.migrated_to:
            raise bad_request("group chat was upgraded to a supergroup", migrate_to_chat_id=chat.migrated_to)
        if chat.members[BOT] in ("left", "kicked"):
            how = "blocked by the user" if chat.type == "private" else "kicked from the supergroup chat"
            raise ApiError(403, f"Forbidden: bot was {how}")
        return chat

    def _user(self, asked):
        known = {user.id: user for chat in self._world.chats.values() for user in chat.members}
        if int(asked["user_id"]) not in known:
            raise bad_request("PARTICIPANT_ID_INVALID")
        return known[int(asked["user_id"])]

    def _do_getchat(self, asked):
        chat = self._chat(asked)
        return {
            **chat.json(), "accent_color_id": 0, "max_reaction_count": 11,
            "accepted_gift_types": dict.fromkeys(GIFTS, False),
            "permissions": {"can_send_messages": chat.all_can_write},
        }  # fmt: skip

    def _do_getchatmembercount(self, asked):
        return sum(status not in ("left", "kicked") for status in self._chat(asked).members.values())

    def _do_getchatadministrators(self, asked):
        chat = self._chat(asked)
        admins = [user for user, status in chat.members.items() if status in ("creator", "administrator")]
        return [chat.member_json(user) for user in admins if user == BOT or not user.is_bot]

    def _do_getchatmember(self, asked):
        return self._chat(asked).member_json(self._user(asked))

    def _do_restrictchatmember(self, asked):
        chat, user = self._chat(asked), self._user(asked)
        if chat.type != "supergroup":
            raise bad_request("method is available only for supergroups")
        if not chat.bot_is_admin or chat.members[user] in ("creator", "administrator"):
            raise bad_request("not enough rights to restrict/unrestrict chat member")
        can_write = json.loads(asked["permissions"]).get("can_send_messages")
        self._world.set_status(chat, user, "member" if can_write else "restricted")
        return True

    # Sending.

    def _do_sendmessage(self, asked):
        return self._world.add(self._writable(asked), BOT, **_content(asked, "text")).json()

    def _do_senddocument(self, asked):
        chat, content = self._writable(asked), asked["document"].file.read()
        if not 0 < len(content) <= 50 * MEGABYTE:
            raise bad_request("file must be non-empty, and at most 50 MB")
        file = self._world.store(asked["document"].filename, content)
        return self._world.add(chat, BOT, file=file, content=content, **_content(asked, "caption")).json()

    def _do_editmessagetext(self, asked):
        return self._edit(asked, "text")

    def _do_editmessagecaption(self, asked):
        return self._edit(asked, "caption")

    def _edit(self, asked, part):
        message = self._writable(asked).messages.get(int(asked["message_id"]))
        if message is None or message.sender != BOT:
            raise bad_request("message to edit not found")
        if bool(message.file) != (part == "caption"):
            raise bad_request(f"there is no {part} in the message to edit")
        content = _content(asked, part)
        if all(getattr(message, name) == value for name, value in content.items()):
            raise bad_request("message is not modified")
        vars(message).update(content, edit_date=self._world.time)
        return message.json()

    def _writable(self, asked):
        chat, now = self._chat(asked), self._seconds()
        if not (chat.all_can_write or chat.bot_is_admin):
            raise bad_request("not enough rights to send text messages to the chat")
        here = [at for at, to in self.sends if to == chat.id]
        rates = [(here, 1, 1), ([at for at, _ in self.sends], 30, 1), *[(here, 20, 60)] * (chat.id < 0)]
        for times, most, period in rates:
            if len(times) >= most and (wait := times[-most] + period - now) > 0:
                self.floods += 1
                raise too_many(math.ceil(wait))
        self.sends.append((now, chat.id))
        return chat


def _content(asked, part):
    text = asked.get(part, "").replace("\t", " ")
    entities = json.loads(asked.get("entities" if part == "text" else "caption_entities", "[]"))
    rows = json.loads(asked.get("reply_markup", "{}")).get("inline_keyboard", [])
    buttons = [button for row in rows for button in row]
    if part == "text" and not text.strip():
        raise bad_request("message text is empty")
    if len(text) > (4096 if part == "text" else 1024):
        raise bad_request(f"message {part} is too long")
    if any(entity["offset"] + entity["length"] > units(text) for entity in entities):
        raise bad_request("an entity ends after the end of the text")
    if any(len(button["callback_data"].encode()) > 64 for button in buttons):
        raise bad_request("BUTTON_DATA_INVALID")
    return {"text": text, "entities": entities[:100], "buttons": buttons}
