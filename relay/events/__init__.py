"""Everything that can happen in a league. The log is a list of these, and the state is their fold.

Events record outcomes, so a replay runs no parser, rule or fetch. The class name is the stored type name.
To change a stored shape, raise its `version` and add a step to `relay.upgrades`; a new field with a
default needs neither.
"""

from relay.events.base import *
from relay.events.calendar import *
from relay.events.draft import *
from relay.events.mail import *
from relay.events.replies import *
from relay.events.results import *
from relay.events.site import *
from relay.events.trades import *
