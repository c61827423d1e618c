"""The `database` key: the path of a SQLite file, or the URL of a PostgreSQL database."""

import os
import re
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

from pydantic import PlainValidator, ValidationInfo

from storage.address import PASSWORD_VARIABLE, Address, Server

_SCHEMES = ("postgresql", "postgres")
_AFTER_THE_USER = re.compile(r":.*:.*@", re.DOTALL)
_AS_A_PARAMETER = re.compile(r"password\s*=", re.IGNORECASE)
_EXPECTED = "this takes a file's path, or a URL like postgresql://user@host/name"


def _address(written: object, info: ValidationInfo) -> Address:
    # No error shows the value, which may hold a password.
    folder: Path = (info.context or {}).get("folder", Path())
    if isinstance(written, Server):
        return written
    if not isinstance(written, str | Path) or not (text := str(written).strip()) or "\0" in text:
        raise ValueError(_EXPECTED)
    if _AFTER_THE_USER.search(text) or _AS_A_PARAMETER.search(unquote(text)):
        raise ValueError(
            f"a password never goes in this file; remove it and set {PASSWORD_VARIABLE} in the environment"
        )
    scheme, is_url, _ = text.partition("://")
    if not is_url:
        return folder / Path(text).expanduser()
    if scheme not in _SCHEMES:
        raise ValueError(_EXPECTED)
    return Server(text, folder)


def database_secrets() -> list[str]:
    return [os.environ.get(PASSWORD_VARIABLE, "")]


DatabaseAddress = Annotated[Address, PlainValidator(_address)]
