"""Plain values for the templates, copied out of the state while its lock is held."""
