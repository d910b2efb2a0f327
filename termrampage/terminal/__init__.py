"""Frames to bytes, and bytes to keys."""
