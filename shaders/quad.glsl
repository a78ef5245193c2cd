// For what `Quads` draws: this vertex's corner, from 0 to 3, and where that is in a unit square.
#define CORNER_INDEX (gl_VertexID & 3)
#define CORNER vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1)
