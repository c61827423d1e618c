"""Finds the words that are marked as meant for another team, and seals them in one token.

No later stage sees inside a pitch, so nothing in one can become a move. Words that are not clearly marked
stay outside, and so are never forwarded.
"""

import re

from parsers.replies.language.tokens import PITCH, TEAM, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.fields import PRIVATE
from parsers.replies.layout.lines import Line
from parsers.replies.layout.pitch_ends import public_end
from parsers.replies.layout.tables import Read

_THEM = Cue(
    """(the |team )?(TEAM|them|him|her|partner|recipient|(other|their|that) (team|manager|side|gm|owner)
    | manager)"""
)
_LABEL = Cue(
    r"""(?!(no|without) )(\w+ ){0,2}pitch( \w+)?( (to|for) {them})?
    | (\w+ )?(message|msg)( (to|for) {them})?
    | (\w+ )?(note|words?|line|letter|memo|text|comments?|remarks?) (to|for) {them}
    | (cover|covering|attached|accompanying) (note|text|words|letter)
    | (\w+ )?(message|note|text|words) to (include|attach|relay|forward|send|transmit|deliver|pass (on
    | along)) | for their eyes | send with( it)?
    | (please )?(tell|say( this)? to|(forward|relay|pass)( this)?( on| along)? to) {them}( this)?
    | public (note|text|comment) | what (they|TEAM) will (read|see) | what to (send|tell|say to) {them}
    | to be (forwarded|relayed|passed (on|along)) | for (forwarding|relay(ing)?|passing (on|along))
    | (please|to) (forward|relay|pass (on|along))( this)? | (the|my) (\w+ )?(sell|spiel)
    | sales (copy|line|talk|job|note) | blurb | persuasion""",
    them=_THEM,
)
_LEAD = Cue(
    r"""pitch(ed)? | message | (tell|telling|say to|write to) {them} | let {them} know | relay
    | transmit | convey | word for word | verbatim | forward (this|the following|them|it with)
    | pass (\w+ ){0,3}(along|on) | pass {them}
    | (this|the|a|my|following|short) (note|letter|line|words) | (cover|covering|accompanying) note
    | (note|letter|words) (to|for) {them} | (note|letter) (reads|says) | ^ (and )?(to|for) {them} $
    | for their eyes | send (\w+ )?with (it|this)
    | (attach|include|send|read|show|give|hand)( {them})? (this|the following|these words)
    | (read|show) {them} | (to|for|like|want) {them} to (read|see|hear)
    | (my|the) (case|argument|sell|spiel|sales \w+|appeal|plea) | quote me | in my words
    | (to|for) {them}( 's)? (attention|benefit|eyes|ears|consumption) | addressed to
    | with (my|the|this) (compliments|regards|greeting) | sell it
    | they (can|should|will) (read|hear|see) | forward (\w+ ){0,3}$ | ^ (kindly |please )?(say|attach) $
    | (go|goes|this|send) with (it|that|this|the offer) $ | (stick|put|pin|attach) this (on|to) it
    | wording | (chat|dm|text) to {them} | meant for {them}""",
    them=_THEM,
)
_NOT_OURS = Cue(
    """(no|without|without a|skip the|skipping the) (sales )?(pitch|message|note)
    | (their|TEAM 's|his) (pitch|message|note)
    | (they|TEAM|you) (said|wrote|says|writes|pitched|claims?) | not to (tell|say|send)
    | (pitch|message|note) from | last (week|message) | (why|how) (this|the|my) pitch
    | pitch (strategy|rationale|reasoning|logic|angle) | (i|we) (will not send|almost|nearly) | unused
    | (rejected|discarded) (pitch|message)"""
)
_FOR_US = Cue(
    r"notes? | reason\w* | why | rationale | think\w* | thoughts? | logic | OFFER | receipt | packet"
    r" | my (\w+ )?(take|view|opinion)"
)
_ASKS_TO_PASS_ON = Cue(
    r"""(would|could|can|will) you (\w+ )?(pass|forward|relay|send|tell) (\S+ ){0,3}(this|following|these)\
    ( \S+){0,4} \?"""
)
_WHY_THEY = Cue("why (the )?(they|you|TEAM) (should|will)")
_GREETS = Cue("(dear|hey|hi|hello) (the )?TEAM")
_A_FORM = Cue(r"(to|partner|team|out|(i |we |TEAM )?(give|send|get|receive)s?) :")
_TO_THEM = Cue("(to|for) (the )?TEAM")
_TERMS = Cue(
    r"PLAYER (\S+ ){0,6}(for|↔) (\S+ ){0,2}PLAYER | OFFER | get PLAYER (\S+ ){1,5}get PLAYER | i want PLAYER"
)
_COLON = Cue(":")
_OFFERS = Cue(r"(offer|offering|propose|proposing) (\S+ ){0,4}PLAYER (\S+ ){0,4}for (\S+ )?PLAYER")
_NO_PITCH = Cue(
    r"""(\( )?(none|null|na|nil|no (pitch|message|note|need)|omitted|not needed|blank|tbd|see below
    | i will skip it|same as (before|last \w+))( (\.|,|-|\(|\)|;|needed)| $) | - $"""
)
_SENTENCE_END = Cue(r"[.!?]")
_PHRASE_END = Cue(r"[.!?;]")

