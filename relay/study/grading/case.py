"""All that grading reads."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from relay.basics import Digest, PlayerId
from relay.figures import Line
from relay.state import State
from relay.study.hindsight import Hindsight
from relay.study.replay import Replay
from relay.study.secrecy import Secrecy
from relay.study.shadows import Shadows
from relay.study.sources import Sources
from relay.words import Words


@dataclass(frozen=True)
class Case:
    replay: Replay
    secrecy: Secrecy
    sources: Sources
    hindsight: Hindsight
    words: Words

    @classmethod
    def of(cls, replay: Replay) -> "Case":
        secrecy = Secrecy(replay.state, replay.blobs)
        hindsight = Hindsight(replay.state, replay.blobs, secrecy.finished)
        return cls(replay, secrecy, Sources(replay, secrecy), hindsight, replay.state.words)

    @property
    def state(self) -> State:
        return self.replay.state

    @property
    def shadows(self) -> Shadows:
        return self.replay.shadows

    def known_margin(
        self,
        snapshot: Digest | None,
        got: Sequence[PlayerId | None],
        given: Sequence[PlayerId | None],
        number: Callable[[Line], float | None] = lambda line: line.expected,
    ) -> float | None:
        """Got against given by one of the snapshot's numbers. It is unknown if any player's is."""
        if snapshot is None:
            return None
        figures = self.replay.blobs.figures(snapshot)
        ins, outs = ([number(figures.of(player)) for player in side if player] for side in (got, given))
        if None in ins or None in outs:
            return None
        return round(math.fsum(filter(None, ins)) - math.fsum(filter(None, outs)), 2) + 0.0

    def versus(self, chosen: PlayerId, rejected: PlayerId) -> str:
        return f"{self.words.name(chosen)} over {self.words.name(rejected)}"
