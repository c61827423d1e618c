"""Who can really see each channel, the server's owner and Administrators included."""

from collections.abc import Iterator, Sequence

import discord

from bot.chat.discord.site import Site
from bot.chat.discord.survey import Survey
from bot.chat.types import Finding, Person
from relay.channels import LEAGUE, team_channel, team_of
from relay.words import listed


async def audit(survey: Survey) -> list[Finding]:
    members = [member async for member in survey.guild.fetch_members(limit=None) if member != survey.me]
    members.sort(key=lambda member: member.id)
    return [
        *(_audience(channel, members) for channel in survey.channels.values()),
        *_absent(survey.site, members),
        *(finding for member in members for finding in _overreach(survey, member)),
    ]


def _audience(channel: discord.TextChannel, members: Sequence[discord.Member]) -> Finding:
    names = [
        member.display_name + (f" ({rank})" if (rank := _rank(member)) else "")
        for member in members
        if channel.permissions_for(member).view_channel
    ]
    return Finding("ok", f"#{channel.name} can be seen by {listed(names) if names else 'the bot alone'}.")


def _absent(site: Site, members: Sequence[discord.Member]) -> Iterator[Finding]:
    """`bots` are not looked for, since a webhook is no member."""
    named = dict.fromkeys(site.league.commissioners, "commissioners") | {
        user: f"teams.{key}.operators" for key, team in site.league.teams.items() for user in team.operators
    }
    for user in sorted(named.keys() - {member.id for member in members}):
        yield Finding(
            "warning",
            f"The user {user} of `{named[user]}` is not in the server. Invite them, or mend the id.",
        )


def _overreach(survey: Survey, member: discord.Member) -> Iterator[Finding]:
    person = survey.site.person(member)
    if person.commissioner:
        return
    held = {key: channel.permissions_for(member) for key, channel in survey.channels.items()}
    if person.teams:
        yield from _of_operator(survey.site, member, person, held)
    elif person.observer:
        yield from _of_observer(survey.site, member, held)


def _of_operator(
    site: Site, member: discord.Member, person: Person, held: dict[str, discord.Permissions]
) -> Iterator[Finding]:
    teams = listed([site.teams[team] for team in sorted(person.teams)])
    own = {LEAGUE, *map(team_channel, person.teams)}
    if seen := [site.label(key) for key, can in held.items() if can.view_channel and key not in own]:
        yield Finding("fault", f"{person.name} operates {teams} and can see {listed(seen)}. {_mend(member)}")
    if len(person.teams) > 1 and person.teams != site.listed_teams(member.id):
        yield Finding(
            "warning",
            f"{person.name} operates {teams}, and so can see a rival's channel. Take a role away, or list "
            "them in each team's `operators` if that is meant.",
        )


def _of_observer(
    site: Site, member: discord.Member, held: dict[str, discord.Permissions]
) -> Iterator[Finding]:
    if written := [site.label(key) for key, can in held.items() if can.send_messages]:
        yield Finding(
            "warning", f"The observer {member.display_name} can write in {listed(written)}. {_mend(member)}"
        )
    live = [site.label(key) for key, can in held.items() if can.view_channel and team_of(key)]
    if live and site.league.observers == "delayed":
        yield Finding(
            "fault", f"The observer {member.display_name} can see {listed(live)} undelayed. {_mend(member)}"
        )


def _rank(member: discord.Member) -> str:
    if member.id == member.guild.owner_id:
        return "owner"
    return "Administrator" if member.guild_permissions.administrator else ""


def _mend(member: discord.Member) -> str:
    return {
        "owner": "The server's owner passes every lock: hand the server, or their part, to someone else.",
        "Administrator": "An Administrator passes every lock: take that permission from their roles.",
        "": "Remove the role or the channel permission that lets them in.",
    }[_rank(member)]
