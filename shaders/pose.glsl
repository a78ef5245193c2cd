// Places a model's vertex, for every pass. The locations follow the fields of VERTEX, then those of INSTANCE.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 traits;  // Team, turret, glow.
layout(location = 5) in vec3 origin;
layout(location = 6) in vec2 slope;
layout(location = 7) in vec2 angles;
layout(location = 8) in vec3 stretch;
layout(location = 9) in vec4 team;
layout(location = 10) in vec4 state;  // Unbuilt, highlighted, charred, fogged.
layout(location = 11) in uint id;
uniform mat4 matrix;
uniform vec3 form;  // The turret's pivot, and the mesh's height.

void pose(out vec3 point, out vec3 facing) {
    float turn = angles.y * traits.y;
    mat2 turret = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec2 ahead = vec2(cos(angles.x), sin(angles.x));
    vec3 up = normalize(vec3(-slope, 1.0));
    vec3 forward = normalize(vec3(ahead, dot(ahead, slope)));
    mat3 lean = mat3(forward, cross(up, forward), up);
    vec3 scale = 1.0 + stretch;
    point = origin + lean * (scale * vec3(form.xy + turret * (position.xy - form.xy), position.z));
    facing = lean * normalize(vec3(turret * normal.xy, normal.z + 1e-6) / scale);
}
