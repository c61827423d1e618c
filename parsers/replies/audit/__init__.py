"""The last audit. It goes by what is named, and so catches moves put in words that no reader knows."""

from collections.abc import Iterator
from itertools import chain

from parsers.replies.audit.bids import UnreadBids
from parsers.replies.audit.buried import Buried
from parsers.replies.audit.lineup import UnreadLineup
from parsers.replies.audit.picks import UnreadPicks
from parsers.replies.audit.trades import UnreadTrades
from parsers.replies.language.tokens import Token
from parsers.replies.moves.source import Source
from relay.basics import Section
from relay.moves import Question, Reading


def audit(source: Source, reading: Reading, weighed: set[Token]) -> Iterator[Question]:
    """One question for each section that has none yet, and one for each offer left unanswered."""
    asked, trades = {question.section for question in reading.questions}, UnreadTrades(source, reading)
    buried = Buried(source, reading)
    audits: dict[Section, Iterator[Question]] = {
        "bids": UnreadBids(source, reading, weighed).questions(),
        "lineup": UnreadLineup(source, reading).questions(),
        "trades": trades.questions(),
        "picks": UnreadPicks(source, reading).questions(),
    }
    for section, questions in audits.items():
        if section not in asked and (question := next(chain(questions, buried.questions(section)), None)):
            yield question
    yield from trades.answers()
