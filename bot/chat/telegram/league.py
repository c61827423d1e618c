"""An open league, as the parts of the adapter share it."""

from dataclasses import dataclass

from bot.chat.interface import Host
from bot.chat.telegram.api import Api
from bot.chat.telegram.bindings import Bindings
from bot.chat.telegram.layout import Layout
from bot.chat.telegram.notes import Notes
from bot.chat.telegram.voice import Voice


@dataclass(frozen=True)
class League:
    host: Host
    layout: Layout
    bindings: Bindings
    api: Api
    voice: Voice

    def notes(self, subject: str) -> Notes:
        return Notes(self.host, subject)
