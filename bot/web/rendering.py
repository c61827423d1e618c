"""Templates into responses. Every value is escaped, and no template marks one as safe."""

import secrets
from functools import cache

from aiohttp import web
from jinja2 import Environment, PackageLoader

from bot.chat.types import MAX_FILE_BYTES, READABLE_SUFFIXES
from bot.chat.verbs import VERBS, applies
from bot.templating import environment
from bot.web import assets
from bot.web.site import PageError, Visit
from bot.web.views.board import Board, boards_for
from bot.web.views.shapes import shaped

# The longest text or file that the league takes, and the rest of its form.
MAX_POST_BYTES = MAX_FILE_BYTES + 50_000


@cache
def _templates() -> Environment:
    templates = environment(PackageLoader("bot.web"))
    templates.filters.update(shaped=shaped)
    templates.globals.update(
        verbs=VERBS, applies=applies, suffixes=READABLE_SUFFIXES, max_bytes=MAX_FILE_BYTES
    )
    templates.globals["static"] = f"/static/{assets.VERSION}"
    return templates


def render(template: str, status: int = 200, /, **values: object) -> web.Response:
    html = _templates().get_template(template).render(values)
    return web.Response(
        body=html.encode(errors="replace"), status=status, content_type="text/html", charset="utf-8"
    )


def error_page(error: PageError) -> web.Response:
    return render("gate.html", error.status, title=error.title, text=error.text, code=error.status)


async def page(
    visit: Visit, template: str, boards: list[Board] | None = None, **values: object
) -> web.Response:
    """A page inside the frame that all share: the rail of leagues and teams, and the last form's answer."""
    boards = await boards_for(visit) if boards is None else boards
    board = next((board for board in boards if board.id == visit.league), None)
    if board and not board.rows:
        raise PageError(503, "This league is not running", visit.explain(board.fault))
    answer_key = visit.request.query.get("answer", "")
    return render(
        template,
        200,
        visitor=visit.visitor,
        path=visit.request.path,
        boards=boards,
        board=board,
        row=next((row for row in board.rows if row.id == visit.team), None) if board else None,
        once=secrets.token_hex(12),
        answer=visit.site.answers.given(visit.own(answer_key)),
        answer_key=answer_key,
        **values,
    )
