"""ESPN's fantasy JSON, read into the league's types. The API is unofficial, so nothing is taken on trust."""
