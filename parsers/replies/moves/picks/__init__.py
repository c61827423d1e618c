"""Prediction cards."""
