"""Finds a passage that pairs one of the team's players with a rival's, and was read as nothing."""

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import OFFER, TEAM, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.source import Source, ask, names
from parsers.replies.moves.trades import offer_cues as cues
from parsers.replies.moves.trades.offer_drafts import FORM, OfferDraft
from relay.moves import Question

_EXPLAINED = Cue(
    r"""than | better | worse | out(scor|play|perform|produc)\w+ | beats? | over (the )?(PLAYER|TEAM)
    | vs | versus | against | fac(e|es|ing) | compared | behind | ahead | PERCENT | points | averag\w+
    | SLOT : | matchup | insurance | bye | his job | line ?up
    | (bid|claim|drop|cut|releas|waiv|start|bench|sit)(s|e|es|ed|ing|ping|ting|ding)? | {made}""",
    made=cues.ALREADY_MADE,
)
_BARTERS = Cue(
    r"""{pair} | swap\w* | switch\w* | exchang\w+ | trad(e|es|ing) | price | in return | part with | ↔
    | ship\w* | flip\w* | acquir\w+ | offer | (get|give|bring) (me|us|them)
    | send(ing)? PLAYER | (ask|asking|to|from) (the )?TEAM for | at the cost of
    | (they|TEAM) (can|may) have | PLAYER (comes? (back|here|to me)|go(es)? there|joins? me)""",
    pair=cues.ONE_FOR_ANOTHER,
)
_INVITES = Cue(
    "(how|what) about | (would|will|do|can|could) you | interested | any interest | ask (the )?TEAM | fancy"
)
_APPRAISED = Cue(r"PLAYER (\w+ )?(would|could|might) (be|have)")
_BREAKS_OFF = Cue("PLAYER (in (exchange|return) )?for( their| your)?")
_IS_FOR = Cue(r"PLAYER is (\w+ ){1,2}for")
_LISTENS = Cue("(i|we) (would|will|might) | call | talk | listen")
_PUT_OFF = Cue("for later | watch list | next week | not yet | for the future")
_HANDS_OVER = Cue(
    "(offer|send|ship) (them|(the )?TEAM) PLAYER | PLAYER to (the )?TEAM for | (offer|send|ship) PLAYER to"
)
_DISOWNS = Cue(
    r"""not | never | later | next week | decided against | maybe | might | someday | could | idea
    | (was|were|had|did) | last (week|month|season|year)"""
)


def unread_offers(source: Source, drafts: list[OfferDraft]) -> list[Question]:
    """`drafts` are those that ended in an offer or a question."""
    league = source.league
    made = [{p for piece in draft.players for p in piece.token.name.everyone} for draft in drafts]
    made += ({*offer.give} for offer in league.context.offers if offer.proposer == league.me)
    settled = made + [{*offer.give, *offer.get} for offer in league.context.offers]
    for clause in source.clauses:
        if not _is_open(clause) or not names(clause.words):
            continue
        if _is_half_offer(clause, made) and any(map(league.may_be_mine, names(clause.said))):
            doubt = Doubt(f"Your offer {source.quote(clause.words)} does not name both sides. {FORM}")
            return [ask("trades", doubt, source.span(clause.words))]
        following = [c for c in source.clauses[clause.place + 1 : clause.place + 2] if _is_open(c)]
        if all(league.may_be_mine(name) for c in (clause, *following) for name in names(c.words)):
            continue
        for run in [clause], [clause, *(c for c in following if _goes_on(clause, c))]:
            words = Words(token for part in run for token in part.words)
            named = [name for name in names(words) if _is_put_forward(name, words)]
            own = [name for name in named if league.may_be_mine(name)]
            rivals = [n for n in named if n not in own and all(p in league.holder for p in n.name.players)]
            # In talk, a defence is far more often an opponent than a thing to trade for.
            rivals = [n for n in rivals if not n.clubs or clause.topic is Topic.TRADES or TEAM in words]
            rivals = [n for n in rivals if not (n.clubs and words.after(n, 2).holds("bye"))]
            if not (own and rivals) or not _reads_as_offer(words, clause):
                continue
            if pair := words.find(cues.ONE_FOR_ANOTHER):
                own, rivals = [words[pair.start]], [words[pair[-1]]]
            if any(_names_one(own, players) and _names_one(rivals, players) for players in settled):
                continue
            doubt = Doubt(f"Is {source.quote(words)} a trade offer? {FORM}")
            return [ask("trades", doubt, source.span(words))]
    return []


def _is_half_offer(clause: Clause, made: list[set[str]]) -> bool:
    named = names(clause.words)
    if clause.said.closes(_BREAKS_OFF) and TEAM in clause.words:
        return True
    if len(named) != 1 or not clause.said.has(_HANDS_OVER) or clause.words.has(_PUT_OFF):
        return False
    return not (conditions(clause.words) or any(_names_one(named, players) for players in made))


def _goes_on(clause: Clause, following: Clause) -> bool:
    labelled = ":" in clause.words[:4] and ":" in following.words[:4] and OFFER not in following.words
    return following.line is clause.line or (labelled and following.paragraph == clause.paragraph)


def _names_one(tokens: list[Token], players: set[str]) -> bool:
    return any(players.intersection(token.name.everyone) for token in tokens)


def _is_open(clause: Clause) -> bool:
    return not (clause.taken or clause.is_note) and clause.topic in (Topic.TRADES, Topic.NONE)


def _is_put_forward(name: Token, words: Words) -> bool:
    if words.has(cues.SEND_IT) or words.has(_INVITES):
        return name.mood is Mood.MEANT or not words.has(_DISOWNS)
    return name.mood is Mood.MEANT and not (words.has(_LISTENS) and conditions(words))


def _reads_as_offer(words: Words, clause: Clause) -> bool:
    if words.has(_PUT_OFF) or words.has(_APPRAISED):
        return False
    if words.has(cues.ONE_FOR_ANOTHER) and clause.topic is Topic.TRADES and not words.has(_IS_FOR):
        return not words.has(cues.ALREADY_MADE)
    if words.has(_EXPLAINED):
        return False
    return words.has(_BARTERS) or (clause.topic is Topic.TRADES and OFFER not in words and clause.opens_line)
