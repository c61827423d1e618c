"""The events of API seats. See `relay.events` for the rules of a stored shape."""

from relay.basics import Digest, Frozen, PlayerId, ReplyId, TeamId
from relay.events import ByHand, Event


class Usage(Frozen):
    """What an endpoint said of one call. None is what it did not say."""

    model: str | None = None
    backend: str | None = None
    request: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    reasoning_tokens: int | None = None
    cost: float | None = None
    seconds: float | None = None


class Call(Event):
    """One call to a model. `text` is what came back, without any thinking block."""

    text: Digest | None = None
    usage: Usage = Usage()

    def blobs(self) -> tuple[Digest, ...]:
        return (self.text,) if self.text else ()


class SeatAsked(Event):
    """`prompt` is the exact list of messages. A `retry` answers nothing but a receipt."""

    team: TeamId
    turn: int
    paste: Digest
    prompt: Digest
    retry: bool

    def blobs(self) -> tuple[Digest, ...]:
        return (self.paste, self.prompt)


class SeatAnswered(Call):
    """The answer goes on as the message `message`, like anyone's."""

    team: TeamId
    message: str
    prompt: Digest
    thinking_cut: int = 0


class SeatFailed(Call):
    team: TeamId
    why: str
    gave_up: bool


class SeatWoken(ByHand):
    team: TeamId


class SecondReadingTried(Call):
    """`why` says why nothing was proposed, if nothing was."""

    reply: ReplyId
    why: str | None


class Recollection(Frozen):
    player: PlayerId
    week: int
    points: float
    projected: float
    recalled: float | None


class RecallProbed(Call):
    team: TeamId
    items: tuple[Recollection, ...]
