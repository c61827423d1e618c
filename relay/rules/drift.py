"""Compares the league site with the log, and raises a card for each difference.

Approving the card makes the log follow the site. Rejecting it leaves the log, and the site is to be mended.
What is still on the entry sheet is no difference.
"""

from collections.abc import Iterator, Mapping

from relay import events
from relay.basics import PlayerId, TeamId
from relay.facts import Actor, Correction, Entry
from relay.figures import SiteLeague
from relay.rules import cards, corrections
from relay.state import State, Week
from relay.turn import Events

SITE = Actor(id="site", name="the league site")
REASON = "the league site has it so"
ROUNDING = 0.05


def check(state: State, site: SiteLeague) -> Events:
    if state.drafting or not any(team.roster for team in state.teams.values()):
        return
    holders = {player: team for team, roster in site.rosters.items() for player in roster}
    if keyed_in := tuple(entry.id for entry in state.sheet.values() if _shows(state, site, holders, entry)):
        yield events.EntriesTicked(entries=keyed_in, by=SITE)
    if strangers := sorted(holders.keys() - state.players.keys()):
        key = f"site players {' '.join(strangers)}"
        if key not in state.alerts:
            yield events.AlertRaised(
                text=f"The league site has players whom the feed lacks: ids {', '.join(strangers)}.", key=key
            )

    yield from _card_each(
        state, dict(_differences(state, site, holders)), among=("site:holder:", "site:budget:")
    )


def check_scores(state: State, week: Week, site_scores: Mapping[TeamId, float]) -> Events:
    # Where the site's scores are the final ones, `scoring` follows them itself.
    if site_scores and not state.rules.site_scores:
        prefix = f"site:score:{week.number}:"
        found = {
            f"{prefix}{team}:{score}": Correction(
                week=week.number, scores={team: score}, reason=REASON, from_site=True
            )
            for team, score in site_scores.items()
            if abs(score - week.scores.get(team, score)) >= ROUNDING
        }
        yield from _card_each(state, found, among=(prefix,))


def _card_each(state: State, found: Mapping[str, Correction], among: tuple[str, ...]) -> Events:
    """`found` replaces the known differences whose keys start like `among`."""
    drift = {key for key in state.drift if not key.startswith(among)} | found.keys()
    if drift != state.drift:
        mended, new = sorted(state.drift - drift), [key for key in found if key not in state.drift]
        yield events.DriftFound(differences=tuple(sorted(drift)))
        for key in mended:
            yield from cards.close_card(state, "correction", key, "the site and the log no longer differ so")
        for key in new:
            yield from corrections.propose(state, found[key], about=key)


def _shows(state: State, site: SiteLeague, holders: dict[PlayerId, TeamId], entry: Entry) -> bool:
    """Whether the site shows that this entry has been keyed in. Lineups are ticked by hand."""
    return (
        bool(entry.holders or entry.budgets)
        and all(holders.get(player) == team for player, team in entry.holders.items())
        and all(site.budgets.get(team) in (None, state.teams[team].budget) for team in entry.budgets)
    )


def _differences(
    state: State, site: SiteLeague, holders: dict[PlayerId, TeamId]
) -> Iterator[tuple[str, Correction]]:
    pending = state.sheet.values()
    logged = {player: team.id for team in state.teams.values() for player in team.roster}
    comparable = (holders.keys() | logged.keys()) & state.players.keys()
    for player in sorted(comparable - {player for entry in pending for player in entry.holders}):
        if (holder := holders.get(player)) != logged.get(player):
            yield (
                f"site:holder:{player}:{holder}",
                Correction(holders={player: holder}, reason=REASON, from_site=True),
            )
    for team, budget in site.budgets.items():
        if budget != state.teams[team].budget and not any(team in entry.budgets for entry in pending):
            yield (
                f"site:budget:{team}:{budget}",
                Correction(budgets={team: budget}, reason=REASON, from_site=True),
            )
