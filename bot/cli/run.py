"""`commish run`."""

from bot.cli.options import DEFAULT_CONFIG, ConfigFile


def run(config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Run every league of the config until stopped."""
    import asyncio

    from bot.config.load import load_config
    from bot.logs import start_logging
    from bot.running import run_until_stopped

    settings = load_config(config)
    start_logging(settings.secrets())
    asyncio.run(run_until_stopped(settings))
