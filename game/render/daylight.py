"""The sun's direction and the light's colours, shared by the terrain's paint and the shaders."""

TO_SUN = (0.42, -0.56, 0.714)
SUNLIGHT = (0.66, 0.57, 0.36)
SKYLIGHT = (0.55, 0.59, 0.75)

DAYLIGHT = {"to_sun": TO_SUN, "sunlight": SUNLIGHT, "skylight": SKYLIGHT}
"""The uniforms of shaders/light.glsl."""
