"""Marks the words that talk about a move without making it."""

from parsers.replies.language.tokens import Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.governors import governed

_MOVING = Cue(
    """bid(ding)? | claim(ing)? | add(ing)? | drop(ping)? | cut(ting)? | releas(e|ing) | start(ing)?
    | offer(ing)? | propos(e|ing) | send(ing)? | accept(ing)? | declin(e|ing) | reject(ing)? | put(ting)?
    | spend(ing)? | tak(e|ing) | throw(ing)? | submit(ting)? | plac(e|ing) | go(ing)? with | pick(ing)?
    | counter(ing)? | grab(bing)? | turn(ing)? | pass(ing)? | withdraw(ing)? | mak(e|ing) | bench(ing)?"""
)
COMMITS = Cue(
    """(i|we) ((am|are|will|shall|would like to|want to|am going to|hereby|also|now|still|just
    | formally) ){0,3}{moving} | put me down | let 's {moving} | please {moving}""",
    moving=_MOVING,
)
_COMMITS_NOW = Cue("(i|we) (am|are|will) (also |now )?{moving}", moving=_MOVING)
CORRECTS = Cue(
    r"""(^ |[^a-zA-Z ] |(no|wait|but|and|so|or|oh|hmm|well|ok|okay) )actually | actually [,.]
    | correction | corrected | correcting | scratch (that|the|this) | strike that | on second thoughts?
    | ^ (\S+ )?(, )?wait | (hang|hold) on(?! to) | oops | ^ (ps|p s)
    | just (saw|noticed|read|heard|learned|realised|realized) | typo | i meant? | my (mistake|error|bad)
    | revised? | revising | revision | amend(ed|ing|ment)? | changed? (of|my) (mind|heart|plan)
    | flip (that|it) | on reflection | (?<!enough to )make (it|that) | redo
    | let me (fix|correct|change|swap|adjust) | use this | ^ (edit|update) | updated
    | final (lineup|list|bids) | disregard | never ?mind | please replace
    | (have|had|got) (\S+ ){1,4}(backwards|wrong) | re ?reading | flipping | pardon | sorry
    | thinking (about it )?(again|more) | whoops | (one|quick|small) fix | ^ (one|a) (\w+ )?change :
    | reading (that|this|it) back | late news | better idea | ^ hmm (, )?no | after all \. $
    | please read PLAYER | final answer at"""
)

