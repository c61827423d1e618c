"""Seasons under faults hold, and the oracle notices when the product is broken on purpose."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from bot.chat.types import Post
from bot.service import arrivals, courier
from bot.service.clerk import Clerk
from bot.service.ledger import Step
from bot.service.reading import ReplyReader
from bot.service.verbs.call import Call
from relay.rules import draft, playoffs
from relay.rules.waivers import Run
from relay.standings import table
from relay.state import State
from storage import inbox, outbox
from tests.proof import pond, simulation, soak
from tests.proof.faults import STORMY

ONE_WEEK = pond.League((5,))


@pytest.mark.parametrize("seed", range(4))
def test_a_season_holds_under_faults(seed):
    assert simulation.play(seed).findings == []


def test_a_seed_plays_the_same_way_again():
    assert simulation.play(7, ONE_WEEK) == simulation.play(7, ONE_WEEK)


def test_a_crash_at_each_point_from_a_bid_to_its_receipt_changes_nothing():
    moment = pond.instant(5, "bids") - timedelta(seconds=1)
    wait, bid = [(moment, "decide_cards", ())], [(moment, "bid", ("otters", 5))]
    first, last = (simulation.play(0, ONE_WEEK, {}, plan).points for plan in (wait, bid))
    results = [simulation.play(0, ONE_WEEK, {}, bid, point) for point in range(first + 1, last + 1)]
    assert [result.findings for result in results if result.findings] == []
    assert {place for result in results for place in result.met} == {
        "crash before a message is stored", "crash before a commit", "crash after a commit",
        "crash before a send", "crash after a send",
    }  # fmt: skip


def finish_the_inbox_row_first(patch):
    handle = Clerk._handle

    def hasty(clerk, batch):
        with clerk._ledger.database.writing() as connection:
            inbox.finish(connection, batch.rows)
        handle(clerk, batch)

    patch.setattr(Clerk, "_handle", hasty)


def forget_what_was_delivered(patch):
    serial = count()
    patch.setattr(arrivals, "key_of", lambda arrival: str(next(serial)))
    patch.setattr(ReplyReader, "_earlier_revision", lambda reader, said: None)


def let_the_deadline_itself_be_on_time(patch):
    patch.setattr(State, "on_time", lambda state, moment, deadline: moment <= deadline)


def ignore_the_drop_of_a_bid(patch):
    take = Run._take
    patch.setattr(Run, "_take", lambda run, team, bid: take(run, team, bid.model_copy(update={"drop": None})))


def never_doubt_a_send(patch):
    patch.setattr(courier, "Post", lambda **fields: Post(**fields | {"maybe_sent": False}))


def send_the_newest_first(patch):
    unsent = outbox.unsent
    patch.setattr(outbox, "unsent", lambda *arguments: unsent(*arguments)[::-1])


def change_the_state_without_an_event(patch):
    do = Step.do
    patch.setattr(Step, "do", lambda step, command: step.state.drift.add("stray") or do(step, command))


@pytest.mark.parametrize(
    ("plant", "kind"),
    [
        (finish_the_inbox_row_first, "lost"),
        (forget_what_was_delivered, "twice"),
        (let_the_deadline_itself_be_on_time, "deadline"),
        (ignore_the_drop_of_a_bid, "moves"),
        (never_doubt_a_send, "posts"),
        (send_the_newest_first, "posts"),
        (change_the_state_without_an_event, "replay"),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, plant, kind):
    plant(monkeypatch)
    odds = STORMY | {"crash": 0.04} if kind == "lost" else STORMY
    assert any(kind in dict(simulation.play(seed, ONE_WEEK, odds).findings) for seed in range(20))


def keep_what_was_retracted(patch):
    patch.setattr(State, "in_force", lambda state, sent: sorted(sent, key=lambda entry: entry.sent_at))


def forget_that_the_draft_is_a_snake(patch):
    patch.setattr(draft, "team_at", lambda state, pick: list(state.teams)[(pick - 1) % len(state.teams)])


def seed_the_worst_first(patch):
    patch.setattr(playoffs, "standings", SimpleNamespace(table=lambda state: table(state)[::-1]))


@pytest.mark.parametrize(
    ("plant", "league"),
    [
        (keep_what_was_retracted, pond.League((5,), by_hand=True)),
        (forget_that_the_draft_is_a_snake, pond.League((5,), draft=True)),
        (seed_the_worst_first, pond.League((5,), playoff_teams=2)),
    ],
)
def test_a_fault_planted_beyond_the_ordinary_week_is_found(monkeypatch, plant, league):
    plant(monkeypatch)
    assert any("moves" in dict(simulation.play(seed, league, odds={}).findings) for seed in range(20))


@pytest.mark.parametrize(
    "orders",
    [
        [(-1, "pause", ()), (9, "resume", ())],
        [(-1, "pause", ()), (1, "resume", ())],
        [(-1, "extend", (5, "bids"))],
    ],
    ids=["pause", "pause and resume", "extend"],
)
def test_an_order_timed_by_its_handling_is_found(monkeypatch, orders):
    steps = [(-2, "outage", (timedelta(hours=8),)), (0.5, "bid", ("otters", 5)), *orders]
    plan = [(pond.instant(5, "bids") + timedelta(hours=hours), *rest) for hours, *rest in sorted(steps)]
    assert simulation.play(0, ONE_WEEK, {}, plan).findings == []
    monkeypatch.setattr(Call, "sent_at", property(lambda call: call.step.now))
    assert "deadline" in dict(simulation.play(0, ONE_WEEK, {}, plan).findings)


def test_the_soak_names_a_failing_seed(monkeypatch, capsys):
    monkeypatch.setattr(soak, "ProcessPoolExecutor", ThreadPoolExecutor)
    monkeypatch.setattr(soak, "attempt", lambda game: ([("lost", "m1")] * (game.seed == 4), Counter()))
    assert soak.main(["--seeds", "3"]) == 0
    assert soak.main(["--first", "3", "--seeds", "3"]) == 1
    assert "--first 4 --seeds 1" in capsys.readouterr().out
