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
_GLUED = re.compile(r"(?<=[a-z])(?=[A-Z\d$])|(?<=%)(?=\d)")
_INLINE_TAGS = "b|i|u|a|q|em|strong|span|code|small|mark|cite|sub|font|grok-card|thead|tbody|table|ul|ol|pre"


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


def _parted_key(match: re.Match[str]) -> str:
    """The rest of a key such as `onlyIfFailed`, but not of a name such as `McBride`."""
    is_key = _KEY_BEGINS.search(match.string, max(0, match.start() - 13), match.start())
    return re.sub("(?=[A-Z])", "_", match[0]) if is_key else match[0]


def _block_value(match: re.Match[str]) -> str:
    """YAML sets a long value on the lines below its key."""
    return f"{match[1]}{match[2]} {' '.join(match[3].split())}"


class _Pass:
    """A slow search is made only in a text with one of its `signs`. `wide` stands for any beyond ASCII."""

    def __init__(self, pattern: str, replacement: Replacement, *signs: str, wide: bool = False) -> None:
        self._pattern, self._replacement, self._signs, self._wide = (
            re.compile(pattern),
            replacement,
            signs,
            wide,
        )

    def apply(self, paste: EditedText) -> None:
        text = paste.text
        always = not (self._signs or self._wide)
        if always or (self._wide and not text.isascii()) or any(map(text.__contains__, self._signs)):
            paste.sub(self._pattern, self._replacement)


