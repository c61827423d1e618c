"""Tells namesakes apart by the position or club that is written beside the name."""

from dataclasses import replace

from parsers.replies.language.league import League
from parsers.replies.language.tokens import CLUB, PLAYER, SLOT, Token
from parsers.replies.language.words import Cue, Words
from relay.basics import PlayerId

_TAG_ENDS = Cue(
    r"PLAYER | not | over | drop | vs | @ | against | if | SLOT [:=] | \."
    r" | plays CLUB | faces | facing | non | ex | former | my"
)
_JOINTS = Cue(r"the | of | from | a | 's | on | in | who | is | plays | for | that | one | rookie")


def narrow_namesakes(words: Words, league: League) -> None:
    for token in words.of(PLAYER, CLUB):
        if len(token.name.everyone) > 1 and not token.name.doubtful:
            tags = [*_tags_before(words.before(token, 3)), *_tags_after(words.after(token, 14), token)]
            fits = fitting(token.name.everyone, tags, league)
            best = tuple(player for player in fits if player in token.name.players)
            # A tag that fits nobody on the team's own roster may be a slot that the player cannot fill.
            if fits and (not league.may_be_mine(token) or token.name.full or _names_club(tags)):
                token.name = replace(token.name, players=best or fits, others=())


def fitting(players: tuple[PlayerId, ...], tags: list[Token], league: League) -> tuple[PlayerId, ...]:
    """Those whom the tags fit. A tag that fits none of them tells nothing."""
    for tag in tags:
        if tag.key == SLOT:
            fits = tuple(player for player in players if league.takes(tag.value, player))
        else:
            fits = tuple(player for player in players if league.index.players[player].pro_team in tag.clubs)
        players = fits or players
    return players


def _names_club(tags: list[Token]) -> bool:
    return any(tag.key == CLUB for tag in tags)


def _tags_before(words: Words) -> list[Token]:
    tags: list[Token] = []
    for token in reversed(words.tokens):
        if token.key in (SLOT, CLUB):
            tags.append(token)
        elif token.key != "'s":
            break
    return tags


def _tags_after(words: Words, name: Token) -> list[Token]:
    tags: list[Token] = []
    for token in words.until(_TAG_ENDS):
        if token.key in (SLOT, CLUB):
            tags.append(token)
        elif token.is_word and token.bracketed == name.bracketed and not Words([token]).has(_JOINTS):
            break
    return tags
