"""Runs a level's triggers: conditions read the world, and actions change it."""
