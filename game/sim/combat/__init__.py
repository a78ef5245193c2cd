"""Choosing targets, closing in on them, firing, and using abilities."""
