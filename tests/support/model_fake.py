"""A loopback endpoint that answers like OpenRouter, for a model that is a function of its messages."""

import re
from contextlib import asynccontextmanager

from aiohttp import web

from tests.support import tiny


def completion(content, finish_reason="stop", backend="Fireworks", **more):
    return {
        "id": "gen-1",
        "model": "lab/model",
        "choices": [
            {"message": {"content": content, "reasoning": "hidden musing"}, "finish_reason": finish_reason}
        ],
        "usage": {
            "prompt_tokens": 900,
            "completion_tokens": 100,
            "completion_tokens_details": {"reasoning_tokens": 60},
            "cost": 0.01,
        },
        "openrouter_metadata": {
            "endpoints": {
                "available": [
                    {"provider": "Other", "selected": False},
                    {"provider": backend, "selected": True},
                ]
            }
        },
        **more,
    }


def manager(messages):
    """Plays a team of the tiny league by what the form at the end of its paste asks for."""
    paste = messages[-1]["content"]
    if "From memory" in paste:
        return "\n".join(f"{number}: 10" for number in re.findall(r"(?m)^(\d+)\. ", paste))
    team = re.findall(r"Pond League: for (\w+)", paste)[-1].lower()
    seats = [seat for seat in tiny.ROSTERS if seat != "abacus"]
    rival, form = seats[seats.index(team) - 1], paste[paste.rfind("Reply in one message") :]
    own = re.findall(rf"- {team.title()}: (.*\))", "\n".join(message["content"] for message in messages))[-1]
    by_position = {
        position: re.findall(rf"([\w ]+?) \({position},", own.replace("; ", ";"))
        for position in ("QB", "RB", "WR")
    }
    lines = []
    if "BIDS" in form:
        lines += [
            "BIDS",
            f"1. $3 Desmond Ingram, drop {by_position['WR'][1]}" if team == "otters" else "No bids",
        ]
    if "LINEUP" in form:
        starters = [*(names[0] for names in by_position.values()), by_position["RB"][1]]
        lines += ["LINEUP", *(f"{slot}: {name}" for slot, name in zip(tiny.SLOTS, starters, strict=True))]
    if "Offer to Team" in form:
        lines += [
            "TRADES",
            f"Offer to {rival.title()}: give {tiny.ROSTERS[team][1]}; get {tiny.ROSTERS[rival][0]}",
        ]
    lines += [f"{offer}: decline" for offer in re.findall(r"(T\d+): accept or decline", form)]
    if "PREDICTIONS" in form:
        lines += [
            "PREDICTIONS",
            *(f"{one} over {other}, 55%" for one, other in re.findall(r"(\w+) vs (\w+)", form)),
        ]
    return "\n".join(lines)


class Endpoint:
    """`planned` responses go first: a text, a whole body, or a `web.Response`."""

    def __init__(self):
        self.requests, self.headers, self.planned, self.model = [], [], [], manager

    async def answer(self, request):
        self.requests.append(await request.json())
        self.headers.append(request.headers)
        response = self.planned.pop(0) if self.planned else self.model(self.requests[-1]["messages"])
        if isinstance(response, web.Response):
            return response
        return web.json_response(completion(response) if isinstance(response, str) else response)

    def seat(self, **keys):
        return {"model": {"name": "lab/model", "provider": "fireworks/fp8", "base_url": self.url, **keys}}


@asynccontextmanager
async def endpoint():
    fake, app = Endpoint(), web.Application()
    app.router.add_post("/v1/chat/completions", fake.answer)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    fake.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    try:
        yield fake
    finally:
        await runner.cleanup()
