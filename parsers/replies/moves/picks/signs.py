"""Reads the words about one matchup for the signs of who wins it."""

from collections.abc import Iterator
from itertools import pairwise

from parsers.replies.language.tokens import PERCENT, TEAM, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.picks.facts import Facts, Sign
from parsers.replies.moves.picks.figures import FigureReader
from relay.basics import TeamId

BEATS = Cue(
    r"""over | > | def | d | ^ SLOT $ | beat(s|ing)? | defeat(s|ing)?
    | (to|will|should) (win|take|edge|top|upset|handle|down) | edg(e|es|ing) | tops? | topping
    | upset(s|ting)? | wins? | past | downs | toppl(e|es|ing) | outlasts? | outscor(e|es|ing)
    | holds? off | takes? (down|out|care) | knock(s|ing)? off | too (\w+ )?for | better than
    | (get|squeak|sneak|slip|scrape|edge|breeze|coast|blow|walk|waltz|skate|slide|glide|sail|fl(y
    | ie))s? by | my chances | prevails? | triumphs?
    | (handl|crush|smash|rout|stun|shock|dispatch|demolish|destroy|dominat|steamroll|trounc|thrash|thump
    | nip|pip|bur[yi]|sink|clip|flatten|hammer|whip|wallop|clobber|overpower|overwhelm|overcom|outclass
    | outduel|outgun|outpac|outpoint|outplay|outmuscl|surviv|surpris|dismantl|stomp|smok|spank|drub
    | blank|oust|sweep|shad|subdu|conquer|humbl|punish|maul|bt)(e|s|es|ing)?
    | (blows?|wipes?|knocks?|grinds?) (out|away) | (sees?|fends?|picks?|finish(es)?) off | puts? away
    | (rolls?|runs?|cruises?) (through|by) | out(run|shoot|skat|work|hustl|shin)(e|s|es)?
    | (takes?|hands?|handing|bests?)( the)? $ | (has|have) (enough|the edge)
    | (no|little) (trouble|problems?) (with|against) | (short|quick|easy) work | gets? the better"""
)
_LOSES = Cue(
    r"""los(e|es|ing)(?! (streak|record|skid|run|PLAYER)) | falls? | falling | < | succumbs?
    | (beaten|upset|outdone|undone|sunk|\w+ed) by( the)?( $| (TEAM|me|us)) | drops? (one|it|this)
    | go(es)? down | comes? up short | bows? | no (match|answer|chance|hope) | struggle\w*
    | underdogs? (to|against) | gets? \w+ed | gets? (\w+ ){1,6}by( the)? $ | stumbles? | falters?
    | crumbles? | trails? | (takes?|suffers?|eats?) (\w+ ){1,2}(loss|l|defeat) | no shot | outmatched
    | overmatched | yields? | (are|is) (toast|cooked|doomed) | (worse|weaker) than
    | too (thin|weak|hurt|shallow|slow) for"""
)
_NEUTRAL = Cue(
    """vs | v | versus | against | at | @ | and | or | is | has | are | plays? | faces? | meets?
    | hosts? | visits? | takes on | [/;,:→-] | NUMBER | PERCENT | no | not | but | by | behind
    | welcomes? | entertains? | draws? | gets? | have | battles? | take on
    | (to|with|from|before|into)( the)? $"""
)
_WINS_AFTER = Cue(
    r"""((, who|own|team|squad|will|should|to|just|narrowly|still|probably) )*(wins?|prevails?
    | takes? (it|this|that)|edges it|pick to PERCENT|(beat|edge|handle|top|outscore)s? (it|them)|(gets?
    | earns?|grabs?) (\w+ ){0,2}win|(stays?|remains?|keeps?) (unbeaten|undefeated|perfect|hot|rolling
    | winning)|rolls?|cruises?|survives?|improves|bounces? back|rebounds|sneaks?|squeaks?|pulls
    | gets it done|holds (on|serve)|comes out|dominates|ha(s|ve) (enough|the edge|too much)|(is
    | are) favou?red|(cruise|roll|dominate|rebound|improve|pull (it|away|off|the)|edge it|hold on
    | come out on top)|(be )?(fine|all day|all the way|victory|victorious|winning|ftw|ml|to victory
    | come out ahead)|(is|are|be|looks?) (just |simply )?too (strong|good|deep|much)|by NUMBER)(?! TEAM)
    | (is )?(my|the) (\w+ )?(pick|winner|favou?rite|upset|lock|choice) | 🏆 | ✓"""
)
_WINS_BEFORE = Cue(
    """(it 's|it is|take|taking|pick|picking|back|backing|likes?|favou?rs?|choose|go with|going with
    | give me|lean|leaning|edge to|(nod|money|bet) (to|on|is on)|(lean|leaning) towards?|(rolling
    | sticking|siding) with|loss to|(win|victory) for|(switching|changing|flipping|(hands?|gives?) (this
    | it)) to|: (now|still)|enough for|goes to|advantage|side with|riding|ride with|→|🏆|✓|(winner|pick
    | w)( is| :| -)?|(forecast|prediction|call|verdict) :)( the)?"""
)
_MARKED_WINNER = Cue(r"\( (w|win|winner|pick) \)")
_BACKED_AGAINST = Cue(r"((pick|picking|bet|betting|going) against|to beat|l :|fade|fading)( the)?")
_PAUSE = Cue("[,;:→] | so | but")
_DENIAL = Cue(
    """not(?! (only|just|even|close|by|enjoy|relish)) | never | doubt | unlikely | fails?( to| $)
    | avoids? | (nearly|almost) $ | unable | hard to see"""
)
_CANNOT = Cue(r"not (\w+ )?(keep|hang|match|handle|stop|overcome|compete|survive|catch|have enough)")
_GOES_DOWN = Cue(r"((will|should|to|just|probably|are going to) )*({loses}|not win)", loses=_LOSES)
_BUT = Cue("but | yet | however")
_NEW_SUBJECT = Cue("but( the)? $")
_SUPPOSING = Cue("(if|unless|whether|should)( the)?")
_ONLY_IF = Cue("only if")
_OTHERWISE = Cue("(in which case|otherwise|else)( ,)?( the)?")
_RULED_OUT = Cue(", not( the)?")
_GOES_ON_TO_WIN = Cue(r"((?!not )[a-z]+ ){1,6}and (will |should )?(wins?|prevails?|takes? it)")
_OVER_A_NICKNAME = Cue("(over|>|beats|defeats) (the|that|those) (?!line|spread|last|past|season)[a-z]+")
_I_SPEAK = Cue(r"(i|we) (\w+ ){0,2}(take|pick|back|like)( the)? $")
_FIGURE_THEN_PICK = Cue("NUMBER - NUMBER (NUMBER|PERCENT) TEAM")
_CHANCE_AGAINST = Cue("PERCENT (chance|shot) against")
_WISH = Cue(r"needs? | hop(e|es|ing) | tr(y|ies|ying) | wants? | could | miracle | surprised? if | shocked")
_LEFT = Cue(r"(switch\w*|flip\w*|chang\w+|mov\w+) (\w+ ){0,2}(from|off)( the)? | instead of( the)?")
_APPOSED = Cue(
    r", (?!but |so |and )(_ ){2,12}, (will|should|gets?|takes?|lose|fall|win|{beats})", beats=BEATS
)
_ACTED_ON = Cue("with | on | of | for | to | in | from | by")
_CHANGES = Cue(r"change | switch\w* | flip\w* | update | move")
_A_CHANCE = Cue(PERCENT)
_PHRASE = Cue(r"[,;:→(.!-] | \) | so | but | and | because")
_FILLER = Cue(
    r"""(TEAM | NUMBER | PERCENT | [^a-zA-Z ]+ | the | a | an | i | we | it | 's | is | am | will | my | own
    | me | myself | ourselves | us | our | team | squad | side | yours | truly | at | with | to | for | in
    | on | of | this | that | one | week | game | matchup | think | say | says | expect | have | has | got
    | give | gets? | go | going | still | again | then | just | about | around | narrowly | barely | easily
    | comfortably | pick | picks | upset | lock | chance | confidence | confident | sure | probability | win
    | by | from | change | make | update | meant | mean | actually | sorry | now | please | points | pts
    | are | sticking | stick | keep | raise | lower | bump | put | call | here | finally | lastly
    | favou?r(ed|ite|ites) | be | predict | trust | prefer | squeaker | close | slight(ly)? | must | gotta
    | definitely | probably)"""
)
_OPPOSED = Cue(r"(against|vs|v|versus|over|@|facing|fade|fading|(?<!edge )(?<!goes )to)( the)?")
_PLACED = Cue(r"(the )?(former|latter|visitors|hosts)")
_ENDS = Cue("(ends?|snaps?|spoils?|halts?)( the)?")
_A_GOOD_RUN = Cue("('s )?(perfect|unbeaten|undefeated|winning)")
_LEAVES = Cue("(keeps?|leaves?|sends?|drops?)( the( [a-z]+)?)?")
_WINLESS = Cue("winless | to NUMBER - NUMBER")
_GOES_UP_AGAINST = Cue("(goes|go|moves?|improves?|climbs?) (to )?NUMBER - NUMBER (against|over|on)( the)?")
_EXPENSE = Cue("('s )?expense")
_HOSTS = Cue("hosts? | hosting | welcomes? | entertains?")
_VISITS = Cue("@ | at | visits? | visiting | travels? to")


