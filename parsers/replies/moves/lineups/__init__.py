"""Lineups, swaps and injured reserve."""
