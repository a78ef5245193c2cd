"""What differs between Windows, macOS and X11: GL contexts, windows, keys and shutdown."""
