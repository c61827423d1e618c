"""Accounts for the sums, players and quotations around an offer's terms: each is added, talk, or a doubt."""

from collections.abc import Iterator

from parsers.replies.language.league import League
from parsers.replies.language.tokens import MONEY, OFFER, PERCENT, PLAYER, TEAM, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.fields import PRIVATE
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.source import Source, names
from parsers.replies.moves.trades.offer_afterthoughts import (
    ANOTHER_INSTEAD,
    CALLED_OFF,
    is_revised,
    is_second_guessed,
)
from parsers.replies.moves.trades.offer_cues import COURTESY, ONLY_MOOTED
from parsers.replies.moves.trades.offer_drafts import OfferDraft
from parsers.replies.moves.trades.offer_terms import Piece, Side, payer

_REACH = 12
_POINTS_BACK = Cue(r"(to|in|with|on|onto|into) (that|this|the|my) (TEAM )?(offer|trade|deal|proposal)")
_OTHER_MOVE = Cue(r"(bid|claim|drop|cut|releas|waiv|start|bench|sit)(s|e|es|ed|ing|ping|ting|ding)?")
_BALANCE = Cue(
    r"""(has|have|had|holds?|leav\w+|keep\w*|sav\w+|worth|paid|spent|cost|budget|balance|went|sold)\
    ( \w+| :){0,2} MONEY | (only|at|(me|us|them) with|their|my|our|your|to|no) (remaining |last )?MONEY
    | (from|of) (that|their|my|your) (\w+ )?MONEY | MONEY (\w+ ){0,2}(left|remaining|untouched|intact)"""
)
_ADDS = Cue(
    r"""sweeten\w* | (throw|toss|kick|chip|thrown|tossed)(s|es|ing|ping)? (\S+ )?in | add(s|ing|ed)?
    | includ\w+ | attach\w* | tack\w* on | on top | (goes|go|comes?) (along|too|as well|with)
    | (part of|in) (the|this|that) (deal|package|offer|trade)(?= ([.,!]|too|as well|$))"""
)
_SOME_MONEY = Cue(
    r"""(add|with|includ|throw|toss|kick|chip|plus|sweeten)\w* (\w+ ){0,2}(some|little|bit of|few)\
    ( \w+){0,3} (money|cash|faab|budget|dollars|bucks)"""
)
_OR_ELSE = Cue("(^ |, )(or|alternatively)")
_REVISES = Cue(r"{another} | {off} | add MONEY (from|of) (my|our)", another=ANOTHER_INSTEAD, off=CALLED_OFF)
_ASIDE = Cue(r"\( (plus|and|\+) PLAYER \)")
_MOVES = Cue(
    r"""{adds} | (want|need|ask for|send|give|get|take|have|like|plus) (\w+ )?PLAYER (too|as well|also|back)
    | also (\w+ )?(want|ask|send|give|get|offer) | ^ (plus|and|\+|also) (, )?PLAYER (\. )?$ | {aside}
    | PLAYER (, )?(too|as well) (\. )?$""",
    adds=_ADDS,
    aside=_ASIDE,
)
_I_ASK = Cue(
    r"""(i|we) (\w+ ){0,2}(want|need|ask|asking|request|expect|get|receive|like)
    | (they|you|TEAM) (\w+ ){0,2}(add|adds|pay|pays|send|sends|throw|throws|kick|kicks|include|includes)"""
)
_I_PAY = Cue(
    r"""((i|we) (\w+ ){0,2}|^ (\w+ |, ){0,3})(add|adding|pay|send|throw|toss|include|including|attach|sweeten)
    | (from|of) (my|our|me|us) | goes (along )?with"""
)
_LIST = Cue(r"PLAYER (/|,) | (and|\+|plus|or)( (?!(i|we|they|keep|keeping|not|for|to|on) )\S+){0,3}")
_NOT_A_RIDER = Cue(
    "PLAYER (\\w+ )?(adds|includes|gives|lets|makes|means) | depth | upside | insurance | behind"
)
_TELL = Cue("(please )?(tell|remind) (them|(the )?TEAM) | let (them|(the )?TEAM) know")
_FOR_US = Cue(r"notes? | reason\w* | why | rationale | think\w* | thoughts? | said | says | wrote | no pitch")


def settle_riders(source: Source, drafts: list[OfferDraft]) -> None:
    league = source.league
    for draft, following in zip(drafts, [*drafts[1:], None], strict=False):
        team = draft.team(league)
        if not isinstance(team, str) or not draft.is_whole(league):
            continue
        if following and following.first.line is draft.last.line and following.first.words.has(_OR_ELSE):
            draft.doubt = draft.doubt or "names alternatives"
        stop = following.first.place if following else len(source.clauses)
        if _hold_a_lost_pitch(source.clauses[draft.last.place + 1 : min(stop, draft.last.place + 3)], draft):
            draft.doubt = "is followed by words that may be a pitch: if they are, put Pitch: before them"
        is_changed = False
        for clause in list(_passage(source, draft, team, stop)):
            is_supposed = any(not found.words.has(COURTESY) for found in conditions(clause.words))
            if not (clause.is_note or is_supposed or clause.words.has(PRIVATE)):
                is_changed |= clause.place > draft.last.place and is_revised(draft, clause)
                _add_sums(source, draft, clause)
                _add_players(source, draft, clause, team)
        if is_changed or is_second_guessed(draft, source.clauses[draft.last.place + 1 : stop]):
            draft.doubt = draft.doubt or "is changed by the words after it"


