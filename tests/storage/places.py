"""Fixtures for somewhere to keep a league, of each kind. `.ci/postgres` starts a server for them."""

import os
from contextlib import closing
from uuid import uuid4

import psycopg
import pytest

from storage.address import Server
from storage.database import Database

SERVER = os.environ.get("COMMISH_TEST_POSTGRES")
KINDS = ("sqlite", "postgres")


def administer(sql, *values):
    if not SERVER:
        pytest.skip("needs a PostgreSQL server in COMMISH_TEST_POSTGRES")
    with psycopg.connect(SERVER, autocommit=True) as connection:
        cursor = connection.execute(sql, values or None)
        return cursor.fetchall() if cursor.description else None


def name_of(server):
    return server.url.rpartition("dbname=")[2]


def drop_connections(server):
    """As a restart of the server would. Returns once they are gone."""
    query = "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s"
    assert administer(query, name_of(server))


@pytest.fixture
def new_address(tmp_path):
    made = []

    def new(kind, options=""):
        name = f"commish_{uuid4().hex[:12]}"
        if kind == "sqlite":
            return tmp_path / f"{name}.db"
        administer(f"CREATE DATABASE {name} {options}")
        made.append(name)
        return Server(f"{SERVER}{'&' if '?' in SERVER else '?'}dbname={name}", tmp_path)

    yield new
    for name in made:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=KINDS)
def address(request, new_address):
    return new_address(request.param)


@pytest.fixture
def server(new_address):
    return new_address("postgres")


@pytest.fixture
def database(address):
    with closing(Database.open(address)) as opened:
        yield opened
