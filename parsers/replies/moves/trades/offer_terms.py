"""The terms of a trade in one clause: who goes which way, and with how many dollars."""

from dataclasses import dataclass, field
from enum import Enum

from parsers.replies.language.league import League
from parsers.replies.language.tokens import CLUB, MONEY, NUMBER, PITCH, PLAYER, SLOT, TEAM, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.fields import GETS, GIVES
from parsers.replies.moves.drops import dropped
from parsers.replies.moves.source import names


class Side(Enum):
    GIVE = 1
    GET = -1

    @property
    def other(self) -> "Side":
        return Side(-self.value)


@dataclass(frozen=True, slots=True)
class Piece:
    """A player or a sum in a trade. `stated` is set when a word such as `give` leads straight to it."""

    token: Token
    side: Side | None
    stated: bool = False


@dataclass
class OfferTerms:
    players: list[Piece] = field(default_factory=list)
    sums: list[Piece] = field(default_factory=list)
    drops: list[Token] = field(default_factory=list)
    unclear: bool = False


SIDE_VERB = Cue(
    """{gives} | {gets} | (can|would|will|may)( still)? have | takes? | offers? | trade | trading | deal
    | flip | move | swap | (would )?like | add(ing)? | throw(ing)? in | sweeten(ing|er)? | includ(e|ing)
    | kick(ing)? in | pay(ing|s)? | ^ (out|in)(?= [:;])""",
    gives=GIVES,
    gets=GETS,
)
_TAKES = Cue("{gets} | have | takes? | like | ^ in", gets=GETS)
_PLAIN = Cue("give | gives | get | gets | send | sends | receive | receives")
_FOR = Cue(r"(in (exchange|return) )?for | ↔ | against | at the (price|cost) of")
_THEY = frozenset({"you", "they", "he"})
_FROM_ME = Cue(
    r"(\w+ ){0,2}(of|from|out of) (my|our|me|us|mine) | (\w+ )?to (them|you|sweeten) | as a sweetener"
    r" | (\w+ )?(their|your) way | (\w+ )?(\( )?paid by (me|us) | on me"
)
_FROM_THEM = Cue(
    r"(\w+ ){0,2}(of|from|out of) (their|your|them|you|his|theirs) | (\w+ )?(back|to (me|us)|my way)"
)
_JOINTS = frozenset(
    {",", "and", "+", "plus", "/", "the", "my", "our", "their", "your", ":", ";", "-", "→", '"', "'s"}
)
_FILLERS = frozenset(
    {SLOT, CLUB, NUMBER, TEAM, "of", "in", "from", "budget", "waiver", "faab", "cash", "me", "with", "along"}
)
_VAGUE = Cue(
    r"""PLAYER (, )?or (PLAYER|the) | (whichever|whoever|any|either(?! way)) | one of(?! my own)
    | player to be named
    | (PLAYER|MONEY) (, )?(and|\+|plus) (a|an|some|another|their|my|your) (\w+ ){0,2}(SLOT|pick|player
    | piece|guy|sweetener|faab|cash|dollars|amount|money|budget|bit|chunk|little)(?! PLAYER)"""
)
_BUDGET = Cue(
    """(cost (them|me|you)|has|have|holds?|sitting on|their|my|of my|of their|(from|of) (that|the|their
    | your|my)( [a-z]+)?)"""
)


