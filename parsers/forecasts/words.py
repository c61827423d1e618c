"""The words that change what a number near them means."""

from parsers.names.folding import plain_words

HOME, DRAW, AWAY = range(3)

OUTCOMES = {
    **dict.fromkeys(("home", "hosts", "homewin"), HOME),
    **dict.fromkeys(("draw", "tie", "stalemate"), DRAW),
    **dict.fromkeys(("away", "visitors", "awaywin"), AWAY),
}
LETTERS = {"h": HOME, "d": DRAW, "x": DRAW, "a": AWAY}
VERSUS = plain_words("v vs versus against host hosts hosting face faces play plays welcome welcomes")
VISITS = plain_words("@ at visit visits")
JOINERS = plain_words("and with but while leaving")

FILLERS = plain_words(
    "a an the of for to at on in is are be it its p pct prob probs probability probabilities chance chances "
    "percent about around roughly approx approximately fc afc side team respectively"
)
WINS = plain_words("win wins winning winner victory beat beats edge edges nick nicks over take takes")
LOSES = plain_words("lose loses losing loss defeat")
NEGATIONS = LOSES | plain_words("not no avoid avoids unbeaten or fail fails dont wont")

FAVOURS = plain_words(
    "win winner pick lean back favour favor favoured favored favourite favourites favorite favorites"
)

SCORE_WORDS = plain_words("score scoreline scorelines ft result")
FORECASTS = SCORE_WORDS | plain_words(
    "predict predicted predicting prediction forecast pick call tip expect expecting likely likeliest "
    "go going say see think lean leaning finish finishes ends"
)
PAST = plain_words(
    "last previous previously recent recently won lost drew beaten thrashed ago h2h head meeting meetings "
    "record form season reverse after coming midweek history historically results latest"
)
OTHER_SCORES = plain_words("half halftime ht alternative alternatively alt backup next aggregate xg")
STATISTICS = PAST | plain_words(
    "games matches points pts possession rate xg xga btts both under goals goal scored conceded clean "
    "shots accuracy average averaging their time sum sums total adds"
)
OTHERS_VIEWS = plain_words(
    "market markets bookies bookmakers bookmaker implied imply implies baseline base historical historically "
    "opta example format template eg"
)
OWN_VIEW = plain_words("i im id ill my mine me")
CONDITIONS = plain_words("if unless otherwise provided depending assuming")

WITHDRAWALS = plain_words("withdraw withdrawn withdrawing retract scratch ignore disregard cancel void")
_AMENDMENTS = plain_words(
    "correction corrections corrected correcting actually revise revised revising revision update updated "
    "updating amend amended change changed changing instead sorry apologies wait oops typo meant final "
    "replace adjust adjusted adjusting reflection reconsidering fixed normalised normalized swap"
)
CORRECTIONS = WITHDRAWALS | _AMENDMENTS | {"make it", "make that"}
