"""Pictures that are made in code: symbols, cursors and ground decals."""
