"""`GET /health`. It needs no link, so it answers in fixed words, and names no league, team or error."""

import asyncio
from datetime import timedelta

from aiohttp import web

from bot.web.site import Visit
from bot.wiring import Bot
from relay import agenda
from relay.errors import CommishError
from storage import inbox, outbox

# Longer than the retries that mend a passing failure.
STUCK_AFTER = timedelta(minutes=10)
ANSWER_WITHIN_SECONDS = 5


async def report(visit: Visit) -> web.Response:
    try:
        async with asyncio.timeout(ANSWER_WITHIN_SECONDS):
            problems = sorted(await _problems(visit.site.bot))
    except TimeoutError:
        problems = ["unresponsive"]
    except CommishError:
        problems = ["database"]
    return web.json_response({"healthy": not problems, "problems": problems}, status=503 if problems else 200)


async def _problems(bot: Bot) -> set[str]:
    problems = await asyncio.to_thread(_in_the_database, bot)
    if bot.faults:
        problems.add("league_not_running")
    for service in bot.leagues.values():
        if service.fault:
            problems.add("league_failing")
        due = await service.ledger.look(agenda.upcoming)
        if due and service.now() - due[0].at > STUCK_AFTER:
            problems.add("deadline_overdue")
    return problems


def _in_the_database(bot: Bot) -> set[str]:
    bot.database.confirm_lock()
    long_ago = next(iter(bot.leagues.values())).now() - STUCK_AFTER
    with bot.database.reading() as connection:
        oldest = {
            "replies_unread": inbox.oldest_waiting(connection, list(bot.leagues)),
            "posts_unsent": outbox.oldest_unsent(connection, list(bot.leagues)),
        }
    return {problem for problem, since in oldest.items() if since and since < long_ago}
