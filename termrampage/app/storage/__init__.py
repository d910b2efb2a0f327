"""Saves, scores and settings, and the places that keep them."""
