"""The league as one reading sees it, and the linking of a name to one player in it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from parsers.names import NameIndex
from parsers.replies.language.tokens import Token
from relay.basics import PlayerId, TeamId
from relay.context import ReplyContext
from relay.sports import Sport

_MOST_NAMED = 8


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why an item cannot be entered. `text` goes to the team."""

    text: str
    candidates: tuple[str, ...] = ()


class League:
    def __init__(self, sport: Sport, index: NameIndex, context: ReplyContext) -> None:
        self.sport, self.index, self.context = sport, index, context
        self.me = context.team
        self.rosters = {team.id: frozenset(team.roster) for team in context.teams}
        self.mine = self.rosters.get(self.me, frozenset())
        self.holder = {player: team.id for team in context.teams for player in team.roster}
        self._team_names = {team.id: team.name for team in context.teams}

    def name(self, player: PlayerId) -> str:
        return self.index.players[player].name if player in self.index.players else player

    def team_name(self, team: TeamId) -> str:
        return self._team_names.get(team, team)

    def takes(self, slot: str, player: PlayerId) -> bool:
        return player in self.index.players and self.sport.takes(slot, self.index.players[player])

    def may_be_mine(self, token: Token) -> bool:
        return not (self.mine.isdisjoint(token.name.players) and self.mine.isdisjoint(token.name.others))

    def is_surely_mine(self, token: Token) -> bool:
        return not token.name.doubtful and self.mine.issuperset(token.name.everyone)

    def link(self, token: Token, *likely: Collection[PlayerId], slot: str | None = None) -> PlayerId | Doubt:
        """The one player meant: in the first `likely` group that the name fits, or else in the pool."""
        name = token.name
        if name.doubtful:
            near = [player for player in name.everyone if any(player in group for group in likely)]
            return self._doubt(token, near or name.everyone)
        for group in likely:
            fits = [player for player in name.everyone if player in group]
            fits = [player for player in fits if slot and self.takes(slot, player)] or fits
            if fits := [player for player in fits if player in name.players] or fits:
                return fits[0] if len(fits) == 1 else self._doubt(token, fits)
        return name.players[0] if len(name.players) == 1 else self._doubt(token, name.players)

    def linked(self, token: Token, *likely: Collection[PlayerId]) -> PlayerId | None:
        player = self.link(token, *likely)
        return None if isinstance(player, Doubt) else player

    def _doubt(self, token: Token, players: Iterable[PlayerId]) -> Doubt:
        # By name, so that the order tells nothing of rank or ownership.
        fits = sorted((self.index.players[p] for p in set(players)), key=lambda p: (p.label, p.id))
        written, labels = " ".join(token.text.split()), [player.label for player in fits]
        if not fits or len(fits) > _MOST_NAMED:
            text = f'Which player is "{written}"? Give the full name.'
        elif token.name.doubtful:
            text = f'No player is called "{written}". Do you mean {either(labels)}?'
        else:
            text = f"Which {written}: {either(labels)}?"
        return Doubt(text, tuple(player.id for player in fits))


def either(options: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(options[:-1]), options[-1])))
