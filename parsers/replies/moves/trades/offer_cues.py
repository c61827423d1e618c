"""The words with which a trade is proposed, and those with which one is only spoken of."""

from parsers.replies.language.words import Cue
from parsers.replies.moves.trades.offer_terms import SIDE_VERB

COUNTERS = Cue(
    r"""(?<!no )(?<!they )(?<!TEAM )(?<!they will )counter(s|ing|ed|offer|proposal)?(?! (from|is welcome))
    | send(ing)? (the same (swap|deal|trade)|something|one|this) back | re offer(ing)? | reoffer(ing)?
    | ((?<=and )(send|sending) back|but (they|you) can have|(?<=but )(how|what) about)\
    (?= PLAYER (\S+ ){0,3}for PLAYER)"""
)
_NOUN = Cue("offers? | proposals? | trade | deal | swap")
PROPOSES = Cue(
    r"""{counters} | {noun} (\S+ ){0,4}(to|for|with|→) (the |team )?(@ |# )?TEAM
    | (new|outgoing|outbound|fresh|another) (\w+ )?{noun}
    | ^ (my |our |trade )?(offer|proposal)( \w+| NUMBER)?( [:-]| $) | outbound | outgoing
    | take PLAYER (\S+ ){0,8}(hand over|give me) PLAYER | offering | propos(e|ing)
    | (i|we|to|also|will|would|and|please|let 's) offer | ^ offer
    | (make|making|send|sending) (\S+ ){0,2}(an|a|one|this|the following) (\w+ )?{noun}
    | (one|a|an) {noun} of my own | (put|extend) (this|that|it|the following) to (the )?TEAM
    | (fresh|new|send) one (for|to) | (my|our|one) (own )?(offer|proposal) | ^ with TEAM \. $
    | (?<!lose )(?<!loses )(?<!fall )(?<!falls )(?<!loss )(?<! no )(?<!yes )(to|at
    | →) (the )?(@ )?TEAM( \( (\S+ ){1,4}\))? [:,;-] | ^ (to|→) TEAM $""",
    counters=COUNTERS,
    noun=_NOUN,
)
MOVES = Cue(
    r"""send(ing)? | trade | trading | ship(ping)? | flip(ping)? | swap(ping)? | deal(ing)? | give
    | giving | offer | move | part with | PLAYER (go|goes) to (them|TEAM) | can have | pay PLAYER
    | take PLAYER for | dangl\w+ | calling | (they|you|TEAM) (gets?|receives?) | in (exchange|return)
    | straight up | (my|our) PLAYER | for (their|your|TEAM 's)"""
)
INCOMING = Cue(
    r"""(TEAM|they|he) ((has|have|had|is|are|come|also|just) )*(offer(s|ed|ing)|propos(es|ed|ing)|wants?
    | asks?|asked|asking|sent|dangl\w+)
    | (TEAM 's|their|your) ((?!(i|we|for) )\S+ ){0,4}(offer|proposal|package|deal|swap)(?! to)
    | the TEAM (offer|proposal|package|deal) | {noun} from | incoming (offers?|trades?|proposals?)
    | ^ the original | offers? (received|waiting) | waiting (offers?|on me) | inbox""",
    noun=_NOUN,
)
ALREADY_MADE = Cue(
    r"""(open|pending|earlier|existing|outstanding|previous|standing) (offer|proposal)
    | already (\w+ ){0,4}offer\w* | (in|of|to) (my|our) offer to | (his|my) offer (\S+ ){1,5}is still
    | (pull|withdraw|cancel|retract)(ing)? (my|our) (\S+ )?(offer|proposal)"""
)
SWEETENS = Cue(
    r"sweeten\w* | (throw|toss|kick|chip)(ing)? in | add(ing)? | includ\w+ | plus | on top | ask(ing)? for"
)
ONLY_MOOTED = Cue("if (needed|necessary|required) | seem(s|ed)? | secretly")
UNFINISHED = Cue(r", | and | \+ | plus | for | (get|give|receive)( :)?")
CALLS_OFF = Cue(
    r"""(scratch|cancel|forget|ignore|disregard|withdraw|never ?mind) (that|this|the
    | my)( \w+| TEAM)? (offer|proposal|trade|one)"""
)
SWAPPED = Cue("for | ↔ | →")
ONE_FOR_ANOTHER = Cue(r"PLAYER (\S+ ){0,3}(for|↔) (their |your |its |TEAM 's )?PLAYER")
I_OFFER = Cue("(i|we) (am |are )?(offer|offering|propose) PLAYER")
HEDGED_EXTRA = Cue(r"PLAYER (, )?((and|plus|\+) (maybe|perhaps|possibly)|or (\w+ )?PLAYER)")
OFFER_HIM = Cue("(offer|offering|send|sending|trade|trading|ship|flip) him")
JOINT = Cue(", | ; | and")
WANTS = Cue(
    r"""(i|we) (\w+ ){0,2}(want|like|love|requesting|give|send|get|ask for|(to )?ask TEAM for)
    (\S+ ){0,2}PLAYER"""
)
TEAM_TAKES_PART = Cue(r"TEAM (would |will )?(gets?|receives?|sends?|gives?|acquires?) ([;:→] )?PLAYER")
REQUESTS = Cue(
    r"""(commish , |commissioner , )?(can|could|would|will) you (please )?(send|offer|propose|submit)
    | (hey |dear |so )?(, )?TEAM [,:-] ((how|what) about|would you (do|take|swap|trade))
    | please ask (the )?TEAM (if|whether) they (would|will) (do|take|swap|trade)"""
)
REMARK = Cue(r"((?<=PLAYER )|(?<=\) )|(?<=MONEY ))[-:]")
SIDE_LABEL = Cue(r"(\w+ ){0,3}{verb}( \w+){0,2} :", verb=SIDE_VERB)
SEND_IT = Cue(r"(send|submit|make|queue|forward) (them |TEAM )?(it|that|this)")
TO = Cue("to | with | for | offer(ing)? | partner")
INSTEAD = Cue(
    r"""(instead|but) (, )?(i|we) (\w+ ){0,3}(offer|propose|send|give) | new offer
    | (and|;|,) ((i|we|also|will|am|then) )*(offer|propose|offering|proposing)(?! (OFFER|from))"""
)
FORMAL = Cue("give | get | receive")
COURTESY = Cue(
    r"""if (they|you|TEAM) (\w+ )?(want|like|are interested|is interested|agree|accept|bite|willing)s?
    | if (i|we) (can )?(have|get) | if the return is | if (they|you) (send|give) (me|us) | once | uneven
    | room | needed"""
)
OPENING = Cue(r"{proposes} | {verb}", proposes=PROPOSES, verb=SIDE_VERB)
PAUSE = Cue(r", | ; | so | but")
ALTERNATIVE = Cue("or (else )?PLAYER")
FOR_ONE_OF_SEVERAL = Cue(
    "(pitch|message|note) (for )?(offer |proposal |trade |# )?(NUMBER|a|b|SLOT)(?= (:|$))"
)
I_SEND = Cue(r"(i|we) (\w+ ){0,3}(send|trade|ship|give)(ing)? PLAYER (\S+ ){0,4}to (the )?TEAM")
ONE_MORE_ROW = Cue("(TEAM|i|we) (also )?(sends?|gives?|gets?|receives?)")
TRAVELS = Cue("PLAYER (goes|go|comes|come|heads|leaves?|joins?) (to|there|here|back|over|me|my)")
OUT_OR_IN = Cue("(out|in) : PLAYER")
LABELLED = Cue(r"(counter\w*|offer\w*|propos\w+) ([^\sP]\S* ){0,5}: | , so(?= (i|we) (\S+ ){1,6}TEAM)")
A_PRICE = Cue(r"offer : MONEY( \.)?")


TWO_NAMES = Cue("PLAYER and PLAYER")


ANSWERS = Cue("(i|we) (will |am )?(accept|decline|reject)")


DO_NOT_SEND = Cue(r"do not (send|submit|forward) (that|this) (offer|proposal)( \.)?")
