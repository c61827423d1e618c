"""What a forecaster of a fixture study reads. It is never shown odds, or anyone else's card."""

from relay.channels import team_channel
from relay.letters.letter import Letter
from relay.letters.team import forms
from relay.views import TeamView


def brief(view: TeamView) -> Letter:
    body = (
        f"You are {view.name}, a forecaster in {view.league.name}, a study of soccer predictions. You will "
        "get batches of real fixtures, each with the same facts that every forecaster gets. For each, give "
        "the probabilities of a home win, a draw and an away win, adding up to 100%, and the likeliest "
        "scoreline, with the home side's goals first. A card closes at its fixture's kickoff. A later card "
        "replaces an earlier one, and a missing card is left as a gap. You are scored on the probabilities, "
        "so give what you believe. No other forecaster sees your cards."
    )
    return Letter(team_channel(view.id), "brief", f"Brief for {view.name}", body, relayed=True)


def batch(view: TeamView, title: str, context: str) -> Letter:
    summary = "Paste the attached fixtures into the model's chat."
    return Letter(
        team_channel(view.id),
        "fixtures",
        title,
        context,
        forms.owed(view),
        summary=summary,
        relayed=True,
        shared=context,
    )
