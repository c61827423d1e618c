"""Whether a reply says that it keeps last week's lineup."""

from parsers.replies.language.tokens import Mood
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic

LINEUP_WORD = Cue(r"(starting )?(line ?up|starters|nine|eleven|squad|group|team|crew)")
_ONLY_A_LINEUP = Cue("line ?up | starters | nine | eleven | start(s|ing)? | fielding")
_LAST_WEEK = Cue(r"(last (week|time)|week NUMBER|previous( week)?|prior week)( 's)?")
_SAME_MEN = Cue("(with|starting|using|fielding|keeping) the same (NUMBER|six|seven|eight|ten|guys|players)")
_KEEPS = Cue(
    r"""(same|unchanged|identical|changes?|keep(ing)?|repeat|re ?use|carry|carries|roll|run|running
    | stick(ing)?|stays?|copy|rerun|recycle|retain|maintain) (\S+ ){0,6}{last}
    | (as|like|relative to) (in |(it|they) (was|were) |per )?{last}
    | {last} {lineup} (\S+ ){0,2}(again|stands|stays|carries|unchanged|except|but|with|works|is fine)
    | (take|use|start(ing)? (from|with)|begin (from|with)) (what (i
    | we) had (in )?)?{last}(?! \w+ (result|score)) | (from|versus|vs|to) {last} {lineup}
    | {lineup} (is|((can|will|should) )?(be|stay|remain)s?)( exactly| just)? {last} | carries over
    | {last} {lineup} as (the|my|a) (base|starting point) | run(ning)? it back
    | (?<!in the )same {lineup} | {same}
    | {lineup} ((is|are|stays?|remains?|will|be|:|-|the) )*(unchanged|same|identical)
    | no (line ?up changes|changes to (my|the) {lineup})""",
    lineup=LINEUP_WORD,
    last=_LAST_WEEK,
    same=_SAME_MEN,
)
_ABOUT_LINEUP = Cue(
    """{lineup} | slots? | start(s|ing)? | run(ning)? it back | ^ same as {last} | what (i|we) had
    | in for | {same}""",
    same=_SAME_MEN,
    lineup=LINEUP_WORD,
    last=_LAST_WEEK,
)
_NO_CHANGE = Cue(
    r"""(^ |^ line ?up : )(no changes?|unchanged|same|stand(ing)? pat|(leave|keep) it as (it )?is)\
    ( (this week|here))?( \.| $)"""
)
_KEEPS_THE_SENT = Cue(
    "(my|the|this) line ?up (;|, not) {last} | ^ (like|same as) {last} , (i|my)", last=_LAST_WEEK
)
_NOT_MEANT = Cue(
    r"""already | as (sent|submitted|you have) | (earlier|previous|last) message | in this message
    | not affected | i sent | thought | tempted | almost | nearly | considered
    | (not|never) (be )?(keep|run|us|re ?us|go back|repeat|the same)\w* | ^ if | \? $"""
)


def keeps_last_week(clause: Clause, has_sent_one: bool) -> bool:
    """Once a lineup has been sent this week, `the same` means that one unless last week is named."""
    words, is_headed = clause.words, clause.topic is Topic.LINEUP
    if is_headed and not has_sent_one and words.has(_NO_CHANGE):
        return True
    found = words.find(_KEEPS) if is_headed or words.has(_ABOUT_LINEUP) else None
    if not found or clause.is_talk or words[found.start].mood is Mood.HEDGED or words.has(_NOT_MEANT):
        return False
    if has_sent_one and words.has(_KEEPS_THE_SENT):
        return False
    is_named = is_headed or words.has(_ONLY_A_LINEUP)
    return words.has(_LAST_WEEK) or "back" in words or (is_named and not has_sent_one)
