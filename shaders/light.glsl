const vec3 TO_SUN = normalize(vec3(0.25, -0.6, 0.75));

vec3 daylight(vec3 normal) {
    return vec3(0.42, 0.47, 0.6) + vec3(0.72, 0.64, 0.48) * max(dot(normal, TO_SUN), 0.0);
}
