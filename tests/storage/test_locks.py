"""One process for each league."""

from contextlib import closing

import pytest
from sqlalchemy import text

from storage import notes
from storage.database import Database
from storage.errors import UnavailableError
from storage.postgres import _key
from tests.storage.places import drop_connections


def hold(address, *leagues):
    return closing(Database.open(address, exclusive=True, leagues=leagues))


def write(database, value):
    with database.writing() as connection:
        notes.write(connection, "pond", "key", value)


def test_a_second_bot_is_refused_until_the_first_has_stopped(address):
    with hold(address, "pond"):
        Database.open(address).close()
        for wanted in (["pond"], []):
            with pytest.raises(UnavailableError, match="Another Commish is running"):
                hold(address, *wanted)
    with hold(address), pytest.raises(UnavailableError, match="Another Commish is running"):
        hold(address, "pond")


def test_two_names_for_one_file_share_its_lock(tmp_path):
    (tmp_path / "alias.db").symlink_to(tmp_path / "test.db")
    with hold(tmp_path / "test.db"), pytest.raises(UnavailableError):
        hold(tmp_path / "alias.db")


def test_on_a_server_other_leagues_stay_free_and_a_refused_bot_keeps_none(server):
    with hold(server, "pond"):
        with pytest.raises(UnavailableError, match="running pond"):
            hold(server, "marsh", "pond")
        with hold(server, "marsh") as other:
            other.confirm_lock()


def test_a_bot_that_has_lost_its_lock_never_writes_again(server):
    with hold(server, "pond") as first:
        write(first, "before")
        drop_connections(server)
        with hold(server, "pond") as second:
            write(second, "taken over")
        for _ in range(3):
            with pytest.raises(UnavailableError):
                write(first, "too late")
            with pytest.raises(UnavailableError):
                first.confirm_lock()
        with first.reading() as connection:
            assert notes.read(connection, "pond") == {"key": "taken over"}


def test_a_closed_bot_cannot_write_from_a_thread_that_comes_late(server):
    with hold(server, "pond") as database:
        write(database, "in time")
    with pytest.raises(UnavailableError):
        write(database, "too late")


def test_the_server_frees_the_lock_of_a_bot_that_has_frozen(server):
    with hold(server, "pond") as frozen, closing(Database.open(server)) as onlooker:
        with frozen.writing() as connection:
            assert connection.scalar(text("SHOW idle_session_timeout")) == "30s"
            connection.execute(text("SET idle_session_timeout = '1ms'"))
        with onlooker.writing() as connection:
            connection.execute(text("SET LOCAL lock_timeout = '60s'"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _key("league pond")})
        with pytest.raises(UnavailableError):
            write(frozen, "too late")
