"""One post of the bot's."""

from dataclasses import dataclass

from relay.basics import CardId, ReplyId
from relay.channels import Channel, team_of
from relay.context import POST_CLOSES, POST_OPENS
from relay.facts import LetterKind
from relay.words import paragraphs, section


def framed(title: str, body: str) -> str:
    """The frame lets the reader know the bot's own words when they are quoted back."""
    return f"{POST_OPENS} {title}\n{body}\n{POST_CLOSES}"


@dataclass(frozen=True)
class Letter:
    """`summary` stands in for a text too long to show. A `verdict` replaces the post of its `card`."""

    channel: Channel
    kind: LetterKind
    title: str
    body: str = ""
    form: str = ""
    summary: str = ""
    relayed: bool = False  # whether the team's model needs it
    shared: str = ""
    reply: ReplyId | None = None
    card: CardId | None = None

    @property
    def text(self) -> str:
        body = paragraphs(self.body, self.form)
        return (
            framed(self.title, body)
            if team_of(self.channel) and self.kind != "seat"
            else f"{self.title}\n{body}".strip()
        )

    @property
    def short(self) -> str:
        return f"{self.title}\n{self.summary}".strip()

    @property
    def enclosure(self) -> str:
        """As part of a paste, which ends with one form of its own."""
        return section(f"## {self.title}", [self.body])
