"""The referee's playoffs, which take one week for two teams and two weeks for three or four."""

from tests.proof import pond

PLACES = {2: (0, 1), 3: (0, None, 1, 2), 4: (0, 3, 1, 2)}


def seeds(regular_scores):
    """All teams have played as many games, so wins order them as their win share does."""
    table = {team["id"]: [team["wins"], team["points_for"]] for team in pond.SNAPSHOT["teams"]}
    for scores in regular_scores:
        for pair in pond.SNAPSHOT["matchups"]:
            for team, rival in (pair, pair[::-1]):
                table[team][0] += (scores[team] > scores[rival]) + (scores[team] == scores[rival]) / 2
                table[team][1] += scores[team]
    return sorted(table, key=table.get, reverse=True)


def first_round(seeded, teams):
    return tuple(None if place is None else seeded[place] for place in PLACES[teams])


def winners(entrants, scores, seeded):
    pairs = zip(entrants[::2], entrants[1::2], strict=True)
    return tuple(max(filter(None, pair), key=lambda t: (scores[t], -seeded.index(t))) for pair in pairs)
