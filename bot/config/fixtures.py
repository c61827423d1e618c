"""The `fixtures` keys, which make a league a fixture study."""

from bot.config.base import LocalPath
from relay.settings import FixtureRules


class FixturesConfig(FixtureRules):
    cohort: LocalPath
    data: LocalPath

    @property
    def rules(self) -> FixtureRules:
        return FixtureRules.model_validate(self.model_dump(exclude={"cohort", "data"}))
