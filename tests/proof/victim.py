"""The bot as `commish run` wires it, on a platform made of files that outlive it.

`python -m tests.proof.victim FOLDER COUNT` is handed the first COUNT replies, and runs until it is killed.
"""

import asyncio
import json
import sys
from datetime import timedelta
from pathlib import Path

from bot.chat.types import Message
from bot.config.load import load_config
from bot.wiring import assemble, on_the_clock
from relay.basics import digest
from relay.channels import team_channel
from tests.support import tiny
from tests.support.table import operator

NOW = tiny.at("10-06 11:00")


def reply(number):
    text = f"TRADES\nOffer to Herons: give Rhys Orwin and ${number + 1}; get Wade Huxley"
    sent_at = tiny.at("10-06 10:00") + timedelta(minutes=number)
    return Message(f"m{number}", team_channel("otters"), operator("otters"), text, sent_at)


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def _append(path, record):
    with path.open("ab", buffering=0) as file:
        file.write(json.dumps(record).encode() + b"\n")


class FilePlatform:
    """A reply that the bot has acknowledged is never handed over again."""

    def __init__(self, folder):
        self._heard, self._posts = folder / "heard.jsonl", folder / "posts.jsonl"

    def chat(self, league):
        return self

    async def start(self):
        """There is no connection."""

    async def stop(self):
        """There is no connection."""

    async def open(self, host):
        """Channels need no making."""

    async def catch_up(self):
        """No deadline is near, so `hand_over` is the only way in."""

    async def inspect(self):
        return []

    async def hand_over(self, service, count):
        for number in range(len(records(self._heard)), count):
            await service.hear(reply(number))
            _append(self._heard, number)
            await asyncio.sleep(0.01)

    async def send(self, post):
        if not (post.maybe_sent and any(old["nonce"] == post.nonce for old in records(self._posts))):
            _append(self._posts, {"nonce": post.nonce, "channel": post.channel, "text": digest(post.text)})
            print(post.kind, flush=True)
        return post.nonce


async def main(folder, count):
    platform = FilePlatform(folder)
    config = load_config(folder / "config.yaml")
    async with assemble(config, lambda: NOW, lambda league: platform) as bot, on_the_clock(bot):
        await platform.hand_over(bot.leagues["pond"], count)
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), int(sys.argv[2])))
