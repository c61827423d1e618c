"""Models that are called by API: the seats that play teams, and the second reader."""
