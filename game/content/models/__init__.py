"""Reads 3D models, and turns them into the game's one mesh format."""
