"""The commands that show things, each only what its caller and its channel may know."""

from bot.chat.types import Answer
from bot.chat.verbs import VERBS, applies
from bot.service.verbs.call import Call
from relay import agenda
from relay.commands import HandOver
from relay.errors import RefusedError
from relay.letters.commissioner import card_text, entry_sheet
from relay.letters.evidence import evidence, side_by_side
from relay.letters.paste import unsent
from relay.letters.team import public
from relay.moves import Reading
from relay.rules import duties
from relay.state import Reply, Team
from relay.viewing import league_view, team_view
from relay.words import DEADLINE_NAMES, counted, duration, paragraphs, section

LATEST_REPLIES = 10


def status(call: Call) -> Answer:
    state, words = call.state, call.state.words

    def line(team: Team) -> str:
        paste = "; a paste is ready" if unsent(state, team.id) else ""
        return f"- {team.name} owes {words.duties(duties.owed_now(state, team.id))}{paste}"

    held_up = [
        f"The waiver run of week {w.number} is undecided."
        for w in state.weeks.values()
        if w.waivers_undecided
    ]
    for_commissioner = paragraphs(
        " ".join([f"Waiting for you: {counted(len(state.waiting), 'card')}.", *held_up]),
        section("Open alerts", (f"- {text}" for text in state.alerts.values())),
    )
    headline = _headline(call)
    owed = "\n".join(line(team) for team in state.managed if call.sees(team.id))
    return Answer(paragraphs(headline, owed, for_commissioner if call.sees_all else None), headline)


def _headline(call: Call) -> str:
    state, time = call.state, call.state.words.time
    title = state.rules.name + (f", week {state.week.number}." if state.week else ".")
    if state.study:
        kickoffs = [tracked.fixture.kickoff for tracked in state.study.open.values()]
        closing = f" The first closes {time(min(kickoffs))}." if kickoffs else ""
        still_open = counted(len(kickoffs), "fixture")
        return f"{title} Open: {still_open}, with {len(state.study.unposted)} to come.{closing}"
    if state.paused_since:
        return f"{title} The calendar has been paused since {time(state.paused_since)}."
    if clock := state.draft.clock:
        name = state.teams[clock.team].name
        return f"{title} Draft pick {clock.pick} is with {name}, until {time(clock.deadline)}."
    if due := agenda.next_instant(state):
        return f"{title} {DEADLINE_NAMES[due.instant]} {time(due.at)}, in {duration(due.at - call.step.now)}."
    champion = f" {state.teams[state.champion].name} is the champion." if state.champion else ""
    return f"{title} The season is over.{champion}"


def standings(call: Call) -> Answer:
    league = league_view(call.state)
    scored = [week for week in (*league.earlier, league.week) if week and week.scores]
    results = public.results(league.words, scored[-1]) if scored else None
    return Answer(paragraphs(public.standings(league), results), "The standings")


def roster(call: Call) -> Answer:
    team = call.team()
    budget = f"Budget: ${team.budget}." if call.sees(team.id) else None
    return Answer(
        paragraphs(public.roster(league_view(call.state), team.id), budget), f"The roster of {team.name}"
    )


def packet(call: Call) -> Answer:
    league = league_view(call.state)
    if league.week is None:
        raise RefusedError(f"No packet has gone out yet. {_headline(call)}")
    team = call.team() if call.values.get("team") else call.implied_team()
    if team and team.last_packet and call.sees(team.id):
        return Answer(call.step.outcome.shelf.text(team.last_packet), f"This week's packet for {team.name}")
    return Answer(public.packet(league, league.week), "The part of this week's packet that all teams share")


def queue(call: Call) -> Answer:
    state = call.state
    if call.sees_all:
        count = f"Waiting: {counted(len(state.waiting), 'card')}."
        return Answer(paragraphs(count, *map(card_text, state.waiting.values())), count)
    own = [team for team in state.managed if call.sees(team.id) and call.order.author.speaks_for(team.id)]
    if not own:
        raise RefusedError("The queue is the commissioner's.")
    lines = [
        f"- {offer.id} ({offer.status}): {state.words.terms(offer.proposer, offer.terms)}"
        for team in own
        for offer in team_view(state, team.id).offers
    ]
    return Answer(section("Your open offers", lines) or "You have no open offer.", "Your open offers")


def sheet(call: Call) -> Answer:
    letter = entry_sheet(call.state.sheet.values())
    return Answer(letter.text if call.state.sheet else "Nothing is left to key in.", letter.short)


def next_paste(call: Call) -> Answer:
    team = call.team()
    if not (call.sees(team.id) and call.order.author.speaks_for(team.id)):
        raise RefusedError("A team's paste goes only to its operators and the commissioner, in its channel.")
    if not call.values.get("again"):
        call.step.do(HandOver(team.id, call.order.author.actor))
    if team.last_paste is None:
        raise RefusedError(f"No paste has been handed over for {team.name} yet. Use `next`.")
    return Answer(call.step.outcome.shelf.text(team.last_paste), f"The next paste for {team.name}")


def replies(call: Call) -> Answer:
    state, team = call.state, call.team()
    if not call.sees(team.id):
        raise RefusedError("A team's replies are shown only to those who may read its channel.")
    _refuse_if_receipts_are_withheld(call)
    latest = [state.replies[reply] for reply in team.replies[-LATEST_REPLIES:]]
    lines = [f"- {r.received.reply}, {state.words.time(r.received.sent_at)}: {fate_of(r)}" for r in latest]
    title = f"The latest replies of {team.name}"
    return Answer(section(title, lines) or f"{team.name} has not replied yet.", title)


def _refuse_if_receipts_are_withheld(call: Call) -> None:
    if call.state.rules.settings.receipts == "commissioner" and not call.sees_all:
        raise RefusedError("In this league only the commissioner is told how replies were read.")


def fate_of(reply: Reply) -> str:
    if reply.retracted:
        return "taken back"
    if reply.judged is None:
        return "held in doubt, not counted"
    return f"counted for {', '.join(reply.judged.counted)}" if reply.judged.counted else "nothing counted"


def reading(call: Call) -> Answer:
    reply = call.state.replies.get(call.values["reply"])
    if reply is None or not call.sees(reply.received.team):
        raise RefusedError(f"You have no reply {call.values['reply']}. `replies` lists them.")
    _refuse_if_receipts_are_withheld(call)
    if (reply.retracted or reply.judged is None) and not call.sees_all:
        raise RefusedError(f"Reply {reply.received.reply} does not count, and may be another team's.")
    received, shelf = reply.received, call.step.outcome.shelf
    read = Reading.model_validate_json(shelf.get(received.reading))
    if call.state.study:
        read = call.state.study.for_people(read)
    found = evidence(read, call.state.words, received.team, received.reply)
    title = f"How reply {received.reply} was read ({fate_of(reply)})"
    return Answer(f"{title}\n{side_by_side(found, shelf.text(received.text))}", title)


def usable_verbs(call: Call) -> Answer:
    usable = [
        verb for verb in VERBS.values() if call.order.author.commissioner or not verb.commissioners_only
    ]
    usable = [verb for verb in usable if applies(verb, in_study=call.state.study is not None)]
    return Answer(
        "\n".join(f"/{verb.usage}: {verb.help}" for verb in usable), "The commands that you can use"
    )
