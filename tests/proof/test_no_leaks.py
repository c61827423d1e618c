"""A season is played twice, with different secrets. All that the Otters are sent must be the same."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from bot.chat.types import Order
from bot.chat.verbs import split_command
from bot.service.verbs.call import Call
from relay.events import WaiversSettled, WeekOpened
from relay.letters.post import queue
from relay.letters.post.registry import WRITERS
from relay.state import Offer, State
from tests.proof import loop, pond
from tests.support import tiny
from tests.support.table import Table, operator

ABSENT = [tiny.player_id(name) for team in ("foxes", "moles") for name in tiny.ROSTERS[team]]
QUESTIONS = (
    "status", "standings", "roster", "roster herons", "packet", "packet herons", "queue", "replies",
    "replies herons", "reading herons-1", "reading herons-4", "reading otters-1", "next herons", "next",
    "next again",
)  # fmt: skip


@dataclass(frozen=True)
class Secrets:
    losing_bids: str
    reasoning: str
    replaced_flex: str
    pick: str
    wanted: str  # in an offer to the Wrens, who decline it
    offered: str  # in an offer to the Otters, which the commissioner rejects
    pitch: str
    chatter: int  # further replies, which hold no move
    figures: dict


ONE = Secrets(
    "1. $40 Basil Tarrant, drop Wade Huxley", "Tarrant over Yardley: he is worth it.", "Wade Huxley",
    "Otters over Herons, 90%", "Piet Wyatt", "Silas Hadley", "A fair swap.", 0, {},
)  # fmt: skip
OTHER = Secrets(
    "1. $3 Marco Oberon, drop Viktor Hobart\n2. $2 Basil Tarrant, drop Wade Huxley", "A punt.",
    "Viktor Hobart", "Abacus over Wrens, 51%, 80-70", "Nils Wicks", "Tomas Harkin",
    "Do not tell the Otters.", 2,
    {"oakes": {"projected": 2, "owned": 3, "status": "out"}, "harkin": {"projected": 33, "games": 0}},
)  # fmt: skip


def lineup(flex):
    return f"LINEUP\nQB: Silas Hadley\nRB: Tomas Harkin\nWR: Ulric Hewitt\nFLEX: {flex}"


class Season:
    """The Otters do the same in every playing, and ask all that they can at each turn."""

    def __init__(self, table, secrets):
        self._table, self._secrets, self._answers = table, secrets, []

    async def play(self, weeks, to_the_end):
        table = self._table
        await table.up()
        try:
            pond.skip_fsync(table.database)
            for week in weeks:
                await self._before_the_run(week)
                await self._after_the_run(week)
            if to_the_end:
                await table.until(pond.instant(weeks[-1], "final"))
                await self._ask()
        finally:
            await table.down()
        seen = (line for line in table.chat.lines if line.channel in ("team:otters", "league"))
        posts = sorted(((line.channel, line.at, line.text) for line in seen), key=lambda post: post[0])
        return [*posts, *self._answers]

    async def _before_the_run(self, week):
        table, secrets, say = self._table, self._secrets, self._table.say
        await table.until(pond.instant(week, "packet"))
        await say(
            "herons",
            f"BIDS\n{secrets.losing_bids}\n{lineup(secrets.replaced_flex)}\nWHY\n{secrets.reasoning}",
        )
        await say("herons", f"Offer to Otters: give {secrets.offered}; get Liam Oakes")
        await self._probe_the_latest_offer()
        await table.decide("offer", approve=False)
        await say(
            "herons", f'Offer to Wrens: give Wade Huxley; get {secrets.wanted}\nPitch: "{secrets.pitch}"'
        )
        for _ in range(secrets.chatter):
            await say("herons", "Let me think.")
        await table.decide("offer")
        await self._probe_the_latest_offer()
        await say(
            "otters", "BIDS\n1. $41 Basil Tarrant, drop Rhys Orwin\n2. $1 Tomas Harkin, drop Pavel Ogden"
        )
        await self._ask()
        await say("wrens", f"T{table.state.last_offer_number}: decline")
        await table.until(pond.instant(week, "bids"))

    async def _after_the_run(self, week):
        table = self._table
        await table.decide("waivers")
        await table.say("herons", lineup("Viktor Hobart"))
        await table.until(pond.instant(week, "lineups"))
        await table.say("herons", f"PREDICTIONS\n{self._secrets.pick}")
        await table.say("otters", "PREDICTIONS\nOtters over Herons, 60%")
        await self._ask()

    async def _probe_the_latest_offer(self):
        await self._table.say("otters", f"T{self._table.state.last_offer_number}: accept")

    async def _ask(self):
        for typed in QUESTIONS:
            verb, line = split_command(typed)
            order = Order(verb=verb, line=line, author=operator("otters"))
            self._answers.append(await self._table.service.ask(order))


def sent_to_the_otters(secrets, weeks=(5,), to_the_end=False):
    with tempfile.TemporaryDirectory() as folder:
        config = tiny.config(Path(folder), without=("foxes", "moles"))
        config.database.write_bytes(pond.empty_database())
        unwanted = {player: {"projected": 1} for player in ABSENT}
        tiny.write_feed(Path(folder, "feed"), unwanted | secrets.figures)
        table = Table(config)
        return loop.run(Season(table, secrets).play(weeks, to_the_end), table.clock)


def test_what_a_team_is_sent_does_not_depend_on_what_it_must_not_know():
    sent = sent_to_the_otters(ONE, tiny.WEEKS, to_the_end=True)
    assert "Otters won Basil Tarrant" in str(sent)
    assert sent == sent_to_the_otters(OTHER, tiny.WEEKS, to_the_end=True)


def show_losing_bids(patch):
    write = WRITERS[WaiversSettled]

    def as_if_all_had_won(turn, event):
        claims = tuple(claim.model_copy(update={"fate": "won"}) for claim in event.claims)
        return write(turn, event.model_copy(update={"claims": claims}))

    patch.setitem(WRITERS, WaiversSettled, as_if_all_had_won)


def show_every_offer(patch):
    patch.setattr(Offer, "known_to", lambda offer, team: True)


def show_an_offer_before_it_is_approved(patch):
    patch.setattr(Offer, "known_to", lambda offer, team: team in offer.sides)


def show_a_rivals_picks(patch):
    picks = State.picks
    patch.setattr(State, "picks", lambda state, week, team: picks(state, week, "herons"))


def publish_a_replaced_lineup(patch):
    patch.setattr(State, "standing", lambda state, sent: next(iter(state.in_force(sent)), None))


def number_replies_across_the_league(patch):
    patch.setattr(State, "next_reply", lambda state, team: f"{team}-{len(state.replies) + 1}")


def answer_commands_about_any_team(patch):
    patch.setattr(Call, "sees", lambda call, team: True)


def post_receipts_in_the_league_channel(patch):
    patch.setattr(queue, "_as_receipt", lambda state, letter: replace(letter, channel="league"))


def put_figures_in_the_packet(patch):
    write = WRITERS[WeekOpened]

    def with_figures(turn, event):
        figures = turn.shelf.figures(turn.state.snapshot_before(event.week, turn.now))
        return (replace(letter, form=str(figures.of("oakes"))) for letter in write(turn, event))

    patch.setitem(WRITERS, WeekOpened, with_figures)


@pytest.mark.parametrize(
    "break_guard",
    [
        show_losing_bids,
        show_every_offer,
        show_an_offer_before_it_is_approved,
        show_a_rivals_picks,
        publish_a_replaced_lineup,
        number_replies_across_the_league,
        answer_commands_about_any_team,
        post_receipts_in_the_league_channel,
        put_figures_in_the_packet,
    ],
)
def test_the_comparison_fails_without_each_guard(monkeypatch, break_guard):
    break_guard(monkeypatch)
    assert sent_to_the_otters(ONE) != sent_to_the_otters(OTHER)
