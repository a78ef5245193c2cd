"""One module for each order, with its commands, their refusals, its states and its step."""
