"""Saved games, and the player's library of saves and replays."""
