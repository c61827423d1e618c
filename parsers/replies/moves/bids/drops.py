"""Which drop goes with which bid, where the two are not written together."""

from itertools import takewhile

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, PLAYER, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.bids.drafts import RECENT, BidDraft, referred
from parsers.replies.moves.bids.terms import NO_DROP, Terms
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD, departs, dropped
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Question

_FOR_ALL = Cue(r"every | each | all | both | either | any | throughout | whichever | whoever")
_ORDERS_A_DROP = Cue(
    r"(^ (also |and |then |please )?|, |(i|we) (am |are |will )?(also )?){drop} | (is|as) (the|my) {drop}",
    drop=DROP_WORD,
)
_LISTS = Cue("^ (out|drops|cuts) : | {orders}", orders=_ORDERS_A_DROP)
_DROPS_HEADING = Cue("(corresponding )?(drops|cuts|releases)( :)?")
_SUCCEEDS_HIM = Cue("^ in his place | (his|the) (roster spot|locker)")
_LEAVES = Cue("{drop} | (who|he) (leaves|goes) | fired", drop=DROP_WORD)
_HE_GOES = Cue(
    """(so )?he (goes|('s|is) (gone|out|the (drop|cut)))(?= (,|and)) | {drop} (him|them) ,
    | (i|we) (am|are|will) {drop} him""",
    drop=DROP_WORD,
)
_SAME_AS = Cue(r"same (\w+ )?as")
_JUST_ABOVE = Cue("above | before | previous | last | earlier")
_A_NAME = Cue("PLAYER")
_STATED = Cue("is | has | was | 's | stays | remains")
_FOR_BID = Cue(r"(\( )?((is|as) (the|my) {drop} )?(to make room )?(for|with|on)", drop=DROP_WORD)
_NEXT_PAIR = Cue(", | ; | and")
_ONE_FOR_ANOTHER = Cue("PLAYER for PLAYER")


