"""The workers that a league's models need."""

from collections.abc import Awaitable, Callable

from bot.chat.types import Message
from bot.config.league import LeagueConfig
from bot.seats.playing import SeatPlayer
from bot.seats.second_reader import SecondReader
from bot.service.league import Worker
from bot.service.ledger import Ledger
from bot.service.reading import ReplyReader


def seat_workers(
    config: LeagueConfig, ledger: Ledger, reader: ReplyReader, hear: Callable[[Message], Awaitable[None]]
) -> list[Worker]:
    workers: list[Worker] = [SeatPlayer(ledger, config.models, hear)]
    if config.second_reader:
        workers.append(SecondReader(ledger, reader, config.second_reader))
    return workers
