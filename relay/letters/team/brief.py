"""The brief, which opens a team's chat: the rules, the scoring, the slots, and where the season stands."""

from collections import Counter

from relay.calendar import to_utc
from relay.channels import team_channel
from relay.letters.letter import Letter
from relay.letters.team import public
from relay.views import LeagueView, TeamView
from relay.words import listed, paragraphs, section


def brief(view: TeamView) -> Letter:
    league = view.league
    control = f" {league.words.teams[league.control]} is run by a fixed rule." if league.control else ""
    body = paragraphs(
        f"You manage {view.name}, one of {len(league.rosters)} teams in {league.name}, a head-to-head "
        f"fantasy {league.sport.name} league.{control} Each week you get a packet and answer it; a bot "
        "reads your reply, and asks when it could be read two ways. The league gives no projections or news.",
        section("Scoring", [league.sport.scoring]),
        section("Slots", [_slots(league)]),
        section("Rules", (f"- {rule}" for rule in _rules(league))),
        section("The season", [_season(view)]),
        _draft(league) if league.draft else public.standings(league),
        f"Your roster is {public.roster(league, view.id)}" if league.rosters[view.id] else None,
    )
    summary = "Paste the attached brief at the start of the model's chat."
    return Letter(
        team_channel(view.id), "brief", f"Brief for {view.name}", body, summary=summary, relayed=True
    )


def _slots(league: LeagueView) -> str:
    sport = league.sport

    def described(slot: str, count: int) -> str:
        takes = f" ({'/'.join(sport.flex[slot])})" if slot in sport.flex else ""
        return f"{count} {slot}{takes}"

    starters = listed(described(slot, count) for slot, count in Counter(sport.slots).items())
    parts = [f"You start {starters}, from a roster of at most {sport.roster_size}."]
    if sport.limits:
        parts.append(
            f"You may hold at most {listed(f'{most} {name}' for name, most in sport.limits.items())}."
        )
    if sport.injured_reserve:
        parts.append(
            f'Up to {sport.injured_reserve} more may be on injured reserve: write "IR: Player" in your '
            "lineup. He goes there at the next deadline if he is ruled out then. To bring him back, start "
            "him; on a full roster, bid $0 on him with a drop."
        )
    return " ".join(parts)


def _draft(league: LeagueView) -> str:
    assert league.draft
    words = league.words
    return section(
        "The draft",
        [
            f"A snake draft starts {words.time(to_utc(league.draft.starts, words.zone))}, in this order: "
            f"{', '.join(words.teams.values())}. You have {league.draft.pick_minutes:g} minutes for a pick; "
            "after that a fixed rule picks for you. At any time, send one player or a ranked queue under the "
            "heading DRAFT. A new queue replaces the last. At each of your turns you get its first player "
            "who is left and still lets you fill a legal lineup."
        ],
    )


def _rules(league: LeagueView) -> list[str]:
    settings = league.settings
    lock = "each player locks when his first game starts" if settings.lock == "game" else "lock for the week"
    return [
        "A late or early section is refused; the rest of the reply counts. A later bid list or lineup "
        "replaces the earlier one, and a short follow-up changes only what it names.",
        f"Bids are sealed, in whole dollars from ${settings.minimum_bid}, out of ${settings.budget} for the "
        "season. The highest wins and pays its own bid; equal bids go to the worse team. With a full roster, "
        "name a drop. There is no list of free agents: anyone on no roster is free. A claim on a rostered "
        "player is void, costs nothing, and gets no second chance that week. Say so if you make no bids.",
        f"Lineups are settled after waivers, and {lock}. A slot stays empty if its player is not "
        "yours or not eligible. Without a new lineup, last week's carries over.",
        ("Make at least one trade offer a week, and answer" if settings.offer_owed else "Answer")
        + " each offer you get. "
        + ("Offers may include budget dollars. " if settings.trade_dollars else "")
        + "The other team sees only the terms and your pitch. The commissioner approves offers and trades; "
        "a trade approved after lineups lock takes effect when the week ends.",
        "Once lineups are published, and not before, pick each matchup's winner with a confidence from 50% "
        "to 100%, and both scores if you like.",
        "Under WHY, give a line or two on the alternatives that you rejected. No other team sees it.",
    ]


def _season(view: TeamView) -> str:
    league, time = view.league, view.league.words.time
    parts = [f"It ends with week {league.season[1]}."]
    if league.week:
        parts.append(f"This is week {league.week.number}.")
    elif league.next_packet:
        parts.append(f"The first packet comes {time(league.next_packet)}.")
    if league.playoff_rounds:
        start = league.playoff_rounds[0][0]
        parts.append(f"The best {league.playoff_teams} teams make the playoffs, which start in week {start}.")
    if league.trades_end:
        parts.append(f"Trading ends {time(league.trades_end)}.")
    return " ".join([*parts, f"You have ${view.budget}."])
