"""The receipt: what was read, what now stands, and what must be mended. It never coaches."""

from collections.abc import Iterator, Sequence

from relay.basics import SECTIONS, ReplyId, Section
from relay.channels import team_channel
from relay.facts import Remark
from relay.letters.letter import Letter
from relay.moves import Item, Pick
from relay.views import TeamView
from relay.words import paragraphs, points, section

HEADINGS: dict[Section, str] = {
    "bids": "Your bids now stand as",
    "lineup": "Your lineup now stands as",
    "trades": "Your trade moves",
    "picks": "Your picks now stand as",
}


def receipt(view: TeamView, reply: ReplyId, counted: Sequence[Section], remarks: Sequence[Remark]) -> Letter:
    def said(kind: str, about: Sequence[Section | None] = (*SECTIONS, None)) -> list[str]:
        return [f"- {remark.text}" for remark in remarks if remark.kind == kind and remark.section in about]

    questions = [f"- {question.text}" for question in view.questions]
    nothing = not counted and not remarks
    body = paragraphs(
        "No move was found in this reply, so nothing has changed." if nothing else None,
        *(section(HEADINGS[s], [*_standing(view, s, reply), *said("done", [s])]) for s in counted),
        "\n".join(remark.text for remark in remarks if remark.kind == "done" and remark.section is None),
        section("Not counted", said("refused")),
        section("Faults to mend", said("fault")),
        section("Questions (these items do not count until you answer)", questions),
        f"Still owed: {view.league.words.duties(view.owes)}." if view.owes else None,
    )
    troubles = len(said("refused")) + len(said("fault")) + len(questions)
    return Letter(
        team_channel(view.id),
        "receipt",
        f"Receipt for {view.name}, reply {reply}",
        body,
        summary=f"Points that need an answer: {troubles}."
        if troubles
        else "All was read; no need to relay this.",
        relayed=bool(troubles) or (nothing and bool(view.owes)),
        reply=reply,
    )


def _standing(view: TeamView, part: Section, reply: ReplyId) -> Iterator[str]:
    def source(*items: Item) -> str:
        """Where in this reply the words stand, so that a person can check the reading."""
        lines = sorted({item.span.line for item in items if item.span and item.span.reply == reply})
        if len(lines) > 1:
            return f" [lines {lines[0]}-{lines[-1]}]"
        return f" [line {lines[0]}]" if lines else ""

    words = view.league.words
    if part == "bids":
        yield from (f"- {words.bid(bid)}{source(bid)}" for bid in view.bids or ())
        if view.no_bids:
            yield "- You make no bids."
    elif part == "lineup" and view.lineup is not None:
        starters = "; ".join(f"{start.slot} {words.name(start.player)}" for start in view.lineup)
        yield f"- {starters or 'Nobody starts.'}{source(*view.lineup)}"
        for swap in view.swaps:
            start, sit = words.name(swap.start), words.name(swap.sit)
            yield f"- Once you hold {start}, he takes the slot of {sit}{source(swap)}"
    elif part == "picks":
        yield from (f"- {_pick(view, pick)}{source(pick)}" for pick in view.picks)


def _pick(view: TeamView, pick: Pick) -> str:
    league = view.league
    matchups = league.week.matchups if league.week else ()
    loser = next(
        team for matchup in matchups if pick.winner in matchup for team in matchup if team != pick.winner
    )
    # The control's scores are sums of projections, which no channel shows.
    score = (
        f", {points(pick.score[0])} to {points(pick.score[1])}"
        if pick.score and view.id != league.control
        else ""
    )
    names = league.words.teams
    return f"{names[pick.winner]} to beat {names[loser]}, {points(pick.confidence * 100)}%{score}"