_CLOSERS = {'"': '"”', "“": '”"', "„": "“”", "«": "»", "「": "」", "‘": "’", "'": "'"}
_LEADING_MARKUP = re.compile(r"[\s*_>]*")
_MARKUP = re.compile(r"\*+|(?<!\w)_+|_+(?!\w)|`+")
_YOU = re.compile(r"(?i)\byour?\b")
_TO_US = re.compile(r"(?i)commish|commissioner|\bT\d+\b|\bthey\b")
_QUOTES_ARE_PITCHES = re.compile(
    r"(?i)\bquot\w{1,6}[^.\n]{0,30}\b(?:is|are) (?:the|my) (?:pitch|message)|pitch(?:es)? in quot"
)
_SPEECH_BUBBLE = re.compile("[💬🗨🗣📣📢]")
_INCHES = re.compile(r"\d['’]\d{1,2}[\"”]$")
_LONGEST = 2000
_FENCE = ":::"


def sealed(text: str, start: int, end: int) -> Token:
    words = re.sub(r"\n[ \t]*(?:>[ ]?)*", "\n", text[start:end].replace("\\n", "\n").replace('\\"', '"'))
    paragraphs = (" ".join(part.split()) for part in _MARKUP.sub("", words).split("\n\n"))
    pitch = "\n\n".join(filter(None, paragraphs))
    if len(pitch) > 1 and pitch[-1] in _CLOSERS.get(pitch[0], "") and pitch[0] not in pitch[1:-1]:
        pitch = pitch[1:-1].strip()
    return Token(PITCH, text[start:end], start, end, value=pitch)


