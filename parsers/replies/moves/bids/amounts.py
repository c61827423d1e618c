"""Which figures in a clause are the amounts of bids, as against budgets, totals and numbering."""

from parsers.replies.language.tokens import MONEY, NUMBER, PERCENT, PLAYER, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.moves.drops import DROP_WORD

_BUDGET_BEFORE = Cue(
    r"""(by|my|our|their|his|remaining|have|has|had|holds?|leav(e|es|ing)( me| us)?( with)?|left with
    | keep(s|ing)?( all)?|sav(e|ing)( the)?|total(s|ing|ling)?( \w+){0,2}|budget|balance|wallet|outlay
    | exposure|committed|(max|maximum|worst case)(?! bid)( \w+){0,2}|out of|sitting on|value[ds]?|worth
    | (market|fair|expected|estimated|rival|projected|suggested|consensus)( \w+){0,2}|(adds?|adding
    | that 's|that is) up to|winning bid( \w+){0,3}|going rate( (on|for) (PLAYER|him))?|(should|will
    | would) (cost|run)( around)?)( (is|of|at|:|=|\(|only|just|about|remains|stays|still|now))*"""
)
_BUDGET_AFTER = Cue(
    r"""(faab |budget )?(left|remaining|remains|available|unspent) | (in )?total | split | combined
    | budget(?! bid) | to (spend|work with|play with) | in (the (tank|bank)|hand|reserve) | at most
    | (more|less|cheaper) | a year | (of|out of|from) (my|our|the) (\w+ )?MONEY :
    | (across|between|over) (\w+ )?(bids|claims)"""
)
_BARE_BEFORE = Cue(r"(bid|bidding|faab|fab|amount|spend|spending|make (it|that))( (of|is|:|=|to))?")
_BARE_AFTER = Cue(r"[,.;()-] | on | for | and | drop\w* | instead | with")
_VALUE_START = Cue(r": | = | ;")
_OF_BUDGET = Cue(r"(of )?(my |the |our )?(remaining )?(budget|faab)")
_PRICED = Cue(r"PLAYER (for|at|@) | (add|claim) PLAYER")
_BID = Cue("bid | claim")
_I_BID = Cue("(i|we|will) bid")
_ON = Cue("on | for")
_ON_PLAYER = Cue("on (the )?(PLAYER|CLUB)")
_REFERS = Cue("if | unless | to | for | as | than")
_ADDED_UP = Cue(r"MONEY (\w+ ){0,3}\+ MONEY (\w+ ){0,3}= MONEY")
_RAISED_TO = Cue("(raise|bump|lower|reduce|change|increase) (that|it) (up |down )?to MONEY")
_ON_HIM = Cue("(on|for) PLAYER")
_SETTLES_ON = Cue("(i|we) (will )?bid | MONEY → | , so")
A_NAME = Cue("PLAYER")
_DROP_IN_BRACKETS = Cue(r"\( {drop}", drop=DROP_WORD)
_DROPS_HIM = Cue("({drop}|toss) PLAYER", drop=DROP_WORD)
_HAS_A_DROP = Cue(r"{drop} PLAYER | PLAYER (still )?(walks|goes)(?= \.)", drop=DROP_WORD)


def amounts(words: Words, in_bids: bool) -> list[Token]:
    """The figures that may be bids. A budget, a total and what is left are not."""
    found: list[Token] = []
    for token in words.of(MONEY, NUMBER, PERCENT):
        if token.field is Field.FORMER:
            continue
        before, after = words.before(token, 6), words.after(token, 4)
        if token.field is Field.AMOUNT and not before.closes(_BUDGET_BEFORE):
            is_amount = token.key == MONEY or not _is_priced(found, token, words)
            is_amount &= token.key == MONEY or before.closes(_VALUE_START)
        elif token.key == MONEY:
            is_amount = not (before.closes(_BUDGET_BEFORE) or after.opens(_BUDGET_AFTER))
        elif token.key == PERCENT:
            is_amount = before.closes(_BARE_BEFORE) or after.opens(_OF_BUDGET)
        else:
            priced = (
                (in_bids or words.has(_HAS_A_DROP))
                and before.closes(_PRICED)
                and (not after or after.opens(_BARE_AFTER))
            )
            numbered = before.closes(_BID) and not after.opens(_ON) and not before.closes(_I_BID)
            is_amount = priced or (before.closes(_BARE_BEFORE) and not (numbered and _opens(words, before)))
            is_amount |= in_bids and before.closes(A_NAME) and after.opens(_DROP_IN_BRACKETS)
            is_amount |= (
                (in_bids or words.has(_DROPS_HIM)) and after.opens(_ON_PLAYER) and not before.closes(_BID)
            )
        if is_amount and not (found and found[-1].vague and token.vague):
            found.append(token)
    # Under one header, a bare number beside a sum has slipped in from another column.
    sums = [token for token in found if token.key == MONEY and token.field is Field.AMOUNT]
    return [token for token in found if not (sums and token.key == NUMBER and token.field is Field.AMOUNT)]


def _is_priced(found: list[Token], token: Token, words: Words) -> bool:
    """Whether the record that this figure stands in has its amount already."""
    return bool(found) and found[-1].field is Field.AMOUNT and not words.between(found[-1], token).of(PLAYER)


def _opens(words: Words, before: Words) -> bool:
    """`Bid 2` is a label at the start of a clause or a condition, and an amount after a name."""
    return not words[: words.place(before[-1])].of(PLAYER) or before.has(_REFERS)


def priced(add: Token, figures: list[Token], words: Words) -> Token | None:
    """Of several amounts, the one that is put on the player in so many words."""
    if words.has(_ADDED_UP):
        return next((figure for figure in figures if "=" in words.before(figure, 1)), None)
    if raised := words.find(_RAISED_TO):
        return words[raised[-1]]
    for figure in figures:
        after = words.after(figure, 2)
        is_on_him = after.is_just(_ON_HIM) and after[1] is add
        if not figure.bracketed and (is_on_him or words.before(figure, 3).closes(_SETTLES_ON)):
            return figure
    return None


def is_singled_out(add: Token, figures: list[Token], words: Words) -> bool:
    """Whether anything tells which of several amounts is the bid."""
    plain = {figure.number for figure in figures if not figure.bracketed and figure.key == MONEY}
    leads = add in words.after(figures[0], 1).tokens
    return len(plain) < 2 or leads or priced(add, figures, words) is not None


def is_rival(amount: Token, words: Words) -> bool:
    """A second amount that stands alone in brackets, or after `or`."""
    before, after = words.before(amount, 1), words.after(amount, 1)
    return "or" in before or ("(" in before and ")" in after)
