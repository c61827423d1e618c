"""Finds a passage's probabilities: three in a row, or each beside the name of its outcome."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from parsers.forecasts import words
from parsers.forecasts.mentions import Subject
from parsers.forecasts.statements import Chances, Doubt, Hint, Statement, Stray
from parsers.forecasts.tokens import (
    CLUB,
    COMMA,
    DASH,
    LABEL,
    LINE_END,
    MENTION,
    NUMBER,
    SCORE,
    STOP,
    WORD,
    Token,
    says,
    shape,
    split,
)

Order = tuple[int | None, ...]

USUAL_ORDER: Order = (words.HOME, words.DRAW, words.AWAY)
LOWEST_SUM, HIGHEST_SUM = 99, 101
REACH = 40
"""How many tokens of a sentence are looked at on either side of a number."""
INCOMPLETE = "I did not find one probability each for home, draw and away"

_RUN = re.compile(r"N(?:,*N){2,}|(?<=\n)N\nN\nN(?=\n)")
_LEGEND = r"L,?L,?L"
_LEGEND_BEFORE = re.compile(rf"(?<![LN])({_LEGEND})w{{0,2}}[,\n]{{0,4}}$")
_LEGEND_AFTER = re.compile(rf",?S?,?({_LEGEND})(?![LN])")
_ORDER_UNCLEAR = "I cannot tell which probability is for which side"


@dataclass(frozen=True, slots=True)
class _Claim:
    number: Token
    labels: tuple[Token, ...]
    clause: Sequence[Token]

    @property
    def outcome(self) -> int | None:
        return self.labels[0].outcome if self.labels else None


def stated_order(lines: Sequence[Sequence[Token]]) -> Order | None:
    """The order of bare numbers: the usual one, or that which the reply declares. None if it has several."""
    orders: set[Order] = set()
    for line in lines:
        tokens = [token for token in line if token.kind not in (COMMA, DASH) and token.word != "and"]
        tokens = [
            token for token in tokens if token.word not in words.FILLERS | words.WINS or token.kind == LABEL
        ]
        kinds = shape(tokens)
        for legend in re.finditer(r"(?<![LN])LLL(?!L)", kinds):
            order = tuple(token.outcome for token in tokens[legend.start() : legend.end()])
            if set(order) == set(USUAL_ORDER):
                # One that is declared for a single card leaves the order of the others in doubt.
                orders |= {order, USUAL_ORDER} if NUMBER in kinds else {order}
    return None if len(orders) > 1 else next(iter(orders), USUAL_ORDER)


def sentence_around(tokens: Sequence[Token], first: int, last: int) -> tuple[list[Token], list[Token]]:
    """What the sentence has before `tokens[first]`, and after `tokens[last]`."""
    before, after = tokens[max(0, first - REACH) : first], tokens[last + 1 : last + 1 + REACH]
    begins = max(shape(before).rfind(STOP), shape(before).rfind(LINE_END)) + 1
    return list(before[begins:]), list(after[: len(re.split(r"[.\n]", shape(after))[0])])


class ChanceFinder:
    """`used` gathers the tokens that were read as probabilities or as their labels."""

    def __init__(self, tokens: Sequence[Token], subject: Subject, order: Order | None) -> None:
        self._tokens = [token for token in tokens if token.word not in words.WINS]
        self._shape = shape(self._tokens)
        self._places = {token.start: place for place, token in enumerate(self._tokens)}
        self._subject, self._order = subject, order
        self._favours_away = _favoured(tokens) == {words.AWAY}
        self.used: set[Token] = set()
        unusual = (
            legend.start()
            for legend in re.finditer(_LEGEND, self._shape)
            if _is_other_order(self._tokens[legend.start() : legend.end()], order)
        )
        self._other_order_from = next(unusual, len(self._tokens))

    def find(self) -> list[Statement]:
        found = [statement for run in _RUN.finditer(self._shape) if (statement := self._bare(*run.span()))]
        return [*found, *self._labelled()]

    def _bare(self, start: int, end: int) -> Statement | None:
        numbers = [token for token in self._tokens[start:end] if token.kind == NUMBER]
        before, after = sentence_around(self._tokens, start, end - 1)
        plausible = any(token.is_chance for token in numbers) or _adds_up(_percents(numbers))
        if not plausible and says([*before, *after], words.STATISTICS):
            return None
        self.used.update(numbers)
        span = numbers[0].start, numbers[-1].end
        if len(numbers) > 3:
            return Doubt(*span, f"I found {len(numbers)} numbers in a row, where a card has three")
        if legend := self._legend(start, end):
            return self._card(numbers, [label.outcome for label in legend], legend)
        percents = _percents(numbers)
        # The favourite's number may have been put first, though it is the away side.
        led_by_other = self._favours_away or _leader(before) in (words.DRAW, words.AWAY)
        led_by_other &= percents[0] > percents[2]
        turned = (self._subject.turned or not self._subject.venue_clear) and percents[0] != percents[2]
        if self._order is None or turned or led_by_other or self._other_order_from < start:
            return Doubt(*span, _ORDER_UNCLEAR)
        return self._card(numbers, self._order, ())

    def _legend(self, start: int, end: int) -> list[Token]:
        """The three outcomes, if they are listed right before the numbers or right after them."""
        found = _LEGEND_BEFORE.search(self._shape, max(0, start - 12), start)
        for match in (found, _LEGEND_AFTER.match(self._shape, end)):
            labels = [it for it in self._tokens[slice(*match.span(1))] if it.kind == LABEL] if match else []
            if {label.outcome for label in labels} == set(USUAL_ORDER):
                self.used.update(labels)
                return labels
        return []

    def _labelled(self) -> Iterator[Statement]:
        claims = [claim for clause in self._clauses() for claim in _claims(clause)]
        figures = [claim.number for claim in claims if claim.number.is_chance]
        claims = [claim for claim in claims if not _is_statistic(claim)]
        if len(figures) >= 3:
            yield Hint(figures[0].start, figures[-1].end, INCOMPLETE)
        place = 0
        while place < len(claims):
            three = claims[place : place + 3]
            if {claim.outcome for claim in three} == set(USUAL_ORDER):
                labels = [label for claim in three for label in claim.labels]
                self.used.update(labels, (claim.number for claim in three))
                yield self._card([it.number for it in three], [it.outcome for it in three], labels)
                place += 3
            else:
                yield from self._stray(claims[place])
                place += 1

    def _clauses(self) -> Iterator[Sequence[Token]]:
        """A label alone on its line, or in its cell, belongs with a number alone in the next."""
        tokens = [token for token in self._tokens if token not in self.used]
        joints = {match.end() - 2 for match in re.finditer(r"(?<![^,\n])L+[,\n]N(?![^,\n])", shape(tokens))}
        return split([it for place, it in enumerate(tokens) if place not in joints], COMMA + STOP + LINE_END)

    def _stray(self, claim: _Claim) -> Iterator[Statement]:
        number, place = claim.number, self._places[claim.number.start]
        before, after = sentence_around(self._tokens, place, place)
        terse = WORD not in shape(claim.clause)
        if not (number.is_chance or terse):
            return
        yield Hint(number.start, number.end, INCOMPLETE)
        alone = all(token.kind in (NUMBER, COMMA, MENTION) for token in (*before, *after))
        if says(before, words.OTHERS_VIEWS):
            return
        if claim.labels or alone or says(before, words.CORRECTIONS):
            yield Stray(number.start, number.end, _percents([number])[0], claim.outcome)

    def _card(
        self, numbers: Sequence[Token], order: Order | list[int | None], labels: Sequence[Token]
    ) -> Statement:
        first, last = min(it.start for it in (*numbers, *labels)), max(it.end for it in (*numbers, *labels))
        before, after = sentence_around(
            self._tokens, self._places[numbers[0].start], self._places[numbers[-1].start]
        )
        percents = _percents(numbers)
        by_club = any(label.clubs for label in labels)
        if _is_anothers(before):
            return Hint(first, last, "the probabilities that I found seem not to be your own")
        if _is_conditional([*before, *after]):
            return Doubt(first, last, "it depends on a condition, and a card cannot")
        if not by_club and CLUB in shape(before) and WORD not in shape(before):
            return Doubt(first, last, "it stands beside a club that is not in this match")
        if (
            labels
            and not self._subject.venue_clear
            and not all(it.clubs or it.outcome == words.DRAW for it in labels)
        ):
            return Doubt(first, last, "you have the home and away clubs the other way round")
        if not _adds_up(percents):
            return Doubt(first, last, f"your probabilities add up to {float(sum(percents)):g}%, not 100%")
        return Chances(first, last, tuple(percents[order.index(outcome)] for outcome in USUAL_ORDER))


def _is_other_order(legend: Sequence[Token], order: Order | None) -> bool:
    listed = tuple(token.outcome for token in legend if token.kind == LABEL)
    return set(listed) == set(USUAL_ORDER) and listed != order


def _favoured(tokens: Sequence[Token]) -> set[int | None]:
    """The sides that are named as the pick, or as the winner of a scoreline."""
    parts = "".join(map(_part_in_pick, tokens))
    picks = re.finditer(r"(?<!L)[vV]L|L[vV](?!L)|Lv", parts)
    return {tokens[parts.index(LABEL, pick.start())].outcome for pick in picks}


def _part_in_pick(token: Token) -> str:
    if token.kind == SCORE and token.numbers[0] > token.numbers[1]:
        return "V"
    return "v" if token.word in words.FAVOURS else token.kind


def _leader(before: Sequence[Token]) -> int | None:
    """The outcome that is named right before bare numbers, unless it ends a scoreline of both clubs."""
    last = [token for token in before if token.kind != COMMA][-3:]
    return last[-1].outcome if last and shape(last) != LABEL + SCORE + LABEL else None


def _claims(clause: Sequence[Token]) -> Iterator[_Claim]:
    """Pairs numbers with labels, where all of a clause's labels come first or all come second."""
    groups: list[list[Token]] = []
    for token in (token for token in clause if token.kind in (LABEL, NUMBER, SCORE)):
        if token.kind == LABEL and groups and groups[-1][0].outcome == token.outcome:
            groups[-1].append(token)
        else:
            groups.append([token])
    kinds = shape(group[0] for group in groups)
    nearby = clause[: 2 * REACH]
    for part in re.finditer(r"[LN]+S?", kinds):
        run = groups[part.start() : part.end()]
        step = 0
        if not says(nearby, words.NEGATIONS):
            step = -1 if re.fullmatch(r"(?:LN)+(?:L?S)?|LNL", part[0]) else step
            step = 1 if re.fullmatch(r"(?:NL)+(?:L?S)?", part[0]) else step
        for place, group in enumerate(run):
            if group[0].kind == NUMBER:
                yield _Claim(group[0], tuple(run[place + step]) if step else (), nearby)


def _is_statistic(claim: _Claim) -> bool:
    """Only the words up to the next number count: a card's last figure is often followed by its reason."""
    before = [token for token in claim.clause if token.start < claim.number.start]
    after = [token for token in claim.clause if token.start > claim.number.start]
    return says([*before, *after[:3]], words.STATISTICS)


def _is_anothers(before: Sequence[Token]) -> bool:
    for token in reversed(before):
        if token.word in words.OWN_VIEW or token.word in words.OTHERS_VIEWS:
            return token.word in words.OTHERS_VIEWS
    return False


def _is_conditional(sentence: Sequence[Token]) -> bool:
    return says(sentence, words.CONDITIONS) and not says(sentence, frozenset({"even", "anything"}))


def _percents(numbers: Sequence[Token]) -> list[Decimal]:
    fractions = all(token.numbers[0] <= 1 and not token.percent for token in numbers)
    return [token.numbers[0] * (100 if fractions else 1) for token in numbers]


def _adds_up(percents: Sequence[Decimal]) -> bool:
    return LOWEST_SUM <= sum(percents) <= HIGHEST_SUM
