"""The time for one reply: against a baseline, with more history, and with more leagues."""

import asyncio
from collections.abc import Iterator
from datetime import timedelta
from itertools import cycle, islice
from statistics import median
from time import perf_counter

from markdown_it import MarkdownIt
from sqlalchemy import insert

from benchmarks.speed.result import Result
from benchmarks.speed.season import Moment, Season, cloned, running
from bot.service.league import LeagueService
from storage import outbox
from storage.schema import notes

ROUNDS = 110


async def to_a_durable_receipt(service: LeagueService, moment: Moment, team: str) -> float:
    message = moment.message(team, service.now())
    started = perf_counter()
    await service.hear(message)
    await service.tick()
    elapsed = perf_counter() - started
    await service.settle()
    with service.ledger.database.reading() as connection:
        [receipt] = outbox.history(connection, service.id, message.channel, 1)
    assert b"Your bids now stand as" in receipt.content, receipt.content
    return elapsed


def baseline(service: LeagueService, parser: MarkdownIt, key: str, text: str) -> float:
    started = perf_counter()
    parser.parse(text)
    with service.ledger.database.writing() as connection:
        connection.execute(insert(notes), {"league": "baseline", "key": key, "value": text})
    return perf_counter() - started


async def _medians(season: Season) -> list[float]:
    """The four are taken in turn, so that a busy spell of the machine falls on all alike."""
    early, late, parser, gone = season.early, season.late, MarkdownIt().enable("table"), timedelta()
    async with (
        running(season.config, cloned(early, 1), 1, lambda: early.at + gone) as [young],
        running(season.config, cloned(late, 1), 1, lambda: late.at + gone) as [old],
        running(season.config, cloned(early, 10), 10, lambda: early.at + gone) as many,
    ):
        rounds = []
        for number, team in enumerate(islice(cycle(early.replies), ROUNDS)):
            gone += timedelta(minutes=1)
            rounds.append((
                baseline(young, parser, str(number), early.replies[team]),
                await to_a_durable_receipt(young, early, team),
                await to_a_durable_receipt(old, late, team),
                await to_a_durable_receipt(many[number % len(many)], early, team),
            ))  # fmt: skip
    return [1000 * median(times) for times in zip(*rounds, strict=True)]


def measure(season: Season) -> Iterator[Result]:
    base, young, old, many = asyncio.run(_medians(season))
    history = f"{old:.1f} ms at {season.late.events} events, {young:.1f} at {season.early.events}"
    yield Result(
        "5 KB reply / parse plus durable insert", young / base, "at most", 5, f"{young:.1f} ms, {base:.1f} ms"
    )
    yield Result("Reply with 10 times the history", old / young, "at most", 1.5, history)
    yield Result(
        "Reply with 10 times the leagues",
        many / young,
        "at most",
        1.5,
        f"{many:.1f} ms with 10, {young:.1f} with 1",
    )
