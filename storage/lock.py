"""Keeps a second bot off a SQLite database."""

import sqlite3
from pathlib import Path


def take_lock(database: Path) -> sqlite3.Connection | None:
    """Held until the connection is closed or the process dies; None if another process has it.

    SQLite's own lock on a side file works on every system, and needs no clean-up after a crash.
    """
    connection = sqlite3.connect(f"{database}.lock", timeout=0, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode=OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return connection
