"""The rules of play, one system to a file, run in the order of `game.sim.tick`."""
