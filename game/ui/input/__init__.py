"""Input events, key bindings, gestures and camera control. The game and the editor share them."""
