"""New offers, gathered clause by clause, each with its pitch."""

from parsers.replies.language.tokens import (
    CLUB,
    MONEY,
    NUMBER,
    OFFER,
    PERCENT,
    PITCH,
    PLAYER,
    TEAM,
    Field,
    Mood,
    Token,
)
from parsers.replies.language.words import Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.source import Source, names
from parsers.replies.moves.trades import offer_cues as cues
from parsers.replies.moves.trades.offer_drafts import OfferDraft
from parsers.replies.moves.trades.offer_intent import is_declared
from parsers.replies.moves.trades.offer_partners import attach_pitch, named_partner
from parsers.replies.moves.trades.offer_terms import (
    SIDE_VERB,
    OfferTerms,
    Piece,
    Side,
    read_offer_terms,
    side_of,
)
from relay.basics import TeamId

_MAY_BE_GOT = (MONEY, NUMBER, "give", "gives", "get", "gets", "send", "sends", "receive", "receives")
_SIDES = frozenset({Field.GIVE, Field.GET})
_PARTS = frozenset({*_SIDES, Field.PARTNER, Field.AMOUNT, Field.ADD, Field.DROP})


class OfferFinder:
    def __init__(self, source: Source) -> None:
        self._source, self._league = source, source.league
        self.drafts: list[OfferDraft] = []
        self._addressed: tuple[tuple[TeamId, ...], Clause] | None = None
        self._corrected: Clause | None = None
        self._early: tuple[Token, Clause] | None = None

    def find(self) -> list[OfferDraft]:
        for clause in self._source.clauses:
            if not clause.taken and self._may_bear_on_an_offer(clause):
                self._take(clause)
        return self.drafts

    def _may_bear_on_an_offer(self, clause: Clause) -> bool:
        words = clause.words
        if clause.corrects or words.holds(TEAM, PITCH):
            return True
        if clause.is_talk:
            return False
        if self.drafts or clause.fields:
            return True
        # An offer begins with a word for proposing, or with the players in it.
        return clause.topic in (Topic.TRADES, Topic.NONE) and (
            words.holds(PLAYER, CLUB) or words.has(cues.PROPOSES)
        )

    def _take(self, clause: Clause) -> None:
        draft = self._open(clause)
        self._corrected = clause if clause.corrects else self._corrected
        if self.drafts and clause.uttered.closes(cues.DO_NOT_SEND):
            self.drafts.pop()
            return
        if self.drafts and clause.said.has(cues.CALLS_OFF) and clause.corrects:
            self.drafts.pop()
            draft = None
        for words in self._one_offer_each(self._spoken(clause)):
            if self._is_only_pitch(words):
                continue
            draft = draft or self._open(clause)
            if self._begins(words, clause, draft):
                draft = self._begin(words, clause)
            elif draft and not (clause.is_note or OFFER in clause.words or self._turns_away(draft, words)):
                self._extend(draft, words, clause)
        if PITCH in clause.words:
            self._attach_pitch(clause)
        if (teams := self._partner(clause.said)) and not names(clause.words):
            self._addressed = (teams, clause)

    def _turns_away(self, draft: OfferDraft, words: Words) -> bool:
        """Words about another team add nothing to an offer that is whole."""
        partner = self._partner(words)
        return bool(partner and draft.partner and partner != draft.partner) and draft.is_whole(self._league)

    def _spoken(self, clause: Clause) -> Words:
        """The part of the clause that may hold new terms: what follows the answer to an old offer."""
        words = clause.mooted if clause.is_item and clause.words.opens(cues.PROPOSES) else clause.said
        if _is_request(clause):
            return clause.words
        if clause.words[-1].key == "?":
            following = self._source.clauses[clause.place + 1 : clause.place + 2]
            if any(c.said.has(cues.SEND_IT) for c in following) or (
                clause.words[:8].has(cues.PROPOSES) and ":" in clause.words
            ):
                words = clause.words
        if words.opens(cues.PROPOSES) and OFFER in words and OFFER not in words.unbracketed():
            return words.where(lambda token: token.key != OFFER)
        if OFFER in words or self._is_incoming(words):
            found = words.find(cues.COUNTERS) or words.find(cues.INSTEAD)
            if found:
                return words[found.start :]
            mine = words.find(cues.PROPOSES)
            return (
                words
                if mine and OFFER not in words and mine.start < (words.find(cues.INCOMING) or mine).start
                else Words()
            )
        return words

    def _is_incoming(self, words: Words) -> bool:
        """`Herons offer`, unless the Herons are the team that writes."""
        return any(words[at.start].teams != (self._league.me,) for at in words.find_all(cues.INCOMING))

    def _one_offer_each(self, words: Words) -> list[Words]:
        """Cuts a sentence where, after whole terms, it turns to another team."""
        if len({token.teams for token in words.of(TEAM)} - {(self._league.me,)}) < 2:
            return [words]
        parts: list[Words] = []
        for piece in words.split(cues.JOINT):
            turns = bool(parts) and self._partner(piece) not in ((), self._partner(parts[-1]))
            if not parts or (turns and self._partner(parts[-1]) and self._is_whole(parts[-1])):
                parts.append(piece)
            else:
                parts[-1] = Words([*parts[-1], *piece])
        return parts

    def _is_whole(self, words: Words) -> bool:
        if all(map(self._league.is_surely_mine, names(words))) and not words.holds(*_MAY_BE_GOT):
            return False
        terms, first = read_offer_terms(words, self._league), self._source.clauses[0]
        return OfferDraft(first, first, players=terms.players, sums=terms.sums).is_whole(self._league)

    def _is_only_pitch(self, words: Words) -> bool:
        has_terms = names(words) or any(token.field is Field.AMOUNT for token in words)
        return PITCH in words and not has_terms and not words.has(cues.COUNTERS)

    def _open(self, clause: Clause) -> OfferDraft | None:
        draft = self.drafts[-1] if self.drafts else None
        if draft is None or clause.topic not in (draft.last.topic, Topic.TRADES, Topic.NONE):
            return None
        waits = not draft.players and clause.paragraph - draft.last.paragraph <= 1
        labelled = bool(clause.fields & _SIDES) and not draft.is_whole(self._league)
        labelled |= (
            clause.place - draft.last.place == 1
            and bool(clause.fields & _PARTS)
            and not clause.is_row
            and not draft.last.is_row
            and (bool(draft.last.fields) or not draft.is_whole(self._league))
        )
        if clause.place - draft.last.place == 1 and not draft.is_whole(self._league):
            labelled |= clause.words.is_just(cues.SIDE_LABEL) or (
                draft.last.words.is_just(cues.SIDE_LABEL) and _is_bare(clause)
            )
        return draft if clause.paragraph == draft.last.paragraph or waits or labelled else None

    def _begins(self, words: Words, clause: Clause, draft: OfferDraft | None) -> bool:
        if PERCENT in words and not names(words):
            return False
        if not words or clause.is_note or words.has(cues.ALREADY_MADE) or clause.topic is Topic.ASIDE:
            return False
        if words.has(cues.ANSWERS) and not words.has(cues.PROPOSES):
            return False
        partner, sided = self._partner(words), bool(clause.fields & _SIDES)
        sided &= clause.topic is not Topic.BIDS or not self._is_a_bid(words)
        if draft is None and words.opens(cues.OUT_OR_IN) and self._is_addressed(clause):
            return True
        if clause.topic not in (Topic.TRADES, Topic.NONE) and not (
            sided
            or (
                partner
                and (words.has(cues.PROPOSES) or Field.PARTNER in clause.fields or words.has(cues.I_SEND))
            )
        ):
            return False
        if clause.topic.is_talk and not (
            clause.corrects or (words.opens(cues.PROPOSES) and words.has(SIDE_VERB) and "give" in words)
        ):
            return False
        same_team = draft is not None and (not partner or not draft.partner or partner == draft.partner)
        if draft and words.has(cues.PROPOSES) and not is_declared(draft, self._source):
            return True
        is_lead_in = draft and draft.players and not (draft.is_whole(self._league) or draft.last.fields)
        if is_lead_in and partner and words.has(cues.PROPOSES) and self._is_whole(words):
            return True
        if draft and same_team and not (draft.is_whole(self._league) and names(words)):
            return False
        if MONEY in words and not partner and self._is_a_bid(words):
            return False
        if words.has(cues.PROPOSES) or (Field.PARTNER in clause.fields and partner) or _is_request(clause):
            return True
        if sided:
            return draft is None or not same_team or not self._goes_on(draft, clause)
        if not self._is_whole(words):
            in_paragraph = self._addressed is not None and self._addressed[1].paragraph == clause.paragraph
            is_half = words.has(cues.WANTS) or words.opens(cues.TEAM_TAKES_PART)
            return (
                draft is None
                and bool((partner or in_paragraph or words.opens(cues.TEAM_TAKES_PART)) and names(words))
                and is_half
            )
        return self._is_put_as_an_offer(words, clause, draft)

    def _is_put_as_an_offer(self, words: Words, clause: Clause, draft: OfferDraft | None) -> bool:
        """Whole terms with no word for proposing need two other signs."""
        partner = self._partner(words)
        same_team = draft is not None and (not partner or not draft.partner or partner == draft.partner)
        if draft and draft.last is clause:
            return True
        if draft and same_team and not clause.opens_line and not clause.corrects:
            return False
        if not (partner and words.has(cues.MOVES)) and not self._are_held(words, partner):
            return False
        in_trades, addressed = clause.topic is Topic.TRADES, bool(partner) or self._is_addressed(clause)
        addressed |= (
            self._addressed is not None and self._addressed[1].line is clause.line and words.has(cues.WANTS)
        )
        pitched = any(
            PITCH in following.words for following in self._source.clauses[clause.place : clause.place + 2]
        )
        terse = clause.opens_line and words.unbracketed().count_words() <= 3
        signs = (
            in_trades,
            addressed,
            words.has(cues.MOVES),
            (terse and words.has(cues.SWAPPED)) or (bool(partner) and words.has(cues.ONE_FOR_ANOTHER)),
            pitched,
        )
        return sum(signs) >= 2 and (words.has(cues.MOVES) or words.has(cues.SWAPPED))

    def _is_a_bid(self, words: Words) -> bool:
        """`I offer $2 for Vale`, or `Offer: $2`."""
        if words.is_just(cues.A_PRICE):
            return True
        others = [name for name in names(words) if not self._league.may_be_mine(name)]
        return bool(others) and not any(
            p in self._league.holder for name in others for p in name.name.everyone
        )

    def _are_held(self, words: Words, partner: tuple[TeamId, ...]) -> bool:
        """Whether the two teams between them hold every player named."""
        teams = (self._league.me, *(partner or self._league.rosters))
        holders = (
            {self._league.holder.get(player) for player in name.name.everyone} for name in names(words)
        )
        return not any(holder.isdisjoint(teams) for holder in holders)

    def _is_addressed(self, clause: Clause) -> bool:
        """Whether the line just above names a team and leads into this one."""
        above = self._addressed[1] if self._addressed else None
        return (
            above is not None
            and clause.place - above.place == 1
            and (above.is_heading or above.words[-1].key == ":")
        )

    def _goes_on(self, draft: OfferDraft, clause: Clause) -> bool:
        """More rows of one table are one offer, unless they ask for another team's players."""
        if clause.is_row:
            holders = {
                self._league.holder.get(p) for n in names(clause.words) if n.name.full for p in n.name.players
            }
            team = draft.team(self._league)
            return (
                draft.last.is_row
                and Field.ORDER not in clause.fields
                and holders <= {self._league.me, team, None}
            )
        return bool(clause.fields & draft.last.fields & _SIDES)

    def _begin(self, words: Words, clause: Clause) -> OfferDraft:
        draft = OfferDraft(clause, clause, counters=words.has(cues.COUNTERS))
        draft.corrects = self._corrected is not None and clause.paragraph - self._corrected.paragraph <= 1
        if not self._partner(words) and self._addressed and self._addressed[1].paragraph == clause.paragraph:
            draft.partner = self._addressed[0] if self._is_addressed(clause) else ()
        if self._early and not self.drafts and self._early[1].place == clause.place - 1:
            draft.pitch = self._early[0].value
        self.drafts.append(draft)
        terms = read_offer_terms(_from_opening(words), self._league)
        if clause.words[-1].key == ":" and self._sides_follow(clause):
            terms = OfferTerms()
        if words.has(cues.OFFER_HIM) and not clause.opens_line:
            own = [
                n for n in names(self._source.clauses[clause.place - 1].words) if self._league.may_be_mine(n)
            ]
            terms.players += [Piece(own[0], Side.GIVE)] if len(own) == 1 else []
        self._add(draft, words, terms, clause)
        return draft

    def _sides_follow(self, clause: Clause) -> bool:
        """Whether the lines below a lead-in give both sides, so that names in the lead-in are only talk."""
        below = self._source.clauses[clause.place + 1 : clause.place + 3]
        return len(below) == 2 and all(c.fields & _SIDES for c in below)

    def _extend(self, draft: OfferDraft, words: Words, clause: Clause) -> None:
        terms = read_offer_terms(words, self._league)
        labelled = not clause.fields.isdisjoint(_PARTS)
        labelled |= clause.is_row and draft.last.is_row and words.opens(cues.ONE_MORE_ROW)
        if (
            draft.players
            and clause.place == draft.last.place + 1
            and _is_bare(clause)
            and _is_bare(draft.last)
        ):
            # One side's list goes on, and a sum in it goes with that side.
            terms = read_offer_terms(words.until(cues.REMARK) or words, self._league)
            side, labelled = side_of(draft.players[-1], self._league), True
            terms.sums = [Piece(piece.token, piece.side or side) for piece in terms.sums]
        if draft.last.place == clause.place - 1 and clause.words.opens(cues.ALTERNATIVE):
            draft.doubt = "names alternatives"
        if draft.is_whole(self._league) and not labelled:
            sweetened = words.has(cues.SWEETENS) and not draft.sums and not conditions(clause.words)
            sweetened &= not clause.words.has(cues.ONLY_MOOTED)
            terms = OfferTerms(sums=terms.sums if sweetened else [], drops=terms.drops)
            if not (terms.sums or terms.drops):
                return
        elif not (
            labelled
            or words.has(SIDE_VERB)
            or "for" in words
            or words.has(cues.TRAVELS)
            or (":" in words and not words.of("NUMBER", "PERCENT", "over"))
            or words.count_words() <= 2
            or words.has(cues.PROPOSES)
        ):
            return
        draft.counters |= words.has(cues.COUNTERS)
        self._add(draft, words, terms, clause)

    def _add(self, draft: OfferDraft, words: Words, terms: OfferTerms, clause: Clause) -> None:
        draft.add(terms)
        draft.partner = draft.partner or self._partner(words)
        draft.span, draft.last = self._source.span(words, draft.span), clause
        proposes = draft.first.said.has(cues.PROPOSES) or words.has(cues.PROPOSES)
        formal = bool(clause.fields & _SIDES) or words.has(cues.FORMAL)
        draft.firm |= bool(draft.players) and words.has(cues.I_OFFER) and "for" in words
        is_cut = any(
            clause.words[at[-1]].mood is Mood.TALK and clause.words[at.start] in words.tokens
            for at in clause.words.find_all(cues.TWO_NAMES)
        )
        if terms.players and (is_cut or clause.words.has(cues.HEDGED_EXTRA)):
            draft.doubt = "is not clear"
        draft.firm |= bool(draft.players) and proposes and (formal or bool(draft.partner) or draft.counters)
        if terms.players:
            if (
                found := [
                    c for c in conditions(words) if c.words[0].mood is Mood.MEANT and not c.words[0].bracketed
                ]
            ) and not found[0].words.has(cues.COURTESY):
                draft.doubt = f"cannot depend on {self._source.quote(found[0].words)}"
            if clause.line.cut_off or (
                self._source.ends_reply(clause) and clause.words.closes(cues.UNFINISHED)
            ):
                draft.doubt, draft.firm = "is cut off", True

    def _attach_pitch(self, clause: Clause) -> None:
        follows_terms = clause.place > 0 and len(names(self._source.clauses[clause.place - 1].words)) > 1
        self._early = None if self.drafts or follows_terms else (clause.words.of(PITCH)[0], clause)
        attach_pitch(self._source, self.drafts, clause)

    def _partner(self, words: Words) -> tuple[TeamId, ...]:
        return named_partner(words, self._league.me)


def _is_bare(clause: Clause) -> bool:
    """A line that holds only a player or a sum, or an item that has a remark after one."""
    words = clause.words.unbracketed()
    words = words.until(cues.REMARK) if clause.is_item else words
    return clause.opens_line and words.count_words() <= 1 and bool(names(words) or MONEY in words)


def _is_request(clause: Clause) -> bool:
    """An offer put as a question to the commissioner or to the other team."""
    words = clause.words
    return words.opens(cues.REQUESTS) and TEAM in words and OFFER not in words and len(names(words)) > 1


def _from_opening(words: Words) -> Words:
    """Leaves out a lead-in such as `With Roe hurt,`, whose names are not terms."""
    if (
        (label := words.find(cues.LABELLED))
        and len(names(words[label.stop :])) > 1
        and not any(t.field for t in words)
    ):
        return words[label.stop :]
    opening = words.find(cues.OPENING)
    pauses = words[: opening.start].find_all(cues.PAUSE) if opening else []
    rest = words[pauses[-1].stop :] if pauses else words
    if PLAYER not in rest and words.has(cues.ONE_FOR_ANOTHER):
        return words
    return rest if rest.of(PLAYER, MONEY) or rest.has(cues.PROPOSES) else words
