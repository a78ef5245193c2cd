"""The stock models and the kit that they are made with. Here x is forward, y left and z up, in metres."""
