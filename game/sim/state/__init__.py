"""All that a match consists of, declared once. Saving, hashing and diffing follow from it."""
