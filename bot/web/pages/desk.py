"""The desk: all leagues at a glance, and the way to the next team that needs something."""

from functools import partial

from aiohttp import web

from bot.web.forms import redirect
from bot.web.rendering import page
from bot.web.site import Visit
from bot.web.views.board import Board, boards_for, next_in_round
from bot.web.views.troubles import troubles
from relay.errors import CommishError


async def overview(visit: Visit) -> web.Response:
    boards = await boards_for(visit)
    found = {board.id: await _troubles(visit, board) for board in boards}
    return await page(visit, "desk.html", boards, troubles=found, following=next_in_round(boards))


async def _troubles(visit: Visit, board: Board) -> list[str]:
    if not board.rows:
        return []
    service = visit.service_of(board.id)
    try:
        return await service.read(partial(troubles, service.ledger))
    except CommishError as error:
        return [str(error)]


async def onward(visit: Visit) -> web.Response:
    boards = await boards_for(visit)
    row = next_in_round(boards, visit.request.query.get("after", ""))
    if row and row.path:
        return redirect(row.path)
    return redirect("/queue" if any(board.cards for board in boards) else "/desk")
