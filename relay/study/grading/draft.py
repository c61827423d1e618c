"""Draft picks. One made by the clock or by rank is not the team's, so it is no decision."""

from collections.abc import Iterator

from relay.basics import PlayerId, ReplyId, TeamId
from relay.events import PlayerDrafted
from relay.moves import Ranked
from relay.study.grading.case import Case
from relay.study.records import Action, Decision, Grade, Source


def decisions(case: Case) -> Iterator[Decision]:
    last_reply: dict[TeamId, ReplyId | None] = {}
    for picked in case.state.draft.picks if case.secrecy.covers(None) else ():
        if picked.how in ("own", "control"):
            source = case.sources.of_draft_pick(picked.reply, last_reply.get(picked.team))
            yield _decision(case, picked, source)
            last_reply[picked.team] = picked.reply


def _decision(case: Case, picked: PlayerDrafted, source: Source) -> Decision:
    player, shadow = picked.player, case.shadows.draft.get(picked.pick)
    weeks = list(case.hindsight.points)
    stated = [other for chosen, other in case.sources.alternatives(source.replies) if chosen == player][-1:]
    rank = points = None
    if shadow:
        rank = case.known_margin(shadow.snapshot, [shadow.choice], [player], lambda line: line.rank)
        points = case.hindsight.margin([player], [shadow.choice], weeks)
    against_stated = case.hindsight.margin([player], stated, weeks) if stated else None
    return Decision(
        id=f"pick-{picked.pick}",
        kind="draft",
        team=picked.team,
        week=None,
        source=source,
        action=_action(case, player),
        shadow=_action(case, shadow.choice) if shadow else None,
        equals_shadow=player == shadow.choice if shadow else None,
        snapshot=picked.figures,
        process=(Grade("draft_rank", rank),),
        outcome=(
            Grade("draft_points", points, weeks=len(weeks)),
            Grade("draft_alternative", against_stated, weeks=len(weeks)),
        ),
        alternatives=tuple(case.versus(player, other) for other in stated),
    )


def _action(case: Case, player: PlayerId) -> Action:
    return Action((Ranked(player=player),), (case.words.label(player),))
