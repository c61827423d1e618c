"""What a Telegram app does to a paste: markdown becomes entities, and a long text several messages."""

import re

LIMIT = 4096
_MARKDOWN = re.compile(
    r"```\w*\n(?P<pre>.*?)\n```|`(?P<code>[^`\n]+)`|\*\*(?P<bold>[^\n]+?)\*\*|~~(?P<strikethrough>.+?)~~",
    re.DOTALL,
)
_DETECTED = {"mention": r"(?<!\w)@\w{4,32}", "bot_command": r"(?<![\w/<>])/\w{1,64}(?:@\w+)?"}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def entity(kind, text, start, end):
    return {"type": kind, "offset": units(text[:start]), "length": units(text[start:end])}


def detected(text, entities):
    """The @names and /commands that Telegram makes live by itself, which is all that are not in code."""
    code = [(e["offset"], e["offset"] + e["length"]) for e in entities if e["type"] in ("code", "pre")]
    found = [
        entity(kind, text, *match.span())
        for kind, pattern in _DETECTED.items()
        for match in re.finditer(pattern, text)
    ]
    return [e for e in found if not any(start <= e["offset"] < end for start, end in code)]


def messages(paste):
    """The text and entities of each message. White space at a cut is lost."""
    text, spans = _without_marks(paste.replace("\t", " "))
    start = 0
    while start < len(text):
        end = _cut(text, start)
        part = text[start:end].strip()
        first = text.index(part, start)
        inside = [(kind, max(a - first, 0), min(b - first, len(part))) for kind, a, b in spans]
        yield part, [entity(kind, part, a, b) for kind, a, b in inside if a < b]
        start = end


def _without_marks(paste):
    text, spans, done = "", [], 0
    for match in _MARKDOWN.finditer(paste):
        text += paste[done : match.start()]
        spans.append((match.lastgroup, len(text), len(text) + len(match[match.lastgroup])))
        text += match[match.lastgroup]
        done = match.end()
    return text + paste[done:], spans


def _cut(text, start):
    """At the best break past half of the limit, or else at the limit, inside a word."""
    if len(text) - start <= LIMIT:
        return len(text)
    breaks = (text.rfind(mark, start + LIMIT // 2, start + LIMIT) for mark in ("\n\n", "\n", " "))
    return next((at for at in breaks if at >= 0), start + LIMIT)
