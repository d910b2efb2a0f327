"""Runs a script on a clock of its own, and writes it to files."""
