"""Gives each clause its topic, section and paragraph, from the headings and labels above it."""

from dataclasses import dataclass
from itertools import groupby

from parsers.replies.language.tokens import MONEY, OFFER, PERCENT, PLAYER, SLOT, TEAM, Field
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.asides import set_aside
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.forms import claim_formal_lines
from parsers.replies.layout.headings import is_heading, is_lone_title, runs_in, stands_out
from parsers.replies.layout.lines import Line
from parsers.replies.layout.topics import (
    IN_EARNEST,
    STANDS_NOW,
    Topic,
    builds_on_last_week,
    commits,
    topic_of,
)

_PLAIN = 7
"""The level of a heading that is not marked with hashes: below all that are."""

_LEAD_IN = Cue(
    """^ (and |now |so |finally |next |then )?(, )?(on|for|as for|as to|to|onto|on to|regarding
    | turning to|about)"""
)
_LEAD_END = Cue(r": | , | \. | - | →")


@dataclass(frozen=True, slots=True)
class _Scope:
    topic: Topic
    level: int
    indent: int | None = None
    """Set when the scope holds only what is indented more deeply than this."""
    brief: bool = False
    """It ends with its paragraph."""


def assign_scopes(clauses: list[Clause]) -> None:
    lines = [list(group) for _, group in groupby(clauses, key=lambda clause: id(clause.line))]
    scopes = _Scopes()
    for at, line in enumerate(lines):
        scopes.enter(line, lines[at + 1][0].line if at + 1 < len(lines) else None)
    claim_formal_lines(clauses)
    set_aside(clauses, lines)


class _Scopes:
    def __init__(self) -> None:
        self._stack: list[_Scope] = []
        self._section = self._paragraph = 0
        self._filled = self._after_entry = False
        self._business: Topic | None = None
        """The last topic that was not talk."""

    def enter(self, clauses: list[Clause], below: Line | None) -> None:
        line = clauses[0].line
        self._paragraph += line.after_gap
        is_entry = (
            line.listed
            or clauses[0].is_row
            or (clauses[0].words[0].key == PLAYER and len(clauses[0].words.unbracketed()) < 6)
        )
        self._leave(line, goes_on=is_entry and self._after_entry and self._topic.is_talk and line.number != 1)
        self._after_entry = is_entry
        self._filled = True
        if self._topic in (Topic.WHY, Topic.REMARKS) and self._stack[-1].level == _PLAIN and runs_in(clauses):
            self._push(_Scope(Topic.NONE, _PLAIN))
        if is_heading(clauses):
            clauses[0].is_heading = True
            self._open_heading(clauses[0], below)
        inline: Topic | None = None
        for clause in clauses:
            if not clause.is_heading and (topic := self._inline_topic(clause)):
                inline = topic
                self._section += topic is not self._topic and not topic.is_talk
            clause.topic = inline or self._topic
            self._business = self._business if clause.topic.is_talk else clause.topic
            clause.section, clause.paragraph = self._section, self._paragraph
        last = clauses[-1]
        if not last.is_heading and last.words[-1].key == ":" and (topic := _announced(last.words)):
            self._push(_Scope(topic, _PLAIN, brief=topic.is_talk))
        elif inline and not inline.is_talk and inline is not self._topic and not line.listed:
            self._stack.append(_Scope(inline, _PLAIN, brief=True))

    @property
    def _topic(self) -> Topic:
        return self._stack[-1].topic if self._stack else Topic.NONE

    def _leave(self, line: Line, goes_on: bool) -> None:
        while self._stack:
            scope = self._stack[-1]
            outdented = scope.indent is not None and line.indent <= scope.indent
            if not (outdented or (scope.brief and line.after_gap and self._filled and not goes_on)):
                break
            self._stack.pop()
            self._section += 1

    def _open_heading(self, heading: Clause, below: Line | None) -> None:
        line, topic = heading.line, topic_of(heading.words)
        nests = below is not None and below.indent > line.indent and not line.hashes
        indent = (
            line.indent if nests and (line.listed or line.is_header or heading.words[-1].key == ":") else None
        )
        if heading.words[-1].key == "?" and topic is not Topic.LINEUP and not heading.words.opens(_WHY_THESE):
            topic = Topic.NONE if line.hashes else None
        if line.is_header and not nests:
            if topic_of(heading.words[:1]) is Topic.BENCH or heading.words.has(_THEIRS):
                self._push(_Scope(Topic.BENCH, _PLAIN, brief=True))
        elif topic is not None:
            brief = (
                topic in (Topic.BENCH, Topic.ASIDE, Topic.REMARKS)
                and not line.hashes
                and not stands_out(heading.words)
            )
            self._push(_Scope(topic, line.hashes or _PLAIN, indent, brief or topic is Topic.BENCH))
        elif line.hashes:
            self._close_level(line.hashes)
            self._push(_Scope(self._topic, line.hashes))
        elif (
            (stands_out(heading.words) or is_lone_title(heading))
            and not line.listed
            and not heading.words.of(PLAYER, TEAM, OFFER, SLOT)
        ) and (
            self._topic.is_talk
            or (
                line.after_gap
                and self._stack
                and self._stack[-1].level == _PLAIN
                and self._topic is not Topic.PICKS
                and "NUMBER" not in heading.words
            )
        ):
            self._push(_Scope(Topic.NONE, _PLAIN))

    def _push(self, scope: _Scope) -> None:
        if scope.indent is None and not scope.brief:
            self._close_level(scope.level)
        while self._stack and self._stack[-1].brief:
            self._stack.pop()
        self._section += scope.topic is not self._topic or scope.topic is not Topic.TRADES
        self._stack.append(scope)
        self._filled = False

    def _close_level(self, level: int) -> None:
        while self._stack and self._stack[-1].level >= level:
            self._stack.pop()

    def _inline_topic(self, clause: Clause) -> Topic | None:
        """`Waivers: ...`, `Bench: ...`, `For the lineup, ...`, or a row whose slot is the bench."""
        words = clause.words
        if clause.is_note:
            return None
        if clause.is_row:
            benched = any(
                topic_of(cell) is Topic.BENCH
                for cell in words.split(_CELL)
                if len(cell) <= 3 and _is_slot_cell(cell)
            )
            return Topic.BENCH if benched else None
        if clause.opens_line and self._topic is Topic.LINEUP and words.opens(_AN_ANSWER):
            return Topic.TRADES
        lead = words.unbracketed().until(_LEAD_END)
        if not 0 < len(lead) <= 6 or lead.of(PLAYER, MONEY, PERCENT) or len(lead) == len(words):
            return None
        mark = words.unbracketed().tokens[len(lead) : len(lead) + 1]
        labels = bool(mark) and (
            mark[0].key in ":-→" or (clause.opens_line and len(lead) <= 3 and mark[0].key == ".")
        )
        if not (labels or lead.opens(_LEAD_IN)) or words.shape == " pass . " or lead.closes(_OUTCOME):
            return None
        if labels and self._topic in (Topic.WHY, Topic.REMARKS) and lead.is_just(_CONCLUDES):
            return self._business
        topic = topic_of(lead)
        if topic is Topic.LINEUP and topic_of(words.until(_COLON)) is Topic.ASIDE:
            return Topic.ASIDE
        if topic is Topic.TRADES and self._topic is Topic.BIDS and clause.fields & {Field.ADD, Field.DROP}:
            return None
        if (topic is Topic.TRADES and not (words.of(PLAYER, TEAM, OFFER) or runs_in([clause]))) or (
            self._topic is Topic.TRADES and lead.has(_CASH)
        ):
            return None
        if self._topic is Topic.WHY and topic and not clause.corrects and not _is_title(lead):
            return None
        return None if topic is Topic.NONE or (topic in (Topic.WHY, Topic.REMARKS) and not labels) else topic


