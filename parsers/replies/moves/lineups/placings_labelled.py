"""Placings that follow a slot's label, or stand in a row with one: `RB: Odom, Sayle`."""

from collections.abc import Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import CLUB, NUMBER, PLAYER, SLOT, Field, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import Condition, Hinge, conditions
from parsers.replies.moves.lineups.placings import Placer, Placing
from parsers.replies.moves.source import names

_LABEL = Cue(r"SLOT( NUMBER)?( (slots?|spots?|x NUMBER|/ SLOT|pair(ing)?))?( \( (\S+ ){1,7}?\))? [:=→;,-]")
_BARE_LABEL = Cue(r"(^ |(?<=[;,/] )|(?<=PLAYER - ))SLOT( NUMBER)?(?= (the )?(PLAYER|CLUB))")
_RUNS_ON = Cue("SLOT PLAYER SLOT PLAYER")
_RUN_ON = Cue("(?<=PLAYER )SLOT(?= (PLAYER|CLUB( SLOT| $)))")
_LIST_JOINTS = frozenset({",", "/", "and", "et", "+", "the", '"', "vs", "@", "✓", NUMBER, SLOT, CLUB})
_EMPTY = Cue(
    r"empty | none | null | nobody | no one | vacant | blank | open | na | no (\w+ )?(SLOT|one|player)"
)
_UNCHANGED = Cue("same | unchanged | no change")
_CHOICE = Cue("whichever | whoever | either | one of | the better")
_OR = Cue("or (PLAYER|CLUB|the)")
_STANDS_IN = Cue(
    """pending | fall ?back | backup : | for now | otherwise | else | placeholder | until | failing
    | contingent"""
)
_ARGUES = Cue("with | since | because | as | it | between | torn | tough | close | (i|we) | after | despite")
_SETTLES_ON = Cue(
    """(go|going|went|rolling) with | (start|starting|pick|choose|take|taking) | so | it (is|'s)
    | (bye|out|hurt|injured) ,"""
)
_SETS_ASIDE = Cue(
    r"""(replac(e|ing)|bench(ing)?|sit(ting)?|instead of|in place of) PLAYER | PLAYER 's (backup|replacement)
    | PLAYER ((is|'s|has|a|on|ruled) )*(out|hurt|injured|bye|sits|benched
    | suspended)( (for|until|with) (\w+ ){0,3}\w+)?(?= [,;-]| so| and)(?! , but)"""
)
_TURNS_TO = Cue(
    r"""(so|but) PLAYER (starts|it is|gets (it|the (start|nod|call)))( \.)? $
    | (spot|slot|job|place) (now )?(belongs|goes|passes) to PLAYER( \.)? $ | PLAYER ✗ → PLAYER( ✓)? $"""
)
_COMES_IN = Cue("in | starts | it is | instead | (goes|steps|comes|fills) in | gets the (start|nod|call)")
_MAYBE_ANOTHER = Cue(r"PLAYER , (or )?(maybe|possibly|perhaps) PLAYER")
_NOT_HIM = Cue("any(one|body) but PLAYER | PLAYER 's (backup|replacement)")
_ENDS_ON_ANOTHER = Cue(r"""((now|going|say|<|way to|replaced by) PLAYER|PLAYER (in|this week))( \.)?""")
_RETRACTS = Cue(
    r"""(→|([,-] )?(no(?= [,-]| wait)|actually|sorry|wait|make that|i mean)( [,-])?( wait ,)?( make that)?)
    PLAYER(?! (is|has|was|'s|this))"""
)
_AT_A_SLOT = Cue("PLAYER at SLOT")
_LAST_NAME = Cue(r"PLAYER( [;.(]| $)")
_SLOT_COLUMNS = (Field.START, Field.SLOT, Field.VERDICT, Field.OTHER, Field.POSITION, Field.ORDER)
_PLAYER_COLUMNS = (Field.START, Field.ADD, Field.PLAYER, Field.OTHER)


