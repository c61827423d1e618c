"""What has gone wrong in a league, for the commissioner."""

from collections import Counter
from datetime import timedelta

from bot.service.ledger import Ledger
from bot.web.views.transcript import post_view
from relay.channels import QUEUE
from relay.rules import cards
from relay.state import State
from relay.words import counted
from storage import outbox

# A post is unsent for a moment even when all is well.
STUCK_AFTER = timedelta(minutes=1)
ALERT_SHOWN_FOR = timedelta(days=1)
POSTS_SEARCHED = 100


def troubles(ledger: Ledger, state: State) -> list[str]:
    now = ledger.now()
    with ledger.database.reading() as connection:
        unsent = outbox.unsent(connection, ledger.league)
        posts = outbox.history(connection, ledger.league, QUEUE, POSTS_SEARCHED)
    stuck = Counter(post.channel for post in unsent if now - post.written_at >= STUCK_AFTER)
    recent = [
        post_view(state, p) for p in posts if p.kind == "alert" and now - p.written_at < ALERT_SHOWN_FOR
    ]
    return [
        *state.alerts.values(),
        *(
            f"{counted(number, 'post')} to {channel} not sent yet, and kept."
            for channel, number in stuck.items()
        ),
        *(
            f"The waiver run of week {week.number} was rejected, so lineups wait. Mend it, or use `recard`."
            for week in state.weeks.values()
            if week.waivers_undecided and not cards.waiting_card(state, "waivers", str(week.number))
        ),
        *(f"{alert.time}: {alert.body}" for alert in recent if alert.body not in state.alerts.values()),
    ]
