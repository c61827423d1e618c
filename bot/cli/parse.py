"""`commish parse`: shows how the bot would read some replies."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from relay.errors import CommishError

if TYPE_CHECKING:
    from relay.context import ReplyContext
    from relay.moves import Item, Reading
    from relay.snapshot import Snapshot

_LONGEST_QUOTE = 100


def parse(
    replies: Annotated[list[Path], typer.Argument(help="Text files, one reply in each.")],
    snapshot: Annotated[Path, typer.Option(help="The league at the start of the week, as JSON.")],
    team: Annotated[str, typer.Option(help="The id of the team that wrote the replies.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Read replies as the bot would, and print the moves and questions in each."""
    from parsers.replies import Reader, cut_thinking
    from parsers.text import decode
    from relay.moves import Question, Reading
    from relay.sports import PRESETS

    league = _load_snapshot(snapshot)
    if league.sport not in PRESETS:
        raise CommishError(f"{snapshot}: unknown sport {league.sport!r}; use one of {', '.join(PRESETS)}")
    if team not in (teams := [entry.id for entry in league.teams]):
        raise CommishError(f"there is no team {team!r} in {snapshot}; use one of {', '.join(teams)}")
    reader, context = Reader(PRESETS[league.sport], league.players), _context(league, team)
    for path, raw in [(path, _read_file(path)) for path in replies]:
        text, error = "", None
        try:
            text, _ = cut_thinking(decode(raw))
            reading = reader.read(text, context)
        except CommishError as refusal:
            error = str(refusal)
            reading = Reading(questions=(Question(section="bids", text=f"Nothing was read: {error}."),))
        print(
            _json_line(reading, error)
            if as_json
            else "\n".join([f"{path}", *_describe(reading, text, league), ""])
        )


def _context(league: "Snapshot", team: str) -> "ReplyContext":
    from relay.context import KnownOffer, KnownTeam, ReplyContext

    offers = [offer for offer in league.offers if team in (offer.proposer, offer.to)]
    return ReplyContext(
        team=team,
        teams=tuple(KnownTeam(t.id, t.name, t.aliases, t.roster) for t in league.teams),
        slots=league.slots,
        week=league.week,
        matchups=league.matchups,
        offers=tuple(
            KnownOffer(o.id, o.proposer, o.to, o.give, o.get, o.dollars, o.pitch, o.to == team)
            for o in offers
        ),
        last_lineup=next(entry.lineup for entry in league.teams if entry.id == team),
    )


def _read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CommishError(f"cannot read {path}: {error.strerror}; check the path") from error


def _load_snapshot(path: Path) -> "Snapshot":
    from pydantic import ValidationError

    from parsers.text import decode
    from relay.snapshot import Snapshot

    raw = _read_file(path)
    try:
        return Snapshot.model_validate_json(decode(raw))
    except CommishError as error:
        raise CommishError(f"{path}: {error}") from error
    except ValidationError as error:
        fault = error.errors()[0]
        detail = ": ".join(filter(None, (".".join(map(str, fault["loc"])), fault["msg"])))
        raise CommishError(f"{path} is not a league snapshot: {detail}") from error


def _json_line(reading: "Reading", error: str | None) -> str:
    shown = reading.model_dump(mode="json", exclude={"questions": {"__all__": {"pending"}}})
    shown["bids"] = shown["bids"] or ([] if reading.no_bids else None)
    return json.dumps(shown | ({"error": error} if error else {}))


def _describe(reading: "Reading", text: str, league: "Snapshot") -> Iterator[str]:
    """Each item on a line, and under it the words that it was read from."""
    items = list(_items(reading, league))
    if reading.no_bids:
        yield "  no bids"
    elif not items:
        yield "  no move"
    for label, item in items:
        yield f"  {label}"
        if item.span and (words := " ".join(text[item.span.start : item.span.end].split())):
            cut = "..." if len(words) > _LONGEST_QUOTE else ""
            yield f"      line {item.span.line}: {words[:_LONGEST_QUOTE]}{cut}"


def _items(reading: "Reading", league: "Snapshot") -> Iterator[tuple[str, "Item"]]:
    player = {entry.id: entry.name for entry in league.players}
    team = {entry.id: entry.name for entry in league.teams}

    def listed(word: str, players: tuple[str, ...], dollars: int = 0) -> str:
        things = [*(player[p] for p in players), *([f"${dollars}"] if dollars > 0 else [])]
        return f"; {word} {', '.join(things)}" if things else ""

    for bid in reading.bids or ():
        fallback = f"; only if the bid for {player[bid.unless_won]} fails" if bid.unless_won else ""
        drop = listed("drop", (bid.drop,) if bid.drop else ())
        yield f"bid ${bid.amount} for {player[bid.add]}{drop}{fallback}", bid
    yield from ((f"{start.slot}: {player[start.player]}", start) for start in reading.lineup or ())
    yield from ((f"if won, start {player[s.start]} over {player[s.sit]}", s) for s in reading.swaps)
    for offer in reading.offers:
        terms = listed("give", offer.give, offer.dollars) + listed("get", offer.get, -offer.dollars)
        pitch = f'; pitch "{offer.pitch}"' if offer.pitch else ""
        yield f"offer to {team[offer.to]}{terms}{listed('drop', offer.drops)}{pitch}", offer
    yield from ((f"{a.answer} {a.offer}{listed('drop', a.drops)}", a) for a in reading.answers)
    yield from ((f"withdraw {w.offer}", w) for w in reading.withdrawals)
    yield from ((f"room for {d.offer}{listed('drop', d.players)}", d) for d in reading.drops)
    for pick in reading.picks:
        score = f", {pick.score[0]:g}-{pick.score[1]:g}" if pick.score else ""
        yield f"pick {team[pick.winner]}, {pick.confidence:.0%}{score}", pick
    yield from ((f"rank {place}: {player[r.player]}", r) for place, r in enumerate(reading.ranking, 1))
    yield from (("reason", reason) for reason in reading.reasons)
    yield from ((f"question ({q.section}): {q.text}", q) for q in reading.questions)
