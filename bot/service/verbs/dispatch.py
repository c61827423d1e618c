"""Runs an order: checks who gave it, reads its arguments, and turns a refusal into an answer."""

from collections.abc import Callable

from bot.chat.types import Answer, Order
from bot.chat.verbs import VERBS, applies
from bot.service.ledger import Step
from bot.service.reading import ReplyReader
from bot.service.verbs import arguments, correcting, deciding, looking, mending
from bot.service.verbs.call import Call
from relay.channels import QUEUE, Channel
from relay.errors import RefusedError

HANDLERS: dict[str, Callable[[Call], Answer]] = {
    "status": looking.status,
    "standings": looking.standings,
    "roster": looking.roster,
    "packet": looking.packet,
    "queue": looking.queue,
    "next": looking.next_paste,
    "replies": looking.replies,
    "reading": looking.reading,
    "help": looking.usable_verbs,
    "approve": deciding.approve,
    "reject": deciding.reject,
    "retract": mending.retract,
    "move": mending.move,
    "amend": mending.amend,
    "flag": mending.flag,
    "overrule": mending.overrule,
    "extend": mending.extend,
    "pause": mending.pause,
    "resume": mending.resume,
    "excuse": mending.excuse,
    "correct": correcting.correct,
    "undo": mending.undo,
    "sheet": looking.sheet,
    "tick": mending.tick,
    "refresh": mending.refresh,
    "wake": mending.wake,
    "cancel": mending.cancel,
    "recard": mending.recard,
    "brief": mending.brief,
}


def run_order(order: Order, step: Step, reader: ReplyReader, private: bool) -> Answer:
    try:
        verb = VERBS.get(order.verb)
        if verb is None:
            raise RefusedError(f"There is no command {order.verb[:40]!r}. `help` lists them.")
        if verb.commissioners_only and not order.author.commissioner:
            raise RefusedError(f"Only a commissioner can use `{verb.name}`.")
        if not applies(verb, in_study=step.state.study is not None):
            raise RefusedError(
                f"`{verb.name}` has no meaning in {step.state.rules.name}. `help` lists what has."
            )
        names = [name for team in step.state.teams.values() for name in (team.name, *team.aliases)]
        values = arguments.named(verb, order.arguments, order.line, names)
        return HANDLERS[verb.name](Call(order, values, step, reader, private))
    except RefusedError as refusal:
        if step.outcome.events:
            raise
        return Answer(str(refusal), "That was refused.", refused=True)


def answer_channel(order: Order) -> Channel:
    """What the commissioner's hand answers may be secret, so it goes to the queue from any channel."""
    verb = VERBS.get(order.verb)
    by_hand = verb is not None and verb.commissioners_only and order.author.commissioner
    return QUEUE if by_hand or order.channel is None else order.channel