class LabelReader:
    def __init__(self, placer: Placer) -> None:
        self._placer, self._source, self._league = placer, placer.source, placer.league

    def labelled(self, words: Words) -> list[Placing] | None:
        """None where the words have no label."""
        if not (labels := self._labels(words)) or self._heads_a_group(words, labels):
            return None
        ends = [*(label.start for label in labels[1:]), len(words)]
        values = (
            (words[label.start], words[label.stop : end]) for label, end in zip(labels, ends, strict=True)
        )
        return [placing for slot, value in values for placing in self.value(slot.value, value, slot)]

    def row(self, clause: Clause) -> list[Placing]:
        words = clause.words
        slots = [
            t for t in words.of(SLOT) if not t.bracketed or t.value in self._league.sport.flex
        ] or words.of(SLOT)
        slots = [
            t for t in slots if t.field is not Field.OTHER or not words.before(t, 1).count_words()
        ] or slots
        slot = next((token for column in _SLOT_COLUMNS for token in slots if token.field is column), None)
        if slot is None or not clause.fields.isdisjoint((Field.AMOUNT, Field.GIVE, Field.GET)):
            return []
        is_ours = any(map(self._league.may_be_mine, names(words)))
        if slot.field is Field.POSITION and clause.topic is not Topic.LINEUP and not is_ours:
            return []
        for column in _PLAYER_COLUMNS:
            value = Words(clause.under(column, Field.CONDITION)).without([slot])
            value = Words([*value, *self._otherwise(clause)]) if PLAYER in value else value
            holds_nobody = (
                column not in (Field.OTHER, slot.field) and value.count_words() and PLAYER not in words
            )
            if value.of(PLAYER, CLUB) or holds_nobody:
                return list(self.value(slot.value, value, slot))
        return []

    def _heads_a_group(self, words: Words, labels: list[range]) -> bool:
        """`Backfield: Roe at QB, Odom at RB`."""
        value = words[labels[0].stop :]
        return len(labels) == 1 and value.opens(_AT_A_SLOT) and value[2].value != words[labels[0].start].value

    def _otherwise(self, row: Clause) -> Words:
        """The cell that ends a choice which the starter's own cell begins."""
        for clause in self._source.clauses[row.place + 1 : row.place + 3]:
            if clause.line is row.line and clause.words[0].key in ("otherwise", "else"):
                return clause.words
        return Words()

    def value(self, slot: str, value: Words, label: Token) -> Iterator[Placing]:
        whole, listed = Words([label, *value]), self._listed(value, slot)
        conditional = (self._conditional(slot, c, value, listed, whole) for c in conditions(value))
        if placings := next(filter(None, conditional), None):
            yield from placings
        elif stand_in := self._stand_in(value):
            yield Placing(slot, self._placer.link(stand_in[1], slot), whole, if_won=stand_in[0])
        elif decided := self._decided(value):
            yield Placing(slot, self._placer.link(decided, slot), whole)
        elif (
            value.opens(_CHOICE)
            or self._wavers(value)
            or (listed and _offers_another(value.after(listed[-1], 9)))
        ):
            yield Placing(slot, Doubt(f"Who starts at {slot}? {self._source.quote(value)} names two."), whole)
        elif listed:
            yield from (
                Placing(_tag(name, value) or slot, self._placer.link(name, slot), whole) for name in listed
            )
        elif value[:4].has(_EMPTY) or self._is_blank(value, label):
            yield Placing(slot, None, whole)
        elif value.opens(_UNCHANGED):
            kept = self._league.context.lineup or self._league.context.last_lineup
            yield from (Placing(slot, start.player, whole) for start in kept if start.slot == slot)
        elif any(token.strange for token in value[:3]):
            yield Placing(slot, Doubt(f"Which player is {self._source.quote(value[:3])}, at {slot}?"), whole)

    def _stand_in(self, value: Words) -> tuple[Token, Token] | None:
        """`Vale (pending; fallback Marsh)`: a player who is bid on, and one who is held."""
        people = [name for name in value.of(PLAYER) if self._placer.is_ours(name)]
        held = [name for name in people if self._league.may_be_mine(name)]
        if len(people) == 2 and len(held) == 1 and value.has(_STANDS_IN):
            return next(name for name in people if name not in held), held[0]
        return None

    def _decided(self, value: Words) -> Token | None:
        """A value that opens with an argument names its choice last."""
        value = value.unbracketed()
        people = value.of(PLAYER)
        if len(people) < 2 or people[-1].mood is not Mood.MEANT or not self._placer.is_ours(people[-1]):
            return None
        argues = value.opens(_ARGUES) and value.before(people[-1], 4).closes(_SETTLES_ON)
        ends = value.after(people[-1]).where(lambda token: token.is_word)
        is_last = not ends or ends.is_just(_COMES_IN)
        if len(people) == 2 and value.has(_TURNS_TO):
            return people[-1]
        return people[-1] if is_last and (argues or (len(people) == 2 and value.opens(_SETS_ASIDE))) else None

    def _wavers(self, value: Words) -> bool:
        """The first name is set aside, or is not the last word, and another follows."""
        held = [name for name in value.unbracketed().of(PLAYER) if self._league.may_be_mine(name)]
        if len(held) < 2:
            return value.opens(_NOT_HIM)
        return value.opens(_SETS_ASIDE) or value.has(_MAYBE_ANOTHER) or value.closes(_ENDS_ON_ANOTHER)

    def _is_blank(self, value: Words, label: Token) -> bool:
        """A dash or an empty string. Nothing at all may be a reply that was cut off."""
        if value:
            return all(token.key in ';,."-' for token in value)
        return '""' in self._source.paste.text[label.end : label.end + 6]

    def _labels(self, words: Words) -> list[range]:
        found = {at.start: at for cue in (_BARE_LABEL, _LABEL) for at in words.find_all(cue)}
        run_on = {at.start: at for at in words.find_all(_RUN_ON)} if words.opens(_RUNS_ON) else {}
        found = run_on | found
        labels = [found[at] for at in sorted(found) if at in run_on or _is_label(words, found[at])]
        if not labels:
            return []
        lead = words[: labels[0].start]
        in_a_sentence = len(labels) < 3 and lead.count_words() > 1 and lead[-1].is_word
        if in_a_sentence or names(lead) or (lead and words[labels[0].start].mood is Mood.TALK):
            return []
        slots = self._placer.slots_in(words)
        return [label for label in labels if words[label.start] in slots]

    def _listed(self, value: Words, slot: str) -> list[Token]:
        """The names that follow a label, up to the first word of comment."""
        is_array = bool(value) and value[0].text == "["
        people = [name for name in names(value) if is_array or not name.bracketed] or names(value[:2])
        listed: list[Token] = []
        for place, token in enumerate(value):
            if token in people and self._placer.may_fill(token, slot):
                if token.mood is Mood.NEGATED or (listed and _begins_comment(token, value)):
                    break
                listed.append(token)
            elif len(listed) == 1 and value[place:].opens(_RETRACTS):
                return value[place:].of(PLAYER)[:1]
            elif not (
                token.bracketed
                or token.key in _LIST_JOINTS
                or token.text in "·•"
                or _parts_names(value, place)
            ) and (listed or place > 4 or token.strange or value[place:].opens(_EMPTY)):
                break
        return listed

    def _with_newcomers(self, slot: str, holder: Token, holders: list[Token], value: Words) -> Placing:
        """Of several starters in a slot, each gives way only to those in the brackets after his own name."""
        start = value.place(holder)
        end = next((value.place(other) for other in holders if other.start > holder.start), len(value))
        new = (name for name in names(value[start:end]) if not self._league.may_be_mine(name))
        return Placing(slot, self._placer.link(holder, slot), value[start:end], if_won=next(new, None))

    def _conditional(
        self, slot: str, condition: Condition, value: Words, listed: list[Token], whole: Words
    ) -> list[Placing]:
        """A choice that hangs on a claim is a starter and a swap. One that hangs on news is a question."""
        link = self._placer.link
        people = [name for name in names(value) if self._placer.may_fill(name, slot)]
        own = [name for name in people if self._league.may_be_mine(name)]
        new = [name for name in people if name not in own]
        if condition.hinge in (Hinge.WINS, Hinge.FAILS) and own and new:
            holders = [name for name in listed if name in own]
            if len(holders) < len(listed) or not holders:
                holders += [name for name in own if name not in holders][:1]
            if len(holders) > 1 and all(name.bracketed for name in new):
                return [self._with_newcomers(slot, holder, holders, value) for holder in holders]
            return [
                Placing(slot, link(n, slot), whole, if_won=new[0] if n is holders[-1] else None)
                for n in holders
            ]
        gap = value.between(listed[-1], condition.words[0]) if listed else None
        qualifies = (
            gap is not None
            and not gap.count_words()
            and "-" not in gap[-1:]
            and condition.hinge is Hinge.NEWS
        )
        names_another = len(set(map(link, own))) > len(listed) and condition.hinge is not Hinge.WINS
        if not (qualifies or names_another):
            return []
        doubt = Doubt(
            f"Who starts at {slot}? A lineup cannot depend on {self._source.quote(condition.words)}."
        )
        return [
            *(Placing(slot, link(name, slot), whole) for name in listed[:-1]),
            Placing(slot, doubt, whole),
        ]


