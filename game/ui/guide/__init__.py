"""The field guide: every kind and upgrade of the rules, with its numbers and its place in the tree."""
