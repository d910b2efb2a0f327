"""Scripted and recorded games, and their export."""
