"""Reads replays and plays them back."""
