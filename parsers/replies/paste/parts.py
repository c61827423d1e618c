"""Joins the parts of a paste that a chat client split, and trimmed where it cut.

What stood at a cut is lost, so it is worked out from both sides: nothing, a space, a tab or a line break.
"""

import re
from collections.abc import Sequence

from parsers.names import NameIndex, fold
from parsers.names.folding import plain_words
from parsers.replies.language.vocabulary import DOUBLES, is_ordinary

_LIMITS = (2000, 4000, 4096)
"""A part of just this length was cut where the limit fell, and not at a break that the client chose."""

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_LAST_WORD = re.compile(r"[^\W_][\w'’]{0,40}$")
_LIST_MARK = re.compile(r"(?:[-*•+>]|#{1,6}|\**\(?\d{1,2}[.)]\**)(?:\s|$)|\||```|---")
_NUMBERED = re.compile(r" {0,8}(\d{1,2})[.)] ")
_FIGURE = re.compile(r"[\d.]{1,6}(?: ?%|-\d)")
_LABEL = re.compile(
    r"[^\w\s]{0,4} ?\**(?:[A-Z][\w /()'’-]{0,30}|[a-z_]{2,20})\**[:：]|[*#\[【]*[A-Z]{3,}\W{0,3}$"
)
_ONLY_A_MARK = re.compile(r"\W{0,6}(?:\d{1,2}[.)]\W{0,3})?")
_HEADING = re.compile(r"#.*|\W{0,4}[A-Z]{3,}\W{0,4}|\*\*[^*]*\*\*:?")
_WANTS_MORE = re.compile(
    r"(?i)(?:[,;:(/&+=→—–-]\**|^[\W\d]{0,8}\$\d+\**|\b(?:over|for|and|or|of|to|the|an?|my|their|with|on|at|in|if|is|I|vs\.?|"
    r"drop|dropping|cut|give|get|start|bid|team|than|from|add|replaces|beats?|St\.|[A-Z]\.))$"
)


def join_parts(parts: Sequence[str], index: NameIndex) -> str:
    seen = {fold(word) for part in parts for word in _WORD.findall(part)[1:-1]}
    joined = list(parts[:1])
    for part in parts[1:]:
        before = "".join(joined[-4:])
        if before and part and not (before[-1].isspace() or part[0].isspace()):
            at_limit = len(joined[-1].encode("utf-16-le", "replace")) // 2 in _LIMITS
            joined.append(_Cut(before, part, at_limit, index, seen).lost())
        joined.append(part)
    return "".join(joined)