_CONCLUDES = Cue(r"(\S )?(my |the )?(final )?(answer|decision|verdict|ruling|conclusion)")
_OUTCOME = Cue("(bid|claim) _ (wins|succeeds|clears)")
_AN_ANSWER = Cue("OFFER : | (regarding|on|as for|re|about|for) OFFER [,:]")
_COLON = Cue(":")
_CASH = Cue("^ faab")
_CELL = Cue(";")
_THEIRS = Cue(
    """their (starters?|players?|lineup) | why not | reason for passing
    | (us|me|mine|ours) ; (them|theirs|opponent)"""
)
_TITLE = Cue("(new |trade )?(offer|counter) to TEAM | bids | waivers | lineup | trades | predictions")


def _is_slot_cell(cell: Words) -> bool:
    columns = (Field.SLOT, Field.POSITION, Field.START, Field.OTHER, Field.VERDICT)
    return all(token.key == ";" or token.field in columns for token in cell)


def _is_title(lead: Words) -> bool:
    return lead.is_just(_TITLE) and TEAM in lead


def _announced(words: Words) -> Topic | None:
    """What a sentence that ends in a colon leads into. Its last phrase tells most."""
    if builds_on_last_week(words):
        return Topic.LINEUP
    phrases = [phrase for phrase in words[-24:].split(_PAUSE) if not phrase[:2].has(_ADJUNCT)]
    topics = (
        topic_of(phrase.until(_ADJUNCT))
        for phrase in reversed(phrases)
        if not (phrase.opens(_PURPOSE) or phrase.has(_LACKING))
    )
    topic = next((topic for topic in topics if topic), None)
    if topic is Topic.ASIDE and words.has(STANDS_NOW):
        return Topic.LINEUP if words.holds("lineup", "starters") else Topic.NONE
    is_earnest = (topic is Topic.REMARKS and words.has(IN_EARNEST)) or (
        topic and topic.is_talk and commits(words)
    )
    return Topic.NONE if is_earnest else topic


_ADJUNCT = Cue("based | using | given | after | now that | having | since | because | before")
_LACKING = Cue("(with no|without|no) (commentary|notes|reasoning|explanations?|reasons)")
_WHY_THESE = Cue(r"why (these|this) | (\S+ ){0,3}what (was|did (i|we)) reject\w*")
_PURPOSE = Cue(r"(in order )?to [a-z]+")
_PAUSE = Cue(", | ; | -")
