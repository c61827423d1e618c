"""Which format a database is in, and the migrations between formats."""

from sqlalchemy import Connection, inspect, text

from storage.errors import StorageError

CURRENT = "0001"
MIGRATIONS = "storage:migrations"
VERSION_TABLE = "alembic_version"


def of(connection: Connection, name: str) -> str | None:
    """None for an empty database. Refuses one that this version must not touch."""
    tables = inspect(connection).get_table_names()
    query = text(f"SELECT version_num FROM {VERSION_TABLE}")
    version: str | None = connection.scalar(query) if VERSION_TABLE in tables else None
    if tables and not (version and "leagues" in tables):
        raise StorageError(f"{name} is another program's database. Give Commish one of its own.")
    if version and version > CURRENT:
        raise StorageError(f"A newer Commish wrote {name} (format {version}). Upgrade Commish.")
    return version


def migrate(connection: Connection, to: str) -> None:
    """Inside the caller's transaction, so a migration that fails leaves no trace."""
    from alembic import command, config

    settings = config.Config()
    settings.set_main_option("script_location", MIGRATIONS)
    settings.attributes["connection"] = connection
    command.upgrade(settings, to)
