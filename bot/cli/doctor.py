"""`commish doctor`."""

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile, LeagueId

MARKS = {"ok": "ok     ", "warning": "warning", "fault": "FAULT  "}


def doctor(config: ConfigFile = DEFAULT_CONFIG, league: LeagueId = None) -> None:
    """Check the config, the feed, the deadlines and the chat platform. Changes nothing."""
    import asyncio

    from bot.config.load import load_config
    from bot.doctor import examine
    from bot.logs import start_logging
    from bot.service.clock import real_now

    settings, faults = load_config(config), 0
    start_logging(settings.secrets())
    print(f"{config} is valid.")
    for chosen in settings.choose(league):
        print(f"\n{chosen.name} ({chosen.id}, on {chosen.platform})")
        for finding in asyncio.run(examine(settings, chosen, real_now())):
            print(f"  {MARKS[finding.level]} {finding.text}")
            faults += finding.level == "fault"
    raise typer.Exit(1 if faults else 0)
