"""A world in, a bitmap out."""
