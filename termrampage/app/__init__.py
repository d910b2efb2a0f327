"""Screens, settings, saves, and the loop that joins the parts."""
