"""What `commish doctor` learns from Discord. It only reads, and opens no gateway."""

from collections.abc import AsyncIterator, Iterator

import discord

from bot.chat.discord.access import audit
from bot.chat.discord.errors import NO_INTENTS, trying_to
from bot.chat.discord.permissions import invite_link
from bot.chat.discord.site import Site
from bot.chat.discord.survey import Survey, take_survey
from bot.chat.types import ChatError, Finding
from relay.words import listed


async def diagnose(client: discord.Client, token: str, site: Site) -> list[Finding]:
    findings: list[Finding] = []
    try:
        with trying_to("finish its checks"):
            async for finding in _checks(client, token, site):
                findings.append(finding)
    except ChatError as error:
        findings.append(Finding("fault", str(error)))
    return findings


async def _checks(client: discord.Client, token: str, site: Site) -> AsyncIterator[Finding]:
    await client.login(token)
    yield Finding("ok", f"The token is that of the bot {client.user}.")
    yield Finding("ok", f"The bot's invite link: {invite_link(client.application_id or 0, site.server)}")
    flags = client.application_flags
    sees_members = flags.gateway_guild_members or flags.gateway_guild_members_limited
    if sees_members and (flags.gateway_message_content or flags.gateway_message_content_limited):
        yield Finding("ok", "The Server Members and Message Content intents are on.")
    else:
        yield Finding("fault", NO_INTENTS)
    survey = await take_survey(client, site)
    for finding in (*_set_up(survey), *(await audit(survey) if sees_members else ())):
        yield finding


def _set_up(survey: Survey) -> Iterator[Finding]:
    faults = [*survey.obstacles(), *survey.roles_out_of_reach(), *survey.closed_channels().values()]
    yield from (Finding("fault", fault) for fault in faults)
    if not faults:
        yield Finding("ok", f"In {survey.guild.name} the bot has the permissions and the room that it needs.")
    site, missing = survey.site, [*survey.missing_roles, *survey.missing_rooms]
    if deleted := [site.label(key) for key in missing if site.id_of(key)]:
        yield Finding("warning", f"Someone deleted {listed(deleted)}. `commish run` mends that.")
    elif missing:
        yield Finding("ok", f"`commish run` will make {len(missing)} roles and channels.")
