"""Turns the player's clicks and keys into selections and commands."""
