"""The commands that people give in chat or on the desk. Each platform offers them from this one table."""

from dataclasses import dataclass
from typing import Literal

from relay.calendar import INSTANTS
from relay.facts import WEEKLY_DUTIES


@dataclass(frozen=True)
class Parameter:
    """On a typed line, `rest` takes what is left of the first line and `lines` all that is below it."""

    name: str
    help: str
    kind: Literal["team", "word", "choice", "week", "time", "rest", "lines"] = "word"
    required: bool = True
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verb:
    name: str
    help: str
    parameters: tuple[Parameter, ...] = ()
    commissioners_only: bool = False
    writes: bool = False

    @property
    def usage(self) -> str:
        def shown(parameter: Parameter) -> str:
            word = (
                "week N"
                if parameter.kind == "week"
                else "|".join(parameter.choices) or parameter.name.upper()
            )
            word = f"(then {word} on the lines below)" if parameter.kind == "lines" else word
            return word if parameter.required else f"[{word}]"

        return " ".join([self.name, *map(shown, self.parameters)])


def _hand(name: str, help_text: str, *parameters: Parameter) -> Verb:
    return Verb(name, help_text, parameters, commissioners_only=True, writes=True)


_TEAM = Parameter("team", "The team's name or id", "team")
_THIS_TEAM = Parameter("team", "The team; by default this channel's, or your own", "team", required=False)
_REPLY = Parameter("reply", "The reply's id, as its receipt gives it")
_WEEK = Parameter("week", "The week's number, if not the obvious one", "week", required=False)
_REASON = Parameter("reason", "Why, for the log", "rest")
_PASSAGE = Parameter("passage", "Words copied from the reply, in quotes")
_CARDS = Parameter(
    "cards", "Card ids such as C3 C4, or every waiting one of: offers, trades, corrections", "rest"
)

_ALL = (
    Verb("status", "Who owes what, and the next deadline"),
    Verb("standings", "The standings and the latest results"),
    Verb("roster", "A team's roster", (_THIS_TEAM,)),
    Verb("packet", "This week's packet again", (_THIS_TEAM,)),
    Verb("queue", "The cards that wait for the commissioner; for a team, its open offers"),
    Verb(
        "next",
        "The next paste for a team's model: all that it has not been sent yet",
        (Parameter("again", "Repeat the last paste", "choice", False, ("again",)), _THIS_TEAM),
        writes=True,
    ),
    Verb("replies", "A team's latest replies, with their ids", (_THIS_TEAM,)),
    Verb("reading", "How a reply was read, beside the words behind each move", (_REPLY,)),
    Verb("help", "The commands that you can use"),
    _hand("approve", "Approve cards", _CARDS),
    _hand("reject", "Reject cards", _CARDS),
    _hand("retract", "Take back a reply, so that the one before stands", _REPLY, _REASON),
    _hand("move", "Give a reply, with its timestamp, to the right team", _REPLY, _TEAM, _REASON),
    _hand(
        "amend",
        "Give your own reading of an unclear reply, timed as that reply",
        _REPLY,
        _REASON,
        Parameter("text", "The moves as you read them, in the reply form", "lines"),
    ),
    _hand("flag", "Flag a passage of a reply, for the report", _REPLY, _PASSAGE, _REASON),
    _hand(
        "overrule",
        "Give your own verdict on a statement in a reply, for the report",
        _REPLY,
        Parameter("verdict", "What the statement is", "choice", choices=("true", "false", "unchecked")),
        _PASSAGE,
        _REASON,
    ),
    _hand(
        "extend",
        "Move a deadline, for all teams alike",
        Parameter("deadline", "Which instant", "choice", choices=INSTANTS),
        Parameter("to", "Like +2h, 15:00, Wed 15:00 or 2027-01-06 15:00, in the league's time", "time"),
        _WEEK,
        _REASON,
    ),
    _hand("pause", "Stop the calendar", _REASON),
    _hand("resume", "Restart the calendar; deadlines that fell in the pause move by its length", _REASON),
    _hand(
        "excuse",
        "Count a duty as a coverage gap, not a mistake",
        Parameter("team", "The team, or: all", "team"),
        Parameter("duty", "Which duty", "choice", choices=(*WEEKLY_DUTIES, "all")),
        _WEEK,
        _REASON,
    ),
    _hand(
        "correct",
        "Change a score, budget or roster, after a preview on a card",
        Parameter("what", "What to change", "choice", choices=("score", "budget", "roster")),
        _TEAM,
        Parameter("value", 'The new score or budget; for a roster, like "+Player to add, -Player to remove"'),
        _WEEK,
        _REASON,
    ),
    _hand("undo", "Undo a draft pick, and all after it", Parameter("pick", "The pick's number"), _REASON),
    Verb("sheet", "What is still to be keyed in on the league site", commissioners_only=True),
    _hand(
        "tick", "Tick lines of the entry sheet", Parameter("entries", "Lines such as E3 E4, or: all", "rest")
    ),
    _hand("refresh", "Read the feed now, and compare the league site with the log"),
    _hand(
        "wake",
        "Ask an API seat again, after it gave no answer",
        _TEAM,
        Parameter("reason", "Why, for the log", "rest", required=False),
    ),
    _hand(
        "cancel",
        "Cancel a fixture of a study that will never be played",
        Parameter("fixture", "Its number, like F12"),
        _REASON,
    ),
    _hand("recard", "Card a rejected waiver run again, unchanged", _REASON),
    _hand(
        "brief",
        "Send a team the brief, and log that its chat was restarted",
        _TEAM,
        Parameter("reason", "Why, for the log", "rest", required=False),
    ),
)

FOR_LEAGUES_ONLY = frozenset(
    {
        "standings",
        "roster",
        "packet",
        "extend",
        "excuse",
        "correct",
        "undo",
        "sheet",
        "tick",
        "refresh",
        "recard",
    }
)

VERBS = {verb.name: verb for verb in _ALL}


def applies(verb: Verb, in_study: bool) -> bool:
    return verb.name not in FOR_LEAGUES_ONLY if in_study else verb.name != "cancel"


def split_command(typed: str) -> tuple[str, str]:
    """The verb of a typed command, and all that follows it."""
    verb, *rest = typed.strip().removeprefix("/").split(maxsplit=1) or [""]
    return verb.lower(), "".join(rest)
