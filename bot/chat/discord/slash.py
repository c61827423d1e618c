"""Slash commands, made from the one table of verbs."""

import inspect
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.chat.discord.orders import LEAGUE_OPTION, OrderTaker
from bot.chat.verbs import VERBS, Parameter, Verb

Command: TypeAlias = app_commands.Command[Any, ..., None]

_LONGEST_DESCRIPTION = 100


def commands_for(taker: OrderTaker) -> list[Command]:
    return [_command(verb, taker) for verb in VERBS.values()]


def _command(verb: Verb, taker: OrderTaker) -> Command:
    async def callback(interaction: discord.Interaction, **given: object) -> None:
        arguments = {name: str(value) for name, value in given.items() if value is not None}
        await taker.take(interaction, verb, arguments)

    async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return taker.suggest_teams(interaction, typed)

    options = _options(verb, taker)
    # The library reads a command's options from its callback's signature.
    callback.__signature__ = _signature(options)  # type: ignore[attr-defined]
    app_commands.describe(**{option.name: option.help[:_LONGEST_DESCRIPTION] for option in options})(callback)
    app_commands.choices(**{option.name: _choices(option) for option in options if option.choices})(callback)
    command: Command = app_commands.Command(
        name=verb.name, description=verb.help[:_LONGEST_DESCRIPTION], callback=callback
    )
    for option in options:
        if option.kind == "team":
            command.autocomplete(option.name)(suggest)
    return command


def _options(verb: Verb, taker: OrderTaker) -> list[Parameter]:
    """An option holds one line, so `lines` are asked for in a form instead."""
    options = [parameter for parameter in verb.parameters if parameter.kind != "lines"]
    if len(leagues := taker.league_ids) > 1:
        options.append(
            Parameter(LEAGUE_OPTION, "The league, if not this channel's", "choice", False, leagues)
        )
    return options


def _signature(options: list[Parameter]) -> inspect.Signature:
    interaction = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    named = (
        inspect.Parameter(
            option.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=inspect.Parameter.empty if option.required else None,
            annotation=int if option.kind == "week" else str,
        )
        for option in options
    )
    return inspect.Signature([interaction, *named])


def _choices(option: Parameter) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=choice, value=choice) for choice in option.choices]
