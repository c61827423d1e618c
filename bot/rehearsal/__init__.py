"""One scripted week, played through the real bot on the built-in chat and a simulated clock."""
