"""The config file: its keys, how it is read, and the league that it describes."""
