"""The kinds and upgrades that rules files define."""
