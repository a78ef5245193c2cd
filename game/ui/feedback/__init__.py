"""What the game tells the player: notices, alerts, hints, order markers and sounds."""
