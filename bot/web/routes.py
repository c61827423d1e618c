"""Every route, and whom it admits."""

from bot.chat.verbs import VERBS
from bot.web import health
from bot.web.guard import Route
from bot.web.pages import channels, commands, desk, entry, links, live, queue, report, team
from bot.web.site import Visit
from relay.channels import mirror_channel, team_channel


def anyone(visit: Visit) -> bool:
    return True


def any_link(visit: Visit) -> bool:
    return bool(visit.visitor.links)


def commissioner(visit: Visit) -> bool:
    return visit.visitor.commissioner


def member(visit: Visit) -> bool:
    return visit.league in visit.visitor.leagues


def operator(visit: Visit) -> bool:
    return visit.visitor.speaks_for(visit.league, visit.team)


def channel_reader(visit: Visit) -> bool:
    return visit.visitor.reads(visit.league, team_channel(visit.team))


def mirror_reader(visit: Visit) -> bool:
    return visit.visitor.reads(visit.league, mirror_channel(visit.team))


def report_reader(visit: Visit) -> bool:
    return bool(visit.visitor.studied)


def verb_user(visit: Visit) -> bool:
    verb = VERBS.get(visit.request.match_info["verb"])
    return member(visit) and (commissioner(visit) or (verb is not None and not verb.commissioners_only))


ROUTES = (
    Route("GET", "/static/{version}/{name}", anyone, entry.static_file),
    Route("GET", "/health", anyone, health.report),
    Route("GET", "/enter", anyone, entry.door),
    Route("POST", "/enter", anyone, entry.enter),
    Route("POST", "/leave", anyone, entry.leave),
    Route("GET", "/", any_link, entry.home),
    Route("GET", "/live", any_link, live.stream),
    Route("GET", "/desk", commissioner, desk.overview),
    Route("GET", "/desk/next", commissioner, desk.onward),
    Route("GET", "/queue", commissioner, queue.waiting),
    Route("POST", "/queue", commissioner, queue.decide),
    Route("GET", "/links", commissioner, links.listing),
    Route("POST", "/links/add", commissioner, links.add),
    Route("POST", "/links/renew", commissioner, links.renew),
    Route("POST", "/links/revoke", commissioner, links.revoke),
    Route("GET", "/report/{page:.*}", report_reader, report.show),
    Route("GET", "/leagues/{league}", member, channels.league),
    Route("GET", "/leagues/{league}/queue", commissioner, channels.queue),
    Route("GET", "/leagues/{league}/mirrors/{team}", mirror_reader, channels.mirror),
    Route("GET", "/leagues/{league}/teams/{team}", channel_reader, team.show),
    Route("POST", "/leagues/{league}/teams/{team}/next", operator, team.hand_over),
    Route("POST", "/leagues/{league}/teams/{team}/reply", operator, team.reply),
    Route("GET", "/leagues/{league}/commands", member, commands.listing),
    Route("POST", "/leagues/{league}/commands/{verb}", verb_user, commands.run),
)
