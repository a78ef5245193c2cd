"""Isofront, an isometric real-time strategy game. docs/architecture.md maps the packages."""

__version__ = "0.2.0"
