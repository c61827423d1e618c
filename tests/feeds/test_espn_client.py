"""Whatever goes wrong on the way, a read ends in an error that names the mend, or in the whole pool."""

import json

import pytest
from pydantic import ValidationError

from bot.config.feed import FeedConfig
from bot.feeds.espn import api
from relay.errors import CommishError
from tests.support.espn_fake import IDS, LEAGUE, S2, SWID, FakeEspn, Reply

EMPTY_PAGE = Reply(body=b'{"players": []}')


def on(kind, reply):
    return lambda request: reply if request.kind == kind else None


@pytest.mark.parametrize("counts", [True, False])
def test_the_whole_pool_is_paged_through_even_if_pages_come_short(espn, fetch, counts):
    espn.largest_page, espn.counts = 15, counts
    fetched = fetch()
    assert len(fetched.players) == len(IDS)
    assert len(fetched.sources) == len(espn.requests) == (4 if counts else 5)
    assert len(json.loads(fetched.sources["players-30.json"])["players"]) == len(IDS) - 30


@pytest.mark.parametrize("counts", [True, False])
def test_an_empty_page_in_mid_pool_is_an_error(espn, fetch, monkeypatch, counts):
    monkeypatch.setattr(api, "PAGE_SIZE", 15)
    espn.counts = counts
    espn.meddle = lambda request: request.kind == "players" and request.wanted["offset"] and EMPTY_PAGE
    with pytest.raises(CommishError, match="empty page after 15 players"):
        fetch()


def test_a_pool_that_shifts_between_pages_is_an_error(espn, fetch):
    espn.largest_page = 15
    espn.meddle = lambda request: espn.players.insert(0, espn.players.pop())
    with pytest.raises(CommishError, match="repeats a player"):
        fetch()


@pytest.mark.parametrize(
    ("kind", "reply", "cause"),
    [
        ("players", EMPTY_PAGE, "empty page after 0"),
        ("players", Reply(), "empty answer"),
        ("players", Reply(body=b"<html>Sign in</html>"), "not JSON"),
        ("players", Reply(body=b'{"athletes": []}'), "players: field required"),
        ("players", Reply(body=b'{"players": [{"player": {"id": 1}}]}'), "players.0.player.fullName"),
        ("players", Reply(body=b"{}", headers={"Content-Length": "900"}), "could not be read"),
        ("players", Reply(400), "answered 400"),
        ("schedule", Reply(body=b'{"settings": {"proTeams": []}}'), "has no games"),
        ("schedule", Reply(503), "answered 503"),
        ("league", Reply(body=b"[]"), "league is not as expected"),
        ("league", Reply(404), "league 77 exists"),
        ("league", Reply(401), "private.*ESPN_S2 and ESPN_SWID"),
    ],
)
def test_a_bad_answer_is_an_error_with_its_cause(espn, fetch, kind, reply, cause):
    espn.meddle = on(kind, reply)
    with pytest.raises(CommishError, match=cause):
        fetch(league=LEAGUE)


def test_a_passing_failure_is_tried_again(espn, fetch):
    failures = [Reply(500), Reply(429)]
    espn.meddle = lambda request: failures and failures.pop()
    assert fetch().figures.has_projections
    assert [request.kind for request in espn.requests] == ["schedule"] * 3 + ["players"]


def test_a_request_to_wait_beyond_the_timeout_ends_the_read(espn, fetch):
    espn.meddle = lambda request: Reply(429, headers={"Retry-After": "3600"})
    with pytest.raises(CommishError, match="answered 429"):
        fetch()
    assert len(espn.requests) == 1


def test_a_server_that_never_answers_is_given_up_on(espn, fetch):
    espn.meddle = lambda request: Reply(hang=True)
    with pytest.raises(CommishError, match=r"in time|took over"):
        fetch(timeout_seconds=0.2)


@pytest.mark.usefixtures("cookies")
def test_cookies_open_a_private_league_and_are_taken_out_of_what_is_kept(fetch):
    kept = b"".join(fetch(league=LEAGUE).sources.values()).decode()
    assert "[secret]" in kept
    assert SWID.strip("{}").lower() not in kept.lower()


@pytest.mark.usefixtures("cookies")
def test_no_cookie_is_sent_without_a_league(espn, fetch):
    fetch()
    assert [request.headers.get("cookie") for request in espn.requests] == [None, None]


@pytest.mark.usefixtures("cookies")
def test_a_redirect_is_not_followed(espn, fetch):
    elsewhere = FakeEspn()
    espn.meddle = lambda request: Reply(302, headers={"Location": elsewhere.url})
    try:
        with pytest.raises(CommishError, match=r"may have moved.*`base_url`"):
            fetch(league=LEAGUE)
    finally:
        elsewhere.close()
    assert elsewhere.requests == []


@pytest.mark.usefixtures("cookies")
@pytest.mark.parametrize("value", ["", f"{S2}\nmore", f"{S2}é", f"espn_s2={S2}; SWID={SWID}"])
def test_a_bad_cookie_is_named_but_not_shown(espn, fetch, monkeypatch, value):
    monkeypatch.setenv("ESPN_S2", value)
    with pytest.raises(CommishError, match="variable ESPN_S2") as error:
        fetch(league=LEAGUE)
    assert S2 not in str(error.value)
    assert espn.requests == []


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({}, "exactly one"),
        ({"csv": "feed", "espn": {"season": 2026}}, "exactly one"),
        ({"espn": {"season": 2026, "league": 1, "default_scoring": 3}}, "its own scoring"),
        ({"espn": {"season": 2026, "base_url": "http://espn.invalid"}}, "use https"),
        ({"espn": {"season": 2026, "base_url": "https://me:pw@espn.invalid"}}, "a path alone"),
        ({"espn": {"season": 2026, "swid_env": SWID}}, "never the secret"),
    ],
)
def test_a_bad_feed_config_is_refused(keys, cause):
    with pytest.raises(ValidationError, match=cause):
        FeedConfig.model_validate(keys)
