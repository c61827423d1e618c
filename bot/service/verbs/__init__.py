"""What each command of `bot.chat.verbs` does, whichever platform it came from."""
