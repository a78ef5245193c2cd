"""The camera, and the scene that a player's observations make."""
