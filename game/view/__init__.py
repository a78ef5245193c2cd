"""The camera, and the code that turns a player's observations into a scene to draw."""
