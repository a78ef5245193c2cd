"""The ways to edit a level: mouse tools and one-step actions."""
