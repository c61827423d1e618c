"""Tells a league's commissioner when the bot may not have heard everything."""

from datetime import datetime, timedelta

from bot.chat.telegram.errors import ConflictError
from bot.chat.telegram.league import League
from relay.calendar import local_words

EXPIRY = timedelta(hours=24)
NOTE_EVERY = timedelta(minutes=10)
# Two pollers win by turns, so one good poll does not show that the other has gone.
CONFLICT_OVER_AFTER = timedelta(hours=1)
# Leagues open moments apart, and most failures to store pass by themselves.
HELD_TOO_LONG = timedelta(minutes=5)
_CONFLICT, _HELD = "telegram conflict", "telegram held"


class Watch:
    def __init__(self, league: League) -> None:
        self._league, self._host = league, league.host
        self._notes = league.notes("poll")
        self._heard_at: datetime | None = None
        self._conflict_at = league.host.now()
        self._held_since: datetime | None = None

    async def heard_all(self) -> None:
        now = self._host.now()
        if self._heard_at is None and (noted := await self._notes.get("heard")):
            self._heard_at = datetime.fromisoformat(noted)
        if self._heard_at and now - self._heard_at < NOTE_EVERY:
            return
        if self._heard_at and now - self._heard_at > EXPIRY:
            await self._host.alert(self._outage(self._heard_at, now))
        if now - self._conflict_at >= CONFLICT_OVER_AFTER:
            await self._host.clear_alert(_CONFLICT)
        await self._notes.put("heard", now.isoformat())
        self._heard_at = now

    async def conflict(self, error: ConflictError) -> None:
        self._conflict_at = self._host.now()
        await self._host.alert(str(error), _CONFLICT)

    async def held(self, why: str | None) -> None:
        """`why` updates are being left with Telegram, or None if none is."""
        now = self._host.now()
        if why is None:
            self._held_since = None
            await self._host.clear_alert(_HELD)
        elif self._held_since is None:
            self._held_since = now
        elif now - self._held_since >= HELD_TOO_LONG:
            risk = "Telegram keeps unconfirmed updates for 24 hours, and shows the bot only the first 100."
            await self._host.alert(f"{why} {risk}", _HELD)

    def _outage(self, since: datetime, now: datetime) -> str:
        zone = self._league.layout.config.calendar.zone
        return (
            f"The bot heard nothing from Telegram for over 24 hours, so what was sent between "
            f"{local_words(since, zone)} and {local_words(now - EXPIRY, zone)} has been dropped. Look in "
            "each chat for a reply without a receipt and have it sent again, or use `excuse` if it is too "
            "late. Decide again any card that still waits."
        )
