"""Takes off what chat products and clipboards add. Every repeat in a pattern is bounded or cannot rescan."""

import html
import re
import unicodedata

from parsers.replies.paste.edited import EditedText, Replacement
from parsers.replies.paste.thinking import thinking_ranges

_CITATIONS = (
    r"\ue200[^\ue200\ue201\n]{0,400}\ue201",
    r"(?:file)?cite(?:\ue202?turn\d{1,3}[a-z]{1,12}\d{1,3})+",
    r":?contentReference\[[^\]\n]{0,40}\](?:\{[^}\n]{0,40}\})?",
    r"【\d[^【】\n]{0,80}】",
    r"\[(?:cite_start|cite_end|(?:cite|citation|web|source|post|ref|attached_file|file):[^\[\]\n]{0,60})\]",
    r"\[\^[\w^]{1,12}\](?!:)",
    r"\[\[\d{1,3}\]\](?:\(http[^()\s]{0,500}\))?",
    r"\(?\[(?:\d{1,3}|oai_citation[^\[\]\n]{0,99}|[\w.-]{1,60}\.[a-z]{2,4})\]\(http[^()\s]{0,500}\)\)?",
    r"(?<=[^\n])\[\d{1,3}\]",
    r"<grok:render[^<>]{0,300}>.{0,200}?</grok:render>",
    r"<sup>[^<>]{0,40}</sup>",
    r"<\|[^<>|]{1,30}\|>",
    r"[¹²³⁰-⁹]+",
)
_CHROME = (
    r"(?:Thought|Worked|Reasoned) for .{1,30}",
    r"(?:Show|Hide) (?:thinking|drafts)|Thinking completed?|Export to Sheets|Skip to content",
    r"Copy(?: code)?|Edit|Download|Collapse|Wrap|Retry|Share|Export|Rewrite|Run",
    r"json|yaml|text|plaintext|markdown|diff|python|csv|xml|toml|ini",
    r"(?:```|~~~)[\w-]{0,20}",
    r".{0,30} can make mistakes.{0,80}",
    r"\[\^?\w{1,12}\]:? [^\n]{0,300}https?://\S{1,500}",
    r"\+\d{1,2}",
)
_WIDE = {
    "：": ": ",
    "，": ", ",
    "、": ", ",
    "；": "; ",
    "。": ". ",
    "（": " (",
    "【": "[",
    "】": "] ",
    "−": "-",
}
_INLINE_TAGS = "b|i|u|a|em|strong|span|code|small|mark|cite|sub|font|grok-card|thead|tbody|table|ul|ol|pre"


def _plain_character(match: re.Match[str]) -> str:
    return _WIDE.get(match[0]) or unicodedata.normalize("NFKC", match[0])


def _tag(match: re.Match[str]) -> str:
    """HTML becomes the markdown that it was made from; any other tag becomes a label."""
    closes, name, attributes = match[1], match[2].lower(), match[3].strip(" /")
    if re.fullmatch(_INLINE_TAGS, name):
        return ""
    if name in ("td", "th"):
        return " |" if closes else " "
    if name in ("p", "div", "hr", "details", "summary"):
        return "\n"
    if closes:
        return "" if match.string.startswith(("\n", "<"), match.end()) else "\n"
    fresh_line = (
        ""
        if not match.string[max(0, match.start() - 40) : match.start()].rpartition("\n")[2].strip()
        else "\n"
    )
    if re.fullmatch(r"h[1-6]", name):
        return fresh_line + "#" * int(name[1]) + " "
    if mark := {"li": "- ", "tr": "|", "blockquote": "> "}.get(name):
        return fresh_line + mark
    fields = re.findall(r"""(\w+)=["']([^"']*)["']""", attributes)
    return f"{fresh_line}{name}: " + "".join(f"{key}: {value}; " for key, value in fields)


def _line_break(match: re.Match[str]) -> str:
    """Inside a table's row, a break must not end the line."""
    return (
        ", " if "|" in match.string[max(0, match.start() - 200) : match.start()].rpartition("\n")[2] else "\n"
    )


