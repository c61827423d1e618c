"""The last audit. It goes by what is named, and so catches moves put in words that no reader knows."""

from collections.abc import Iterator
from itertools import chain, groupby

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import (
    MONEY,
    NUMBER,
    OFFER,
    PERCENT,
    PLAYER,
    SLOT,
    TEAM,
    Field,
    Mood,
    Token,
)
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.moods import COMMITS
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bid_audit import PASSED_OVER
from parsers.replies.moves.bid_list import is_struck
from parsers.replies.moves.bid_terms import amounts
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD, dropped
from parsers.replies.moves.lineup_stances import Stance, stances
from parsers.replies.moves.offer_drafts import FORM
from parsers.replies.moves.source import Source, ask, names
from parsers.replies.moves.verdicts import WAITS, verdicts
from relay.basics import OfferId, PlayerId, Section
from relay.context import KnownOffer
from relay.moves import Question, Reading

_PAYS = Cue(r"(bid|bidding|pay|spend|claim|claiming)( \w+)?")
_IN_EXCHANGE = Cue(r"PLAYER (in (the )?place of|instead of|to replace) PLAYER")
_TRADING = Cue(r"offer\w* | propos\w+ | trade | deal | package | swap | ask\w* | wants?")
_OF_OLD = Cue(r"(i|we) (also )?(thought(?! it over)|considered|remember|recall)")
_WANTS = Cue(r"(i|we) (\w+ )?(want|claim|add|need|like)")
_IF_WON = Cue(r"if (\w+ ){0,3}(get|win|wins|won|land|obtain|succeeds) | (i|we) (win|land)")
_STARTS_OVER = Cue(r"starts? | replaces | instead of | in for")
_NO_SWAP = Cue("MONEY | no (change|swap) | nothing changes | as (it )?is | unchanged | bench")
_SLOT_LINE = Cue(r"SLOT (\S )?PLAYER( (,|and) PLAYER)* $")
_LIGHT_TALK = (Topic.WHY, Topic.REMARKS)
_BREAKS_OFF = Cue(r"MONEY (for|on) | PLAYER (\S+ ){1,12}(as (high|much) as|up to|(bid|pay|spend)( of)?)")
_PUT_ON = Cue(r"(^ |then |also |and )MONEY on PLAYER")
_PRICED = Cue(r"PLAYER ((comes|in|,) )*for MONEY( [.,;]| $)")
_IN_FOR = Cue("PLAYER (for|replaces|bumps|(would |will )?(starts? over|replace)) PLAYER")
_ANSWERS = Cue(r"(accept|declin|reject|refus)\w* OFFER | OFFER (\S+ ){0,2}(accept|declin|reject|refus)\w*")
_AT_A_PRICE = Cue(r"PLAYER (\S+ )?(MONEY|NUMBER) | (MONEY|NUMBER) (\S+ )?PLAYER")
_LEAST_CARD = 3
_LEAST_FIGURE = 50


