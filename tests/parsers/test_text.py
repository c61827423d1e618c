import pytest

from parsers.text import decode
from relay.errors import CommishError

TEXT = "$12 André Côté – “now”\nT7: accept\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding: str, line_end: str) -> None:
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_a_file_that_mixes_utf8_and_windows_1252_keeps_both() -> None:
    assert decode("Jokić ".encode() + "Côté".encode("cp1252")) == "Jokić Côté"


def test_an_empty_file_is_empty_text() -> None:
    assert decode(b"") == ""


@pytest.mark.parametrize("raw", [b"%PDF-1.7\n", b"PK\x03\x04abc", bytes(range(256)), b"\0" * 64])
def test_binary_data_is_refused_with_the_mend(raw: bytes) -> None:
    with pytest.raises(CommishError, match="save it as plain text"):
        decode(raw)