class BidDrops:
    def __init__(self, source: Source, drafts: list[BidDraft], standing: list[BidDraft]) -> None:
        self._source, self._league, self._drafts, self._standing = source, source.league, drafts, standing
        self._shared: Token | None = None
        self._loose: Token | None = None
        self._ahead: list[Token] = []

    def of(self, terms: Terms, draft: BidDraft) -> PlayerId | Doubt | None:
        """The drop that a bid's own terms give it."""
        players = list(dict.fromkeys(map(self._link, terms.drops or self._spoken_of(terms, draft))))
        if len(players) == 1:
            return players[0]
        if terms.same_drop and (same := self._same(terms, draft)):
            return same
        if players or terms.same_drop or terms.unread_drop:
            candidates = tuple(player for player in players if isinstance(player, str))
            return Doubt(f"Which one player do you drop for {draft.written}, if any?", candidates)
        return None

    def _same(self, terms: Terms, draft: BidDraft) -> PlayerId | Doubt | None:
        """The drop of the bid that `same` points at, or that this one waits for, or else of the last."""
        others = [d for d in self._drafts[-RECENT:] if d is not draft and d.firm] or self._standing
        if found := terms.words.find(_SAME_AS):
            meant = referred(terms.words[found.stop :].until(_NEXT_PAIR), others, bare_numbers=True)
            if meant or not terms.words[found.stop :].has(_JUST_ABOVE):
                return meant[0].drop if len(meant) == 1 else None
        waited = [d for c in terms.conditions for d in referred(c.words, others, bare_numbers=True)]
        earlier = [d.drop for d in (*self._standing, *self._drafts[-RECENT:], *waited) if d is not draft]
        return next(filter(None, reversed(earlier)), None)

    def _spoken_of(self, terms: Terms, draft: BidDraft) -> list[Token]:
        """`Odom has done nothing. He is gone, and I bid ...`"""
        before = self._source.sentence_before(draft.clause) if draft.clause else Words()
        succeeds = terms.words.has(_SUCCEEDS_HIM) and before.has(_LEAVES) and "not" not in before
        if not (succeeds or terms.words.opens(_HE_GOES)):
            return []
        own = [name for name in names(before) if self._league.may_be_mine(name)]
        return own if len(own) == 1 else []

    def share(self, terms: Terms, clause: Clause) -> bool:
        """Takes one drop that is given for all the bids, or a list with one for each."""
        bare = [draft for draft in self._drafts[-RECENT:] if draft.firm and not draft.drop]
        if len(terms.drops) == len(bare) > 1:
            for draft, name in zip(bare, terms.drops, strict=True):
                draft.drop = self._link(name)
            return True
        if (
            len(terms.drops) > 1
            and not self._drafts
            and not clause.words.of("or")
            and terms.words.has(_LISTS)
        ):
            self._ahead = terms.drops
            return True
        if terms.drops and clause.words.has(_FOR_ALL):
            self._shared = terms.drops[0]
            return True
        return False

    def assign(self, clause: Clause) -> bool:
        """`Drop Odom for the first and Sayle for Wexford`, `If I win Vale, drop Odom`."""
        words, drafts = clause.said, [draft for draft in self._drafts[-RECENT:] if draft.firm]
        if not drafts or MONEY in words or clause.is_row or not words.has(DROP_WORD):
            return False
        own = [name for name in words.of(PLAYER) if self._league.may_be_mine(name)]
        pairs: list[tuple[Token, list[BidDraft]]] = []
        hinges = conditions(words)
        if hinges:
            if (
                len(hinges) == len(own) == 1
                and hinges[0].hinge is Hinge.WINS
                and dropped(words, self._league)
            ):
                pairs = [(own[0], referred(hinges[0].words, drafts, bare_numbers=True))]
        else:
            for name in own:
                after = words.after(name, 10).until(_NEXT_PAIR)
                link = after.find(_FOR_BID)
                pairs.append((name, referred(after[link.stop :], drafts) if link and not link.start else []))
        if not pairs or any(len(bids) != 1 or bids[0].drop is not None for _, bids in pairs):
            return False
        for name, bids in pairs:
            bids[0].drop = self._link(name)
        return True

    def pair_off(self, clause: Clause) -> None:
        """`Odom is the drop for Vale, and Dunlop for Wexford`."""
        words = clause.said
        for found in words.find_all(_ONE_FOR_ANOTHER):
            out, bids = words[found.start], referred(words[found.stop - 1 : found.stop], self._drafts)
            if bids and bids[0].drop is None and self._league.may_be_mine(out):
                bids[0].drop = self._link(out)

    def note_loose(self, terms: Terms) -> None:
        if (
            terms.drops
            and not terms.words.holds("was", "were")
            and terms.drops[0].mood is Mood.MEANT
            and terms.words.has(_ORDERS_A_DROP)
        ):
            self._loose = terms.drops[0]

    def follow(self, draft: BidDraft, clause: Clause) -> None:
        """Reads a player of the team who is named, with no word for dropping, after a bid with no drop."""
        league, words = self._league, clause.said
        own = [name for name in names(words) if league.may_be_mine(name)]
        if not own or draft.drop is not None or draft.clause is None or draft.clause.words.has(NO_DROP):
            return
        if (clause.line.bullet == "-" and draft.clause.line.bullet == "+") or (
            len(own) == 1 and draft.clause.line is clause.line and departs(own[0], words)
        ):
            draft.drop = self._link(own[0])
        elif draft.firm and draft.clause.place == clause.place - 1 and own[0].key == PLAYER:
            needs_room = len(league.mine) >= league.sport.roster_size
            if needs_room or (own[0] is words[0] and not words[1:].opens(_STATED)):
                draft.drop = _is_it(own[0], draft)

    def finish(self, drafts: list[BidDraft]) -> list[Question]:
        """Returns a question on a drop that belongs to no bid, which suggests that a bid was missed."""
        if not any(draft.drop for draft in drafts):
            self._ahead = self._ahead or self._listed_apart()
        if len(self._ahead) == len(drafts) and not any(draft.drop for draft in drafts):
            for draft, name in zip(drafts, self._ahead, strict=True):
                draft.drop = self._link(name)
        taken = {draft.drop for draft in drafts}
        loose = next((name for name in self._ahead if taken.isdisjoint(name.name.everyone)), self._loose)
        if loose and any(draft.drop in loose.name.everyone for draft in drafts):
            loose = None
        for draft in drafts:
            if draft.drop is None and self._shared:
                draft.drop = self._link(self._shared)
            elif draft.drop is None and loose:
                draft.drop = _is_it(loose, draft)
        if loose is None or any(isinstance(draft.drop, Doubt) for draft in drafts):
            return []
        doubt = Doubt(
            f"Which bid is the drop of {loose.text} for? Write it as: $12 Player, drop {loose.text}."
        )
        return [ask("bids", doubt, self._source.span([loose]))]

    def _listed_apart(self) -> list[Token]:
        """The names under a heading of their own for drops, one to a line."""
        clauses = self._source.clauses
        heading = next((c for c in clauses if len(c.words) <= 3 and c.words.is_just(_DROPS_HEADING)), None)
        below = (c.words.unbracketed() for c in clauses[heading.place + 1 :]) if heading else ()
        listed = [words[0] for words in takewhile(lambda words: words.is_just(_A_NAME), below)]
        return listed if all(map(self._league.may_be_mine, listed)) and self._drafts else []

    def _link(self, name: Token) -> PlayerId | Doubt:
        return self._league.link(name, self._league.mine)


def _is_it(name: Token, draft: BidDraft) -> Doubt:
    return Doubt(
        f"Do you drop {name.text} for {draft.written}? Name the drop, or say none.", name.name.players
    )
