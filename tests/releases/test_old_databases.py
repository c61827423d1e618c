"""Every database kept here opens whole, and holds the league that it held when it was written."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest

from bot.service.clock import real_now
from bot.service.ledger import Ledger
from relay.summary import summary
from storage.database import Database
from storage.verify import verify


def contains(now, then):
    """Keys may have been added since, and nothing else may differ."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and contains(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(contains, now, then))
    return now == then


@pytest.mark.parametrize("expected", sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def test_it_opens_and_replays_to_the_same_leagues(tmp_path, expected):
    (tmp_path / "old.db").write_bytes(gzip.decompress(expected.with_suffix(".sqlite.gz").read_bytes()))
    with closing(Database.open(tmp_path / "old.db")) as database:
        for league, then in json.loads(expected.read_text()).items():
            with database.reading() as connection:
                verdict = verify(connection, league)
            assert (verdict.faults, verdict.state) == ([], then["fingerprint"])
            assert contains(json.loads(json.dumps(summary(Ledger(database, league, real_now).state))), then)
