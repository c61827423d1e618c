import json

import pytest
from aiohttp import web

from bot.seats import playing
from relay.events import DutyMissed, ReplyReceived
from relay.rules import duties
from relay.seats.events import SeatAnswered, SeatAsked, SeatFailed
from storage.database import StorageError
from tests.support import tiny
from tests.support.model_fake import completion

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"


@pytest.fixture
def seated(open_table, api):
    """The Otters play by API."""
    return lambda model=None, **rules: open_table(teams={"otters": api.seat(**model or {})}, api=rules)


async def test_an_all_api_league_plays_a_week_with_approvals_as_the_only_human_acts(open_table, api):
    table = await open_table(teams={team: api.seat() for team in tiny.ROSTERS if team != "abacus"})
    await table.decide("offer", "10-06 10:00")
    await table.decide("waivers", "10-07 12:05")
    await table.until("10-13 06:00")
    state = table.state
    assert [duty for team in state.teams for duty in duties.undelivered(state, state.week, team)] == []
    assert (table.statuses(), table.budget("otters"), len(state.week.scores)) == (["declined"] * 5, 97, 6)
    assert len(api.requests) == 15  # The packet, the offer and the lineups, for each of five.
    assert "1. $3 Desmond Ingram" in table.posts("otters", "seat")[0]
    assert (await table.command("next otters")).refused


async def test_the_request_is_pinned_and_the_record_is_whole(seated, api, monkeypatch):
    monkeypatch.setenv("LAB_KEY", "sk-secret")
    api.planned = [f"<think>visible musing</think>{BID}"]
    table = await seated({"key_env": "LAB_KEY"})
    await table.until("10-06 09:00")
    [request], [answered] = api.requests, table.events(SeatAnswered)
    assert request["provider"] == {
        "order": ["fireworks/fp8"],
        "only": ["fireworks/fp8"],
        "allow_fallbacks": False,
        "require_parameters": True,
    }
    assert (request["reasoning"], "models" in request) == ({"exclude": True}, False)
    assert (api.headers[0]["Authorization"], api.headers[0]["X-OpenRouter-Metadata"]) == (
        "Bearer sk-secret",
        "enabled",
    )
    assert json.loads(table.ledger.blob(answered.prompt)) == request["messages"]
    assert answered.usage.model_dump(exclude={"seconds"}) == {
        "model": "lab/model", "backend": "Fireworks", "request": "gen-1",
        "prompt_tokens": 900, "completion_tokens": 100, "reasoning_tokens": 60, "cost": 0.01,
    }  # fmt: skip
    assert (table.ledger.text(answered.text), table.bids("otters")) == (BID, [("tarrant", 5)])


@pytest.mark.parametrize(
    ("response", "calls", "cause"),
    [
        (lambda: completion(BID, backend="Together"), 2, "Together answered"),
        (lambda: completion(BID, model="rival/model"), 2, "as rival/model"),
        (lambda: completion(BID, "length"), 2, "cut off"),
        (lambda: completion(BID, "error"), 2, "ended with 'error'"),
        (lambda: completion(""), 2, "empty"),
        (lambda: {"error": {"code": 502, "message": "Upstream fell over"}}, 2, "502: Upstream fell over"),
        (lambda: {"choices": [{"message": {"content": BID}, "error": {"message": "Midway"}}]}, 2, "Midway"),
        (lambda: web.Response(text="<html>"), 2, "not a chat completion"),
        (lambda: web.Response(status=503), 2, "503"),
        (
            lambda: web.json_response({"error": {"message": "sk-secret is broke"}}, status=402),
            1,
            "[key] is broke. Add credit",
        ),
        (lambda: web.Response(status=404), 1, "`provider`"),
    ],
)
async def test_a_failure_is_an_alert_and_a_gap_never_a_move(seated, api, monkeypatch, response, calls, cause):
    monkeypatch.setenv("LAB_KEY", "sk-secret")
    api.model = lambda messages: response()
    table = await seated({"key_env": "LAB_KEY"}, attempts=2)
    await table.until("10-07 12:00")
    assert (len(api.requests), len(table.events(SeatFailed)), table.bids("otters")) == (calls, calls, None)
    assert cause in table.posts("queue", "alert")[0]
    assert "bids" in table.state.week.entries["otters"].excused
    assert "otters" not in [missed.team for missed in table.events(DutyMissed)]


async def test_retry_after_is_honoured(seated, api, monkeypatch):
    waits, sleep = [], playing.asyncio.sleep
    monkeypatch.setattr(playing.asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    api.planned = [web.Response(status=429, headers={"Retry-After": "42"}), BID]
    table = await seated()
    await table.until("10-06 09:00")
    assert (42 in waits, table.bids("otters")) == (True, [("tarrant", 5)])


async def test_the_commissioner_can_wake_a_seat_that_failed(seated, api):
    api.planned = [web.Response(status=402), BID]
    table = await seated()
    await table.command("wake otters", "10-06 10:00")
    assert api.requests[0]["messages"] == api.requests[1]["messages"]
    assert (table.bids("otters"), table.state.alerts) == ([("tarrant", 5)], {})


async def test_questions_are_retried_as_often_as_the_policy_says(seated, api):
    api.model = lambda messages: "BIDS\n1. $9 Lowry, drop Rhys Orwin"
    table = await seated(question_retries=2)
    await table.until("10-06 12:00")
    assert [asked.retry for asked in table.events(SeatAsked)] == [False, True, True]
    assert [message["role"] for message in api.requests[-1]["messages"]] == ["user", "assistant"] * 2 + [
        "user"
    ]
    assert "Hank Lowry" in api.requests[-1]["messages"][-1]["content"]


async def test_the_context_is_bounded_and_keeps_the_brief(seated, api):
    api.model = lambda messages: "BIDS\nNo bids"
    table = await seated(context_characters=9000)
    await table.until("10-20 10:00")
    sent = "".join(message["content"] for message in api.requests[-1]["messages"])
    assert (len(sent) <= 9000, sent.count("Brief for Otters"), "Week 5 packet" in sent) == (True, 1, False)


async def test_spending_stops_at_the_cap(seated, api):
    api.model = lambda messages: "BIDS\nNo bids"
    table = await seated(spending_cap=0.02)
    await table.until("10-21 13:00")
    assert len(api.requests) == 2
    assert table.told("queue").count("has reached its cap") == 1
    assert "bids" in table.state.week.entries["otters"].excused


async def test_a_restart_does_not_pay_again_for_an_answer_that_was_stored(seated, api, monkeypatch):
    async def die(*_):
        raise StorageError("the process dies here")

    api.planned = [BID]
    table = await seated()
    with monkeypatch.context() as patch:
        patch.setattr(table.service._workers[-1], "_hear", die)
        await table.until("10-06 09:00")
    await table.down()
    await table.until("10-07 13:00")
    await table.up()
    assert (len(api.requests), table.bids("otters")) == (1, [("tarrant", 5)])
    assert [reply.sent_at for reply in table.events(ReplyReceived) if reply.team == "otters"] == [
        tiny.at("10-06 09:00")
    ]


async def test_a_missing_key_is_named_and_nothing_is_sent(seated, api):
    table = await seated({"key_env": "UNSET_KEY"})
    await table.until("10-06 09:00")
    assert (api.requests, "UNSET_KEY" in table.last("queue", "alert")) == ([], True)
