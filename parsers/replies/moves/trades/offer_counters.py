"""A counter-offer that gives only what changes: `T7: counter, with Pruitt in place of Odom`."""

from dataclasses import replace

from parsers.names import Name
from parsers.replies.language.tokens import MONEY, OFFER, PLAYER, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.source import Source, names
from parsers.replies.moves.trades.offer_drafts import OfferDraft
from parsers.replies.moves.trades.offer_terms import Piece, Side, payer
from relay.basics import PlayerId

_NEW_FIRST = Cue("PLAYER (in )?(instead of|place of|rather than|replacing|replaces) PLAYER")
_OLD_FIRST = Cue("(replace|replacing) PLAYER (with|by) PLAYER")
_ADDED = Cue(r"(add|adds|adding|include|includes|including|(throw|toss)\w* in) PLAYER")
_SAME = Cue("same (players|deal|trade|terms|swap|offer)")
_TAKES_OUT = Cue("remove | without | minus | drop | out | or | keep | leave")


def inherit_terms(source: Source, draft: OfferDraft) -> None:
    """Fills the draft from the offer that it counters, if each name and sum in it is a plain change."""
    league, words = source.league, draft.first.said
    numbers = {token.value for token in draft.first.words.of(OFFER)}
    offers = [o for o in league.context.offers if o.to == league.me and not o.dollars]
    offers = [o for o in offers if o.id in numbers or (not numbers and draft.partner == (o.proposer,))]
    if len(offers) != 1 or draft.last is not draft.first or draft.doubt or draft.is_whole(league):
        return
    offer, changes = offers[0], _changes(words)
    sums = [Piece(token, payer(token, words, league)) for token in words.of(MONEY)]
    explained = {token for change in changes for token in change if token}
    if explained != set(names(draft.first.words)) or words.has(_TAKES_OUT) or conditions(words):
        return
    if not (changes or (sums and words.has(_SAME))):
        return
    players: list[PlayerId] = [*offer.get, *offer.give]
    held = league.mine | league.rosters.get(offer.proposer, frozenset())
    for new, old in changes:
        added, removed = league.linked(new, held), old and league.linked(old, players)
        if added is None or added not in held or added in players:
            return
        if old:
            if removed not in players or (added in league.mine) != (removed in league.mine):
                return
            players = [player for player in players if player != removed]
        players.append(added)
    blank = Token(PLAYER, "", words[0].start, words[0].end)
    draft.players = [
        Piece(
            replace(blank, name=Name(players=(p,))), Side.GIVE if p in league.mine else Side.GET, stated=True
        )
        for p in players
    ]
    draft.sums, draft.partner, draft.firm = sums, (offer.proposer,), True


def _changes(words: Words) -> list[tuple[Token, Token | None]]:
    """Each player who is put in, with the one whom he replaces."""
    changes: list[tuple[Token, Token | None]] = []
    changes += ((words[at.start], words[at[-1]]) for at in words.find_all(_NEW_FIRST))
    changes += ((words[at[-1]], words[at.start + 1]) for at in words.find_all(_OLD_FIRST))
    placed = {new for new, _ in changes}
    changes += ((words[at[-1]], None) for at in words.find_all(_ADDED) if words[at[-1]] not in placed)
    return changes
