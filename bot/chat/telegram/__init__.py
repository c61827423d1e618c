"""Telegram, on python-telegram-bot.

Inward, `poller` fetches updates, `router` finds the league or the `reception` for each, and `listening` and
`cards` hand it to the host. Outward, `posting` sends the outbox and `voice` says the adapter's own words.
"""
