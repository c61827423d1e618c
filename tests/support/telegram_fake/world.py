"""The chats that one bot is in, the updates that wait for it, and what people do."""

import asyncio
import inspect
from dataclasses import dataclass, field
from itertools import count

import telegram

from tests.support.telegram_fake import client

DAY = 24 * 3600
REACTIONS = frozenset(telegram.constants.ReactionEmoji)
ONLY_ON_REQUEST = ("chat_member", "message_reaction")


@dataclass(frozen=True)
class User:
    id: int
    name: str
    is_bot: bool = False

    def json(self):
        return {"id": self.id, "first_name": self.name, "is_bot": self.is_bot}


BOT = User(4242, "Commish", is_bot=True)
BOT_NAME = "pond_commish_bot"
ANONYMOUS_ADMIN = User(1087968824, "Group", is_bot=True)


@dataclass
class Message:
    id: int
    chat: "Chat" = field(repr=False)
    sender: User
    date: int
    text: str = ""
    entities: list = field(default_factory=list)
    file: dict | None = None
    content: bytes = b""
    buttons: list = field(default_factory=list)
    edit_date: int | None = None
    extra: dict = field(default_factory=dict)
    reactions: dict = field(default_factory=dict)

    @property
    def whole(self):
        """With the text of its file."""
        return f"{self.text}\n{self.content.decode()}" if self.file else self.text

    @property
    def live(self):
        return client.detected(self.text, self.entities)

    def json(self):
        text, entities = ("caption", "caption_entities") if self.file else ("text", "entities")
        fields = {
            "message_id": self.id, "chat": self.chat.json(), "date": self.date, "edit_date": self.edit_date,
            "from": self.sender.json(), text: self.text, entities: self.entities + self.live,
            "document": self.file, **self.extra,
        }  # fmt: skip
        if self.sender == ANONYMOUS_ADMIN:
            fields["sender_chat"] = self.chat.json()
        return {name: value for name, value in fields.items() if value}


@dataclass(eq=False)
class Chat:
    """`members` gives each one's status. In a private chat, the bot's is "kicked" once it is blocked."""

    id: int
    type: str
    title: str
    members: dict
    username: str | None = None
    all_can_write: bool = True
    anonymous: set = field(default_factory=set)
    migrated_to: int | None = None
    messages: dict = field(default_factory=dict, repr=False)
    numbers: count = field(default_factory=lambda: count(1))

    @property
    def posts(self):
        return [message for message in self.messages.values() if message.sender == BOT]

    @property
    def bot_is_admin(self):
        return self.members.get(BOT) == "administrator"

    def json(self):
        return {"id": self.id, "type": self.type, "title": self.title, "username": self.username}

    def member_json(self, user):
        status = self.members.get(user, "left")
        kinds = {
            "administrator": telegram.ChatMemberAdministrator,
            "restricted": telegram.ChatMemberRestricted,
        }
        names = inspect.signature(kinds[status]).parameters if status in kinds else ()
        fields = {name: False for name in names if name.startswith("can_")}
        if status in ("creator", "administrator"):
            fields["is_anonymous"] = user in self.anonymous
        if status in ("restricted", "kicked"):
            fields |= {"until_date": 0, "is_member": status == "restricted"}
        return {**fields, "status": status, "user": user.json()}


