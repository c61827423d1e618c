"""How long a reading takes, and how that grows: `python benchmarks/reader.py`.

Each input is read at about 5 KB and at ten times that. Linear time shows as a ratio near 10.
"""

import random
import time
from collections.abc import Callable
from functools import partial

from markdown_it import MarkdownIt

from parsers.replies import Reader
from relay.basics import Player
from relay.context import KnownOffer, KnownTeam, ReplyContext
from relay.sports import PRESETS

USUAL_SIZE = 5_000
SPORT = PRESETS["nfl"]


def made_up_players(count: int) -> list[Player]:
    chance = random.Random(0)

    def word() -> str:
        return "".join(chance.choice("bdgklmnprstv") + chance.choice("aeiou") for _ in range(3)).title()

    positions = ("QB", "RB", "RB", "WR", "WR", "TE", "RB", "K")
    return [Player(id=str(n), name=f"{word()} {word()}", positions=(positions[n % 8],)) for n in range(count)]


PLAYERS = made_up_players(1000)
NAMES = [player.name for player in PLAYERS]
CONTEXT = ReplyContext(
    team="Otters",
    teams=tuple(
        KnownTeam(name, name, (), tuple(str(n) for n in range(16 * place, 16 * place + 15)))
        for place, name in enumerate(("Otters", "Herons", "Badgers", "Voles"))
    ),
    slots=SPORT.slots[:8],
    week=6,
    matchups=(("Otters", "Herons"), ("Badgers", "Voles")),
    offers=(KnownOffer("T7", "Herons", "Otters", ("16",), ("9",), awaits_answer=True),),
    pitches=("You are thin at running back, and this one starts for you.",),
    posts=("Your bids now stand as\n- You make no bids.\nStill owed: a lineup.",),
)
BID = f"$12 {NAMES[500]}, drop {NAMES[10]}"
OFFER = f"Offer to Voles: give {NAMES[11]}; get {NAMES[50]}"
LINEUP = "".join(f"- **{slot}:** {name}\n" for slot, name in zip(CONTEXT.slots, NAMES, strict=False))
TRADES = f'T7: decline\n{OFFER}\nPitch: "He helps you."\n'
MOVES = f"## BIDS\n1. {BID}\n\n## LINEUP\n{LINEUP}\n## TRADES\n{TRADES}\n## WHY\n"
REASON = (
    f"- **{NAMES[1]} over {NAMES[9]}:** he has had 20 touches in three straight games, and the matchup is "
    "the softest of the week. I looked at the waiver wire too, but nobody there is worth the money.\n"
)
# What each input begins with, and what is then repeated.
INPUTS = {
    "usual reply": (MOVES, REASON),
    "bids": ("BIDS\n", f"- {BID}\n"),
    "fallbacks": (f"{BID}\n", f"If that fails: {BID}\n"),
    "lineups": ("", LINEUP + "Wait.\n"),
    "offers": ("", f'{OFFER}\nPitch: "He helps you."\nT7: decline\n'),
    "picks": ("", "Badgers over Voles, 62%, 118-109\n"),
    "one endless sentence": ("", f"{BID} if not and "),
    "names only": ("", f"{NAMES[3]} "),
    "unknown names": ("", "Qwerty Asdfgh, "),
    "open quotations": ("", 'Pitch: "a \n'),
    "open brackets": ("", "([{<"),
    "nested objects": ("", '{"a": ['),
    "table cells": ("| Add | Bid |\n", "| a "),
    "one cell a line": ("", "Add\nBid\n"),
    "markup": ("", "*_`~~#>"),
    "spaces": ("", " "),
    "digits": ("", "1"),
    "quoted posts": ("", "> Your bids now stand as\n[Commish]\nYou are thin at running\n"),
}


def fastest(work: Callable[[], object], runs: int = 5) -> float:
    """In milliseconds of processor time."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times) * 1000


def sized(opening: str, repeated: str, size: int) -> str:
    return opening + repeated * ((size - len(opening)) // len(repeated))


def main() -> None:
    print(f"index of {len(PLAYERS)} players: {fastest(lambda: Reader(SPORT, PLAYERS)):.1f} ms")
    reader = Reader(SPORT, PLAYERS)
    usual = sized(MOVES, REASON, USUAL_SIZE)
    reading, markdown = (
        fastest(partial(reader.read, usual, CONTEXT)),
        fastest(partial(MarkdownIt().parse, usual)),
    )
    print(
        f"usual reply: {reading:.1f} ms, {reading / markdown:.1f} times markdown-it-py's {markdown:.1f} ms\n"
    )
    print(f"{'input':22}{'5 KB, ms':>10}{'50 KB, ms':>11}{'ratio':>7}")
    for name, parts in INPUTS.items():
        small, large = (
            fastest(partial(reader.read, sized(*parts, USUAL_SIZE * n), CONTEXT), 3) for n in (1, 10)
        )
        print(f"{name:22}{small:10.1f}{large:11.1f}{large / small:7.1f}")


if __name__ == "__main__":
    main()