_PASSES = (
    _Pass(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", *"\r\x0b\x0c\x85\u2028\u2029"),
    _Pass(r"[\u200b-\u200f\u2060\ufeff\u00ad\ufe0e\ufe0f\ue203\ue204\ud800-\udfff]", "", wide=True),
    _Pass(r"\x1b\[[\d;]{0,12}m", ""),
    _Pass(
        r"[\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff5e\U0001d400-\U0001d7ff、。−]",
        _plain_character,
        wide=True,
    ),
    _Pass(r'\ue200?entity\ue202?\["[^"\n]{0,40}", ?"([^"\n]{0,80})"[^\]\n]{0,200}\]\ue201?', r"\1", "entity"),
    _Pass(r"\$\\\$(\d{1,4})\$", r"$\1"),
    _Pass(r"\$((?:[A-Za-z]{1,4} ?=|\\[a-z]{2})[^$\n]{0,60}(?<! ))\$(?!\d)", r"\1", "$"),
    _Pass(r"((?:[,:(] ?|\d ?[–-] ?|\d to )1) (\d{3})\b(?! ?%)", r"\1\2", "1 0", "1 1", "1 2"),
    _Pass(r"\\(?:text|mathbf|textbf|boxed)\{([^{}\n]{0,80})\}", r"\1"),
    _Pass(r"\\([#|*_.()\[\]$%+!>~&`=-])", r"\1"),
    _Pass(rf"(?m)^[ \t]{{0,12}}(?:{'|'.join(_CHROME)})[ \t]{{0,12}}$", ""),
    _Pass("|".join(_CITATIONS), "", *"[<【\ue200", "cite"),
    _Pass(r"[¹²³⁰-⁹]", "", wide=True),
    _Pass(r"(?m)^【([^】\n]{1,24})】(?=[^\n])", r"\1: ", "【"),
    _Pass(r"[【】]", _plain_character, *"【】"),
    _Pass(r"\[([^\[\]\n]{1,200})\]\(http[^()\s]{0,500}\)", r"\1"),
    _Pass(r"https?://[^\s)|\"]+", ""),
    _Pass(r"[\ue200-\ue206]", "", wide=True),
    _Pass(r"(?:json|yaml|text|markdown|python)Copy(?:Edit| code)?", "", "Copy"),
    _Pass(r"~~(?:[^~\n]|~(?!~)){1,2000}~~|<(?:s|del|strike)>[^<\n]{1,400}</(?:s|del|strike)>", "", *"~<"),
    _Pass(r"<br ?/?>", _line_break),
    _Pass(r"<(/?)([A-Za-z][\w:-]{0,30})((?: [\w-]{1,30}=[^<>\n]{0,300})?/?)>", _tag),
    _Pass(
        r"&(?:\w{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});",
        lambda match: html.unescape(match[0]).replace("\xa0", " "),
    ),
    _Pass(r"[A-Z](?<=[a-z]{2}.)[a-z]{1,12}(?:[A-Z][a-z]{1,12}){0,3}(?=[\"']?:)", _parted_key),
    _Pass(r"(?m)^(?:[A-Z][a-z]{2,12}){4,}[^\n]*", lambda match: _GLUED.sub(" ", match[0])),
    _Pass(r"([0-9](?:[0-9]%?|%)|%[0-9])(?=[A-Z][a-z]{2})", "\\1\n"),
    _Pass(r"([.!?])(?<=\w.)(?=\*{0,2}(?:BIDS|LINEUP|TRADES|PREDICTIONS)\b|#{1,3} )", "\\1\n\n"),
    _Pass(r"(?m)^[│ ]{0,40}[├└]─{1,3} ", lambda match: " " * len(match[0]) + "- ", *"├└"),
    _Pass(r"(?m)^(#{1,6} (?:\*\*)?|\*\*)[IVX]{1,4}\. (?=[A-Z])", r"\1", "I. ", "V. ", "X. "),
    _Pass(r"(?m)^(\d{1,2})/ ", r"\1. ", "/ "),
    _Pass(r"(?m)^[一二三四五六七八], ", "## ", wide=True),
    _Pass(r"(?m)^([A-Z/]{1,4}\d?) \.+ (?=[A-Z])", r"\1: ", " ."),
    _Pass(r"(?m)^( {0,20})(\w{1,30}:) [>|][-+]?((?:\n\1 [^\n]*){1,40})", _block_value, ": >", ": |"),
    _Pass(r"☐ ?(?i:accept|decline|reject|counter|yes|no)\b", "", "☐"),
    _Pass(r"(\d)\u20e3", r"\1.", "\u20e3"),
    _Pass(r"(?m)^[ *]{0,6}[①-⑨]", r"\g<0>.", wide=True),
    _Pass(r"[①-⑨]", lambda match: str(ord(match[0]) - ord("①") + 1), wide=True),
    _Pass(r"[🥇🥈🥉]", lambda match: f"{ord(match[0]) - ord('🥇') + 1}.", *"🥇🥈🥉"),
    _Pass(r"(?m)^\[[^\[\]\n]{0,24}\d:\d\d[^\[\]\n]{0,12}\] (?:[^:\n]{1,30}: )?", "", "["),
)
_LETTERED = re.compile(r"(?m)^([ \t#*-]{0,16})([A-H])\. (?=[A-Z*])")
_KEY_BEGINS = re.compile(r"\b[a-z]{2,12}$")
_QUOTE_MARK = re.compile(r"(?m)^[ ]{0,3}> ?")
_UNQUOTED = re.compile(r"(?m)^[ ]{0,40}[^>\s]")
_SPEAKER = re.compile(r"(?m)^[#* ]{0,8}(?:(You) said|[A-Z][\w .-]{1,24} said):?[* ]{0,3}$")


def clean(original: str) -> EditedText:
    paste = EditedText(original)
    paste.replace((start, end, "\n") for start, end in thinking_ranges(original))
    for step in _PASSES:
        step.apply(paste)
    if "B. " in paste.text and [found[2] for found in _LETTERED.finditer(paste.text)][:2] == ["A", "B"]:
        # An outline's letters, which would pass for initials or slots.
        paste.sub(_LETTERED, r"\1")
    paste.replace(_prompts(paste.text))
    return paste


def _prompts(text: str) -> list[tuple[int, int, str]]:
    """A copied page holds the commissioner's own words too, from `You said` to the model's turn."""
    edits: list[tuple[int, int, str]] = []
    opened: int | None = None
    for speaker in _SPEAKER.finditer(text) if "You said" in text else ():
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
