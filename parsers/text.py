"""Bytes into text, in any encoding that a person's editor or chat client is likely to save."""

import codecs
import re

from relay.errors import CommishError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_LINE_ENDS = re.compile(r"\r\r\n|\r\n?|[\x85\u2028\u2029]")
_STRAY_BYTES = re.compile(r"[\udc80-\udcff]")
_NOT_TEXT = "this is not a text file; save it as plain text (UTF-8), or paste the words themselves"


def decode(raw: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. Lines end in `\\n`."""
    if raw.startswith(_SIGNATURES):
        raise CommishError(_NOT_TEXT)
    encoding = _wide_or_marked(raw)
    text = raw.decode(encoding, errors="replace") if encoding else _decode_narrow(raw)
    if "\x00" in text or len(_CONTROLS.findall(text)) > len(text) / 50:
        raise CommishError(_NOT_TEXT)
    return _LINE_ENDS.sub("\n", text)


def _wide_or_marked(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte of Latin letters.
    even, odd = raw[::2].count(0), raw[1::2].count(0)
    if max(even, odd) > len(raw) / 8 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_narrow(raw: bytes) -> str:
    """UTF-8, with any byte that is not UTF-8 read as Windows-1252, so that a mixed file survives too."""
    text = raw.decode("utf-8", errors="surrogateescape")
    return _STRAY_BYTES.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), text)