class _Cut:
    def __init__(self, before: str, after: str, at_limit: bool, index: NameIndex, seen: set[str]) -> None:
        *earlier, self._tail = before[-2000:].split("\n")
        self._above = earlier[-1] if earlier else ""
        self._head = after[:2000].partition("\n")[0]
        self._at_limit, self._index, self._seen = at_limit, index, seen
        last, first = _LAST_WORD.search(self._tail[-41:]), _WORD.match(self._head)
        self._last, self._first = last[0] if last else "", first[0] if first else ""

    def lost(self) -> str:
        if self._is_inside_a_token():
            return ""
        if "\t" in self._above and self._fills_the_row():
            return "\t"
        return " " if self._is_inside_a_line() else "\n"

    def _is_inside_a_token(self) -> bool:
        tail, head = self._tail, self._head
        if self._last and self._first:
            return self._is_one_word(self._last, self._first)
        if tail[-1] == "*" == head[0]:
            return not tail.endswith("**")
        if head[0] in ",.;:!?%)]’”/" or tail[-1] in "$([“/’\\":
            return not _HEADING.fullmatch(tail) or head[0] in ":]"
        if head[0] in "-–'" and self._last:
            return head[1:2].isalnum()
        if tail[-1] in "-–'" and tail[-2:-1].isalnum():
            return bool(self._first)
        if tail[-1] == "." and self._first[:1].isdigit():
            return tail[-2:-1].isdigit() and not (_NUMBERED.match(head) or _ONLY_A_MARK.fullmatch(tail))
        opens = (
            tail[-1] in '"*#' and tail.rstrip('"*#')[-1:] in ("", " ") and tail.strip("# ") not in ("", "*")
        )
        closes = (
            head[0] in '"*'
            and head[0] in tail
            and not (head.lstrip('"*')[:1].isalnum() or head.startswith("* "))
        )
        return opens or closes or (tail[-1] == head[0] and tail[-1] in "-=`#")

    def _is_one_word(self, last: str, first: str) -> bool:
        if first[0].isdigit():
            if last.isdigit():
                return not _NUMBERED.match(self._head) or not self._is_next_item()
            return bool(re.fullmatch(r"T\d*", last)) or (last.isupper() and self._head[1:2] == ":")
        if last[-1].isdigit():
            return first in ("ers", "st", "nd", "rd", "th")
        glued = last + first
        if glued.isupper():
            return (
                fold(glued) in _CAPITALS or (len(glued) <= 3 and self._at_limit) or fold(glued) in self._seen
            )
        if self._is_name(glued):
            return first[0].islower() or not (self._is_name(last) and self._is_name(first))
        if first[0].isupper():
            return fold(glued) in self._seen
        whole = [half for half in (last, first) if self._is_known(half)]
        if self._is_known(glued):
            return len(whole) < 2 or not is_ordinary(fold(first))
        if self._at_limit and len(first) == 1 and first.islower() and first not in "axv":
            return True
        # With no word to go by, a half that is a word of some length stands alone.
        return self._at_limit and not any(
            len(half) > 2 or half == "I" or half in _SHORT_WORDS for half in whole
        )

    def _is_next_item(self) -> bool:
        """Whether the digits after the cut go on a numbered list, or start one."""
        numbers = [int(found[1]) for found in map(_NUMBERED.match, (self._tail, self._head)) if found]
        return numbers[-1] == (numbers[0] + 1 if len(numbers) > 1 else 1)

    def _is_name(self, written: str) -> bool:
        word, index = fold(written.removesuffix("'s").removesuffix("’s")), self._index
        known = (index.surnames, index.first_names, index.nicknames, index.clubs)
        return written[0].isupper() and any(word in names for names in known)

    def _is_known(self, written: str) -> bool:
        word = fold(written)
        if len(word) == 1:
            return written in ("a", "A", "I")
        return (
            word in self._seen
            or is_ordinary(word)
            or word in DOUBLES
            or self._is_name(written)
            or "n't" in written
        )

    def _fills_the_row(self) -> bool:
        return self._tail.count("\t") + self._head.count("\t") + 1 == self._above.count("\t")

    def _is_inside_a_line(self) -> bool:
        tail, head = self._tail, self._head
        if tail.lstrip().startswith("|"):
            return not (tail.endswith("|") and tail.count("|") >= max(2, self._above.count("|"))) or (
                not self._above.strip() and not head.startswith("|")
            )
        if tail.count('"') % 2 or any(
            tail.count(opens) > tail.count(closes) for opens, closes in ("“”", "«»", "()")
        ):
            return True
        if _ONLY_A_MARK.fullmatch(tail):
            return not re.fullmatch(r"[-*_=`]{3,}|[{}\[\],]+", tail.strip())
        if fold(self._last + self._first) in self._index.full or self._is_half_a_line():
            return True
        if _LIST_MARK.match(head) or _LABEL.match(head) or _HEADING.fullmatch(tail):
            return False
        if _WANTS_MORE.search(tail[-16:]) or head[0].islower() or head[0] in "(—–→&+=" or _FIGURE.match(head):
            return True
        return tail[-1] not in '.!?"”' and (
            " " not in tail.strip(" -*•") or re.match(r"\w+(?:[,;] |\.| \|)", head) is not None
        )

    def _is_half_a_line(self) -> bool:
        """`Offer to` and `Elm: give`, or `QB` and `- Ed Roe`: the second only seems to start a line."""
        tail, head = self._tail.strip(" -*•"), self._head
        if head[:2] in ("- ", "+ "):
            return self._above.strip().count(f" {head[0]} ") > self._tail.strip().count(f" {head[0]} ")
        wants_more = _WANTS_MORE.search(" ".join(tail.split()[-2:-1])) or _WANTS_MORE.search(tail[-16:])
        return (
            ":" not in tail
            and len(tail) < 40
            and bool(wants_more)
            and not _LIST_MARK.match(head)
            and not head[:3].isupper()
        )


_SHORT_WORDS = plain_words("at of to my me we if is")
_CAPITALS = plain_words(
    "bids lineup trades why predictions add drop faab flex util dst qb rb wr te lw rw pg sg sf pf"
)
