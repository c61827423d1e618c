"""Passages that are no move however plainly they are put, though no heading says so."""

from parsers.replies.language.tokens import MONEY, OFFER, PLAYER, Field
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.headings import stands_out
from parsers.replies.layout.topics import Topic

_MUSING = Cue(
    """hmm+ | ^ wait | let me (think|draft|check|see|reconsider|work|look) | ^ (okay|ok|alright) , (so|i|let)
    | the user | (i|we) need to (produce|decide|figure|manage|output|think|write|set|pick|choose)
    | ^ (think|thinking|thought process) $ | write the final | write it up | ^ (draft lineup|lineup draft)
    | ^ do i | ^ maybe | ^ should i | ^ or maybe
    | let 's (see|think) | now write | final answer"""
)
_OPENING_PARAGRAPHS = 3
_SOURCES = ("sources", "references", "citations")
_QUOTES_THE_BOT = Cue("(receipt|bot|packet|you) (says|said|reads|shows|lists|wrote) :")
_THE_USER = Cue(r"(\w+ , (so )?)?the user")
_MAKE_BELIEVE = Cue(r"^ (purely|just a|strictly) hypothetical | do not (enter|submit|process) any of this")
_STRUCK = Cue(
    r"""(^ |[;:] )(not bidding|watch(ing)? only)( [;,.-]| $)
    | [;:] (✗|pass(ed)?|skip(ped)?|cancell?ed|withdrawn|removed|avoid|hold|watch|no bid|not (submit|bid
    | claim|pursu|send|sent)\w*) ; | (^ |[;:] )(✗ )?(no go|not sent|not submitted)( [;,.-]| $)
    | (^ |[;:] )(skip(ped)?|pass|no bid) [(,-]"""
)
_SUMS_UP = Cue(r"(\S )?(grand |max |maximum )?(totals?|sum|remaining|balance)( \w+){0,2} ;")


def set_aside(clauses: list[Clause], lines: list[list[Clause]]) -> None:
    _set_aside_musing(clauses)
    _set_aside_notes_on_the_user(clauses)
    _set_aside_make_believe(clauses)
    _set_aside_sources(clauses)
    _set_aside_quoted_posts(lines)
    _set_aside_struck_rows(lines)


def _set_aside_musing(clauses: list[Clause]) -> None:
    """Unmarked thinking comes before the answer's first heading, and gives itself away by how it talks."""
    sections = (Topic.BIDS, Topic.LINEUP, Topic.TRADES, Topic.PICKS)
    starts = (
        at
        for at, c in enumerate(clauses)
        if c.is_heading and c.topic in sections and len(c.words.unbracketed()) <= 2
    )
    answer = next(
        (at for at in starts if clauses[at].words[-1].key != ":" or stands_out(clauses[at].words)), 0
    )
    musing = [clause for clause in clauses[:answer] if clause.words.has(_MUSING)]
    if len(musing) >= 2 and musing[0].paragraph - clauses[0].paragraph < _OPENING_PARAGRAPHS:
        for clause in clauses[:answer]:
            clause.topic, clause.taken = Topic.ASIDE, True


def _set_aside_notes_on_the_user(clauses: list[Clause]) -> None:
    """Only thinking opens by speaking of `the user`. The last paragraph may run on into the answer."""
    musing = {c.paragraph for c in clauses if c.opens_line and c.words.opens(_THE_USER)}
    for clause in clauses if musing else ():
        if (
            clause.paragraph in musing
            and clause.paragraph != clauses[-1].paragraph
            and clause.topic is Topic.NONE
        ):
            clause.topic, clause.taken = Topic.ASIDE, True


def _set_aside_make_believe(clauses: list[Clause]) -> None:
    """After `Purely hypothetical`, the rest of the line is no move, however plainly it is put."""
    line = None
    for clause in clauses:
        if clause.line is line:
            clause.topic = Topic.ASIDE
        elif clause.opens_line and clause.words.has(_MAKE_BELIEVE):
            line = clause.line


def _set_aside_sources(clauses: list[Clause]) -> None:
    """The titles of the articles that close a reply often read like orders."""
    last = [clause for clause in clauses if clause.paragraph == clauses[-1].paragraph]
    # By its text, since a team may have such a word in its name.
    is_listed = last and len(last[0].words) <= 2 and last[0].words[0].text.lower() in _SOURCES
    for clause in last if is_listed else ():
        clause.topic, clause.taken = Topic.ASIDE, True


def _set_aside_quoted_posts(lines: list[list[Clause]]) -> None:
    """A quoted block under `Your receipt says:`, which need not be word for word."""
    is_quoting = False
    for clauses in lines:
        if not clauses[0].line.quoted:
            is_quoting = clauses[-1].words.closes(_QUOTES_THE_BOT)
        for clause in clauses if is_quoting and clauses[0].line.quoted else ():
            clause.topic, clause.taken = Topic.ASIDE, True


def _set_aside_struck_rows(lines: list[list[Clause]]) -> None:
    """A row of totals, or one that a cell rules out. Such a word may answer an offer, and is then kept."""
    for clauses in lines:
        is_struck = clauses[0].line.cells and any(clause.words.has(_STRUCK) for clause in clauses)
        if clauses[0].is_row and clauses[0].words.opens(_SUMS_UP) and PLAYER not in clauses[0].words:
            clauses[0].topic = Topic.ASIDE
        elif is_struck and any(
            c.words.holds(MONEY, "offer", "bid", "na") or Field.AMOUNT in c.fields for c in clauses
        ):
            for clause in () if any(OFFER in clause.words for clause in clauses) else clauses:
                clause.topic = Topic.ASIDE
