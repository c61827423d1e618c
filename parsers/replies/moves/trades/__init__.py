"""Offers, and answers to them."""