class World:
    def __init__(self, now):
        self._now = now
        self.chats, self.files, self.presses = {}, {}, {}
        self.updates = []  # (time, update), until confirmed or expired
        self.allowed_updates = None
        self.news = asyncio.Event()
        self._next_update, self._last_update_at = 700_000, self.time
        self._chat_numbers = count(1)

    @property
    def time(self):
        return int(self._now().timestamp())

    def emit(self, kind, content):
        if kind not in self.allowed_updates if self.allowed_updates else kind in ONLY_ON_REQUEST:
            return
        if self.time - self._last_update_at >= 7 * DAY:
            self.restart_update_ids(self._next_update // 7)
        self.updates.append((self.time, {"update_id": self._next_update, kind: content}))
        self._next_update, self._last_update_at = self._next_update + 1, self.time
        self.news.set()

    def restart_update_ids(self, first):
        self._next_update = first

    def add(self, chat, sender, **fields):
        message = Message(next(chat.numbers), chat, sender, self.time, **fields)
        chat.messages[message.id] = message
        return message

    def store(self, name, content):
        file_id = f"file{len(self.files)}"
        self.files[file_id] = content
        return {"file_id": file_id, "file_unique_id": file_id, "file_name": name, "file_size": len(content)}

    # Chats and their members.

    def group(self, title, owner, *members, bot="administrator", kind="supergroup"):
        """Supergroups' ids do not fit in 32 bits."""
        number = next(self._chat_numbers) + (1_002_000_000_000 if kind == "supergroup" else 0)
        statuses = {owner: "creator", BOT: bot, **dict.fromkeys(members, "member")}
        self.chats[-number] = Chat(-number, kind, title, statuses)
        return self.chats[-number]

    def private(self, user):
        """The user starts the bot, which could not write to them before."""
        chat = Chat(user.id, "private", user.name, {user: "member", BOT: "member"})
        return self.chats.setdefault(user.id, chat)

    def set_status(self, chat, user, status):
        old = chat.member_json(user)
        chat.members[user] = status
        change = {"old_chat_member": old, "new_chat_member": chat.member_json(user)}
        change |= {"chat": chat.json(), "from": user.json(), "date": self.time}
        if user == BOT:
            self.emit("my_chat_member", change)
        elif chat.bot_is_admin:
            self.emit("chat_member", change)

    def join(self, chat, user):
        self.set_status(chat, user, "member")
        self.emit("message", self.add(chat, user, extra={"new_chat_members": [user.json()]}).json())

    def upgrade(self, chat, announce=True):
        owner = next(user for user, status in chat.members.items() if status == "creator")
        new = self.group(chat.title, owner)
        new.members, chat.migrated_to = dict(chat.members), new.id
        if announce:
            self.emit("message", self.add(chat, owner, extra={"migrate_to_chat_id": new.id}).json())
            self.emit("message", self.add(new, owner, extra={"migrate_from_chat_id": chat.id}).json())
        return new

    # What people say.

    def send(self, chat, user, text="", entities=(), file=None, **extra):
        """One message. `file` is a name and its bytes."""
        assert len(text) <= client.LIMIT
        assert chat.members.get(user) != "restricted", f"{user.name} is read-only"
        sender = ANONYMOUS_ADMIN if user in chat.anonymous else user
        document = file and self.store(*file)
        message = self.add(chat, sender, text=text, entities=list(entities), file=document, extra=extra)
        self._show("message", message)
        return message

    def paste(self, chat, user, text):
        return [self.send(chat, user, part, entities) for part, entities in client.messages(text)]

    def edit(self, message, text=None):
        """With no text, it is one of Telegram's false edits."""
        if text is not None:
            [(message.text, message.entities)] = client.messages(text)
        message.edit_date = self.time
        self._show("edited_message", message)

    def react(self, message, user, *emoji):
        assert REACTIONS.issuperset(emoji), f"{emoji} are not all reactions"
        chat, old = message.chat, message.reactions.get(user, ())
        message.reactions[user] = emoji
        change = {"actor_chat": chat.json()} if user in chat.anonymous else {"user": user.json()}
        change |= {"chat": chat.json(), "message_id": message.id, "date": self.time}
        for name, reactions in (("old_reaction", old), ("new_reaction", emoji)):
            change[name] = [{"type": "emoji", "emoji": each} for each in reactions]
        if chat.bot_is_admin or chat.type == "private":
            self.emit("message_reaction", change)

    def press(self, message, user, label):
        """Returns the press, whose `answer` is what its user is then shown."""
        [data] = [button["callback_data"] for button in message.buttons if button["text"] == label]
        name = str(len(self.presses))
        self.presses[name] = {"at": self.time, "answer": None}
        press = {
            "id": name,
            "from": user.json(),
            "chat_instance": "1",
            "message": message.json(),
            "data": data,
        }
        self.emit("callback_query", press)
        return self.presses[name]

    def _show(self, kind, message):
        """In privacy mode, a bot that is no admin is shown only commands."""
        chat = message.chat
        sees = chat.bot_is_admin or chat.type == "private" or message.text.startswith("/")
        if sees and chat.members.get(BOT) not in ("left", "kicked"):
            self.emit(kind, message.json())
