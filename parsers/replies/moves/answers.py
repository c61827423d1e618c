"""Answers to open offers, whether they are called by number, by team or by their players."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from parsers.names.folding import plain_words
from parsers.replies.language.league import Doubt, either
from parsers.replies.language.tokens import NUMBER, OFFER, PITCH, TEAM, Field, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.drops import dropped
from parsers.replies.moves.offers import COUNTERS
from parsers.replies.moves.source import Source, names
from parsers.replies.moves.verdicts import Verdict, Word, verdicts
from relay.basics import OfferId
from relay.context import KnownOffer

_ALL = Cue(
    r"both(?= ([,.;:!(-] |$|(\w+ )?(offers|proposals|trades|deals)|of (them|the|these|my)|are |get |declined|accepted|rejected|pending)) | all (\w+ )?(offers|proposals|trades|of them|three|four) | (every|each) (\w+ )?(offer|proposal) | neither | the (two|three) offers"
)
_OTHERS = Cue(r"the (other|rest)( one| offers?)? | everything else | all other")
_TRADE_TALK = Cue(r"offer(s|ed|ing)? | proposals? | trades? | deal | package | swap | wants | inbox")
_PHRASE = Cue(r", | ; | but | and | while | \.")
_LISTED = Cue(r"(, )?(and|,|/|\+|or|nor)?( (on|to))?")


@dataclass(frozen=True, slots=True)
class Said:
    word: Word
    strong: bool
    clause: Clause
    corrects: bool


@dataclass
class Heard:
    """All that a reply says of one offer."""

    said: list[Said] = field(default_factory=list)
    drops: list[Token] = field(default_factory=list)
    raised: Clause | None = None
    """Where it was brought up as if to be answered."""
    condition: Words | None = None


class AnswerFinder:
    def __init__(self, source: Source, offering: set[int]) -> None:
        """`offering` holds the places of the clauses that make new offers."""
        self._source, self._league, self._offering = source, source.league, offering
        offers = source.league.context.offers
        self._waiting = [offer for offer in offers if offer.to == self._league.me and offer.awaits_answer]
        self._made = [offer for offer in offers if offer.proposer == self._league.me]
        self.heard: dict[OfferId, Heard] = defaultdict(Heard)
        self.doubts: list[tuple[Doubt, Clause]] = []
        self._is_card = not any(
            c.topic is Topic.TRADES or OFFER in c.words or c.words.has(_TRADE_TALK) for c in source.clauses
        ) and any("PERCENT" in c.words for c in source.clauses)
        self._has_moves = bool(offering) or any(
            c.topic in (Topic.BIDS, Topic.LINEUP) and c.is_heading for c in source.clauses
        )
        self._is_puzzled = any(c.words[-1].key == "?" or c.words.has(_CANNOT_SEE) for c in source.clauses)
        self._focus: list[OfferId] = []
        self._focused: Clause | None = None
        self._heading: tuple[Verdict, Clause] | None = None
        self._corrected: Clause | None = None

    def find(self) -> None:
        for clause in self._source.clauses:
            if clause.taken or clause.topic is Topic.ASIDE:
                continue
            self._corrected = clause if clause.corrects else self._corrected
            found = verdicts(clause, self._league.me)
            if clause.line.quoted and len({verdict.word for verdict in found}) > 1:
                found = []
            self._take(clause, found)

    def _take(self, clause: Clause, found: list[Verdict]) -> None:
        words = clause.words
        if clause.place in self._offering and OFFER not in words and not found:
            self._focus = []
            return
        references = self._references(clause, found)
        if references:
            self._focus, self._focused = list(dict.fromkeys(offer for _, offer in references)), clause
            self._note_raised(clause, references)
        if not references and len(found) == 1 and clause.words[-1].key == ":" and len(clause.words) <= 3:
            self._heading, self._focus = (found[0], clause), []
            return
        if references and not found and self._heading and self._heading[1].paragraph == clause.paragraph:
            found = [replace(self._heading[0], place=0)]
        for verdict in found:
            for offer in self._answered(verdict, found, references, clause):
                self._record(offer, verdict, clause)
        if (
            self._is_in_focus(clause)
            and len(self._focus) == 1
            and clause.place not in self._offering
            and "MONEY" not in words
        ):
            if drops := [
                name
                for name in dropped(clause.said, self._league)
                if clause.said.has(_RELEASES) and self._makes_room(clause)
            ]:
                self.heard[self._focus[0]].drops += drops
                clause.taken = True

    def _makes_room(self, clause: Clause) -> bool:
        """A drop goes with an offer that is named beside it or has just been accepted, and not with a claim."""
        accepted = any(said.word == "accept" for said in self.heard[self._focus[0]].said)
        return (
            (accepted or OFFER in clause.words)
            and clause.topic is not Topic.BIDS
            and not clause.words.of("add", "claim", "bid")
        )

    def _references(self, clause: Clause, found: list[Verdict]) -> list[tuple[int, OfferId]]:
        words = clause.words
        numbered = [(place, token.value) for place, token in enumerate(words) if token.key == OFFER]
        waiting = {offer.id for offer in self._waiting}
        if not numbered and "PERCENT" in words:
            return []
        if not numbered and (found or clause.is_heading):
            bare = [
                (p, f"T{t.number:.0f}")
                for p, t in enumerate(words)
                if t.key == NUMBER and (t.field is None or t.field in _ID_FIELDS)
            ]
            numbered = [
                (place, offer)
                for place, offer in bare
                if offer in waiting
                and (int(offer[1:]) > 9 or words[max(place - 1, 0) : place].of("trade", "#"))
            ]
        if numbered:
            return numbered
        if clause.topic not in (Topic.TRADES, Topic.NONE) and not (
            words.has(_TRADE_TALK) and (found or (TEAM in words and not clause.is_talk))
        ):
            return []
        if clause.is_note or (clause.topic is Topic.NONE and words.of("MONEY", "PERCENT") and not found):
            return []
        offers = self._made if any(verdict.word == "withdraw" for verdict in found) else self._waiting
        described = self._described(words, offers)
        if described and self._is_in_focus(clause) and not clause.opens_line and not words.of(TEAM):
            # A player who comes up in the reasons does not change the subject.
            return [pair for pair in described if pair[1] in self._focus or "for" in words]
        return described

    def _described(self, words: Words, offers: list[KnownOffer]) -> list[tuple[int, OfferId]]:
        me = self._league.me
        for by_team in (True, False):
            found: list[tuple[int, OfferId]] = []
            for token in words.of(TEAM) if by_team else names(words):
                if by_team:
                    fits = [o for o in offers if (o.to if o.proposer == me else o.proposer) in token.teams]
                    fits = [o for o in fits if len(fits) == 1 or _names_any(words, (*o.give, *o.get))]
                else:
                    fits = [o for o in offers if not set(token.name.everyone).isdisjoint((*o.give, *o.get))]
                    fits = [o for o in fits if _names_any(words, o.give) or words.has(_OFFER_FOR)]
                if len(fits) == 1:
                    found.append((words.place(token), fits[0].id))
            if found:
                return found
        return []

    def _note_raised(self, clause: Clause, references: list[tuple[int, OfferId]]) -> None:
        """An offer that is brought up and then neither answered nor put off is asked about."""
        if clause.is_talk or clause.place in self._offering or conditions(clause.words):
            return
        for place, offer in references:
            token = clause.words[place]
            heads = clause.opens_line and token.key == OFFER and place <= 3
            spoken_of = token.key == OFFER or clause.words.has(_TRADE_TALK) or clause.words.has(_EXCHANGE)
            among_moves = clause.topic is Topic.TRADES or self._has_moves or not self._is_puzzled
            if token.mood is Mood.MEANT and (heads or (spoken_of and among_moves)):
                self.heard[offer].raised = self.heard[offer].raised or clause

    def _is_in_focus(self, clause: Clause) -> bool:
        at = self._focused
        if at is None or not self._focus:
            return False
        unanswered = not any(said.strong for offer in self._focus for said in self.heard[offer].said)
        return at.paragraph == clause.paragraph or (unanswered and clause.topic in (Topic.TRADES, Topic.NONE))

    def _answered(
        self, verdict: Verdict, found: list[Verdict], references: list[tuple[int, OfferId]], clause: Clause
    ) -> list[OfferId]:
        words = clause.words
        if words[verdict.place + 1 :].opens(_OTHERS):
            named = {offer for _, offer in references} | {
                offer for offer, heard in self.heard.items() if heard.said
            }
            return [offer.id for offer in self._waiting if offer.id not in named]
        place = _PLACES.get(" ".join(token.key for token in words[verdict.place + 1 : verdict.place + 3]))
        if place is not None and not references and place < len(self._focus):
            return [self._focus[place]]
        if references:
            return _nearest(verdict, found, references, words)
        if clause.is_talk and not clause.corrects and not (clause.is_note and verdict.strong):
            return []
        waiting = [offer.id for offer in self._waiting]
        about_trades = clause.topic is Topic.TRADES or words.has(_TRADE_TALK) or words.count_words() <= 6
        if verdict.word == "withdraw":
            return [offer.id for offer in self._made if len(self._made) == 1 and words.has(_MY_OFFER)]
        if verdict.strong and about_trades and words.has(_OTHERS):
            return [offer for offer in waiting if not self.heard[offer].said]
        if verdict.strong and about_trades and words.has(_ALL):
            return self._focus if len(self._focus) > 1 and self._is_in_focus(clause) else waiting
        if self._is_in_focus(clause) and len(self._focus) == 1 and not self._is_card:
            assert self._focused
            near = clause.paragraph - self._focused.paragraph <= 1
            return self._focus if verdict.strong or near else []
        if (
            clause.topic in (Topic.TRADES, Topic.NONE)
            and verdict.strong
            and about_trades
            and verdict.word != "wait"
            and not self._is_card
        ):
            asked = [q.candidates[0] for q in self._source.open_questions("trades") if "offer" in q.pending]
            if len(asked) == 1 and asked[0] in waiting:
                return asked
            if len(waiting) == 1 and PITCH not in words and not words.of(TEAM):
                return waiting
            if (
                len(waiting) > 1
                and not any(heard.said for heard in self.heard.values())
                and not words.has(COUNTERS)
                and not clause.is_heading
            ):
                self.doubts.append(
                    (Doubt(f"Which offer do you {verdict.word}: {either(waiting)}?", tuple(waiting)), clause)
                )
        return []

    def _record(self, offer: OfferId, verdict: Verdict, clause: Clause) -> None:
        corrects = self._corrected is not None and self._corrected.paragraph == clause.paragraph
        heard = self.heard[offer]
        corrects = corrects and not (
            heard.said and self._corrected and heard.said[-1].clause.place > self._corrected.place
        )
        heard.said.append(Said(verdict.word, verdict.strong, clause, corrects))
        if verdict.word == "accept":
            tail = clause.words[verdict.place :]
            found = [
                c
                for c in conditions(clause.words)
                if c.words[0] in tail[:4].tokens or c.words[0] is clause.words[0]
            ]
            heard.condition = next((c.words for c in found if not c.words.has(_ROOM)), heard.condition)


_OFFER_FOR = Cue(r"(offer|proposal|bid) for (my )?PLAYER | PLAYER (offer|proposal|deal|trade)")
_LIST_WORDS = plain_words(
    "and or nor the on to from offer offers package proposal deal swap trade for both as well also team"
)
_EXCHANGE = Cue("PLAYER for PLAYER")
_CANNOT_SEE = Cue("packet | attachment | paste | receipt | confirm\\w* | thank you for")
_PLACES = {"the first": 0, "the former": 0, "the second": 1, "the latter": 1, "the third": 2}
_ID_FIELDS = (Field.ORDER, Field.OTHER)
_MY_OFFER = Cue(r"(my|our|that|the) (\w+ )?(offer|proposal|trade)")
_RELEASES = Cue(r"(drop|cut|releas|waiv)\w* | make room")
_ROOM = Cue("room | drop | needed | roster spot")


def _names_any(words: Words, players: tuple[str, ...]) -> bool:
    return any(player in name.name.everyone for name in names(words) for player in players)


def _nearest(
    verdict: Verdict, found: list[Verdict], references: list[tuple[int, OfferId]], words: Words
) -> list[OfferId]:
    """The offers that a verdict goes with: those in its own phrase, and any that are listed beside them."""
    if len({offer for _, offer in references}) == 1:
        return [references[0][1]]
    cuts = [at.start for at in words.find_all(_PHRASE) if not words[at.start].bracketed]

    def distance(place: int, other: int) -> tuple[int, int]:
        low, high = sorted((place, other))
        return sum(low < cut <= high for cut in cuts), high - low

    leads = found[0].place < references[0][0]
    chosen: list[OfferId] = []
    for place, offer in references:
        alone = [v for v in found if distance(v.place, place)[0] == 0]
        beside = [v for v in found if (v.place < place) == leads]
        pool = (
            [v for v in alone if v in beside]
            or alone
            or (beside if _is_listed(words, place, references) else [])
        )
        if (
            pool
            and min(pool, key=lambda v: distance(v.place, place)) is verdict
            and words[place].mood is not Mood.TALK
        ):
            chosen.append(offer)
    return chosen


def _is_listed(words: Words, place: int, references: list[tuple[int, OfferId]]) -> bool:
    """`T1 and T2` share a verdict. `Decline T1, T2 needs thought` do not."""
    for other, _ in references:
        low, high = sorted((place, other))
        between = words[low + 1 : high].unbracketed()
        if other != place and all(token.key in _LIST_WORDS for token in between if token.is_word):
            follower = words[place + 1 : place + 9].unbracketed()[:1]
            if (
                other > place
                or words[place].key != OFFER
                or not follower.count_words()
                or follower.of("and", "as", "too", "both")
            ):
                return True
    return False
