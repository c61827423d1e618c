"""Reads a model's reply into cards for real matches: rightly, or with a question."""

from parsers.forecasts.reader import read_forecasts

__all__ = ["read_forecasts"]
