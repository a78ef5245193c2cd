"""What saves and replays are both made of: records, keyframes and the command log."""
