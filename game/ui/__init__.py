"""Input, gestures, the HUD and menus."""