# In the past tense, any other verb tells of what the team only weighed.
_DONE = Cue(
    r"""(decid|settl|opt|pick|mov|swapp|add|plac|submitt|accept|declin|reject|refus|chang|switch|list|replac
    | bench | promot|updat|rais|lower|attach|includ|slott|select|land|end|slid|bump|insert|project|predict|fix
    | correct|revis|miss|fail|want|need|typ|offer|propos|lean|us|flipp)ed"""
)
_TALK = Cue(
    r"""consider(ed|ing) | thought (about|of) | (thinking|think) about(?! it ,) | toyed | flirted
    | tempt(ed|ing) | debated | weighed | mulled | looked (\w+ ){0,4}at | (i|we) (nearly|almost)
    | was (going|about|inclined|planning|leaning) to | was gonna | congrat\w*
    | (would|could|should|might) (not )?have (?!PLAYER) ?_ | (would|could|should|might) (not )?have been
    | if (i|we) (were|had) | were (i|we) to | ^ had (i|we|they) | suppos(e|ing) | hypothetical(ly)?
    | imagine | what if | for example | in theory | in hindsight | (weeks?|months?|days) ago
    | last (month|season|year|time) | (i|we) (had(?! (better|doubts))|started|dropped|traded|won|lost|paid)
    | (i|we) (originally|initially|previously|first) | originally | initially | at first
    | my (first|initial|gut) (instinct|thought|reaction|inclination|impulse|idea|plan)
    | next (week|month|time) | (another|future|later) week | down the (road|line) | some ?day
    | eventually | in the future
    | (will|to|should|would) (probably |likely )?(go|sell) for(?! (the )?(PLAYER|CLUB))
    | go(es|ing)? for (MONEY|more|over|about|around)
    | (someone|somebody|everyone|everybody|others|rivals|they|TEAM)( else)? (is |are |'s )?(will|would
    | to|about to|going to) (probably |likely |surely )?(bid|spend|pay|throw(?! in)|put|torch|overpay|drop
    | chase)
    | (analysts?|experts?|columns|articles|sites|sources|consensus|pundits|rankers) (\w+ ){0,2}(list|say
    | suggest|recommend|advise|expect|rank|project)\w* | (suggests?|recommends?) MONEY
    | (passed|passing) on PLAYER | decided against(?! OFFER) | staying (out|away)
    | ^ (skip|avoid)(ping|ing)? PLAYER | reasons? to (accept|decline|reject) | case (for|against)
    | inclined to | whether (to|i) | (TEAM|they|he|someone) (paid|spent|bid|won|got) | if TEAM spends
    | (will|would|should|to) (cost|take|command|fetch) (at least |about |over )?MONEY | no way (i|we)
    | (i|we) (also |even |\w+ly )?(did (?!not|it|the)[a-z]+|(?!{done})[a-z]{2,}[a-df-z]ed)
    | (was|were) (also |briefly )?(discussed|weighed|floated|mooted|examined|an? (option|idea|thought))
    | (previous|old|original|earlier) pick : (\S+ ){1,4}PERCENT | typical(ly)? | not say no
    | (i|we) (have )?(drafted|pencill?ed|planned|evaluated|imagined|went back and forth)
    | ((work|figure|find) out|decide) (whether|if) | (and|or|on|about) whether
    | (asked|wondered|wonder) (if|whether)
    | {reporters} (\w+ )?(suggest|recommend|advis|urg|tout|like|prefer|rank|would)\w*
    | the (suggested|recommended) NUMBER | (came|come|was) (this |so |very )?close to \w+ing
    | PLAYER (nearly|almost) (\w+ed|made|got|took|won) | something like MONEY
    | ^ (previously|formerly) (: )?TEAM | ^ say (a|some\w*|i|we) | was (\w+ ){1,2}call
    | (chances?|odds) (that|of) (\S+ ){1,7}accept\w*
    | ^ (almost|nearly) (bid|went|put|claimed|added|sent|offered) | daydream\w*
    | (am|are|will) leav(e|ing) PLAYER (to|alone) | what (i|we) (sent|submitted) (then|last|before)
    | (bid|claim) (\S+ ){0,3}that (i|we) (\w+ )?withdrew | (i|we) would (said|had|picked|written)
    | nobody should | ^ rejected :(?! OFFER (\. )?$)(?= (bid|start|offer|decline|accept|pick))
    | would hate to""",
    done=_DONE,
    reporters=Cue(
        """outlets? | analysts? | experts? | sources? | sites | columns? | columnists? | articles? | pundits?
        | rankers | others | writers | podcasts? | consensus | reddit"""
    ),
)
_HINDSIGHT = Cue(
    r"""would have (been|paid|won|helped|scored) | cost (me |us )?(about |roughly |nearly )?\w+ points
    | (?<=PLAYER )(cost|lost|earned) (me|us)
    | backfired | paid off
    | (was|were|proved) (wrong|right|correct|an? (\w+ )?(oversight|mistake|error|bust|disaster|blunder))
    | was (my|our) (\w+ )?(mistake|error|fault) | is what (you|the receipt) (have|has|shows)"""
)
_SHELVED = Cue(
    r"""\( (hypothetical|not (submitt|send|bidd)ing|not (submitted|sent)|rejected( idea)?|just an idea
    | disabled|(lost|won) last week|lost to TEAM) \) | ^ (eg|format :|< ! -) | ^ no offer to TEAM :
    | (a|an) (sample|example) (offer|bid) | idea for later"""
)
_DISPUTED = Cue(
    r"(you|the receipt) (recorded|have|has|says|shows) (\S+ ){1,12}which is (wrong|a mistake|an error) \."
)
_TERMS = Cue(r"MONEY (\S+ ){0,2}PLAYER | PLAYER (\S+ ){0,3}(for PLAYER|get PLAYER)")
_DROPS = Cue(r"(drop|dropping|cut|cutting|release|releasing) PLAYER | OFFER | accept | decline")
_LAST_WEEK = Cue(
    "(?<!they were )last week(?! 's (lineup|starters|nine|eleven|team|group|and|but|with|except|,))"
)
_KEEPS = Cue(
    """^ (my |the )?line ?up (is|:) | same | unchanged | as (in |it was )?last | from last | like last
    | back | keep(ing)? | repeat | carry"""
)
_HEDGES = Cue(
    """maybe | perhaps | might | could | may(?! (still )?have PLAYER) | possibly | potentially
    | tentatively | provisionally | probably | likely | lean(s|ing)? (towards?|to) | leaning | worth
    | (i|we) would (go|pay|consider|rather|be|need|only|want|entertain|listen|happily|also consider)
    | (?<! i )(?<! we )would(?! (take PLAYER 's|like|get|receive|acquire|send|give|go to|come
    | have PLAYER)) | open to | willing to | later | not sure | unsure | or something"""
)
_NEGATES = Cue(
    """not | never | neither | nor | no (need|point|reason|interest|way|plans?|bid|claim|longer) | without
    | than"""
)
_DENIES = Cue("(is|are|was|'s|does|do|will) not(?! (be )?(bidding|dropping|cutting|starting))")
_BECAUSE = Cue(
    """because | since | given( that)? | seeing as | now that | even though | although(?! if)
    | so that(?! ('s|is|one|makes)) | (?<!^ )in case(?! (of|i|we|the|my|that|claim|bid|NUMBER))"""
)
_SCORE = Cue(r"\( NUMBER (-|to) NUMBER \)( \.)? $")
_WAS = Cue(
    r"""(was|were|(up|down|lowered|raised|trimmed|revised|changed) from|previously|formerly|instead of
    | rather than)
    (MONEY|PERCENT|NUMBER)( - NUMBER)? | TEAM over TEAM( (at )?PERCENT)? (becomes|is now|→)(?= TEAM over)
    | from MONEY(?= to MONEY)
    | (from|my) (an? )?(accept|decline)(?= to (an? )?(accept|decline))
    | PLAYER(?= 's (backup|handcuff|teammate|understudy|brother))
    | PLAYER(?= [,(-] (no ,|sorry ,|i mean|or rather) PLAYER( [,.;)]| $))"""
)

