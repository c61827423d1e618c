"""Runs a league: from the inbox, through the rules and the log, to the outbox."""
