import sys

import pytest

from bot.cli.main import main
from bot.config.feed import EspnConfig
from bot.feeds.espn import client
from bot.feeds.espn.feed import EspnFeed
from tests.support import espn_fake, tiny


@pytest.fixture
def espn(monkeypatch):
    monkeypatch.setattr(client, "PAUSES", (0, 0))
    monkeypatch.delenv("ESPN_S2", raising=False)
    monkeypatch.delenv("ESPN_SWID", raising=False)
    fake = espn_fake.FakeEspn()
    yield fake
    fake.close()


@pytest.fixture
def cookies(espn, monkeypatch):
    espn.private = True
    monkeypatch.setenv("ESPN_S2", espn_fake.S2)
    monkeypatch.setenv("ESPN_SWID", espn_fake.SWID)


@pytest.fixture
def fetch(espn):
    def read(week=5, purpose="projections", sport="nfl", ids=espn_fake.TEAM_IDS, now=None, **keys):
        feed = EspnFeed(EspnConfig(**espn.keys(**keys)), sport, ids, lambda: now or tiny.at("10-06 08:00"))
        return feed.fetch(week, purpose)

    return read


@pytest.fixture
def commish(monkeypatch, capsys, tmp_path):
    """Runs a command in `tmp_path` an hour before week 5's packet. Returns its status and all it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.logs.start_logging", lambda secrets: None)

    def run(*words, now=None):
        monkeypatch.setattr("bot.service.clock.real_now", lambda: now or tiny.at("10-06 08:00"))
        monkeypatch.setattr(sys, "argv", ["commish", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    return run