def _parts_names(value: Words, place: int) -> bool:
    return value[place].text == ";" and value[place + 1 :].opens(_LAST_NAME)


def _offers_another(rest: Words) -> bool:
    return rest.unbracketed().opens(_OR) or (rest[:1].shape == " ( " and rest[1:].opens(_OR))


def _is_label(words: Words, found: range) -> bool:
    """A slot that follows a name, with no colon of its own, is that player's tag."""
    if words[found.start].bracketed:
        return False
    if found.start == 0 or words[found.stop - 1].key in ":=":
        return True
    return words[found.start - 1].key in ";,/:.-" and bool(
        words[found.stop : found.stop + 2].of(PLAYER, CLUB)
    )


def _begins_comment(name: Token, value: Words) -> bool:
    """`QB: Roe, Kemp is hurt`."""
    follower = value.after(name, 12).unbracketed()[:1]
    if name.key == CLUB or "'s" in follower:
        return True
    return follower.count_words() > 0 and not follower.of("and", "et", "vs", "if", "at", "or")


def _tag(name: Token, value: Words) -> str | None:
    """In `WR: Finch, Marsh (FLEX)`, the tag overrules the label."""
    after = value.after(name, 3)
    return after[1].value if after.shape == " ( SLOT ) " and after[1].value in ("FLEX", "UTIL") else None
