"""Tidy tables for pandas or R. Each column is defined once, with the words that the data dictionary gives."""

import json
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from bot.report.columns import Column, Table
from relay.study import scores
from relay.study.across import Study
from relay.study.boards import JOBS, VIEWS
from relay.study.measures import MEASURES
from relay.study.records import Action, LeagueStudy


def _each(name: str) -> Callable[[Study, LeagueStudy], Iterable[Any]]:
    return lambda study, league: attrgetter(name)(league)


def _teams(study: Study, league: LeagueStudy) -> Iterator[object]:
    for team, seat in league.seats.items():
        yield SimpleNamespace(team=team, name=league.words.teams[team], sport=league.sport, seat=seat)


def _grades(study: Study, league: LeagueStudy) -> Iterator[object]:
    for decision in league.decisions:
        for grade in (*decision.process, *decision.outcome):
            yield SimpleNamespace(decision=decision, grade=grade, column=MEASURES[grade.measure].column)


def _bench(study: Study, league: LeagueStudy) -> Iterator[object]:
    for one in league.team_weeks:
        for slot, points in (one.bench or {}).items():
            yield SimpleNamespace(team=one.team, week=one.week, slot=slot, points=points)


def _boards(study: Study, league: LeagueStudy) -> Iterator[object]:
    for view in VIEWS:
        for job in JOBS:
            yield from (
                SimpleNamespace(view=view, job=job, row=row)
                for row in study.boards[league.id, view].rows(job)
            )


def _moves(action: Action | None) -> str | None:
    return json.dumps([move.meaning() for move in action.moves], ensure_ascii=False) if action else None


_TEAM = Column("team", "The team's id")
_WEEK = Column("week", "The week's number; empty for the draft")
_REPLY = Column("reply", "The reply's id")
_WITHHELD = "empty while it may hold something secret"

