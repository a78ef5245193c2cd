"""The screens that hold a match: the title, play and the replay viewer."""