def _passage(source: Source, draft: OfferDraft, team: str, stop: int) -> Iterator[Clause]:
    """The offer's own clauses, the rest of its paragraph, and what points back at it."""
    parties, away = {source.league.me, team}, False
    for clause in source.clauses[draft.first.place : min(stop, draft.last.place + _REACH)]:
        words = clause.words
        if clause.place <= draft.last.place:
            yield clause
        elif OFFER in words or any(parties.isdisjoint(token.teams) for token in words.of(TEAM)):
            return
        else:
            is_next = clause.paragraph - draft.last.paragraph == 1 and clause.words.has(_REVISES)
            away |= clause.paragraph != draft.last.paragraph
            away |= clause.topic not in (draft.last.topic, Topic.TRADES, Topic.NONE)
            if not clause.taken and (is_next or not away or words.has(_POINTS_BACK)):
                yield clause


def _hold_a_lost_pitch(after: list[Clause], draft: OfferDraft) -> bool:
    """Straight after the offer, or in a quoted block under a lead-in that was not understood."""
    if after and _is_lost_pitch(after[0], draft):
        return True
    if draft.pitch or len(after) < 2 or after[0].line.quoted:
        return False
    if not (after[1].line.quoted or (after[1].opens_line and after[1].words[0].key in ("you", "your"))):
        return False
    lead = after[0].words
    return lead[-1].key == ":" and not (OFFER in lead or lead.has(PRIVATE) or lead.has(_FOR_US))


def _is_lost_pitch(clause: Clause, draft: OfferDraft) -> bool:
    words = clause.words
    if draft.pitch or clause.paragraph - draft.last.paragraph > 1 or OFFER in words or words.has(PRIVATE):
        return False
    if words.opens(_TELL) or (clause.line.quoted and not draft.last.line.quoted and ":" not in words):
        return True
    if '"' not in words:
        return False
    opens = words.place(words.of('"')[0])
    lead = words[:opens]
    if not lead and len(words.of('"')) > 1 and words[-2:].count_words() and '"' not in words[-2:]:
        return False
    is_long = words[opens:].count_words() > 2 or len(words.of('"')) == 1
    is_value = (not lead or lead[-1].key in ":-") and is_long
    return is_value and (bool(words.of("you", "your")) or not (clause.is_note or lead.has(_FOR_US)))


def _add_sums(source: Source, draft: OfferDraft, clause: Clause) -> None:
    words, league = clause.mooted if clause.place <= draft.last.place else clause.said, source.league
    if words.has(_SOME_MONEY) and not draft.sums:
        draft.doubt = draft.doubt or "does not say how many dollars go with it"
    known = {piece.token.number for piece in draft.sums} | {0}
    for token in [token for token in words.of(MONEY) if token.number not in known]:
        if clause.place > draft.last.place and (words.has(_OTHER_MOVE) or _names_free(words, league)):
            return
        if clause.place > draft.last.place and clause.words.has(ONLY_MOOTED):
            return
        asks, pays = words.has(_I_ASK), words.has(_I_PAY)
        near = Words([*words.before(token, 3), token, *words.after(token, 3)])
        if near.has(_BALANCE) and not words.has(_ADDS):
            continue
        if (side := payer(token, words, league)) and not draft.sums:
            draft.sums.append(Piece(token, side))
            _take(source, draft, clause)
        elif asks != pays and not draft.sums and clause.place > draft.last.place:
            draft.sums.append(Piece(token, Side.GET if asks else Side.GIVE))
            _take(source, draft, clause)
        else:
            draft.doubt = draft.doubt or "does not make clear how many dollars go which way"


def _add_players(source: Source, draft: OfferDraft, clause: Clause, team: str) -> None:
    words, league = clause.said, source.league
    named = (*(piece.token for piece in draft.players), *draft.drops)
    known = {player for token in named for player in token.name.everyone}
    held = league.mine | league.rosters[team]
    for token in names(words):
        if not known.isdisjoint(token.name.everyone) or held.isdisjoint(token.name.everyone):
            continue
        near = Words([*words.before(token, 4), token, *words.after(token, 4)])
        is_listed = clause.place <= draft.last.place and _is_beside_terms(token, words, known)
        if (
            not (near.has(_MOVES) or is_listed)
            or words.has(_OTHER_MOVE)
            or near.has(_NOT_A_RIDER)
            or PERCENT in words
        ):
            continue
        is_plain = near.has(_ADDS) and words.count_words() <= 8 and _stands_alone(token, words)
        if is_plain or words[max(words.place(token) - 2, 0) :].opens(_ASIDE):
            draft.players.append(Piece(token, None))
            _take(source, draft, clause)
        else:
            draft.doubt = draft.doubt or f"may or may not include {token.text}"


def _is_beside_terms(token: Token, words: Words, known: set[str]) -> bool:
    """Whether the player is listed with one who is in the terms, and is not the subject of a remark."""
    before = Words() if token.bracketed else words.unbracketed().before(token, 10)
    if not before.closes(_LIST) or words.after(token, 1).count_words():
        return False
    return any(not known.isdisjoint(name.name.everyone) for name in before.of(PLAYER)[-1:])


def _stands_alone(token: Token, words: Words) -> bool:
    return names(words) == [token] and not words.of("instead", "or", "later", "needed", "necessary")


def _names_free(words: Words, league: League) -> bool:
    return any(not any(p in league.holder for p in name.name.everyone) for name in names(words))


def _take(source: Source, draft: OfferDraft, clause: Clause) -> None:
    clause.taken = True
    draft.span = source.span((token for token in clause.words if token.mood is Mood.MEANT), draft.span)
