"""First names, and which of them are forms of one another."""

from rapidfuzz.distance import OSA

from parsers.names.folding import plain_words

# One name a line. Forms that merely cut a name short (Chris, Sam) need no entry.
_FAMILIES = """
    alexander alex alexandre aleksander alexis sasha xander
    andrew andy drew andres andre andrei
    anthony tony
    benjamin ben benny
    charles charlie chuck
    daniel dan danny
    david dave davey
    douglas doug dougie
    edward ed eddie eddy ted
    evgeni evgeny evgenii yevgeni
    frederick fred freddie freddy frederik
    gabriel gabe
    gregory greg
    jacob jake jakob
    james jim jimmy jamie
    john jon johnny jonathan jonny
    joseph joe joey
    kenneth ken kenny
    lawrence larry
    matthew matt matty mathew
    michael mike mikey
    moritz mo moe
    nathan nate nathaniel
    nicholas nick nic nicolas nicky
    patrick pat patty
    peter pete
    richard rick ricky rich
    robert rob bob bobby robbie
    ronald ron ronnie
    samuel sam sammy
    scott scottie scotty
    stephen steph steve steven
    thomas tom tommy
    timothy tim timmy
    vincent vince vinny
    william will bill billy willy willie
    yegor egor
    zachary zach zack zac zak
"""
_FAMILY_OF = {name: number for number, line in enumerate(_FAMILIES.splitlines()) for name in line.split()}

# With the pool's own first names, these tell `Tom Vale` (a person) from `Grab Vale` (a verb and a person).
GIVEN_NAMES = frozenset(_FAMILY_OF) | plain_words(
    """
    aaron adam albert antonio arthur austin barry brandon brett brian bruce carl carlos chad chris craig
    darren dennis derek donald dylan eric ethan frank gary george harry henry jack jason jeff jeremy jerry
    jordan josh justin keith kevin kyle leonard luke marcus martin odell paul philip randy ray roger russell
    ryan sean shane todd travis trevor tyler tyreek victor walter wayne
    """
)


def same_given_name(written: str, listed: str) -> bool:
    """Whether `written` is an initial, a short or long form, or a slip of the pen for `listed`."""
    if listed.startswith(written) or (len(listed) > 2 and written.startswith(listed)):
        return True
    if written in _FAMILY_OF and listed in _FAMILY_OF:
        return _FAMILY_OF[written] == _FAMILY_OF[listed]
    slips = 2 if min(len(written), len(listed)) > 6 else 1
    return len(written) > 2 and written[0] == listed[0] and OSA.distance(written, listed) <= slips
