"""The headline boards and a decision's record, for a terminal."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from difflib import get_close_matches

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.report import numbers, tallies
from bot.report.panels import Panel
from relay.errors import CommishError
from relay.fixtures.grading import grade
from relay.study.across import Study
from relay.study.boards import JOBS, ForecastingRow, Job, ManagingRow, Row
from relay.study.measures import MEASURES
from relay.study.records import Decision, Grade, LeagueStudy, Seat, Written
from relay.words import counted, paragraphs, quoted, section

_UNITS = {"managing": "points a week", "forecasting": "Brier score gained"}
# A reply could otherwise move the cursor, or recolour the terminal.
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_boards(study: Study, console: Console) -> None:
    for league in study.leagues:
        for job in JOBS if league.weeks else ():
            console.print(_board(league, job, study.boards[league.id, "full record"].rows(job)))
    for job in JOBS if len(study.leagues) > 1 else ():
        table = _table(f"All leagues: {job}", "", "Mean rank", "Leagues")
        for one in study.standings(job, "full record"):
            table.add_row(Text(_named(one.seat)), numbers.place(one.mean_rank), str(len(one.ranks)))
        console.print(table)
    console.print(Text(study.answer, style="bold"))
    for caveat in study.caveats:
        console.print(Text(caveat))


def print_panel(panel: Panel, console: Console) -> None:
    results = grade(panel.cohort, panel.matches, panel.teams, panel.as_of)
    table = _table(
        f"{panel.name}: skill against the market, on the same games", "", "Cards", "Skill", "Verdict"
    )
    for row in results.same_games.rows:
        table.add_row(
            Text(row.name), str(row.summary.cards), numbers.signed(row.summary.skill, 1), row.skill.verdict
        )
    console.print(table)
    console.print(f"The hypothesis that the models differ is {results.hypothesis.status}.")


def _table(title: str, first: str, *others: str) -> Table:
    table = Table(first, title=Text(title), box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for name in others:
        table.add_column(name, justify="right", no_wrap=True)
    return table


def _board(league: LeagueStudy, job: Job, rows: Iterable[Row]) -> Table:
    title = f"{league.name}: {job}, in {_UNITS[job]} against the control"
    table = _table(title, "", "Record" if job == "managing" else "Brier", "Diff.", "95% interval", "Verdict")
    for row in rows:
        found, digits = row.difference, numbers.DIGITS[job]
        table.add_row(
            Text(_named(league.seats[row.team])),
            _own_figure(row),
            numbers.signed(found.estimate, digits) if found else "",
            numbers.interval(found, digits),
            found.verdict if found else "",
            style="bold" if row.team == league.control else None,
        )
    return table


def _own_figure(row: Row) -> str:
    if isinstance(row, ManagingRow):
        return str(row.record)
    return numbers.plain(row.scores.brier if isinstance(row, ForecastingRow) else None, 3)


def _named(seat: Seat) -> str:
    unlabelled = seat.kind == "script" and "script" not in seat.name.lower()
    return f"{seat.name} (script)" if unlabelled else seat.name


def find_decision(study: Study, wanted: str) -> tuple[LeagueStudy, Decision]:
    known = [(league, decision) for league in study.leagues for decision in league.decisions]
    found = [(league, decision) for league, decision in known if decision.id.lower() == wanted.lower()]
    if len(found) > 1:
        leagues = ", ".join(league.id for league, _ in found)
        raise CommishError(f"Several leagues have a decision {wanted}. Pass --league: {leagues}.")
    if not found:
        near = get_close_matches(wanted, dict.fromkeys(decision.id for _, decision in known))
        hint = (
            f"Did you mean {' or '.join(near)}?"
            if near
            else "Ids are like w3-TEAM-lineup, T7-offer or pick-12."
        )
        raise CommishError(f"No finished week has a decision {wanted!r}. {hint}")
    return found[0]


def explanation(league: LeagueStudy, decision: Decision) -> str:
    when = "the draft" if decision.week is None else f"week {decision.week}"
    what = f"{tallies.heading(decision)} of {league.words.teams[decision.team]}"
    text = paragraphs(
        f"{decision.id}: {what}, {when}, {league.name}",
        decision.note,
        section("Record", _indented(_record(league, decision))),
        *(_reply(league, reply) for reply in decision.source.replies if reply.origin != "control"),
        section("What was read", _indented(decision.action.lines)),
        section("Stated alternative", _indented(decision.alternatives)),
        section(
            "What the control would have done",
            _indented(decision.shadow.lines if decision.shadow else ["Nothing: it had no projections."]),
        ),
        section("Process: only what was known then", _indented(map(_grade, decision.process))),
        section("Outcome: once the games were played", _indented(map(_grade, decision.outcome))),
    )
    return _CONTROL_CHARACTERS.sub("", text)


def _record(league: LeagueStudy, decision: Decision) -> Iterator[str]:
    source, seat = decision.source, league.seats[decision.team]
    answers = {True: "yes", False: "no", None: "–"}
    yield f"Played by: {seat.name} ({seat.kind})"
    yield f"Valid: {answers[source.valid]}; at the first attempt: {answers[source.valid_first_time]}"
    yield f"Same as the shadow: {answers[decision.equals_shadow]}"
    yield f"Graded on snapshot: {decision.snapshot or '–'}"
    if reply := source.standing:
        yield f"Snapshot when it replied: {reply.snapshot or '–'}"
        yield f"Context: {counted(len(reply.context), 'paste')}, hash {reply.context_hash or '–'}"
        for paste in reply.context[-1:]:
            how = "relayed" if paste.relayed else "posted"
            yield f"Last {how}: {league.words.time(paste.at)}, {paste.id}"
        usage = asdict(reply.usage).items()
        yield "; ".join(
            f"{name.replace('_', ' ')}: {'–' if value is None else value}" for name, value in usage
        )


def _reply(league: LeagueStudy, reply: Written) -> str:
    cut = f", {reply.thinking_cut} characters of thinking cut" if reply.thinking_cut else ""
    title = "The commissioner's amendment" if reply.origin == "amended" else "Reply"
    text = "Withheld while it may hold something secret." if reply.text is None else quoted(reply.text)
    return f"{title} {reply.id}, {league.words.time(reply.sent_at)}{cut}\n{text}"


def _grade(grade: Grade) -> str:
    measure = MEASURES[grade.measure]
    about = f" ({grade.about})" if grade.about else ""
    span = f", over {counted(grade.weeks, 'week')}" if grade.weeks and grade.value is not None else ""
    return f"{measure.label}{about}: {measure.written(grade.value)}{span}"


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)
