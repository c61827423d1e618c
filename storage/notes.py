"""Small values that adapters keep for a league, outside its log."""

from sqlalchemy import Connection, delete, insert, select

from storage.schema import notes


def read(connection: Connection, league: str, prefix: str = "") -> dict[str, str]:
    query = select(notes.c.key, notes.c.value).where(
        notes.c.league == league, notes.c.key.startswith(prefix, autoescape=True)
    )
    # SQLite's LIKE ignores case, and a server's order follows its locale.
    return {key: value for key, value in sorted(connection.execute(query)) if key.startswith(prefix)}


def write(connection: Connection, league: str, key: str, value: str | None) -> None:
    """None removes the note."""
    connection.execute(delete(notes).where(notes.c.league == league, notes.c.key == key))
    if value is not None:
        connection.execute(insert(notes), {"league": league, "key": key, "value": value})
