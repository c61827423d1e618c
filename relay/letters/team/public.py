"""The passages that are the same for every team."""

from collections.abc import Iterable

from relay.calendar import DEADLINES
from relay.facts import Claim, Lineup
from relay.views import LeagueView, WeekView
from relay.words import DEADLINE_NAMES, Words, listed, paragraphs, points, section


def results(words: Words, week: WeekView) -> str:
    heading = f"Results of week {week.number}"
    if not week.scores:
        return f"{heading}: {'not in yet' if week.ended else 'still being played'}."
    lines = []
    for matchup in (matchup for matchup in week.matchups if set(matchup) <= week.scores.keys()):
        high, low = sorted(matchup, key=lambda team: -week.scores[team])
        verb = "beat" if week.scores[high] > week.scores[low] else "tied"
        score = f"{points(week.scores[high])} to {points(week.scores[low])}"
        lines.append(f"- {words.teams[high]} {verb} {words.teams[low]}, {score}")
    return section(heading, lines)


def standings(league: LeagueView) -> str:
    return section(
        "Standings",
        (
            f"{place}. {league.words.teams[team]}: {record}, {points(record.points_for)} points"
            for place, (team, record) in enumerate(league.standings.items(), start=1)
        ),
    )


def roster(league: LeagueView, team: str) -> str:
    def order(player: str) -> tuple[int, str]:
        # By position and name: the order of acquisition would give the draft's ranks away.
        first, known = next(iter(words.players[player].positions), ""), league.sport.positions
        return known.index(first) if first in known else len(known), words.name(player)

    words = league.words
    return f"{words.teams[team]}: " + (
        "; ".join(map(words.label, sorted(league.rosters[team], key=order))) or "empty"
    )


def rosters(league: LeagueView) -> str:
    return section("Rosters", (f"- {roster(league, team)}" for team in league.rosters))


def matchups(league: LeagueView, week: WeekView) -> str:
    words, heading = league.words, f"Matchups of week {week.number}"
    lines = [f"- {words.versus(matchup)}" for matchup in week.matchups]
    if week.playoff_round is None:
        playing = {team for matchup in week.matchups for team in matchup}
        return section(
            heading, [*lines, *(f"- {n} has no matchup" for t, n in words.teams.items() if t not in playing)]
        )
    weeks = league.playoff_rounds[week.playoff_round]
    heading += f": playoffs, round {week.playoff_round + 1} of {len(league.playoff_rounds)}"
    if not lines:
        return f"{heading}. They are drawn once last week is scored."
    if len(weeks) > 1:
        lines.append(
            f"Total points in weeks {listed(map(str, weeks))} decide. Predictions are for this week alone."
        )
    return section(heading, [*lines, seeds(league)])


def seeds(league: LeagueView) -> str:
    return (
        "Seeds: "
        + ", ".join(f"{n} {league.words.teams[t]}" for n, t in enumerate(league.seeds, start=1))
        + "."
    )


def deadlines(words: Words, week: WeekView) -> str:
    return section("Deadlines", (f"- {DEADLINE_NAMES[i]}: {words.time(week.times[i])}" for i in DEADLINES))


def where_things_stand(league: LeagueView) -> str:
    return paragraphs(*(results(league.words, week) for week in league.earlier), standings(league))


def packet(league: LeagueView, week: WeekView) -> str:
    return paragraphs(
        section("Corrections (past waiver runs stand)", (f"- {change}" for change in league.corrections)),
        where_things_stand(league),
        rosters(league),
        matchups(league, week),
        deadlines(league.words, week),
    )


def lineup(words: Words, slots: Iterable[str], players: Lineup) -> str:
    filled = zip(slots, players, strict=True)
    return "; ".join(f"{slot} {words.name(player) if player else '(empty)'}" for slot, player in filled)


def starters(words: Words, week: WeekView) -> str:
    lineups = week.lineups.items()
    return section(
        "Starters", (f"- {words.teams[t]}: {lineup(words, week.slots, one)}" for t, one in lineups)
    )


def published_lineups(league: LeagueView, week: WeekView) -> str:
    words = league.words
    closing = (
        f"Predictions are open until {words.time(week.times['predictions'])}."
        if week.window_open
        else "These lineups came out after the prediction window, so every team is excused from its card."
    )
    if league.settings.lock == "game":
        closing += " You may still move any player whose game has not started."
    return paragraphs(
        starters(words, week),
        where_things_stand(league),
        rosters(league),
        matchups(league, week),
        closing,
    )


def winning_bids(words: Words, won: Iterable[Claim]) -> str:
    def line(claim: Claim) -> str:
        dropped = f" and dropped {words.label(claim.dropped)}" if claim.dropped else ""
        return (
            f"- {words.teams[claim.team]} won {words.label(claim.bid.add)} for ${claim.bid.amount}{dropped}"
        )

    # By team, since the order of the run would show how equal bids were ranked.
    seats = list(words.teams)
    return section("Winning bids", map(line, sorted(won, key=lambda c: seats.index(c.team)))) or "No bid won."
