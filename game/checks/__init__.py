"""Whether a level is playable, one check to a file."""
