"""`commish demo`: scripted managers play a season through the real bot."""
