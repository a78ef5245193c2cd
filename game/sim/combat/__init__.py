"""Choosing targets, closing in on them, firing, and landing the shots."""
