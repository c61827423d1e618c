"""Raw replies, posts and fetched data, each stored once, deflated, under the SHA-256 of its bytes."""

import zlib
from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, select

from relay.basics import Digest
from storage.errors import StorageError
from storage.prepared import Change, Query
from storage.schema import blobs
from storage.statements import insert_unless_present

_PUT = Change(insert_unless_present(blobs), ["digest", "content"])
_GET = Query(select(blobs.c.content).where(blobs.c.digest == bindparam("digest")))


def put(connection: Connection, contents: Mapping[Digest, bytes]) -> None:
    rows = ({"digest": name, "content": zlib.compress(raw, 1)} for name, raw in contents.items())
    _PUT.run(connection, *rows)


def get(connection: Connection, name: Digest) -> bytes:
    for (stored,) in _GET.rows(connection, digest=name):
        return inflate(stored)
    raise StorageError(f"Blob {name} is missing. Run `commish verify`, and restore a backup.")


def inflate(stored: bytes) -> bytes:
    try:
        return zlib.decompress(stored)
    except (zlib.error, TypeError):
        raise StorageError("A blob is damaged. Run `commish verify`, and restore a backup.") from None
