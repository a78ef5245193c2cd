"""The tree of named widgets that the HUD and the menus share."""
