"""The terrain's mesh, textures and scenery."""
