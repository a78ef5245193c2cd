uniform float pixels_per_metre;
uniform vec2 towards_eye;  // What a metre nearer to the eye adds to clip z and w.

// The same place on screen, but nearer by `metres` and by the ground's error at a low level of detail.
vec4 lifted(vec4 clip, float metres) {
    vec2 nearer = clip.zw + towards_eye * (metres + 4.0 * clip.w / pixels_per_metre);
    return vec4(clip.xy, max(nearer.x / max(nearer.y, 1e-3), -0.999) * clip.w, clip.w);
}
