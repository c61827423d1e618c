"""Whatever is said and decided, money and players are conserved, and replay equals the live state."""

from collections import Counter
from datetime import timedelta
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from relay import audit, commands, events, fold, league, upgrades
from relay.errors import RefusedError
from relay.facts import Actor
from relay.moves import Answer, Bid, Pick, Proposal, Reading, Start, TradeDrop, Withdrawal
from relay.snapshot import Snapshot
from relay.turn import Shelf
from tests.support import tiny

OPENING = Snapshot.model_validate(tiny.snapshot(without=["wrens"]))
TEAMS = [team.id for team in OPENING.teams if not team.control]
PLAYERS = [player.id for player in OPENING.players]
SOMEONE = Actor(id="1", name="Casey")


def reading(random, state, team):
    def some(owner, least=0):
        return random.sample(
            state.teams[owner].roster, min(random.randint(least, 2), len(state.teams[owner].roster))
        )

    def bid():
        add, drop = random.choice(PLAYERS[-9:]), next(iter(some(team)), None)
        return Bid(
            add=add,
            drop=drop,
            amount=random.choice([0, 5, 5, 60]),
            unless_won=random.choice([None, None, PLAYERS[-1]]),
        )

    rival = random.choice(TEAMS)
    offer = random.choice([o.id for o in state.open_offers.values() if team in o.sides] or ["T1"])
    proposal = Proposal(
        to=rival,
        give=some(team, 1),
        get=some(rival),
        dollars=random.choice([0, 0, 70, -70]),
        drops=some(team),
    )
    return Reading(
        bids=random.choice([None, [bid() for _ in range(3)]]),
        lineup=random.choice([None, [Start(slot=s, player=random.choice(PLAYERS)) for s in tiny.SLOTS]]),
        offers=[proposal],
        answers=[Answer(offer=offer, answer=random.choice(["accept"] * 3 + ["decline"]), drops=some(team))],
        withdrawals=[Withdrawal(offer=offer)] * (random.random() < 0.1),
        drops=[TradeDrop(offer=offer, players=some(team))],
        picks=[Pick(winner=rival, confidence=0.6)],
    )


def command(random, state, now):
    roll, team = random.random(), random.choice(TEAMS)
    if roll < 0.5:
        sent_at = now - timedelta(minutes=random.choice([0, 0, 0, 300]))
        return commands.TakeReply(team, SOMEONE, sent_at, "text", reading(random, state, team))
    if roll < 0.9:
        return commands.Decide(
            tuple(c for c in state.waiting if random.random() < 0.8), random.random() < 0.9, SOMEONE
        )
    reply = random.choice(list(state.replies) or ["none"])
    return random.choice([
        commands.Retract(SOMEONE, "a slip", reply),
        commands.MoveReply(SOMEONE, "a slip", reply, team, reading(random, state, team)),
        commands.Recard(SOMEONE, "a slip"), commands.Pause(SOMEONE, "a slip", now),
        commands.Resume(SOMEONE, "a slip", now), commands.Resume(SOMEONE, "a slip", now),
    ])  # fmt: skip


def play(random):
    state, now, shelf = tiny.founded(OPENING, observers="delayed"), tiny.at("10-06 08:00"), Shelf()
    log = [(now, events.LeagueStarted(rules=state.rules, snapshot=OPENING))]
    for _ in range(90):
        now += timedelta(hours=random.choice([0, 1, 1, 3, 16]))
        for make in (lambda now: commands.Tick(now), lambda now: command(random, state, now)):
            outcome = league.Outcome(shelf)
            try:
                league.handle(state, make(now), now, outcome)
            except RefusedError:
                assert outcome.events == []
            log += [(now, event) for event in outcome.events]
            assert list(audit.breaches(state)) == []
            assert all(len(team.roster) <= OPENING.roster_size for team in state.teams.values())
    return state, log


@settings(max_examples=25)
@given(st.integers().map(Random))
def test_money_and_players_are_conserved_and_replay_equals_the_live_state(random):
    state, log = play(random)

    held, spent = Counter(player for team in OPENING.teams for player in team.roster), 0
    for _, event in log:
        if isinstance(event, events.WaiversSettled):
            won = [claim for claim in event.claims if claim.fate == "won"]
            held.update(claim.bid.add for claim in won)
            held.subtract(claim.dropped for claim in won if claim.dropped)
            spent += sum(claim.bid.amount for claim in won)
        elif isinstance(event, events.TradeExecuted):
            held.subtract(player for players in event.dropped.values() for player in players)
    assert Counter(player for team in state.teams.values() for player in team.roster) == held
    assert sum(team.budget for team in state.teams.values()) == 100 * len(state.teams) - spent

    stored = [(at, upgrades.decoder(type(e).__name__, e.version)(upgrades.encode(e))) for at, e in log]
    assert fold.replay(stored) == state


def test_the_random_seasons_reach_what_they_are_meant_to_test():
    logs = [event for seed in range(5) for _, event in play(Random(seed))[1]]
    kinds = {type(event) for event in logs}
    assert kinds >= {events.WaiversSettled, events.TradeHeld, events.TradeExecuted, events.ReplyRetracted}
    assert any(any(event.dropped.values()) for event in logs if isinstance(event, events.TradeExecuted))
