import asyncio

import discord
import pytest
from simcord.http.client import FakeHTTPClient

from bot.chat.discord.permissions import BOT_IN_SERVER
from bot.chat.discord.platform import DiscordPlatform
from bot.doctor import examine
from tests.support.rigs.discord import TOKEN

BOTH_INTENTS = discord.ApplicationFlags(
    gateway_guild_members_limited=True, gateway_message_content_limited=True
)


@pytest.fixture
def doctor(server, monkeypatch):
    """Runs the checks through a second client, as another process would, and insists that they only read."""

    async def run(flags=BOTH_INTENTS, token_is_good=True):
        class Http(FakeHTTPClient):
            async def static_login(self, token):
                if not token_is_good:
                    raise discord.LoginFailure
                return await super().static_login(token)

            async def request(self, route, **options):
                assert route.method == "GET"
                response = await super().request(route, **options)
                return response | {"flags": flags.value} if "oauth2" in route.path else response

        with monkeypatch.context() as patch:
            loop = asyncio.get_running_loop()
            patch.setattr(discord.client, "HTTPClient", lambda *_, **__: Http(server.backend, loop))
            league = server.config.leagues["pond"]
            findings = await examine(
                server.config, league, server.clock.now(), lambda _: DiscordPlatform(TOKEN)
            )
        return {
            level: "\n".join(finding.text for finding in findings if finding.level == level)
            for level in ("ok", "warning", "fault")
        }

    return run


async def test_before_the_first_run_it_gives_the_invite_and_says_what_will_be_made(doctor):
    found = await doctor()
    assert found["fault"] == ""
    assert f"scope=bot+applications.commands&permissions={BOT_IN_SERVER.value}" in found["ok"]
    assert not BOT_IN_SERVER.administrator
    assert "will make 10 roles and channels" in found["ok"]


async def test_beside_a_running_bot_it_says_who_sees_what(pond, doctor):
    await pond.make_administrator("herons")
    found = await doctor()
    assert (
        "#otters can be seen by The Pond Owner (owner), Commissioner, Otters and Herons (Adm" in found["ok"]
    )
    assert "Herons operates Herons and can see #queue, #otters and #abacus" in found["fault"]


async def test_it_names_what_must_be_mended(pond, doctor):
    await pond.down()
    pond.grant_bot(BOT_IN_SERVER & ~discord.Permissions(manage_channels=True))
    pond.backend.edit_role(pond.guild.id, pond.role("otters").id, {"position": 99})
    pond.backend.delete_channel(pond.channel("herons").id)
    found = await doctor(flags=discord.ApplicationFlags(gateway_guild_members=True))
    assert "Message Content Intent" in found["fault"]
    assert "lacks Manage Channels" in found["fault"]
    assert "cannot give or take the role Otters · Pond League" in found["fault"]
    assert "Someone deleted #herons" in found["warning"]


async def test_a_bad_token_and_a_wrong_server_are_faults(server, doctor):
    assert "Reset Token" in (await doctor(token_is_good=False))["fault"]
    server.configure(discord={"server": 42})
    assert "not in the server 42" in (await doctor())["fault"]
