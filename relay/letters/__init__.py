"""All that the bot writes. `post` says who gets what; `team` holds the words that teams read."""