def read_offer_terms(words: Words, league: League) -> OfferTerms:
    terms = OfferTerms(drops=[name for name in dropped(words, league) if _is_released(name, words)])
    people = [n for n in names(words) if n not in terms.drops and not _is_left_out(n, words)]
    verbs = {found.start: found for found in words.find_all(SIDE_VERB)}
    turns = {found.stop - 1 for found in words.find_all(_FOR)}
    side: Side | None = None
    stated = is_theirs = False
    used = skip = 0
    for place, token in enumerate(words):
        if place < skip or (token.bracketed and token.key != MONEY and words.unbracketed().of(PLAYER)):
            continue
        if place in verbs:
            # In "they send Tibbs and receive Marsh" the second verb has the first one's subject.
            is_theirs = _is_theirs(words, place, league) or (is_theirs and words[:place].closes(_AND))
            skip = verbs[place].stop
            side = _side(words, verbs[place], is_theirs)
            # In a row for one team, the verb is that team's, so the rosters tell the direction.
            stated = words[place:skip].opens(_PLAIN) and not words.is_just(_TEAM_ROW)
        elif place in turns and (terms.players or terms.sums):
            side, stated = _facing(terms, league), False
        elif token in people:
            terms.players.append(Piece(token, _owner_word(words.before(token, 1)) or side, stated))
            used = place + 1
        elif _is_sum(token, words):
            terms.sums.append(Piece(token, _sum_side(token, words, side, terms, league)))
        elif (
            token.strange
            and (terms.players or stated)
            and words.before(token, 1).of(*_JOINTS, "give", "get", "for")
            and (side or terms.players)
        ):
            terms.unclear |= not _is_complete(terms, league) or words[place - 1].key in (
                "and",
                "+",
                ",",
                "plus",
            )
        elif token.key not in _JOINTS and token.key not in _FILLERS:
            labelled = any(
                later.field in (Field.AMOUNT, Field.GIVE, Field.GET)
                for later in words.tokens[place + 1 : place + (12 if token.field else 6)]
            )
            # "And their backup Rasco": the list goes on past a description.
            labelled |= words[max(used - 1, 0) :].opens(_DESCRIBED)
            if _is_complete(terms, league) and not (labelled or words[place : place + 5].has(_GOES_ON)):
                terms.unclear |= not token.bracketed and words[place:].opens(_MORE_TERMS)
                break
            stated = False
    terms.unclear |= words[: used + 7].has(_VAGUE)
    return terms


_AND = Cue("PLAYER and")
_KEEPS = Cue("keep(ing)? | hold(ing)? | instead of | anyone but")
_OWNS = Cue("'s (?!(going|coming|yours|mine|the|for|in|out) )[a-z]+ | is (off|not|untouchable) | stays")
_DESCRIBED = Cue(r"PLAYER (and|plus|\+) (their|your|my|our|the) ([a-z]+ ){1,2}PLAYER(?= ([.;!(]|$))")
_TEAM_ROW = Cue(r"TEAM ; (sends|gives|gets|receives) :( [^\s:]+)+")
_MORE_TERMS = Cue(r"(as well as|also|including|packaged with|together with|alongside|or) PLAYER")
_GOES_ON = Cue("MONEY | ^ (i|we|you|they) (\\w+ )?(get|give|send|receive)")


def _is_left_out(name: Token, words: Words) -> bool:
    """A player who is kept, or whose injury or role is spoken of."""
    return words.before(name, 2).closes(_KEEPS) or words.after(name, 2).opens(_OWNS)


def _is_released(name: Token, words: Words) -> bool:
    """In a trade, `out` and `goes` mean traded away; only a word for dropping means released."""
    return (
        words.before(name, 12).unbracketed()[-5:].has(_RELEASE)
        or words.after(name, 5).has(_RELEASED)
        or (name.field is Field.DROP and words.has(_GIVEN))
    )


_RELEASE = Cue(r"(drop|cut|releas|waiv)\w*")
_RELEASED = Cue(r"the (drop|cut) | dropped | released | waived")
_GIVEN = Cue("give | send | OFFER | accept")


def _side(words: Words, verb: range, is_theirs: bool) -> Side:
    side = Side.GET if words[verb.start : verb.stop].has(_TAKES) else Side.GIVE
    to_me = side is Side.GIVE and words[verb.stop : verb.stop + 1].holds("me", "us")
    return side.other if is_theirs or to_me else side


def _is_theirs(words: Words, verb: int, league: League) -> bool:
    """Whether the other team is the subject of the verb."""
    for token in reversed(words[max(0, verb - 3) : verb].tokens):
        if token.key in _THEY or (
            token.key == TEAM and league.me not in token.teams and not _is_addressed(words, token)
        ):
            return True
        if token.key not in ("would", "will", "can", "also", "then", "still", "now", "'s", "are"):
            break
    return False


def _is_addressed(words: Words, team: Token) -> bool:
    return bool(words.before(team, 1).of("to", "with", "for"))


