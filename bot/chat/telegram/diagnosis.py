"""What `commish doctor` asks Telegram. It only reads, and never polls, which would cut off a running bot."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from bot.chat.telegram.access import Inspector
from bot.chat.telegram.api import Api
from bot.chat.telegram.bindings import bound_chats
from bot.chat.telegram.errors import DeniedError
from bot.chat.telegram.layout import Layout
from bot.chat.telegram.members import observers_in
from bot.chat.types import Finding
from bot.config.founding import opening_snapshot
from bot.config.league import LeagueConfig
from relay.basics import TeamId
from relay.errors import CommishError


async def diagnose(
    api: Api, config: LeagueConfig, teams: Mapping[TeamId, str], notes: Mapping[str, str]
) -> list[Finding]:
    await api.connect()
    # Doctor sees one league at a time, and a /bind that names its league is right in any case.
    layout = Layout(config, teams, _control(config), shares_bot=True)
    return [
        *await _bot(api),
        *await _commissioners(api, config),
        *await Inspector(api, layout, observers_in(notes)).league(bound_chats(notes)),
    ]


def _control(config: LeagueConfig) -> TeamId | None:
    # A snapshot that cannot be read is reported by the checks of the league itself.
    with suppress(CommishError):
        if snapshot := opening_snapshot(config):
            return next((team.id for team in snapshot.teams if team.control), None)
    return next((team for team, own in config.teams.items() if own.control), None)


async def _bot(api: Api) -> list[Finding]:
    me = api.bot.bot
    link = f"https://t.me/{me.username}?startgroup&admin=restrict_members"
    findings = [Finding("ok", f"The token is that of @{me.username}. Add it to a group as an admin: {link}")]
    if not me.can_join_groups:
        findings.append(Finding("warning", "The bot cannot join groups. Send /setjoingroups to BotFather."))
    if (await api.call(api.bot.get_webhook_info)).url:
        mend = "Call deleteWebhook, or give the league a bot of its own."
        findings.append(Finding("fault", f"The bot has a webhook, which takes all its updates. {mend}"))
    return findings


async def _commissioners(api: Api, config: LeagueConfig) -> list[Finding]:
    findings = []
    for user in config.commissioners:
        try:
            await api.call(partial(api.bot.get_chat, user))
        except DeniedError:
            mend = f"Have them send /start to @{api.bot.username}, and check the id that it answers with."
            findings.append(
                Finding("warning", f"The bot cannot reach commissioner {user} in private. {mend}")
            )
    return findings
