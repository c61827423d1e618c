import discord

from bot.chat.discord.orders import FAILED, NO_PART
from bot.chat.types import Answer
from bot.chat.verbs import VERBS


async def test_every_verb_is_registered_within_discords_limits(pond):
    commands = {command["name"]: command for command in pond.backend.commands[pond.guild.id].values()}
    assert commands.keys() == VERBS.keys()
    for name, command in commands.items():
        options = command["options"]
        assert {o["name"] for o in options} == {p.name for p in VERBS[name].parameters if p.kind != "lines"}
        assert [o["required"] for o in options] == sorted((o["required"] for o in options), reverse=True)
        assert all(1 < len(part["description"]) <= 100 for part in [command, *options])


async def test_each_caller_is_shown_only_what_they_may_know(pond):
    lobby = pond.guild.create_text_channel("lobby")
    assert "Budget" in await pond.command("roster", by="otters")
    assert "Budget" not in await pond.command("roster", by="otters", team="herons")
    assert "Herons" not in await pond.command("status", by="otters", where=lobby)
    assert "Herons owes" in await pond.command("status")
    assert await pond.command("standings", by="stranger", where=lobby) == NO_PART
    assert await pond.command("amend", by="stranger", where=lobby, reply="R1", reason="no") == NO_PART

    assert await pond.people["stranger"].autocomplete(lobby, "roster", "team", "") == []
    offered = await pond.people["otters"].autocomplete(lobby, "roster", "team", "HER")
    assert [(choice["name"], choice["value"]) for choice in offered] == [("Herons", "herons")]


async def test_a_command_is_deferred_before_the_league_is_asked(pond, monkeypatch):
    async def ask(order):
        [first] = pond.requests("POST", "/interactions/.*")
        return Answer(f"{first.json['type']} {first.json['data']['flags']}")

    monkeypatch.setattr(pond.service, "ask", ask)
    deferred = discord.InteractionResponseType.deferred_channel_message.value
    assert await pond.command("status") == f"{deferred} {discord.MessageFlags.ephemeral.flag}"


async def test_the_next_paste_comes_as_a_file_for_the_channels_team(pond):
    result = await pond.people["commissioner"].slash(pond.channel("herons"), "next")
    [answer] = result.followups or [result.response]
    assert [file.filename for file in answer.attachments] == ["next.txt"]
    assert pond.text_of(answer) == pond.service.ledger.text(pond.state.teams["herons"].last_paste)
    assert await pond.command("next", by="herons", again="again") == pond.text_of(answer)


async def test_the_commissioners_hand_takes_choices_weeks_and_a_form(pond):
    before = pond.state.week.times["bids"]
    await pond.command("extend", deadline="bids", to="+2h", week=5, reason="An outage")
    assert (pond.state.week.times["bids"] - before).total_seconds() == 7200

    await pond.say("otters", "Hmm, that running back perhaps.")
    reply = pond.state.teams["otters"].replies[-1]
    text = "BIDS\n1. $3 Basil Tarrant, drop Rhys Orwin"
    assert "Only a commissioner" in await pond.command(
        "amend", by="otters", reply=reply, reason="Mine", text=text
    )
    await pond.command("amend", reply=reply, reason="It meant Tarrant", text=text)
    assert pond.bids("otters") == [("tarrant", 3)]


async def test_a_fault_is_answered_without_its_details(pond, monkeypatch):
    async def ask(order):
        raise RuntimeError("a rival's bid")

    monkeypatch.setattr(pond.service, "ask", ask)
    assert await pond.command("status", by="otters") == FAILED


async def test_commands_that_cannot_be_registered_hold_up_nothing(server):
    server.env.inject_error("PUT", "/applications/*", status=403, times=None)
    await server.up()
    assert "could not register its slash commands" in server.told("queue")
    server.backend.faults.clear()
    await server.until("10-06 09:00")
    assert "week 5" in await server.command("status")
    assert server.state.alerts == {}


async def test_leagues_share_one_client_in_one_server_or_in_two(server):
    lobby, far = server.guild.create_text_channel("lobby"), server.env.create_guild("Far")
    far.add_member(server.people["commissioner"].user)
    lake = server.entry(name="Lake League", teams={"otters": {"operators": []}})
    server.configure({"lake": lake, "sea": server.entry(name="Sea League", discord={"server": far.id})})
    await server.until("10-06 09:00")
    await server.up()

    assert "Which league? You are in pond and lake." in await server.command("status", where=lobby)
    assert "Lake League" in await server.command("status", where=lobby, league="lake")
    assert "Lake League" in await server.command("status", where=server.channel("queue", "Lake League"))
    assert "Pond League" in await server.command("status", by="otters", where=lobby)
    assert await server.command("status", by="otters", league="lake") == NO_PART

    await server.say("herons", "BIDS\nno bids")
    assert [len(league.ledger.state.replies) for league in server.bot.leagues.values()] == [1, 0, 0]
    assert "Sea League" in server.told(far.channels["herons"])
