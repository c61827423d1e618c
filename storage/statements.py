"""SQL that the two databases spell differently."""

from sqlalchemy import Connection, Insert, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite


def insert_unless_present(table: Table) -> dict[str, Insert]:
    """By the name of the dialect. Its `rowcount` is 0 for a row that was there."""
    statements = {
        "sqlite": sqlite.insert(table).on_conflict_do_nothing(),
        "postgresql": postgresql.insert(table).on_conflict_do_nothing(),
    }
    return {name: insert.execution_options(preserve_rowcount=True) for name, insert in statements.items()}


def continue_ids(connection: Connection, table: Table) -> None:
    """After rows were inserted with ids of their own. SQLite goes on from the highest by itself."""
    if connection.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(table.name, "id")
        connection.execute(select(func.setval(sequence, func.max(table.c.id))))
