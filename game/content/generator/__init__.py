"""Makes a fair skirmish map from a seed: first a plan, then the ground, then what stands on it."""
