"""Joins the parts of a paste that a chat client split."""

from collections.abc import Sequence

from parsers.names import NameIndex


def join_parts(parts: Sequence[str], index: NameIndex) -> str:
    return "\n".join(parts)
