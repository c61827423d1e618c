"""Waiver bids, with their drops and fallbacks."""
