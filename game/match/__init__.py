"""One running match, its saves and its replay."""