_PASSES: tuple[tuple[str, Replacement], ...] = (
    (r"\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n"),
    (r"[\u200b-\u200f\u2060\ufeff\u00ad\ufe0e\ufe0f\ue203\ue204\ud800-\udfff]+|\x1b\[[\d;]{0,12}m", ""),
    (r"[\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff5e\U0001d400-\U0001d7ff、。−]", _plain_character),
    (r'\ue200?entity\ue202?\["[^"\n]{0,40}", ?"([^"\n]{0,80})"[^\]\n]{0,200}\]\ue201?', r"\1"),
    (r"\$\\\$(\d{1,4})\$", r"$\1"),
    (r"\\(?:text|mathbf|textbf|boxed)\{([^{}\n]{0,80})\}", r"\1"),
    (r"\\([#|*_.()\[\]$%+!>~&`=-])", r"\1"),
    (rf"(?m)^[ \t]{{0,12}}(?:{'|'.join(_CHROME)})[ \t]{{0,12}}$", ""),
    ("|".join(_CITATIONS), ""),
    (r"[【】]", _plain_character),
    (r"\[([^\[\]\n]{1,200})\]\(http[^()\s]{0,500}\)", r"\1"),
    (r"https?://[^\s)|\"]+|[\ue200-\ue206]|(?:json|yaml|text|markdown|python)Copy(?:Edit| code)?", ""),
    (r"~~(?:[^~\n]|~(?!~)){1,2000}~~|<(?:s|del|strike)>[^<\n]{1,400}</(?:s|del|strike)>", ""),
    (r"<br ?/?>", _line_break),
    (r"<(/?)([A-Za-z][\w:-]{0,30})((?: [\w-]{1,30}=[^<>\n]{0,300})?/?)>", _tag),
    (
        r"&(?:\w{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});",
        lambda match: html.unescape(match[0]).replace("\xa0", " "),
    ),
    (r"\b[a-z]{2,12}(?:[A-Z][a-z]{1,12}){1,4}(?=[\"']?:)", lambda match: re.sub("(?=[A-Z])", "_", match[0])),
    (r"(?<=[\d%]\d|\d%)(?=[A-Z][a-z]{2})", "\n"),
    (r"(?<=\w[.!?])(?=\*{0,2}(?:BIDS|LINEUP|TRADES|PREDICTIONS)\b|#{1,3} )", "\n\n"),
    (r"(\d)\u20e3", r"\1."),
    (r"[①-⑨]", lambda match: f"{ord(match[0]) - ord('①') + 1}."),
    (r"[🥇🥈🥉]", lambda match: f"{ord(match[0]) - ord('🥇') + 1}."),
    (r"(?m)^\[[^\[\]\n]{0,24}\d:\d\d[^\[\]\n]{0,12}\] (?:[^:\n]{1,30}: )?", ""),
)
_COMPILED = tuple((re.compile(pattern), replacement) for pattern, replacement in _PASSES)
_QUOTE_MARK = re.compile(r"(?m)^[ ]{0,3}> ?")
_UNQUOTED = re.compile(r"(?m)^[ ]{0,40}[^>\s]")
_SPEAKER = re.compile(r"(?m)^[#* ]{0,8}(?:(You) said|[A-Z][\w .-]{1,24} said):?[* ]{0,3}$")


def clean(original: str) -> EditedText:
    paste = EditedText(original)
    paste.replace((start, end, "\n") for start, end in thinking_ranges(original))
    for pattern, replacement in _COMPILED:
        paste.sub(pattern, replacement)
    paste.replace(_prompts(paste.text))
    return paste


def _prompts(text: str) -> list[tuple[int, int, str]]:
    """A copied page holds the commissioner's own words too, from `You said` to the model's turn."""
    edits: list[tuple[int, int, str]] = []
    opened: int | None = None
    for speaker in _SPEAKER.finditer(text):
        if speaker[1]:
            opened = speaker.start() if opened is None else opened
        elif opened is not None:
            edits.append((opened, speaker.end(), "\n"))
            opened = None
    return edits


def unquote(paste: EditedText) -> None:
    """A reply that is quoted from end to end was quoted by the clipboard, not by the model."""
    if not _UNQUOTED.search(paste.text):
        paste.sub(_QUOTE_MARK, "")