def _owner_word(before: Words) -> Side | None:
    return Side.GIVE if before.of("my", "our") else Side.GET if before.of("their", "your") else None


def side_of(piece: Piece, league: League) -> Side | None:
    """The side that ownership points to, or the words where it does not tell."""
    mine = league.may_be_mine(piece.token)
    theirs = any(league.holder.get(player, league.me) != league.me for player in piece.token.name.everyone)
    if mine and theirs:
        return piece.side or Side.GIVE
    return Side.GIVE if mine else Side.GET if theirs else piece.side


def _facing(terms: OfferTerms, league: League) -> Side | None:
    side = side_of(terms.players[-1], league) if terms.players else terms.sums[-1].side
    return side.other if side else None


def _is_complete(terms: OfferTerms, league: League) -> bool:
    return {side_of(piece, league) for piece in terms.players} >= {Side.GIVE, Side.GET}


def _is_sum(token: Token, words: Words) -> bool:
    if token.key == NUMBER:
        return token.field is Field.AMOUNT
    return (
        token.key == MONEY
        and not words.before(token, 3).closes(_BUDGET)
        and PITCH not in words.before(token, 1)
    )


def _sum_side(
    token: Token, words: Words, side: Side | None, terms: OfferTerms, league: League
) -> Side | None:
    after, before = words.after(token, 5), words.before(token, 6)
    if after.opens(_FROM_ME):
        return Side.GIVE
    if after.opens(_FROM_THEM):
        return Side.GET
    if words.is_just(_TEAM_ROW) and side:
        return side if league.me in words[0].teams else side.other
    if paying := payer(token, words, league):
        return paying
    if token.field is Field.AMOUNT:
        if before.has(_ASKED) or (before.closes(_MINUS) and before[-1].end == token.start):
            return Side.GET
        if before.has(SIDE_VERB) and before.of(*_THEY, "i", "we"):
            return side
        return Side.GIVE if before.has(_ADDED) or token.key == NUMBER else None
    if _is_complete(terms, league) and (before.closes(_AFTERTHOUGHT) or after.opens(_WHOSE)):
        # After whole terms, such a sum may go either way.
        return side if before.has(SIDE_VERB) else None
    if terms.players and before.closes(_LISTED):
        return side_of(terms.players[-1], league)
    if (follower := after.until(_FOR).of(PLAYER)) and after.opens(_LISTS):
        return side_of(Piece(follower[0], side), league)
    return side


def payer(token: Token, words: Words, league: League) -> Side | None:
    """The way that a sum goes, where the words beside it say who pays or who is paid."""
    after, before = words.after(token, 6), words.before(token, 6)
    if found := before.find(_PAYS):
        who, pays = before[found.start], True
    elif (found := after.find(_BETWEEN)) and token.field is Field.AMOUNT:
        phrase = after[found.start : found.stop]
        who, pays = phrase[-1], "from" in phrase
    else:
        return None
    is_me = who.key in ("i", "we") or league.me in who.teams
    return Side.GIVE if is_me == pays else Side.GET


_PAYS = Cue(
    r"""(i|we|they|you|them(?= to)|(?<!to )(?<!to the )TEAM) ((will|also|am|are|must|to|should|would|can) )*\
    (add|pay|includ|(throw|kick|chip|toss)\w* in)\w*( (an|another|extra|me|them|us|:))* $"""
)
_BETWEEN = Cue(r"^ (faab )?(from|to) (the )?TEAM")
_ASKED = Cue("from (them|partner|recipient) | to me | request(ed)? | asked | received? | get")
_ADDED = Cue("from me | to (them|partner|recipient) | added | offered | sent | included | give")
_AFTERTHOUGHT = Cue(", with")
_WHOSE = Cue(r"(\( |[a-z]+ )?(my|mine|their|theirs)(?! PLAYER)")
_MINUS = Cue("-")
_LISTED = Cue(r"(PLAYER|CLUB|\)) (, )?(\(|and|\+|/|plus|,|with|along with)( \+| plus)?")
_LISTS = Cue(r"(\w+ ){0,3}(and|\+|plus|,)")
