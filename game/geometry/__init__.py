"""Projection, rays and frustums: plain maths that knows nothing of the game."""
