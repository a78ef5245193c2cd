"""Wrappers for OpenGL objects and shader programs."""
