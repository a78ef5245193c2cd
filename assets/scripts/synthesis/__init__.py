"""Synthesis for the stock sounds and music."""
