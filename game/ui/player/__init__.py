"""The state that one player's HUD, overlay and controls share."""
