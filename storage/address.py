"""Where a database is: a SQLite file, or a PostgreSQL server. It is light, as every config imports it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

# PostgreSQL's client library reads it by itself, so the password passes through none of our code.
PASSWORD_VARIABLE = "PGPASSWORD"


@dataclass(frozen=True)
class Server:
    """`url` holds no password. `folder` takes the backup that is made before a migration."""

    url: str
    folder: Path = Path()

    def __str__(self) -> str:
        return self.url


Address: TypeAlias = Path | Server
