"""Levels: their keys, triggers and terrain, and the `Scenario` that a match is made from."""
