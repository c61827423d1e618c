"""`commish backtest`: a past season, played by the configured API seats on a simulated clock."""