class PitchFinder:
    def __init__(self, text: str, read: Read) -> None:
        self._text, self._read = text, read
        self._quotes_are_pitches = "quot" in text.lower() and _QUOTES_ARE_PITCHES.search(text) is not None

    def in_cell(self, start: int, end: int) -> list[Token]:
        words = self._read(start, end)
        if not words.count_words() or words.opens(_NO_PITCH):
            return []
        return [sealed(self._text, *(self._quoted(start, end) or (start, public_end(words, end)))[:2])]

    def seal(self, words: Words, lines: list[Line], at: int) -> tuple[list[Token], int]:
        """The line's tokens with its pitches sealed, and the place in the text up to which they reach."""
        line = lines[at]
        tokens: list[Token] = []
        reach = line.end
        place = 0
        if not words.holds(":", '"', "-"):
            tokens, place = list(words.tokens), len(words)
        while place < len(words):
            token = words[place]
            place += 1
            found = self._pitch(words, place - 1, tokens, lines, at) if token.key in ':"-' else None
            if not found:
                tokens.append(token)
                continue
            start, end, resume = found
            tokens.append(sealed(self._text, start, end))
            reach = max(reach, resume)
            while place < len(words) and words[place].start < resume:
                place += 1
        if words and len(tokens) == len(words) and (found := self._unintroduced(words, lines, at)):
            start, end, reach = found
            tokens = [*(token for token in tokens if token.end <= start), sealed(self._text, start, end)]
        return tokens, reach

    def _unintroduced(self, words: Words, lines: list[Line], at: int) -> tuple[int, int, int] | None:
        """A pitch under a heading with no colon, or a quoted block that speaks to the other team."""
        line = lines[at]
        if words.unbracketed().is_just(_LABEL) and not words.has(PRIVATE):
            return self._below(lines, at, is_label=True)
        if words.closes(_ASKS_TO_PASS_ON) and not words.has(PRIVATE):
            return self._below(lines, at, is_label=False)
        if line.quoted and at and not lines[at - 1].quoted and not words.of(":", "OFFER"):
            above = self._read(lines[at - 1].start, lines[at - 1].end)
            found = (
                self._below(lines, at - 1, is_label=False)
                if "PLAYER" in above and "OFFER" not in above
                else None
            )
            speech = self._text[found[0] : found[1]] if found else ""
            return found if self._is_for_them(speech) else None
        return None

    def _pitch(
        self, words: Words, place: int, before: list[Token], lines: list[Line], at: int
    ) -> tuple[int, int, int] | None:
        mark = words[place]
        lead = _last_part(Words(before[-24:]), _SENTENCE_END)
        label = _last_part(lead, _PHRASE_END).unbracketed().where(lambda token: token.key != ",")
        is_label = label.is_just(_LABEL)
        greets = label.is_just(_GREETS) or (lines[at].quoted and label.is_just(_TO_THEM))
        if mark.key == ":" and at and greets and not words.has(_TERMS):
            is_label = self._read(lines[at - 1].start, lines[at - 1].end).has(_TERMS)
        spoken = mark.key == '"' and self._is_speech(mark, lead, lines[at])
        spoken = spoken or (mark is words[-1] and self._heads_speech(lead, lines, at))
        if (
            not (is_label or spoken or lead.has(_LEAD))
            or lead.has(_NOT_OURS)
            or _last_part(lead, _PHRASE_END).has(PRIVATE)
        ):
            return None
        start = mark.start if mark.key == '"' else mark.end
        if mark.key == '"' and not self._text[mark.end : mark.end + 1].strip() and mark.text == '"':
            return None
        if quoted := self._quoted(start, lines[at].end):
            long_enough = is_label or self._text.count(" ", quoted[0], quoted[1]) > 1
            return quoted if long_enough else None
        rest = words[place + 1 :]
        if mark.key != ":" and not (is_label and rest):
            return None
        if not rest:
            return self._below(lines, at, is_label)
        if is_label and not rest.opens(_NO_PITCH) and not (TEAM in label and "OFFER" in rest):
            end = public_end(rest, lines[at].end)
            return start, end, end
        return None

    def _is_speech(self, mark: Token, lead: Words, line: Line) -> bool:
        """Whole sentences in quotation marks are addressed to the other team when they say `you` to it."""
        quoted = self._quoted(mark.start, line.end)
        is_ours = lead.has(_FOR_US) and not lead.has(_WHY_THEY)
        if quoted and _SPEECH_BUBBLE.search(self._text, line.start, mark.start) and not lead:
            return True
        if quoted and lead.closes(_COLON) and lead.has(_OFFERS) and not is_ours:
            return self._text[quoted[0] : quoted[1]].rstrip("*_ ")[-1:] in ".!?"
        if not quoted or (lead and (lead[-1].key not in ":-(" or is_ours)):
            return False
        speech = self._text[quoted[0] : quoted[1]]
        return speech.count(" ") > 2 and speech.rstrip("*_ ")[-1:] in ".!?" and self._is_for_them(speech)

    def _heads_speech(self, lead: Words, lines: list[Line], at: int) -> bool:
        """Any words at all above a quoted block that says `you`, just after the terms of a trade."""
        if lines[at].quoted or at + 1 == len(lines) or not lines[at + 1].quoted or lead.has(_FOR_US):
            return False
        found = self._below(lines, at, is_label=False)
        near = (self._read(line.start, line.end) for line in lines[max(at - 1, 0) : at + 1])
        return bool(found and self._is_for_them(self._text[found[0] : found[1]])) and any(
            len(words.of("PLAYER")) > 1 and "OFFER" not in words for words in near
        )

    def _is_for_them(self, speech: str) -> bool:
        return bool(self._quotes_are_pitches or (_YOU.search(speech) and not _TO_US.search(speech)))

    def _quoted(self, start: int, limit: int) -> tuple[int, int, int] | None:
        """The inside of the quotation that opens at `start`, and the place after it."""
        text = self._text
        skipped = _LEADING_MARKUP.match(text, start, limit)
        opens = skipped.end() if skipped else start
        if opens >= limit or text[opens] not in _CLOSERS:
            return None
        depth = 1
        for place in range(opens + 1, min(len(text), opens + _LONGEST)):
            letter, follower = text[place], text[place + 1 : place + 2]
            if letter == text[opens] and text[place - 1] in " (" and follower.isalnum():
                if place > limit:
                    break
                depth += 1
            elif _INCHES.search(text, place - 4, place + 1):
                continue
            elif letter in _CLOSERS[text[opens]] and not follower.isalnum():
                depth -= 1
                if depth == 0 and (place <= limit or self._is_one_block(limit, place)):
                    return opens + 1, place, place + 1
        end = public_end(self._read(opens + 1, limit), limit)
        return opens + 1, end, end

    def _is_one_block(self, start: int, end: int) -> bool:
        """A quotation may run over lines, but not into another label or heading."""
        return not re.search(
            r"\n[ \t>*-]{0,9}(?:#|[A-Z]{3,}\b\W{0,3}\n|[^\n:]{1,24}:)", self._text[start:end]
        )

    def _below(self, lines: list[Line], at: int, is_label: bool) -> tuple[int, int, int] | None:
        """The pitch under a label: a quotation, a quoted block, a writing block, or else one line."""
        if at + 1 == len(lines) or (first := lines[at + 1]).cells or first.hashes:
            return None
        if self._text.startswith(_FENCE, first.start):
            end = self._text.find(_FENCE, first.end, first.end + _LONGEST)
            return (first.end, end, end + len(_FENCE)) if end > 0 else None
        if quoted := self._quoted(first.start, first.end):
            return quoted
        last = at + 1
        if not is_label and self._read(first.start, first.end).opens(_A_FORM):
            return None
        if first.quoted and not lines[at].quoted:
            while last + 1 < len(lines) and lines[last + 1].quoted and last < at + 40:
                if "\n\n" in self._text[lines[last].end : lines[last + 1].start]:
                    break
                last += 1
        elif not is_label or ":" in self._read(first.start, first.end)[:5].until(_SENTENCE_END):
            return None
        end = public_end(self._read(first.start, lines[last].end), lines[last].end)
        return first.start, end, end


def _last_part(words: Words, boundary: Cue) -> Words:
    ends = [found.stop for found in words.find_all(boundary) if not words[found.start].bracketed]
    return words[ends[-1] :] if ends else words