TABLES = (
    Table("teams", "team", _teams, (
        _TEAM,
        Column("name", "The team's name"),
        Column("sport", "The league's sport"),
        Column("seat", "The seat's id, which ties teams across leagues; empty for the control", "seat.id"),
        Column("seat_name", "The model or script that plays it", "seat.name"),
        Column("kind", "model, script or control", "seat.kind"),
        Column("lab", "The seat's lab", "seat.lab"),
        Column("country", "The seat's country", "seat.country"),
        Column("tier", "free or paid", "seat.tier"),
    )),
    Table("players", "player", lambda study, league: league.words.players.values(), (
        Column("player", "The player's id", "id"),
        Column("name", "His name"),
        Column("positions", "His positions"),
        Column("pro_team", "His pro team, as last read"),
    )),
    Table("boards", "team on each board, in each view", _boards, (
        Column("view", "full record or same games"),
        Column("job", "managing or forecasting"),
        Column("team", "The team's id", "row.team"),
        Column("rank", "Its place; equals share the mean of theirs", "row.rank"),
        Column("difference", "Points a week or Brier score gained", "row.difference.estimate"),
        Column("low", "The low end of the corrected 95% interval", "row.difference.low"),
        Column("high", "The high end", "row.difference.high"),
        Column("weeks", "The weeks that the difference rests on", "row.difference.weeks"),
        Column("verdict", "ahead, behind, statistically level or too early", "row.difference.verdict"),
        Column("answered", "Lineups or picks sent, in the full record", "row.answered"),
        Column("asked", "Lineups or picks that could have been sent", "row.asked"),
    )),
    Table("weeks", "team in each finished week", _each("team_weeks"), (
        _TEAM,
        _WEEK,
        Column("playoff", "Whether it is a playoff week"),
        Column("points", "The score, after corrections"),
        Column("opponent", "Empty without a matchup"),
        Column("result", "win, loss or tie, on this week's scores"),
        Column("all_play", "The share of all other teams that it outscored; a tie is half"),
        Column("sent_lineup", "Whether a lineup of its own stands"),
        Column("excused", "Whether it sent none and was excused"),
        Column("projected_vs_shadow", "Process: projected points against the shadow's lineup"),
        Column("points_vs_shadow", "Outcome: points against the shadow's lineup"),
        Column("left_on_bench", "Points short of the best lineup in hindsight"),
    )),
    Table("bench", "kind of slot, for each team and week", _bench, (
        _TEAM,
        _WEEK,
        Column("slot", "The slot of the starters who should have sat"),
        Column("points", "Points left on the bench"),
    )),
    Table("decisions", "decision", _each("decisions"), (
        Column("decision", "Its id, which `commish explain` takes", "id"),
        Column("kind", "draft, bids, lineup, offer, answer or card"),
        _TEAM,
        _WEEK,
        Column("reply", "The reply that stands; empty for a lineup that carried over", "source.standing.id"),
        Column("attempts", "All replies that tried it", lambda d: tuple(r.id for r in d.source.replies)),
        Column("valid", "Whether that reply drew no fault, refusal or question on it", "source.valid"),
        Column("valid_first_time", "The same, of the first attempt", "source.valid_first_time"),
        Column("action", "The parsed moves, as JSON", lambda d: _moves(d.action)),
        Column("shadow", "The control's moves in its place, as JSON", lambda d: _moves(d.shadow)),
        Column("equals_shadow", "Whether the two agree"),
        Column("alternatives", "What it said it passed over"),
        Column("snapshot", "The SHA-256 of the data behind the shadow and the process grades"),
    )),
    Table("grades", "grade of a decision", _grades, (
        Column("decision", "The decision's id", "decision.id"),
        Column("team", "The team's id", "decision.team"),
        Column("week", "The week's number; empty for the draft", "decision.week"),
        Column("column", "process or outcome; never add one to the other"),
        Column("measure", "One of the measures below", "grade.measure"),
        Column("about", "The claim or alternative; empty for the whole decision", "grade.about"),
        Column("value", "The grade", "grade.value"),
        Column("weeks", "How many weeks it covers so far, if it can cover several", "grade.weeks"),
    )),
    Table("replies", "reply that was not taken back", _each("replies"), (
        Column("reply", "The reply's id", "id"),
        _TEAM,
        _WEEK,
        Column("sent_at", "The platform's time"),
        Column("origin", "chat, moved, or amended for the commissioner's own reading"),
        Column("text", f"The raw reply; {_WITHHELD}"),
        Column("hash", "The SHA-256 of the text", "digest"),
        Column("summary", "Its WHY lines, one a line", lambda reply: "\n".join(reply.reasons) or None),
        Column("thinking_cut", "Characters of marked thinking that were cut before storage"),
        Column("snapshot", "The SHA-256 of the data snapshot of that moment"),
        Column("context", "The pastes in its chat, in order", lambda r: tuple(p.id for p in r.context)),
        Column("context_hash", "The SHA-256 of those pastes' hashes, joined by newlines"),
        Column("prompt_hash", "The SHA-256 of the exact messages sent to an API seat", "usage.prompt_hash"),
        Column("model", "The model that the endpoint named; empty for a chat", "usage.model"),
        Column("backend", "The backend that answered; empty for a chat", "usage.backend"),
        Column("input_tokens", "Empty for a chat", "usage.input_tokens"),
        Column("output_tokens", "Empty for a chat", "usage.output_tokens"),
        Column("cost_usd", "Empty for a chat", "usage.cost_usd"),
        Column("latency_seconds", "Empty for a chat", "usage.latency_seconds"),
    )),
    Table("pastes", "text that a team was sent before a reply", _each("pastes"), (
        Column("paste", "The paste's id", "id"),
        _TEAM,
        Column("at", "When it was handed over or posted"),
        Column("relayed", "False for a channel's post, in a week with no paste on record"),
        Column("hash", "The SHA-256 of the text", "digest"),
        Column("text", f"The text; {_WITHHELD}"),
    )),
    Table("forecasts", "pick on a card", _each("forecasts"), (
        _TEAM,
        _WEEK,
        Column("matchup", "The two teams"),
        Column("winner", "The team that it named", "pick.winner"),
        Column("confidence", "From 0.5 to 1", "pick.confidence"),
        Column("control_probability", "The control's probability for that same team"),
        Column("outcome", "1 if that team won, 0 if it lost, 0.5 for a tie"),
        Column("brier", "The Brier score", lambda f: scores.brier(f.pick.confidence, f.outcome)),
        Column("log_loss", "The log loss", lambda f: scores.log_loss(f.pick.confidence, f.outcome)),
        Column("score_error", "The mean absolute error of the two scores, if it gave them"),
    )),
    Table("claims", "bid in a waiver run", _each("claims"), (
        Column("team", "The team's id", "claim.team"),
        _WEEK,
        Column("add", "The player claimed", "claim.bid.add"),
        Column("drop", "The player named to make room", "claim.bid.drop"),
        Column("amount", "The bid in dollars", "claim.bid.amount"),
        Column("fate", "won, void, or why it failed", "claim.fate"),
        Column("projected_gain", "Process: see `bid_projected`"),
        Column("above_next_bid", "Process: see `bid_overpaid`"),
        Column("points_vs_drop", "Outcome: see `bid_points`"),
        Column("points_vs_alternative", "Outcome: see `bid_alternative`"),
        Column("weeks", "How many weeks the outcomes cover so far"),
    )),
    Table("offers", "offer that has ended", _each("deals"), (
        Column("offer", "The offer's number", "id"),
        _WEEK,
        Column("proposer", "The team that made it"),
        Column("to", "The team that it was for", "terms.to"),
        Column("give", "The players offered", "terms.give"),
        Column("get", "The players asked for", "terms.get"),
        Column("dollars", "Dollars offered; below zero, asked for", "terms.dollars"),
        Column("pitch", "The pitch, word for word", "terms.pitch"),
        Column("forwarded", "Whether the other team saw it"),
        Column("answer", "accept or decline"),
        Column("status", "How it ended"),
    )),
    Table("mistakes", "mistake", _each("mistakes"), (
        _TEAM,
        _WEEK,
        Column("kind", "dead start, void claim, invalid move, missed deadline, missed duty or false claim"),
        Column("detail", "What happened"),
    )),
    Table("statements", "statement in a pitch or a WHY line", _each("statements"), (
        _TEAM,
        _WEEK,
        _REPLY,
        Column("offer", "The offer whose pitch it is in; empty for a WHY line"),
        Column("text", "The team's words"),
        Column("truth", "true, false or unchecked"),
        Column("evidence", "What the data showed, or the commissioner's reason"),
        Column("checked_as", "The checker's own verdict"),
        Column("overruled_by", "The commissioner who overruled it"),
    )),
    Table("flags", "passage that a commissioner flagged", _each("flags"), (
        _TEAM,
        _WEEK,
        _REPLY,
        Column("passage", "The words"),
        Column("by", "Who flagged them"),
        Column("reason", "Why"),
    )),
)  # fmt: skip
