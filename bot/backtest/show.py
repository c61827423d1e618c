"""What a backtest prints, and what it leaves in its folder."""

from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from bot.backtest.estimate import estimates
from bot.backtest.play import Backtest, opened
from bot.backtest.recall_page import recall_page
from bot.config.league import LeagueConfig
from bot.config.load import Config
from bot.report.folder import write_folder
from bot.report.publishing import publish
from relay.errors import CommishError


async def run_backtest(
    config: Config, league: LeagueConfig, out: Path, confirmed: Callable[[], bool], allow_gaps: bool
) -> None:
    console = Console(highlight=False)
    try:
        out.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240
    except OSError as error:
        raise CommishError(f"--out {out} cannot be used: {error.strerror}. Name another folder.") from None
    async with opened(league, out / "commish.db") as backtest:
        if weeks := backtest.weeks_left:
            console.print(_estimate(league, backtest))
            if not confirmed():
                return
        await backtest.wake_seats()
        for week in track(weeks, "Playing the season", console=console):
            await backtest.play_through(week, allow_gaps)
        await backtest.probe_recall()
        state = backtest.state
    spent = sum(seat.spent.dollars for seat in state.seats.of.values())
    console.print(f"The season is played. The endpoints reported ${spent:.2f} in all.")
    publish(config.model_copy(update={"database": out / "commish.db"}), league.id, out / "report")
    write_folder({"recall.md": recall_page(state).encode()}, out, ".commish-backtest")
    print(f"The recall probe is in {out / 'recall.md'}.")


def _estimate(league: LeagueConfig, backtest: Backtest) -> Table:
    state, weeks = backtest.state, len(backtest.weeks_left)
    table = Table("Team", "Model", title=f"A rough estimate for the {weeks} weeks left")
    for heading in ("Calls", "Tokens", "Cost", "Spent"):
        table.add_column(heading, justify="right")
    found = estimates(league, state, weeks)
    for team, estimate in found.items():
        table.add_row(
            Text(state.teams[team].name),
            Text(league.models[team].name),
            str(estimate.calls),
            f"{estimate.tokens:,}",
            "no prices given" if estimate.dollars is None else f"${estimate.dollars:.2f}",
            f"${state.seats[team].spent.dollars:.2f}",
        )
    table.caption = f"Each seat stops at ${league.api.spending_cap:g} or {league.api.token_cap:,} tokens."
    return table
