"""A chat platform that keeps a history, and is unreliable in every other way."""

from collections import defaultdict
from datetime import timedelta

from bot.chat.types import ChatError, Message, Reaction
from storage.database import StorageError

DELAYS = (1, 5, 90, 3600, 20_000)


def identity(item):
    return item if isinstance(item, Reaction) else item.id


def revision(item):
    """What tells one text of a message from another, or one reaction or order from another."""
    return (item.id, item.edited_at or item.sent_at) if isinstance(item, Message) else identity(item)


class FlakyChat:
    """It looks for an earlier copy of a post only when told that there may be one."""

    def __init__(self, dice, now):
        self.posts = defaultdict(list)
        self.history = {}  # of a message, only the newest text
        self.acknowledged = set()
        self._dice, self._now = dice, now
        self._host = None
        self._on_the_way = []
        self._split_parts = []

    async def open(self, host):
        self._host = host

    async def inspect(self):
        return []

    async def catch_up(self):
        since, chance = await self._host.rescan_from(), self._dice.random
        kept = [item for item in self.history.values() if getattr(item, "sent_at", since) >= since]
        items = [item for item in kept if revision(item) not in self.acknowledged]
        if kept and self._dice.roll("duplicate"):
            items.append(chance.choice(kept))
        chance.shuffle(items)
        fails_at = chance.randint(0, len(items)) if self._dice.roll("catch-up fails") else None
        for item in items[:fails_at]:
            await self.hand_over(item)
        if fails_at is not None:
            raise ChatError("The history broke off.")

    async def send(self, post):
        self._dice.point("before a send")
        if self._dice.roll("send fails"):
            raise ChatError("The platform refused.")
        shown = self.posts[post.channel]
        if not (post.maybe_sent and any(earlier.nonce == post.nonce for earlier in shown)):
            shown.append(post)
        self._dice.point("after a send")
        if self._dice.roll("send fails after taking effect"):
            raise ChatError("The platform did not answer.")
        return post.nonce

    def keep(self, item, is_part=False):
        """Someone has written or reacted. A running bot is told of it soon, late, twice or never."""
        self.history[identity(item)] = item
        if is_part:
            self._split_parts.append(item)
        if self._host and not self._dice.roll("drop"):
            self._dispatch(item, late=self._dice.roll("delay"))
            if self._dice.roll("duplicate"):
                self._dispatch(item, late=True)

    def disconnect(self):
        self._host, self._on_the_way = None, []

    @property
    def next_arrival(self):
        return min((at for at, _ in self._on_the_way), default=None)

    async def deliver(self):
        due = [item for at, item in self._on_the_way if at <= self._now()]
        self._on_the_way = [(at, item) for at, item in self._on_the_way if at > self._now()]
        try:
            for item in due:
                await self.hand_over(item)
        except StorageError:
            self._host.fell_behind()  # as the real adapters do
            raise

    async def hand_over(self, item):
        """Anything may overtake anything, except the parts of a split paste in its own channel."""
        ahead = [
            part
            for part in self._split_parts
            if part.channel == getattr(item, "channel", None)
            and part.sent_at < revision(item)[1]
            and revision(part) not in self.acknowledged
        ]
        for one in (*ahead, item):
            self._dice.point("before a message is stored")
            await self._host.hear(one)
            self.acknowledged.add(revision(one))

    def _dispatch(self, item, late):
        delay = timedelta(seconds=self._dice.random.choice(DELAYS) if late else 0)
        self._on_the_way.append((self._now() + delay, item))
