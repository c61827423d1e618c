"""The recall probe's results, which are published apart from the report."""

from relay.seats import recall
from relay.state import State

_PREFACE = """\
# Recall probe

After the season, and outside its conversation, each model was asked for the same {items} scores of well-known
players. The table gives its mean absolute error on those that it answered, beside the error of guessing
each player's projection. A clear gain suggests that it remembers the season. No gain does not show that it
cannot, and a few points either way are chance.

| Team | Model | Answered | Its error | The projection's | Gain |
|---|---|---:|---:|---:|---:|
"""


def recall_page(state: State) -> str:
    scores, rows = recall.scores(state.seats.probes), []
    for team, backend in state.rules.models.items():
        score = scores.get(team)
        figures = (
            (str(score.answered), f"{score.error:.1f}", f"{score.projection_error:.1f}", f"{score.gain:+.0%}")
            if score
            else ("none", "", "", "")
        )
        names = (
            "`" + name.replace("`", "'").replace("|", "/") + "`"
            for name in (state.teams[team].name, backend.model)
        )
        rows.append(f"| {' | '.join([*names, *figures])} |\n")
    items = max((len(probe.items) for probe in state.seats.probes.values()), default=0)
    return _PREFACE.format(items=items) + "".join(rows)
