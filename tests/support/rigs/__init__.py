"""One rig for each platform, so that `tests/contract` can play the same week on all of them.

Each module has `rig(folder, **league_keys)`, an async context manager. It runs the league of
`tests.support.tiny` through the real adapter and service on a simulated clock that starts at 10-06 08:00,
with a commissioner, an observer and an operator for each team. What it yields has:

    state                         the league's live state
    await until(when)             move the clock to `tiny.at(when)`, stopping wherever there is work
    await say(team, text)         the team's operator pastes a reply of any length, as that platform takes it
    await decide(kind, approve=True, by="commissioner")
                                  👍 or 👎 on each waiting card of that kind; `by` may be "observer" or a team
    await command(verb, by="commissioner", **arguments)
                                  the text of the answer, with any attached file's
    await restart()               stop the bot, and start a new one on the same database
    await shown(channel)          the texts that the bot has posted there, with any attached files'

Each returns only once the bot has done all that follows from it.
"""
