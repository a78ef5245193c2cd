"""The Brood: creatures and living buildings."""
