"""The render passes: colour, shadows and picking."""
