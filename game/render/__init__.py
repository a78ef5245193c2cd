"""Draws a scene of plain arrays, and says what lies under a pixel."""