_TURNS = Cue(
    r"""; | but | so | however | instead(?! was) | yet | : | (?<!NUMBER )- | -(?! (NUMBER|PERCENT)) | →
    | then (i|decided|went) | except | before (settling|landing|deciding|going)"""
)
_PAUSES = Cue(", | {turns}", turns=_TURNS)
_BEGINS = Cue(
    r"{pauses} | and | who | which | whose | whom | as | that | while | with | (al)?though", pauses=_PAUSES
)


def mark_moods(sentence: Words) -> None:
    _mark(sentence, range(_unmeant_from(sentence), len(sentence)), Mood.TALK)
    for found in sentence.find_all(_TALK):
        _mark(sentence, _scope(sentence, found, _TURNS), Mood.TALK)
    for found in sentence.find_all(_HINDSIGHT):
        start = max((turn.stop for turn in sentence[: found.start].find_all(_TURNS)), default=0)
        if not (
            sentence[found.start].bracketed
            or sentence[start : found.start].has(_COMMITS_NOW)
            or sentence[start : found.start].has(_DROPS)
        ):
            _mark(sentence, range(start, _end(sentence, found, _TURNS)), Mood.TALK)
    if not sentence.has(_KEEPS):
        for found in sentence.find_all(_LAST_WEEK):
            _mark(sentence, _until_committed(sentence, _scope(sentence, found, _TURNS), found), Mood.TALK)
    for found in sentence.find_all(_HEDGES):
        _mark(sentence, _scope(sentence, found, _TURNS), Mood.HEDGED)
    for found in sentence.find_all(_NEGATES):
        _mark(sentence, range(found.start, _end(sentence, found, _PAUSES)), Mood.NEGATED)
    for found in sentence.find_all(_DENIES):
        _mark(sentence, _scope(sentence, found, _PAUSES), Mood.NEGATED)
    for found in sentence.find_all(_BECAUSE):
        reason = range(found.start, _end(sentence, found, _PAUSES))
        if score := sentence[found.start : reason.stop].find(_SCORE):
            reason = range(found.start, found.start + score.start)
        _mark(sentence, _until_committed(sentence, reason, range(found.start, found.stop + 1)), Mood.TALK)
    for found, mood in governed(sentence):
        _mark(sentence, range(found.start, _end(sentence, found, _TURNS)), mood)
    for found in sentence.find_all(_WAS):
        _mark(sentence, found, Mood.TALK)


