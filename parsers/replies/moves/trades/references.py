"""Which open offers a clause speaks of: by number, by the other team, or by their players."""

from collections.abc import Iterable

from parsers.names.folding import plain_words
from parsers.replies.language.tokens import NUMBER, OFFER, TEAM, Field, Mood
from parsers.replies.language.words import Cue, Words
from parsers.replies.moves.source import names
from parsers.replies.moves.trades.verdicts import Verdict
from relay.basics import OfferId, PlayerId, TeamId
from relay.context import KnownOffer

Reference = tuple[int, OfferId]
"""A place in a clause, and the offer that is meant there."""

_OFFER_FOR = Cue(r"(offer|proposal|bid) for (my )?PLAYER | PLAYER (offer|proposal|deal|trade)")
_IN_PASSING = Cue("of | than | like | unlike | in | as | see | from | after | alongside | with")
_WHICH = Cue(r"(, )?which (i|we)( \w+){0,2}")
_LIKEWISE = Cue(r"(and so|, as) (is|was|does)( the)? $ | (likewise|same (goes )?for)( the)? $")
_EXCEPT = Cue(
    r"""(except( for)?|(all|everything|offers?) (but|bar|save)|than|instead of|apart from|besides|over
    | \( not)( the)?"""
)
_COLON = Cue(":")
_PAUSE = Cue(r", | ; | but | and | while | \.")
_LIST_WORDS = plain_words(
    "and or nor the on to from offer offers package proposal deal swap trade for both as well also team"
)


def numbered(words: Words) -> list[Reference]:
    return [(place, token.value) for place, token in enumerate(words) if token.key == OFFER]


def bare_numbers(words: Words, offers: list[KnownOffer]) -> list[Reference]:
    """`Accept 21`. A small number is an offer's only after `trade` or `#`, as it may count anything."""
    ids = {offer.id for offer in offers}
    return [
        (place, f"T{token.number:.0f}")
        for place, token in enumerate(words)
        if token.key == NUMBER
        and f"T{token.number:.0f}" in ids
        and token.field in (None, Field.ORDER, Field.OTHER)
        and (token.number > 9 or words.before(token, 1).of("trade", "#"))
    ]


def described(words: Words, offers: list[KnownOffer], me: TeamId) -> list[Reference]:
    by_team: list[Reference] = []
    for token in words.of(TEAM):
        fits = [o for o in offers if (o.to if o.proposer == me else o.proposer) in token.teams]
        fits = [o for o in fits if len(fits) == 1 or _names_any(words, (*o.give, *o.get))]
        by_team += [(words.place(token), fits[0].id)] if len(fits) == 1 else []
    by_player: list[Reference] = []
    for token in () if by_team else names(words):
        fits = [o for o in offers if _names_any(Words([token]), (*o.give, *o.get))]
        fits = [o for o in fits if _names_any(words, o.give) or words.has(_OFFER_FOR)]
        by_player += [(words.place(token), fits[0].id)] if len(fits) == 1 else []
    return by_team or by_player


def is_in_passing(words: Words, reference: Reference, found: list[Verdict]) -> bool:
    """`Declined, a copy of T4`: an offer that comes up in the reason for an answer to another."""
    place = reference[0]
    after_a_pause = any(v.place < place and words[v.place : place].has(_PAUSE) for v in found)
    answered_after = any(verdict.place > place for verdict in found)
    return after_a_pause and not answered_after and words[:place].closes(_IN_PASSING)


def left_out(verdict: Verdict, references: list[Reference], words: Words) -> set[OfferId]:
    """The offers that a verdict passes over: `all but T7`, `T7 rather than T8`."""
    return {offer for place, offer in references if words[verdict.place + 1 : place].closes(_EXCEPT)}


def answered_by(
    verdict: Verdict, found: list[Verdict], references: list[Reference], words: Words
) -> list[OfferId]:
    """The offers that a verdict goes with: those in its own phrase, and any that are listed beside them."""
    if len({offer for _, offer in references}) == 1:
        return [references[0][1]]
    if (
        len(found) == 1
        and verdict.place < 2
        and words[verdict.place + 1 :].opens(_COLON)
        and "but" not in words
    ):
        return list(dict.fromkeys(offer for _, offer in references))
    if len(found) == 1 and words[verdict.place : references[-1][0]].has(_LIKEWISE):
        return list(dict.fromkeys(offer for _, offer in references))
    if len(found) == len(references) and (
        found[-1].place < references[0][0] or references[-1][0] < found[0].place
    ):
        return [references[found.index(verdict)][1]] if "respectively" in words else []
    cuts = [at.start for at in words.find_all(_PAUSE) if not words[at.start].bracketed]
    verdicts_lead = found[0].place < references[0][0]
    chosen: list[OfferId] = []
    for place, offer in references:
        distances = {v: _distance(v.place, place, cuts) for v in found}
        in_phrase = [v for v in found if distances[v][0] == 0]
        on_side = [v for v in found if (v.place < place) == verdicts_lead]
        shared = on_side if _is_listed(words, place, references) else []
        # In "T8, which I accept" the verdict is on the offer just named.
        relative = [v for v in found if words[place + 1 : v.place].is_just(_WHICH)]
        pool = relative or [v for v in in_phrase if v in on_side] or in_phrase or shared
        if (
            min(pool, key=distances.__getitem__, default=None) is verdict
            and words[place].mood is not Mood.TALK
        ):
            chosen.append(offer)
    return chosen


def _distance(place: int, other: int, cuts: list[int]) -> tuple[int, int]:
    low, high = sorted((place, other))
    return sum(low < cut <= high for cut in cuts), high - low


def _is_listed(words: Words, place: int, references: list[Reference]) -> bool:
    """`T1 and T2` share a verdict. `Decline T1, T2 needs thought` do not."""
    at = [other for other, _ in references].index(place)
    follower = words[place + 1 : place + 9].unbracketed()[:1]
    ends_list = (
        words[place].key != OFFER or not follower.count_words() or follower.of("and", "as", "too", "both")
    )
    for other, _ in references[max(0, at - 1) : at + 2]:
        low, high = sorted((place, other))
        joined = all(
            token.key in _LIST_WORDS for token in words[low + 1 : high].unbracketed() if token.is_word
        )
        if other != place and joined and (other > place or ends_list):
            return True
    return False


def _names_any(words: Words, players: Iterable[PlayerId]) -> bool:
    return any(not set(name.name.everyone).isdisjoint(players) for name in names(words))
