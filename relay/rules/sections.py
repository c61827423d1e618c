"""A reading, taken apart by section."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from relay.basics import SECTIONS, Section
from relay.moves import Item, Reading

T = TypeVar("T", bound=Item)

FIELDS: dict[Section, tuple[str, ...]] = {
    "bids": ("bids", "no_bids"),
    "lineup": ("lineup", "swaps", "reserve"),
    "trades": ("offers", "answers", "withdrawals", "drops"),
    "picks": ("picks", "forecasts"),
}
_NOTHING = Reading()


def only(reading: Reading, kept: Collection[Section]) -> Reading:
    cleared = {name: getattr(_NOTHING, name) for s in SECTIONS if s not in kept for name in FIELDS[s]}
    questions = tuple(question for question in reading.questions if question.section in kept)
    return reading.model_copy(update={**cleared, "questions": questions})


def touched(reading: Reading) -> list[Section]:
    asked_about = {question.section for question in reading.questions}
    return [
        section
        for section in SECTIONS
        if section in asked_about
        or any(getattr(reading, name) != getattr(_NOTHING, name) for name in FIELDS[section])
    ]


def changes(before: Reading, after: Reading) -> Reading:
    """What an edit resubmits: the sections that it changed, and of the trades only the new moves.

    Offers add up, so one that the edit left alone must not be queued a second time.
    """
    changed = only(after, [s for s in SECTIONS if _content(before, s) != _content(after, s)])
    fresh = {name: _new(getattr(before, name), getattr(changed, name)) for name in FIELDS["trades"]}
    return changed.model_copy(update=fresh)


def _new(before: Sequence[T], after: Sequence[T]) -> tuple[T, ...]:
    seen = [item.meaning() for item in before]
    return tuple(item for item in after if item.meaning() not in seen)


def _content(reading: Reading, section: Section) -> list[object]:
    values = (getattr(reading, name) for name in FIELDS[section])
    moves = [[item.meaning() for item in value] if isinstance(value, tuple) else value for value in values]
    return [*moves, [question.text for question in reading.questions if question.section == section]]
