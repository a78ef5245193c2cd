"""Files in, validated and frozen data out; every problem comes with its place."""
