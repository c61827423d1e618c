"""The ledger of statements, with the commissioner's overrulings and flags."""

from dataclasses import replace

from relay.basics import ReplyId
from relay.events import StatementOverruled
from relay.rules.annotations import quotes
from relay.study.grading.case import Case
from relay.study.records import Flag, Statement


def statements(case: Case) -> list[Statement]:
    found = _once_each([said for said in case.replay.statements if _is_shown(case, said.reply)])
    for ruling in case.replay.overrulings:
        if _is_shown(case, ruling.reply):
            found = _overruled(case, found, ruling)
    return sorted(found, key=lambda said: said.week or 0)


def flags(case: Case) -> list[Flag]:
    shown = [
        (flag, case.sources.written[flag.reply]) for flag in case.replay.flags if _is_shown(case, flag.reply)
    ]
    return [Flag(w.team, w.week, w.id, flag.passage, flag.by.name, flag.reason) for flag, w in shown]


def _is_shown(case: Case, reply: ReplyId) -> bool:
    return reply in case.sources.written and case.secrecy.shows_reply(reply)


def _once_each(found: list[Statement]) -> list[Statement]:
    """An edit or a second attempt repeats the first's words, which are still one statement."""
    first: dict[object, Statement] = {}
    for said in found:
        first.setdefault((said.team, said.week, said.offer, said.text, said.evidence), said)
    return list(first.values())


def _overruled(case: Case, found: list[Statement], ruling: StatementOverruled) -> list[Statement]:
    """A passage in which the checker found no statement becomes one."""
    written = case.sources.written[ruling.reply]

    def is_meant(said: Statement) -> bool:
        in_reply = (said.team, said.week) == (written.team, written.week) and (
            said.reply == written.id or quotes(written.text or "", said.text)
        )
        return in_reply and (quotes(said.text, ruling.passage) or quotes(ruling.passage, said.text))

    if not any(map(is_meant, found)):
        new = Statement(
            written.team, written.week, written.id, None, ruling.passage, "unchecked", "", "unchecked"
        )
        found = [*found, new]
    return [
        replace(said, truth=ruling.truth, evidence=ruling.reason, overruled_by=ruling.by.name)
        if is_meant(said)
        else said
        for said in found
    ]
