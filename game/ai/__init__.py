"""Computer players. They see what their seat sees, and act by commands."""
