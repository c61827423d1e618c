"""Raw replies, posts and fetched data, each stored once, deflated, under the SHA-256 of its bytes."""

import zlib
from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, select

from relay.basics import Digest
from storage.errors import StorageError
from storage.schema import blobs
from storage.statements import insert_unless_present

_PUT = insert_unless_present(blobs)
_GET = select(blobs.c.content).where(blobs.c.digest == bindparam("digest"))


def put(connection: Connection, contents: Mapping[Digest, bytes]) -> None:
    if rows := [{"digest": name, "content": zlib.compress(raw, 1)} for name, raw in contents.items()]:
        connection.execute(_PUT[connection.dialect.name], rows)


def get(connection: Connection, name: Digest) -> bytes:
    stored: bytes | None = connection.scalar(_GET, {"digest": name})
    if stored is None:
        raise StorageError(f"Blob {name} is missing. Run `commish verify`, and restore a backup.")
    return inflate(stored)


def inflate(stored: bytes) -> bytes:
    try:
        return zlib.decompress(stored)
    except (zlib.error, TypeError):
        raise StorageError("A blob is damaged. Run `commish verify`, and restore a backup.") from None
