"""The world as arrays: commands go in, events and observations come out."""
