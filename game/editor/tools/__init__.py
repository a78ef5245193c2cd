"""The ways to edit a level: mouse tools, one-step actions, and the map generator."""
