"""Decodes and mixes sound. It runs in a process of its own, and needs no sound device to render."""
