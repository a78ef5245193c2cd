"""Campaigns: their files, a player's progress in them, and what one mission hands on to the next."""
