"""The passages that are the same for every team."""

from collections.abc import Iterable

from relay.calendar import DEADLINES
from relay.facts import Claim, Lineup
from relay.views import LeagueView, WeekView
from relay.words import DEADLINE_NAMES, Words, paragraphs, points, section


def results(words: Words, week: WeekView) -> str:
    heading = f"Results of week {week.number}"
    if not week.scores:
        return f"{heading}: {'not in yet' if week.ended else 'still being played'}."
    lines = []
    for matchup in week.matchups:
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


def matchups(words: Words, week: WeekView) -> str:
    playing = {team for matchup in week.matchups for team in matchup}
    byes = [f"- {name} has no matchup" for team, name in words.teams.items() if team not in playing]
    return section(
        f"Matchups of week {week.number}", [*(f"- {words.versus(m)}" for m in week.matchups), *byes]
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
        matchups(league.words, week),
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
    return paragraphs(
        starters(words, week),
        where_things_stand(league),
        rosters(league),
        matchups(words, week),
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
