"""Reading and writing files: sources of bytes, TOML documents, images, and safe writes."""
