"""The window, the loop and the screens that it drives."""
