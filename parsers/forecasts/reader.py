"""The stages in order: clean the paste, divide it by fixture, find what is said, and weigh it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from parsers.forecasts import words
from parsers.forecasts.cards import Draft
from parsers.forecasts.chances import INCOMPLETE, ChanceFinder, Order, stated_order
from parsers.forecasts.clubs import Name
from parsers.forecasts.lines import SHORT_LINE, corrections, read_lines
from parsers.forecasts.mentions import Posted
from parsers.forecasts.passages import UNCLEAR, Passage, divide
from parsers.forecasts.records import flatten_records
from parsers.forecasts.scores import find_scores, join_tallies
from parsers.forecasts.statements import Chances, Doubt, Hint, Scoreline, Statement
from parsers.forecasts.tokens import (
    CLUB,
    COMMA,
    DASH,
    FORMER,
    LABEL,
    LINE_END,
    MENTION,
    RANGE,
    SCORE,
    STOP,
    WORD,
    Token,
    says,
    shape,
    split,
)
from parsers.replies.paste.clean import clean
from parsers.replies.paste.echoes import blank_echoes
from parsers.replies.paste.edited import EditedText
from relay.context import ReplyContext
from relay.fixtures.model import Fixture, Forecast
from relay.moves import Question, Span

EXAMPLE_NUMBER = 0
"""No fixture has it, so the form can be shown as `F0: 48% 27% 25%, 2-1` and quoted back harmlessly."""
MOST_UNPLACED = 10
_NO_LEAGUE = ReplyContext(team="", teams=(), slots=(), week=0)


def read_forecasts(
    text: str, fixtures: Mapping[int, Fixture], reply: str = ""
) -> tuple[tuple[Forecast, ...], tuple[Question, ...]]:
    """At most one card or one question for each of `fixtures`, then questions on cards that fit none.

    A question's `pending` has its `span`, and the `fixture` and its `number` where those are known.
    """
    paste = clean(text)
    blank_echoes(paste, _NO_LEAGUE)
    flatten_records(paste)
    drafts, unplaced = _drafts(read_lines(paste.text, fixtures), Posted(fixtures))
    cards: list[Forecast] = []
    questions: list[Question] = []
    for number, draft in sorted(drafts.items()):
        if objection := draft.objection():
            questions.append(_ask(number, fixtures[number], objection.cause, _span(paste, reply, objection)))
        elif draft.chances:
            cards.append(_card(fixtures[number], draft.chances, draft.score, paste, reply))
    questions += (_ask_which(it.cause, _span(paste, reply, it)) for it in unplaced[:MOST_UNPLACED])
    return tuple(cards), tuple(questions)


def _drafts(lines: Sequence[Sequence[Token]], posted: Posted) -> tuple[dict[int, Draft], list[Doubt]]:
    order, passages = stated_order(lines), divide(lines, posted)
    line_ends = [line[-1].end for line in lines]
    general = [place for passage in passages for place in _cues(passage.tokens, general=True)]
    own: dict[int, list[int]] = defaultdict(list)
    drafts: dict[int, Draft] = defaultdict(Draft)
    unplaced: list[Doubt] = []
    if _names_come_last(passages, order):
        passages = [replace(it, subject=replace(it.subject, fault=UNCLEAR)) for it in passages]
    for passage in passages:
        number = passage.subject.number
        if passage.mention and passage.mention.number == EXAMPLE_NUMBER:
            continue
        said: Sequence[Statement] = _statements(
            passage, posted.sides[number] if number is not None else None, order
        )
        if passage.subject.fault:
            said = doubts = _misplaced(said, passage)
            if number is None and not passage.suspects:
                unplaced += doubts
        for concerned in passage.suspects if number is None else {number}:
            own[concerned] += _cues(passage.tokens, general=False) if number else ()
            for statement in said:
                until = min(line_ends[bisect_left(line_ends, statement.end)], passage.tokens[-1].end)
                drafts[concerned].take(statement, (general, own[concerned]), until)
    return drafts, unplaced


def _names_come_last(passages: Sequence[Passage], order: Order | None) -> bool:
    """A card before the first name, and none after the last: each card may belong to the name below it."""
    first, last = passages[0], passages[-1]
    if first is last or last.has_figures or len(last.tokens) > SHORT_LINE:
        return False
    return any(isinstance(it, Chances) for it in _statements(first, None, order))


def _statements(passage: Passage, sides: tuple[Name, Name] | None, order: Order | None) -> list[Statement]:
    tokens = join_tallies(list(_essentials(passage.tokens, sides)))
    finder = ChanceFinder(tokens, passage.subject, order)
    said = [*finder.find(), *find_scores(tokens, passage.subject, finder.used), *_half_said(tokens)]
    return sorted(said, key=lambda statement: statement.start)


def _essentials(tokens: Sequence[Token], sides: tuple[Name, Name] | None) -> Iterator[Token]:
    """Without empty words, and with the fixture's own clubs as the names of outcomes."""
    for token in tokens:
        if token.kind == CLUB and sides and (sides[0] in token.clubs) != (sides[1] in token.clubs):
            yield replace(token, kind=LABEL, outcome=words.HOME if sides[0] in token.clubs else words.AWAY)
        elif token.word in words.JOINERS:
            yield replace(token, kind=COMMA)
        elif token.kind != DASH and not (token.kind == WORD and token.word in words.FILLERS):
            yield token


