"""One reply, ready to be read: its clauses, its league, and the way back to the pasted text."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import JsonValue

from parsers.replies.language.league import Doubt, League
from parsers.replies.language.tokens import CLUB, MONEY, OFFER, PERCENT, PLAYER, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.paste.edited import EditedText
from relay.basics import Section
from relay.moves import Question, Span

_ONE_OF_ITS_MEN = Cue("(backup|new) (SLOT|starter)")
_PLAYS = Cue("(plays|faces|facing|against) the")
_LONGEST_QUOTE = 60
_LONGEST_NOTICE = 3


@dataclass(frozen=True)
class Source:
    league: League
    clauses: list[Clause]
    paste: EditedText

    def span(self, tokens: Iterable[Token], since: Span | None = None) -> Span:
        """Where the tokens stand, stretched to take in `since` when that is in the same reply."""
        places = [(token.start, token.end) for token in tokens] or [(0, 0)]
        start, end, line = self.paste.locate(min(places)[0], max(end for _, end in places))
        reply = self.league.context.reply
        if since and since.reply == reply:
            start, end, line = min(start, since.start), max(end, since.end), min(line, since.line)
        return Span(reply=reply, start=start, end=end, line=line)

    def text(self, words: Words) -> str:
        written = self.paste.text[words[0].start : words[-1].end] if words else ""
        return " ".join(written.replace("*", "").replace("|", " ").split())

    def quote(self, words: Words) -> str:
        """The team's own words, short enough for a question."""
        text = self.text(words).replace('"', "")
        return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[: _LONGEST_QUOTE - 3]}..."'

    def open_questions(self, section: Section) -> list[Question]:
        return [question for question in self.league.context.questions if question.section == section]

    def sentence_before(self, clause: Clause) -> Words:
        """The sentence before this one on its line."""
        return Words() if clause.opens_line else self.clauses[clause.place - 1].words

    def ends_reply(self, clause: Clause) -> bool:
        """What follows, if anything, is a client's notice, such as that the answer was interrupted."""
        rest = self.clauses[clause.place + 1 : clause.place + _LONGEST_NOTICE + 2]
        if (
            len(rest) > _LONGEST_NOTICE
            or (rest and not rest[0].line.after_gap)
            or (rest and not rest[0].opens_line)
        ):
            return False
        return not any(c.words.holds(PLAYER, CLUB, MONEY, OFFER, PERCENT) for c in rest)


def ask(section: Section, doubt: Doubt, span: Span | None, **pending: JsonValue) -> Question:
    return Question(section=section, text=doubt.text, candidates=doubt.candidates, span=span, pending=pending)


def names(words: Words) -> list[Token]:
    """The tokens that name players. A club names its defence, unless it is a tag or an opponent."""
    if CLUB not in words.shape:
        return words.of(PLAYER)
    found: list[Token] = []
    tagging = False
    for place, token in enumerate(words):
        if token.key == PLAYER or (
            token.key == CLUB and token.name.players and not _is_tag(words, place, tagging)
        ):
            found.append(token)
        if token.key in (PLAYER, CLUB):
            tagging = True
        elif token.is_word or token.key in (":", "→", "MONEY", "+"):
            tagging = False
    return found


def _is_tag(words: Words, place: int, follows_name: bool) -> bool:
    token = words[place]
    before = words[place - 1].key if place else ""
    after = words[place + 1].key if place + 1 < len(words) else ""
    if (
        before in ("vs", "@", "against", "versus", "facing", "in")
        or (after == "'s" and not words[place + 2 : place + 3].holds("place", "spot", "slot", ".", ","))
        or (after in ("backup", "rookie", "starter") and PLAYER in words[place + 2 : place + 4])
        or after in ("opponent", "facing")
        or words[place + 1 : place + 3].opens(_ONE_OF_ITS_MEN)
        or words[max(place - 2, 0) : place].is_just(_PLAYS)
        or (after == "SLOT" and words[place + 1].value != "DST")
        or (after == PLAYER and token.field is words[place + 1].field)
    ):
        return True
    if token.field in (Field.ADD, Field.DROP, Field.GIVE, Field.GET) and before in (";", ":"):
        return False
    if token.field is Field.TAG:
        return True
    if after in ("instead", "if", "starts", "replaces") and before == "(":
        return False
    return follows_name and (token.bracketed or token.text.isupper() or before == PLAYER)
