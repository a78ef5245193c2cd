// The ground is coloured in flat triangles, which makes its coarse paint crisp at any zoom.
const mat2 TO_FACETS = mat2(1.22, 0.1, 0.53, 1.1);
const mat2 FROM_FACETS = mat2(1.1, -0.1, -0.53, 1.22) / (1.22 * 1.1 - 0.1 * 0.53);