def _half_said(tokens: Sequence[Token]) -> Iterator[Statement]:
    """Signs of a card, or of taking one back, that have no three probabilities to show for it."""
    for sentence in split(tokens, STOP + LINE_END):
        kinds, span = shape(sentence), (sentence[0].start, sentence[-1].end)
        names_it = MENTION in kinds or says(sentence, frozenset({"that", "this", "card", "above"}))
        if says(sentence, words.WITHDRAWALS) and names_it and kinds.count(WORD) <= SHORT_LINE:
            yield Doubt(span[0], span[0], "you seem to take your card back")
        if RANGE in kinds and not says(sentence, words.STATISTICS):
            yield Hint(*span, "a probability must be one number, not a range")
        picks = 0 < kinds.count(LABEL) < 3 and (kinds.count(WORD) <= 1 or says(sentence, words.WINS))
        picks |= says(sentence, frozenset({"same", "ditto", "twenty", "thirty", "forty", "fifty"}))
        if (picks and MENTION in kinds) or any(it.kind == FORMER and len(it.numbers) >= 3 for it in sentence):
            yield Hint(*span, INCOMPLETE)


def _misplaced(said: Sequence[Statement], passage: Passage) -> list[Doubt]:
    """Under a fixture that is not clear, all that was said makes one doubt. Small talk makes none."""
    figures = passage.has_figures and len(said) >= 3
    tried = (
        passage.mention or passage.amends or figures or any(isinstance(it, Chances | Doubt) for it in said)
    )
    return [Doubt(said[0].start, max(it.end for it in said), passage.subject.fault)] if said and tried else []


def _cues(tokens: Sequence[Token], general: bool) -> Iterator[int]:
    """Places of words of correction. One on a line with no fixture or figure is general: it holds for all."""
    for line in split(tokens, LINE_END):
        about_one = {MENTION, SCORE} & set(shape(line)) or sum(token.is_chance for token in line) > 1
        if not (general and about_one):
            yield from (token.start for token in corrections(line))


def _span(paste: EditedText, reply: str, *said: Statement) -> Span:
    start, end, line = paste.locate(min(it.start for it in said), max(it.end for it in said))
    return Span(reply=reply, start=start, end=end, line=line)


def _card(
    fixture: Fixture, chances: Chances, score: Scoreline | None, paste: EditedText, reply: str
) -> Forecast:
    home, draw, away = (float(percent / sum(chances.percents)) for percent in chances.percents)
    return Forecast(
        fixture=fixture.id,
        probabilities=(home, draw, away),
        score=score.goals if score else None,
        span=_span(paste, reply, chances, score or chances),
    )


def _ask(number: int, fixture: Fixture, cause: str, span: Span) -> Question:
    home, away = fixture.home, fixture.away
    return Question(
        section="picks",
        text=f"F{number} ({home} vs {away}) was not recorded: {cause}. Please send it as "
        f"`F{number}: {home} _%, draw _%, {away} _%, {home} _-_ {away}`.",
        pending={"fixture": fixture.id, "number": number},
        span=span,
    )


def _ask_which(cause: str, span: Span) -> Question:
    return Question(
        section="picks",
        text=f"The forecast on line {span.line} was not recorded: {cause}. Please send it with its F number.",
        span=span,
    )
