"""What only a server can do wrong, and the `database` key that names one."""

from contextlib import closing

import pytest
from sqlalchemy import text

from relay.errors import CommishError
from storage import notes
from storage.address import Server
from storage.database import Database, StorageError
from storage.errors import UnavailableError
from tests.storage.places import administer, drop_connections, name_of
from tests.support import tiny


def configured(folder, database):
    return tiny.write_config(folder, {"pond": tiny.league_entry(folder, feed=False)}, database=database)


def test_the_key_takes_a_path_or_a_url(tmp_path, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", "hunter2")
    url = "postgresql://commish@db.example.org:5433/leagues?sslmode=verify-full"
    assert configured(tmp_path, "data/pond.db").database == tmp_path / "data/pond.db"
    assert configured(tmp_path, url).database == Server(url, tmp_path)
    assert "hunter2" in configured(tmp_path, url).secrets()


@pytest.mark.parametrize(
    ("written", "mend"),
    [
        ("postgresql://me:hunter2@host/db", "PGPASSWORD"),
        ("postgresql://me:a/b#@hunter2@host/db", "PGPASSWORD"),
        ("postgresql:/me:hunter2@host/db", "PGPASSWORD"),
        ("postgresql://host/db?pass%77ord=hunter2", "PGPASSWORD"),
        ("host=db password = hunter2", "PGPASSWORD"),
        ("mysql://hunter2/db", "postgresql://"),
        (["hunter2"], "postgresql://"),
        ("", "postgresql://"),
    ],
)
def test_a_password_or_a_wrong_address_is_refused_without_being_shown(tmp_path, written, mend):
    with pytest.raises(CommishError, match=mend) as raised:
        configured(tmp_path, written)
    assert "hunter2" not in str(raised.value)


def test_the_password_comes_from_the_environment(server, monkeypatch):
    name = name_of(server)
    administer(f"CREATE ROLE {name} LOGIN PASSWORD 'right horse'; ALTER DATABASE {name} OWNER TO {name}")
    guarded = Server(f"{server.url}&user={name}")
    try:
        monkeypatch.setenv("PGPASSWORD", "wrong horse")
        with pytest.raises(StorageError, match=r"authentication failed.*PGPASSWORD") as raised:
            Database.open(guarded)
        assert "horse" not in str(raised.value)
        monkeypatch.setenv("PGPASSWORD", "right horse")
        Database.open(guarded, exclusive=True).close()
    finally:
        administer(f"ALTER DATABASE {name} OWNER TO CURRENT_USER")
        with closing(Database.open(server)) as database, database.writing() as connection:
            connection.execute(text(f"DROP OWNED BY {name}; DROP ROLE {name}"))


def test_a_server_that_is_down_is_told_from_a_url_that_is_wrong(tmp_path):
    with pytest.raises(UnavailableError, match="cannot be reached"):
        Database.open(Server(f"postgresql:///commish?host={tmp_path}"))
    with pytest.raises(StorageError, match="colour") as raised:
        Database.open(Server(f"postgresql:///commish?host={tmp_path}&colour=red"))
    assert not isinstance(raised.value, UnavailableError)


def test_an_encoding_that_cannot_hold_every_reply_is_refused(new_address):
    narrow = new_address("postgres", "TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'")
    with pytest.raises(StorageError, match="LATIN1"):
        Database.open(narrow)


def test_commits_are_durable_whatever_the_servers_default(server):
    administer(f"ALTER DATABASE {name_of(server)} SET synchronous_commit = off")
    with closing(Database.open(server)) as database, database.writing() as connection:
        assert connection.scalar(text("SHOW synchronous_commit")) == "on"


def test_dropped_connections_that_held_no_lock_are_made_anew(server):
    with closing(Database.open(server)) as database:
        drop_connections(server)
        with database.writing() as connection:
            notes.write(connection, "pond", "key", "value")
        drop_connections(server)
        with database.reading() as connection:
            assert notes.read(connection, "pond") == {"key": "value"}
