"""Isofront, an isometric real-time strategy game. docs/architecture.md maps the packages."""
