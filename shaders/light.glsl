uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 skylight;

// What shade does to the colour of level ground.
vec3 shade_on_ground() {
    return mix(skylight / (skylight + sunlight * to_sun.z), vec3(1.0), 0.12);
}
