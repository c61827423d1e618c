"""A fixture study, as its pages and tables take it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from relay.basics import TeamId
from relay.fixtures.model import Cohort, Match


class Panel(NamedTuple):
    name: str
    cohort: Cohort
    matches: Sequence[Match]
    teams: Mapping[TeamId, str]
    as_of: datetime
