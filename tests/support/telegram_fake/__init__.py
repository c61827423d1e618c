"""A loopback Bot API for the real python-telegram-bot to talk to.

`world` holds the chats and the bot's updates, and has the verbs of people. `client` does to a paste what a
Telegram app does. `methods` is the Bot API with its documented limits, and `server` serves it, with faults.
"""
