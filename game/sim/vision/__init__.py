"""What each side sees, remembers and knows."""
