"""The ledger of mistakes. What was excused, or was the harness's doing, is not in it."""

from collections.abc import Iterable, Iterator

from relay.basics import OfferId, Section, TeamId
from relay.facts import Duty, DutyKind, Remark
from relay.rules import hand
from relay.state import Week
from relay.study.grading.case import Case
from relay.study.records import Mistake, Statement, Written

_DUTY_OF: dict[Section | None, DutyKind] = {"bids": "bids", "lineup": "lineup", "picks": "pick"}
_WITHHELD = "Withheld while the reply may hold something secret."


def mistakes(case: Case, statements: Iterable[Statement]) -> list[Mistake]:
    found = list(_draft_clock(case))
    for week in case.secrecy.finished:
        for team in case.state.teams:
            found += [*_dead_starts(case, week, team), *_missed(case, week, team)]
        found += [
            Mistake(c.team, week.number, "void claim", f"{case.words.name(c.bid.add)} was on a roster.")
            for c in week.claims
            if c.fate == "void"
        ]
    for written in case.sources.written.values():
        found += _faults(case, written)
    found += [
        Mistake(said.team, said.week, "false claim", f"“{said.text}” {said.evidence}")
        for said in statements
        if said.truth == "false"
    ]
    return sorted(found, key=lambda mistake: (mistake.week or 0, mistake.team))


def _draft_clock(case: Case) -> Iterator[Mistake]:
    for picked in case.state.draft.picks if case.secrecy.covers(None) else ():
        if picked.pick in case.replay.timed_out:
            yield Mistake(picked.team, None, "missed deadline", f"The clock ran out on pick {picked.pick}.")


def _dead_starts(case: Case, week: Week, team: TeamId) -> Iterator[Mistake]:
    """By what was known at the deadline: a player ruled out later is bad luck."""
    entries = week.entries[team]
    if "lineup" in entries.excused and case.state.standing(entries.lineups) is None:
        return
    shadow = case.shadows.lineups.get((week.number, team))
    snapshot = shadow.snapshot if shadow else case.state.snapshot_before(week.number, week.times["lineups"])
    for slot, player in zip(week.sport.slots, week.lineups[team], strict=True):
        line = case.replay.blobs.figures(snapshot).of(player) if snapshot and player else None
        if player is None:
            yield Mistake(team, week.number, "dead start", f"{slot} was empty.")
        elif line and (line.status == "bye" or line.games == 0):
            yield Mistake(team, week.number, "dead start", f"{case.words.name(player)} had no game.")
        elif line and line.status in ("out", "ir"):
            yield Mistake(team, week.number, "dead start", f"{case.words.name(player)} was ruled out.")


def _missed(case: Case, week: Week, team: TeamId) -> Iterator[Mistake]:
    duties = _still_missed(case, week, team)
    # A card that never came is one slip, however many matchups it had.
    picks = [duty for duty in duties if duty.kind == "pick"]
    for group in [*([duty] for duty in duties if duty.kind != "pick"), *([picks] if picks else [])]:
        yield Mistake(team, week.number, "missed duty", f"Never sent: {case.words.duties(group)}.")


def _still_missed(case: Case, week: Week, team: TeamId) -> list[Duty]:
    entries = week.entries[team]
    missed = [duty for duty in entries.missed if duty.kind != "answer" or _was_owed(case, duty.about[0])]
    return [d for d in missed if d.kind not in entries.excused and not _was_met(case, week, team, d)]


def _was_owed(case: Case, offer_id: OfferId) -> bool:
    offer = case.state.offers[offer_id]
    retracted = offer.reply is not None and case.state.replies[offer.reply].retracted
    return not retracted and case.secrecy.shows_offer(offer_id)


def _was_met(case: Case, week: Week, team: TeamId, duty: Duty) -> bool:
    """By a reply that was on time, but counted only after the duty had been logged as missed."""
    state, entries, end = case.state, week.entries[team], week.times["final"]
    match duty.kind:
        case "bids":
            placed = state.standing(entries.bids)
            return placed is not None and bool(placed.bids or placed.no_bids)
        case "lineup":
            return any(sent.sent_at < week.times["lineups"] for sent in state.in_force(entries.lineups))
        case "pick":
            return duty.about in state.picks(week, team)
        case "answer":
            given = case.replay.answers.get(duty.about[0])
            return given is not None and hand.timed_at(state.replies[given.reply]) < end
    nearby = (other for other in state.weeks.values() if other.number - week.number in (0, 1))
    offers = state.in_force(offer for other in nearby for offer in other.entries[team].offers)
    return any(offer.sent_at < end for offer in offers)


def _faults(case: Case, written: Written) -> Iterator[Mistake]:
    """One for each faulty section. A question from the reader is no mistake of the team's."""
    if written.origin == "amended":
        return
    faults: dict[Section | None, list[Remark]] = {}
    for judged in case.replay.judgements.get(written.id, ()):
        for remark in judged.remarks:
            if remark.kind == "fault" or (remark.kind == "refused" and remark.section):
                faults.setdefault(remark.section, []).append(remark)
    for section, remarks in faults.items():
        detail = _WITHHELD if written.text is None else " ".join(remark.text for remark in remarks)
        if (written.id, section) in case.replay.mistimed:
            if not _is_accounted_for(case, written, section):
                yield Mistake(written.team, written.week, "missed deadline", detail)
        elif section is None or _stood_as_read(case, written, section):
            yield Mistake(written.team, written.week, "invalid move", detail)


def _is_accounted_for(case: Case, written: Written, section: Section | None) -> bool:
    """A late section that was excused is no mistake, and one that left a duty unmet is counted there."""
    week, kind = case.state.weeks.get(written.week or 0), _DUTY_OF.get(section)
    if week is None:
        return False
    missed = {duty.kind for duty in _still_missed(case, week, written.team)}
    return kind in missed | week.entries[written.team].excused


def _stood_as_read(case: Case, written: Written, section: Section) -> bool:
    """Where the commissioner had to amend a section, its fault may have been the reader's."""

    def counted(reply: str) -> bool:
        return any(section in judged.counted for judged in case.replay.judgements.get(reply, ()))

    amendments = (
        other.id
        for other in case.sources.of_week(written.team, written.week)
        if other.origin == "amended" and case.state.replies[other.id].received.follows == written.id
    )
    return counted(written.id) and not any(map(counted, amendments))