class Leftovers:
    def __init__(self, source: Source, reading: Reading, weighed: set[Token]) -> None:
        """`weighed` holds the sums of bids that were read, whether or not they stood in the end."""
        self._weighed = weighed
        self._source, self._league, self._reading = source, source.league, reading
        self._open = list(filter(_is_open, source.clauses))

    def questions(self) -> Iterator[Question]:
        asked = {question.section for question in self._reading.questions}
        audits: dict[Section, Iterator[Question]] = {
            "bids": chain(
                self._bids(),
                self._whole_bids(),
                self._drops(),
                self._fallbacks(),
                self._buried_bids(),
                self._cut_off_bid(),
            ),
            "lineup": chain(self._lineup(), self._buried_lineup(), self._promotions()),
            "trades": self._offers(),
            "picks": self._card(),
        }
        for section, audit in audits.items():
            if section not in asked and (question := next(audit, None)):
                yield question
        yield from self._answers()

    def _answers(self) -> Iterator[Question]:
        """An offer that waits, whose team or players are spoken of, and that gets no answer."""
        league, reading = self._league, self._reading
        settled: set[object] = {answer.offer for answer in reading.answers}
        settled |= {question.pending.get("offer") for question in reading.questions}
        waiting = [o for o in league.context.offers if o.to == league.me and o.awaits_answer]
        for offer in (offer for offer in waiting if offer.id not in settled):
            naming = [c for c in self._source.clauses if any(t.value == offer.id for t in c.words.of(OFFER))]
            if naming:
                yield from self._unread_answer(offer.id, naming)
                continue
            for paragraph in self._paragraphs():
                unread = (c for c in paragraph if not c.taken or _spells_out(c, offer, reading))
                words = Words(token for clause in unread for token in clause.words)
                named = _players(words.of(PLAYER))
                team = any(offer.proposer in token.teams for token in words.of(TEAM))
                comes, goes = not named.isdisjoint(offer.give), not named.isdisjoint(offer.get)
                is_meant = (
                    team + comes + goes > 1
                    and MONEY not in words
                    and (comes or words.has(_TRADING))
                    and not words.has(_OF_OLD)
                )
                if is_meant and not any(verdict.word == "wait" for verdict in verdicts(words, league.me)):
                    doubt = Doubt(f"Do you accept or decline {offer.id}?", (offer.id,))
                    yield ask("trades", doubt, self._source.span(words), offer=offer.id)
                    break

    def _unread_answer(self, offer: OfferId, naming: list[Clause]) -> Iterator[Question]:
        """A word for answering stands beside the offer's number, and was taken for talk."""
        reading = self._reading
        is_business = reading.bids or reading.lineup or reading.offers or reading.answers
        for clause in naming if is_business and not any(c.said.has(WAITS) for c in naming) else ():
            if not clause.topic.is_talk and clause.words.has(_ANSWERS) and not conditions(clause.words):
                doubt = Doubt(f"Do you accept or decline {offer}?", (offer,))
                yield ask("trades", doubt, self._source.span(clause.words), offer=offer)
                return

    def _offers(self) -> Iterator[Question]:
        """A team, one of its players and one of the writer's, in a sentence that no offer explains."""
        league = self._league
        dealt = {p for offer in self._reading.offers for p in offer.get}
        dealt |= {p for known in league.context.offers for p in (*known.give, *known.get)}
        offered = {league.me, *(offer.to for offer in self._reading.offers)}
        for paragraph in self._paragraphs():
            teams = {team for c in paragraph for token in c.words.of(TEAM) for team in token.teams} - offered
            for clause in paragraph if teams else ():
                people = [] if clause.words.holds("if", "whether", "would") else clause.said.of(PLAYER)
                theirs = {
                    p
                    for p in _players([n for n in people if not league.may_be_mine(n)]) - dealt
                    if league.holder.get(p) in teams
                }
                gives = any(map(league.may_be_mine, people))
                if (
                    theirs
                    and gives
                    and not clause.taken
                    and PERCENT not in clause.words
                    and clause.words.holds("i", "me", "my", "we")
                ):
                    doubt = Doubt(f"Is {self._source.quote(clause.words)} a trade offer? {FORM}")
                    yield ask("trades", doubt, self._source.span(clause.words))

    def _bids(self) -> Iterator[Question]:
        """A free agent who is in no bid, with a sum to pay or a player to make way."""
        bids = self._reading.bids or self._league.context.bids or ()
        claimed, sums = {bid.add for bid in bids}, {bid.amount for bid in bids}
        for paragraph in () if self._reading.no_bids else self._paragraphs():
            is_named = False
            for clause in paragraph:
                said = clause.said
                is_named = is_named or any(
                    self._is_free(n) and claimed.isdisjoint(n.name.players) for n in said.of(PLAYER)
                )
                if not is_named or clause.taken:
                    continue
                figures = amounts(said, in_bids=False) if MONEY in said else []
                pays = any(t.number not in sums and said.before(t, 2).closes(_PAYS) for t in figures)
                if pays or self._is_exchange(said, claimed):
                    text = f"If {self._source.quote(said)} is a bid, write it as: $12 Player, drop Player."
                    yield ask("bids", Doubt(text), self._source.span(said))

    def _whole_bids(self) -> Iterator[Question]:
        """A sum, a free agent who is in no bid, and one of the team's players who is to go."""
        league = self._league
        claimed = {bid.add for bid in self._reading.bids or league.context.bids or ()}
        free: list[Token] = []
        for clause in (
            c for c in self._source.clauses if _is_open(c) or (c.is_item and c.topic is Topic.REMARKS)
        ):
            words = clause.mooted
            free = [] if clause.opens_line else free
            free += (n for n in words.of(PLAYER) if self._is_free(n) and claimed.isdisjoint(n.name.players))
            if clause.taken or clause.corrects or MONEY not in words or clause.is_row or is_struck(clause):
                continue
            said = clause.said
            put_on = any(said[at[-1]] in free for at in said.find_all(_PUT_ON))
            put_on |= any(said[at.start] in free for at in said.find_all(_PRICED))
            is_whole = dropped(words, league) or (put_on and not clause.words.has(PASSED_OVER))
            is_whole = is_whole or (words[0].key == MONEY and any(map(league.may_be_mine, words.of(PLAYER))))
            if (
                free
                and self._weighed.isdisjoint(words.of(MONEY))
                and is_whole
                and (clause.is_talk or not clause.is_item)
            ):
                text = f"If {self._source.quote(words)} is a bid, write it as: $12 Player, drop Player."
                yield ask("bids", Doubt(text), self._source.span(words))

    def _drops(self) -> Iterator[Question]:
        """A player who is let go, in a sentence with a free agent, and neither is in any move."""
        league, bids = self._league, self._reading.bids or self._league.context.bids or ()
        used = {player for bid in bids for player in (bid.add, bid.drop)}
        for clause in self._open:
            words = clause.mooted
            free = [n for n in words.of(PLAYER) if self._is_free(n) and used.isdisjoint(n.name.players)]
            if free and not (clause.taken or clause.is_row or clause.corrects or MONEY in clause.words):
                for name in dropped(clause.said, league):
                    if league.may_be_mine(name) and used.isdisjoint(name.name.everyone):
                        doubt = Doubt(
                            f"Do you bid for {free[0].text}? If so, write: $12 Player, drop Player."
                        )
                        yield ask("bids", doubt, self._source.span(words))

    def _fallbacks(self) -> Iterator[Question]:
        """A free agent and a figure, for the case that a bid fails, and no bid for him."""
        claimed = {bid.add for bid in self._reading.bids or ()}
        for clause in self._open if claimed else ():
            words = clause.mooted
            if clause.taken or not words.has(_AT_A_PRICE) or not self._weighed.isdisjoint(words):
                continue
            free = [n for n in words.of(PLAYER) if self._is_free(n) and claimed.isdisjoint(n.name.players)]
            if free and any(found.hinge is Hinge.FAILS for found in conditions(words)):
                text = f"If {self._source.quote(words)} is a bid, write it as: $12 Player, drop Player."
                yield ask("bids", Doubt(text), self._source.span(words))

    def _buried_bids(self) -> Iterator[Question]:
        """A reply with no word on bids, but for whole ones under a heading that was taken for talk."""
        for clause in self._source.clauses if self._reading.bids is None else ():
            said = clause.said
            if not clause.topic.is_talk or clause.taken or MONEY not in said:
                continue
            is_listed = (
                clause.line.number == 1
                and said.count_words() < 4
                and any(map(self._league.may_be_mine, names(said)))
            )
            if is_listed or (clause.topic in _LIGHT_TALK and said.has(COMMITS) and said.has(DROP_WORD)):
                text = f"If {self._source.quote(said)} is a bid, write it as: $12 Player, drop Player."
                yield ask("bids", Doubt(text), self._source.span(said))

    def _cut_off_bid(self) -> Iterator[Question]:
        for clause in filter(self._source.ends_reply, self._source.clauses[-4:]):
            if (
                clause.topic in (Topic.BIDS, Topic.NONE)
                and not clause.taken
                and clause.words.closes(_BREAKS_OFF)
            ):
                doubt = Doubt(f"Your bid {self._source.quote(clause.words[-8:])} is cut off. Send it again.")
                yield ask("bids", doubt, self._source.span(clause.words))

    def _buried_lineup(self) -> Iterator[Question]:
        clauses = self._source.clauses if self._reading.lineup is None else ()
        lines = [c.said for c in clauses if c.topic in _LIGHT_TALK and c.said.opens(_SLOT_LINE)]
        own = [words for words in lines if all(map(self._league.may_be_mine, words.of(PLAYER)))]
        if len(own) * 2 > len(self._league.context.slots):
            doubt = Doubt("Your lineup could not be read. Send one line for each slot, as in SLOT: Player.")
            yield ask("lineup", doubt, self._source.span(own[0]))

    def _promotions(self) -> Iterator[Question]:
        """No lineup was read, yet a slot is named with a bench player who is no part of another move."""
        league, reading = self._league, self._reading
        spoken_for = {start.player for start in league.context.lineup or league.context.last_lineup}
        spoken_for |= {bid.drop for bid in reading.bids or () if bid.drop}
        for clause in self._open if reading.lineup is None and spoken_for else ():
            if clause.taken or SLOT not in clause.said or conditions(clause.words):
                continue
            for name, stance in stances(clause.words):
                player = league.linked(name, league.mine)
                if stance is Stance.IN and player in league.mine and player not in spoken_for:
                    doubt = Doubt(f"Does {name.text} start? If so, say in whose place.")
                    yield ask("lineup", doubt, self._source.span(clause.words))

    def _is_exchange(self, said: Words, claimed: set[PlayerId]) -> bool:
        found = said.find(_IN_EXCHANGE)
        if not found or not said[: found.start].closes(_WANTS):
            return False
        new, old = said[found.start], said[found[-1]]
        return self._is_free(new) and claimed.isdisjoint(new.name.players) and self._league.may_be_mine(old)

    def _lineup(self) -> Iterator[Question]:
        """A player who is bid on, set beside a starter for the case that he is won."""
        reading, context = self._reading, self._league.context
        bids = reading.bids or context.bids or ()
        starters = {start.player for start in reading.lineup or context.lineup or context.last_lineup}
        waiting = {bid.add for bid in bids} - starters - {swap.start for swap in reading.swaps}
        starters -= {bid.drop for bid in bids}
        for words in self._passages() if waiting else ():
            named = _players(names(words))
            pairs = (
                (_players([words[at.start]]), _players([words[at[-1]]])) for at in words.find_all(_IN_FOR)
            )
            is_paired = any(new & waiting and old & starters for new, old in pairs)
            if named & waiting and (is_paired or words.has(_IF_WON)) and not words.has(_NO_SWAP):
                is_fielded = is_paired or (words.has(_STARTS_OVER) and bool(named & starters))
                if is_fielded or any(t.field is Field.START and waiting & _players([t]) for t in words):
                    start = min(named & waiting)
                    doubt = Doubt(f"Whose place does {self._league.name(start)} take, if you get him?")
                    yield ask("lineup", doubt, self._source.span(words), start=start)
        for clause in self._open if waiting else ():
            listed = waiting & _players(clause.under(Field.START, Field.IF_WON))
            if listed and not (clause.is_row or clause.words.has(_NO_SWAP)):
                doubt = Doubt(f"Whose place does {self._league.name(min(listed))} take, if you get him?")
                yield ask("lineup", doubt, self._source.span(clause.words), start=min(listed))
        for clause in self._open if self._reading.lineup is None else ():
            if clause.line.is_header and len({slot.value for slot in clause.words.of(SLOT)}) > _LEAST_CARD:
                doubt = Doubt(
                    "Your lineup could not be read. Send one line for each slot, as in SLOT: Player."
                )
                yield ask("lineup", doubt, self._source.span(clause.words))

    def _card(self) -> Iterator[Question]:
        """Several chances and most of the league's teams, and not one pick."""
        if self._reading.picks:
            return
        meant = [
            t
            for c in self._source.clauses
            if not (c.is_note or c.topic is Topic.WHY)
            for t in c.words.of(PERCENT, TEAM)
            if t.mood is Mood.MEANT
        ]
        chances = [token for token in meant if token.key == PERCENT and token.number >= 50]
        teams = {token.teams for token in meant if token.key == TEAM}
        games = [c.said for c in self._source.clauses if not c.is_talk and self._is_a_forecast(c)]
        is_card = len(chances) >= _LEAST_CARD and len(teams) >= len(self._league.context.matchups)
        if is_card or len(games) >= _LEAST_CARD:
            doubt = Doubt("Your picks could not be read. Send one line for each, as in Team over Team, 62%.")
            yield ask("picks", doubt, self._source.span(chances or games[0]))

    def _is_a_forecast(self, clause: Clause) -> bool:
        """A line with both teams of a matchup, and a figure too large for a record."""
        teams = {team for token in clause.said.of(TEAM) for team in token.teams}
        has_figure = any(token.number >= _LEAST_FIGURE for token in clause.said.of(NUMBER, PERCENT))
        return has_figure and any(map(teams.issuperset, self._league.context.matchups))

    def _passages(self) -> Iterator[Words]:
        """Each sentence, and each question or header with the line that answers it."""
        clauses = [c for c in self._source.clauses if c.topic not in (Topic.ASIDE, Topic.WHY, Topic.TRADES)]
        lead: list[Token] = []
        for _, group in groupby(clauses, key=lambda clause: id(clause.line)):
            line = list(group)
            tokens = [token for clause in line for token in clause.words]
            if line[0].line.cells or lead:
                answer = line if line[0].line.cells else line[: 1 + (line[0].words.count_words() == 1)]
                yield Words([*lead, *(token for clause in answer for token in clause.words)])
            else:
                yield from (clause.mooted if clause.topic is Topic.LINEUP else clause.said for clause in line)
            if line[0].line.is_header or tokens[-1].key == "?":
                lead = tokens
            elif not line[0].line.cells:
                lead = []

    def _paragraphs(self) -> Iterator[list[Clause]]:
        return (list(group) for _, group in groupby(self._open, key=lambda clause: id(clause.line)))

    def _is_free(self, name: Token) -> bool:
        return not name.name.doubtful and not any(p in self._league.holder for p in name.name.players)


def _is_open(clause: Clause) -> bool:
    return not (clause.is_talk or clause.topic is Topic.PICKS)


def _spells_out(clause: Clause, offer: KnownOffer, reading: Reading) -> bool:
    is_countered = any(new.to == offer.proposer for new in reading.offers)
    return not is_countered and _players(clause.said.of(PLAYER)) >= {*offer.give, *offer.get}


def _players(people: list[Token]) -> set[PlayerId]:
    return {player for name in people if not name.name.doubtful for player in name.name.players}
