// What passes from the ground's vertices to its pixels. The includer defines VARYING as `out` or `in`.
#ifdef PERSPECTIVE
#define BLENDED VARYING
#else
#define BLENDED noperspective VARYING
#endif
VARYING vec3 world_position;
BLENDED vec2 facet_coord;
BLENDED float seen;
BLENDED float sun_share;
BLENDED vec3 lamplight;
BLENDED float haze;
// Copies of uniforms. A software renderer reads these for each pixel several times as fast.
flat VARYING vec3 from_sky;
flat VARYING vec3 from_sun;
flat VARYING vec2 to_paint;
