"""The ESPN feed: `client` speaks HTTP, `api` knows what to ask, and `feed` puts a week together."""