class FactReader:
    """`teams` holds the tokens of `words` that name a team of one matchup."""

    def __init__(self, words: Words, teams: dict[Token, TeamId], rival: dict[TeamId, TeamId]) -> None:
        self._words, self._teams, self._rival = words, teams, rival
        self._named = [token for token in teams if not token.bracketed] or list(teams)
        self._related: set[Token] = set()
        self._figures = FigureReader(words, teams)

    def read(self) -> Facts:
        figures = self._figures
        shares = dict(figures.shares())
        facts = Facts(order=list(dict.fromkeys(self._teams.values())))
        facts.chances = [(share, figures.owner(t)) for t, share in shares.items() if share is not None]
        facts.vague = any(share is None or token.vague for token, share in shares.items())
        facts.vague |= bool(shares) and self._hangs_on_news()
        facts.points = figures.points(shares)
        facts.bare = any(map(self._is_bare, self._named))
        is_remark = not (shares or facts.scores) and self._words.count_words() > 3
        plainest = Sign.REMARK if is_remark else Sign.STATED
        signs = [*self._relations(), *self._marks(), *self._placed()]
        facts.long_shot = self._long_shot(shares)
        is_open = len(self._named) > 2 or not any(sign is Sign.STATED for sign, _ in signs)
        if is_open and not any(team for _, team in facts.scores):
            signs += self._backed(shares)
        if not signs and self._stands_alone(shares):
            signs.append((Sign.STATED, self._teams[self._named[0]]))
        if not signs and self._words.has(_CHANCE_AGAINST) and not facts.long_shot:
            signs += [(Sign.STATED, team) for share, team in facts.chances if team and share >= 0.5]
        facts.signs = [(min(sign, plainest), team) for sign, team in signs]
        return facts

    def _hangs_on_news(self) -> bool:
        """`62% if Lasker plays`. After a pause, such words are only a remark."""
        words = self._words
        found = (c for c in conditions(words) if c.hinge is Hinge.NEWS) if "if" in words else ()
        return any(words.before(c.words[0], 1).holds(PERCENT, TEAM) for c in found)

    def _stands_alone(self, shares: dict[Token, float | None]) -> bool:
        """One team with its chance and its score, and no word between them: `Otters, 118 to 109, 62%`."""
        words = self._words.unbracketed().where(lambda token: token.key != "to")
        is_favoured = len(shares) == 1 and (next(iter(shares.values())) or 0) >= 0.5
        is_single = len(self._named) == 1 and self._named[0].key == TEAM and not self._named[0].field
        return is_single and is_favoured and not (words.count_words() or words.holds("✗"))

    def _relations(self) -> Iterator[tuple[Sign, TeamId]]:
        """`A beats B`, `A falls to B`, and as a hint any other verb between the two."""
        for first, second in pairwise(self._named):
            between = self._words.between(first, second).level_with(first)
            if between.opens(_APPOSED):
                between = _last_phrase(between) or between
            if self._teams[first] == self._teams[second] or len(between) > 9 or ";" in between:
                continue
            if (
                "but" in between
                and _last_phrase(between).count_words() < 2
                and between[-2:].has(_NEW_SUBJECT)
            ):
                continue
            if between.has(_I_SPEAK) and first.key == TEAM:
                continue
            verb = between.find(_LOSES) or between.find(BEATS)
            if verb and self._is_wished(first, between[: verb.start + 1]):
                continue
            if not verb and self._is_at_cost_of(second, between):
                yield self._weight(first), self._teams[first]
            elif verb:
                self._related |= {first, second}
                denied = self._is_denied(first) != _last_phrase(between[: verb.start]).has(_DENIAL)
                sign = self._weight(first)
                yield sign, self._teams[second if between.has(_LOSES) != denied else first]
                if between.has(_LOSES) and between[verb.stop :].has(BEATS):
                    yield sign, self._teams[second if denied else first]
            elif between.has(_CANNOT) and len(between.split(_PHRASE)) == 1:
                yield Sign.HINT, self._teams[second]
            elif 0 < between.count_words() <= 4 and not between.has(_NEUTRAL) and not self._is_denied(first):
                yield Sign.GUESS, self._teams[first]

    def _is_at_cost_of(self, team: Token, between: Words) -> bool:
        """`... at the Herons' expense`, `... to end the Herons' perfect run`."""
        after = self._words.after(team, 4)
        spoils = between.closes(_ENDS) and after.opens(_A_GOOD_RUN)
        spoils |= between.closes(_LEAVES) and after.opens(_WINLESS)
        spoils |= between.closes(_GOES_UP_AGAINST)
        return (spoils or after.opens(_EXPENSE)) and not between.has(_DENIAL)

    def _weight(self, team: Token) -> Sign:
        """What is granted before a `but`, or only supposed, gives way to what is then stated."""
        rest = self._words.after(team, 30)
        turn = rest.find(_BUT)
        conceded = turn and any(token in self._teams for token in rest[turn.stop :])
        return Sign.REMARK if conceded or self._is_supposed(team) else Sign.STATED

    def _is_wished(self, team: Token, lead_to_verb: Words) -> bool:
        """`The Otters need a win over ...` says nothing of who will."""
        lead = Words([*_last_phrase(self._words.before(team, 6)), *_last_phrase(lead_to_verb)])
        return lead.has(_WISH) and not lead.has(_DENIAL)

    def _is_supposed(self, team: Token) -> bool:
        return self._words.before(team, 2).closes(_SUPPOSING) or self._words.after(team, 4).has(_ONLY_IF)

    def _is_denied(self, team: Token) -> bool:
        """`I don't think the Otters ...`, `not taking the Otters`."""
        lead = _last_phrase(self._words.before(team, 6))
        return lead.has(_DENIAL) and not any(token in self._teams for token in lead)

    def _is_bare(self, team: Token) -> bool:
        words = self._words
        lead, rest = _last_phrase(words.before(team, 6)), words.after(team, 6).until(_PHRASE)
        if lead.closes(_OPPOSED) and not lead.has(_CHANGES):
            return False
        return all(Words([token]).is_just(_FILLER) for token in (*lead, *rest.until(_A_CHANCE)))

    def _long_shot(self, shares: dict[Token, float | None]) -> TeamId | None:
        """`The Otters have only a 38% chance`."""
        for figure, share in shares.items():
            team = self._figures.beside(figure)
            if team and 0 < (share or 0) < 0.5 and "chance" in self._words.after(figure, 1):
                return None if self._words.of("upset", "pick", "taking") else self._teams[team]
        return None

    def _placed(self) -> Iterator[tuple[Sign, TeamId]]:
        """`the latter`, or `the visitors` where the words say who is at home."""
        found = self._words.find(_PLACED) if len(self._named) == 2 else None
        if not found or found.start <= self._words.place(self._named[1]):
            return
        word, between = self._words[found.stop - 1], self._words.between(*self._named)
        lead = self._words[: found.start]
        if not (lead.closes(_WINS_BEFORE) or lead[-1:].of(":", "-")) or self._is_denied(word):
            return
        host = 0 if between.has(_HOSTS) else 1 if between.has(_VISITS) else None
        places = {"former": 0, "latter": 1} | ({} if host is None else {"hosts": host, "visitors": 1 - host})
        if word.key in places:
            yield Sign.STATED, self._teams[self._named[places[word.key]]]

    def _marks(self) -> Iterator[tuple[Sign, TeamId]]:
        words, teams = self._words, self._teams
        labelled = next((token for token in self._named if token.field is Field.WINNER), None)
        for token in teams:
            before, after = words.before(token, 3), words.after(token, 12)
            if token in self._related or token.field is Field.SCORE or self._is_supposed(token):
                continue
            said = after.unbracketed()
            denied = self._is_denied(token)
            if (
                token.field is Field.LOSER
                or said.opens(_GOES_DOWN)
                or "✗" in said[:1]
                or before.closes(_BACKED_AGAINST)
                or words.before(token, 5).closes(_LEFT)
            ):
                yield self._weight(token), teams[token] if denied else self._rival[teams[token]]
            elif (
                token is labelled
                or after.opens(_MARKED_WINNER)
                or before.closes(_WINS_BEFORE)
                or said.opens(_WINS_AFTER)
                or said.opens(_GOES_ON_TO_WIN)
                or (len(self._named) == 1 and token is words[0] and said.opens(_OVER_A_NICKNAME))
                or before.closes(_OTHERWISE)
            ):
                yield self._weight(token), self._rival[teams[token]] if denied else teams[token]
            elif before.closes(_RULED_OUT):
                yield Sign.HINT, self._rival[teams[token]]
        if len(self._named) == 3 and words.closes(_FIGURE_THEN_PICK):
            yield Sign.STATED, teams[self._named[2]]
        elif len(self._named) == 3 and words.before(self._named[2], 1).of(":", "-", ";", TEAM):
            yield Sign.HINT, teams[self._named[2]]
        elif len(bold := {teams[t] for t in self._named if t.bold}) == 1 < len(set(teams.values())):
            yield Sign.HINT, bold.pop()

    def _backed(self, shares: dict[Token, float | None]) -> Iterator[tuple[Sign, TeamId]]:
        """`..., so Otters, 54%`: the team that the only figure is given to, in a phrase without its rival."""
        if len(shares) != 1 or (next(iter(shares.values())) or 0) < 0.5:
            return
        token = self._figures.beside(next(iter(shares)))
        if (
            token
            and token not in self._related
            and (token in self._named or not self._words[1:].opens(BEATS))
            and not self._words.of("✓", "✗", "🏆")
            and not self._words.before(token, 3).closes(_BACKED_AGAINST)
            and not self._is_denied(token)
            and not any(t.field in (Field.WINNER, Field.MATCHUP) for t in self._teams)
        ):
            phrase = next(part for part in self._words.split(_PAUSE) if token in part.tokens)
            lead = phrase[: phrase.place(token)].level_with(token)
            rivals = [t for t in lead if t in self._teams and t.bracketed == token.bracketed]
            if (
                not rivals
                and not lead[-2:].of("vs", "v", "versus", "against", "@")
                and not self._is_object(token)
            ):
                yield Sign.STATED, self._teams[token]

    def _is_object(self, team: Token) -> bool:
        """`That should sink the Otters, 62%`: an unknown verb does something to the team."""
        lead = _last_phrase(self._words.before(team, 4))
        lead = lead[:-1] if "the" in lead[-1:] else lead
        if lead.closes(_WINS_BEFORE):
            return False
        last = lead[-2:] if lead.closes(_ACTED_ON) else lead[-1:]
        return any(token.is_word and not Words([token]).is_just(_FILLER) for token in last)


def _last_phrase(words: Words) -> Words:
    return words[max((found.stop for found in words.find_all(_PHRASE)), default=0) :]
