"""All that touches the world: chats, feeds, the clock, config and the command line."""