def _mark(sentence: Words, places: range, mood: Mood) -> None:
    for token in sentence.tokens[places.start : places.stop]:
        token.mood = max(token.mood, mood)


def _until_committed(sentence: Words, scope: range, cue: range) -> range:
    """`Since Roe is hurt I am bidding`: a move may follow a reason with no comma between."""
    move = sentence[cue.stop : scope.stop].find(_COMMITS_NOW)
    return range(scope.start, cue.stop + move.start) if move else scope


def _scope(sentence: Words, cue: range, ends: Cue) -> range:
    """From the start of the cue's phrase to its end. A move that was committed to before the cue stands."""
    inside = sentence[cue.start].bracketed
    start = max((found.stop for found in sentence[: cue.start].find_all(_BEGINS)), default=0)
    if inside:
        start = max(start, *(place for place in range(cue.start + 1) if sentence[place].key == "("), 0)
    if sentence[start : cue.start].has(COMMITS):
        start = cue.start
    elif sentence[:start].closes(_SUBORDINATE) or (not start and sentence.opens(_BECAUSE)):
        ends = _PAUSES
    return range(start, _end(sentence, cue, ends))


def _end(sentence: Words, cue: range, ends: Cue) -> int:
    inside, rest = sentence[cue.start].bracketed, sentence[cue.stop :]
    stops = [found.start for found in rest.find_all(ends) if rest[found.start].bracketed == inside]
    stops += [found.start for found in rest.find_all(COMMITS) if rest[: found.start].closes(_AND)]
    stops += [found.start for found in rest.find_all(_NEW_SENTENCE)]
    if inside:
        stops += [place for place, token in enumerate(rest) if token.key == ")"]
    return cue.stop + min(stops, default=len(rest))


_NEW_SENTENCE = Cue(r", and (i|we) (am|are|will|must|shall) | and it ('s|is) an? (yes|no|deal|pass)")
_AND = Cue(", | and")
_SUBORDINATE = Cue(", (as|which|who)")


def _unmeant_from(sentence: Words) -> int:
    """Where shelved terms or a question begin. `$5 Vale, drop Odom - why not?` asks only at its end."""
    if sentence.has(_SHELVED) and sentence.has(_TERMS) and "OFFER" not in sentence:
        return 0
    if sentence.is_just(_DISPUTED):
        return 0
    if sentence[-1].key != "?":
        return len(sentence)
    if sentence.opens(_ADDRESSED):
        return len(sentence) - 1
    turns = [found.stop for found in sentence.find_all(_ASKS)]
    return turns[-1] if turns else 0


_ADDRESSED = Cue(r"(dear|hey|hi|offer to) (the )?TEAM [:,]")
_ASKS = Cue(r"[-;,](?= (why|who|what|how|ok|okay|right|yes|deal|agreed|sound|fair|got) )")


def mark_quotations(line: list[Token], in_quoted_block: bool = False) -> None:
    """Several words in quotation marks are mentioned, not said, unless they are a label's whole value."""
    marks = [place for place, token in enumerate(line) if token.key == '"']
    for opens, closes in zip(marks[::2], marks[1::2], strict=False):
        lead = Words(line[max(opens - 16, 0) : opens])
        lead = lead[max((found.stop for found in lead.find_all(_STOP)), default=0) :]
        is_value = (
            (opens == 0 and not in_quoted_block) or (len(lead) > 0 and lead[-1].key in ":=(,")
        ) and not lead.has(_REPORTED)
        if closes - opens > 3 and not is_value:
            for token in line[opens : closes + 1]:
                token.mood = Mood.TALK


_STOP = Cue("[.!?]")
_REPORTED = Cue(
    "said | says? | wrote | writes | receipt | packet | asked | quote | (TEAM 's|their) (own )?\\w+"
)
