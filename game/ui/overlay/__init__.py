"""What is drawn on and over the world: rings, health bars, names, routes and border arrows."""
