"""Raw replies, posts and fetched data, each stored once under its SHA-256."""

from collections.abc import Iterator, Mapping

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.dialects.sqlite import insert

from relay.basics import Digest
from storage.database import StorageError
from storage.schema import blobs

_PUT = insert(blobs).on_conflict_do_nothing()
_GET = select(blobs.c.content).where(blobs.c.digest == bindparam("digest"))


def put(connection: Connection, contents: Mapping[Digest, bytes]) -> None:
    if contents:
        connection.execute(_PUT, [{"digest": name, "content": content} for name, content in contents.items()])


def get(connection: Connection, name: Digest) -> bytes:
    content: bytes | None = connection.scalar(_GET, {"digest": name})
    if content is None:
        raise StorageError(f"Blob {name} is missing. Run `commish verify`, and restore a backup.")
    return content


def every(connection: Connection) -> Iterator[tuple[Digest, bytes]]:
    for row in connection.execute(select(blobs).execution_options(yield_per=100)):
        yield row.digest, row.content
