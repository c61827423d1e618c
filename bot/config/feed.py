"""The `feed` keys of a league."""

from bot.config.base import LocalPath, Section


class FeedConfig(Section):
    csv: LocalPath

    @property
    def has_site(self) -> bool:
        """Whether the real league lives on the feed's site, and moves must be keyed in there."""
        return False
