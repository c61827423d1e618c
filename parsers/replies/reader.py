"""Runs the stages in order."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from parsers.names import NameIndex
from parsers.replies.audit import audit
from parsers.replies.language.league import League
from parsers.replies.language.lexicon import Lexicon
from parsers.replies.layout.clauses import ClauseFinder
from parsers.replies.layout.scopes import assign_scopes
from parsers.replies.moves.bids.reader import read_bids
from parsers.replies.moves.lineups.reader import LineupReader
from parsers.replies.moves.lineups.reserve import read_reserve
from parsers.replies.moves.picks.reader import PickReader
from parsers.replies.moves.source import Source
from parsers.replies.moves.summaries import (
    disclaims_moves,
    disowns_all,
    read_mentioned,
    read_ranking,
    read_reasons,
)
from parsers.replies.moves.trades.reader import TradeReader
from parsers.replies.paste.clean import clean, unquote
from parsers.replies.paste.echoes import blank_echoes
from parsers.replies.paste.parts import join_parts
from relay.basics import Player
from relay.context import ReplyContext
from relay.errors import CommishError
from relay.moves import Reading
from relay.sports import Sport

MAX_REPLY_BYTES = 200 * 1024


class Reader:
    """Reads the replies of one league. `nicknames` maps a nickname to a player's full name or id."""

    def __init__(
        self, sport: Sport, players: Iterable[Player], nicknames: Mapping[str, str] = MappingProxyType({})
    ) -> None:
        self._sport = sport
        self._index = NameIndex(sport.id, players, nicknames)
        self._lexicon: Lexicon | None = None

    def read(self, text: str, context: ReplyContext) -> Reading:
        """What the reply says, with a question for all that is unclear. Raises only over the size limit."""
        if len(text) > MAX_REPLY_BYTES or len(text.encode(errors="replace")) > MAX_REPLY_BYTES:
            raise CommishError(f"this reply is over {MAX_REPLY_BYTES // 1024} KB; send the moves alone")
        lexicon = self._lexicon
        if lexicon is None or not lexicon.fits(context):
            lexicon = self._lexicon = Lexicon(self._sport, self._index, context)
        return _read_moves(_prepare(text, League(self._sport, self._index, context), lexicon))

    def join(self, parts: Sequence[str]) -> str:
        """One reply from the parts of a paste that a chat client split."""
        return join_parts(parts, self._index)


def _prepare(text: str, league: League, lexicon: Lexicon) -> Source:
    paste = clean(text)
    blank_echoes(paste, league.context)
    unquote(paste)
    clauses = ClauseFinder(paste.text, league, lexicon).clauses()
    assign_scopes(clauses)
    return Source(league, clauses, paste)


def _read_moves(source: Source) -> Reading:
    """Each reader leaves alone the clauses that one before it has taken."""
    ranking, unranked = read_ranking(source)
    reserve, unplaced = read_reserve(source)
    trades = TradeReader(source).read()
    bids = read_bids(source)
    standing = list((source.league.context.bids if bids.bids is None else bids.bids) or ())
    claimed = {bid.add for bid in standing}
    lineup = LineupReader(source, standing + bids.held_back).read()
    picks = PickReader(source).read()
    found = (bids.bids, bids.no_bids, lineup.lineup, lineup.swaps, trades.offers, trades.answers, picks.picks)
    questions = [
        *bids.questions,
        *lineup.questions,
        *trades.questions,
        *picks.questions,
        *unranked,
        *unplaced,
    ]
    if any(found):
        questions += trades.in_passing
    reading = Reading(
        bids=bids.bids,
        no_bids=bids.no_bids,
        lineup=lineup.lineup,
        swaps=lineup.swaps,
        reserve=tuple(reserve),
        offers=tuple(trades.offers),
        answers=tuple(trades.answers),
        withdrawals=tuple(trades.withdrawals),
        drops=tuple(trades.drops),
        picks=tuple(picks.picks),
        ranking=tuple(ranking),
        reasons=tuple(read_reasons(source, claimed)),
        questions=tuple(questions),
        mentioned=tuple(read_mentioned(source)),
    )
    is_idle = disclaims_moves(source) if not any(found) else not standing and disowns_all(source)
    if is_idle and not (
        source.league.context.questions or ranking or reserve or trades.withdrawals or trades.drops
    ):
        return Reading(reasons=reading.reasons, mentioned=reading.mentioned)
    missed = () if ranking else tuple(audit(source, reading, bids.weighed))
    return reading.model_copy(update={"questions": reading.questions + missed}) if missed else reading
