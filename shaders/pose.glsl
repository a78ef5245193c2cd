// Places a model's vertex, for every pass. The locations follow the fields of VERTEX, then those of INSTANCE.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 uv;  // Of the colour, and of the emission.
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 traits;  // Team, turret, needs no light, alpha cutoff.
layout(location = 5) in vec4 emission;
layout(location = 6) in vec4 skin;  // Each is a bone plus half its weight.
layout(location = 7) in vec3 origin;
layout(location = 8) in vec2 slope;
layout(location = 9) in vec2 angles;
layout(location = 10) in vec3 stretch;
layout(location = 11) in vec4 team;
layout(location = 12) in vec4 state;  // Unbuilt, highlighted, charred, fogged.
layout(location = 13) in vec3 frames;  // Two frames, and the share of the second.
layout(location = 14) in uint id;
uniform mat4 matrix;
uniform vec3 form;  // The turret's pivot, and the mesh's height.
// Each bone's joint; then for each frame, the turret's pivot and axis and three rows for each bone.
uniform sampler2D poses;
uniform int bone_count;
uniform int influences;  // The most bones that a vertex follows; 0 for a mesh with no clips.
uniform int clips_mixed;  // 2 if any instance has a share of its second frame.
out vec4 texture_uv;
out vec2 opacity;  // The alpha, and that below which it is cut away.

vec4 pose_texel(int index) {
    return texelFetch(poses, ivec2(index & 2047, index >> 11), 0);
}

vec4 between_frames(float frame, int offset) {
    int size = 3 * bone_count + 2, index = bone_count + int(frame) * size + offset;
    return mix(pose_texel(index), pose_texel(index + size), fract(frame));
}

mat4x3 bone_at(float frame, int bone) {
    int at = 2 + 3 * bone;
    return transpose(mat3x4(between_frames(frame, at), between_frames(frame, at + 1), between_frames(frame, at + 2)));
}

// A plain mix of two matrices would shrink a wheel that is half a turn apart in them.
mat4x3 mix_about(vec3 joint, mat4x3 one, mat4x3 other, float share) {
    mat3 turn;
    for (int axis = 0; axis < 3; axis++) {
        vec3 mixed = mix(one[axis], other[axis], share);
        turn[axis] = mixed * mix(length(one[axis]), length(other[axis]), share) / max(length(mixed), 1e-6);
    }
    vec3 moved = mix(one * vec4(joint, 1.0), other * vec4(joint, 1.0), share);
    return mat4x3(turn[0], turn[1], turn[2], moved - turn * joint);
}

vec3 turned(vec3 vector, vec3 axis, vec2 turn) {
    return vector * turn.x + cross(axis, vector) * turn.y + axis * dot(axis, vector) * (1.0 - turn.x);
}

// Returns the vertex's height in the model.
float pose(out vec3 point, out vec3 facing) {
    vec3 pivot = vec3(form.xy, 0.0), axis = vec3(0.0, 0.0, 1.0);
    point = position;
    facing = normal;
    if (influences > 0) {
        mat4x3 total = mat4x3(0.0);
        float weight = 0.0;
        vec4 left = skin;
        for (int n = 0; n < influences; n++, left = left.yzwx) {
            int bone = int(left.x);
            mat4x3 moved = bone_at(frames.x, bone);
            if (clips_mixed > 1) moved = mix_about(pose_texel(bone).xyz, moved, bone_at(frames.y, bone), frames.z);
            total += moved * fract(left.x);
            weight += fract(left.x);
        }
        point = total * vec4(position, 1.0) / weight;
        facing = mat3(total) * normal / weight;
        if (traits.y > 0.0) {
            pivot = mix(between_frames(frames.x, 0), between_frames(frames.y, 0), frames.z).xyz;
            axis = normalize(mix(between_frames(frames.x, 1), between_frames(frames.y, 1), frames.z).xyz + 1e-9);
        }
    }
    vec2 aim = vec2(cos(angles.y * traits.y), sin(angles.y * traits.y));
    vec2 ahead = vec2(cos(angles.x), sin(angles.x));
    vec3 up = normalize(vec3(-slope, 1.0));
    vec3 forward = normalize(vec3(ahead, dot(ahead, slope)));
    mat3 lean = mat3(forward, cross(up, forward), up);
    vec3 scale = 1.0 + stretch, local = pivot + turned(point - pivot, axis, aim);
    point = origin + lean * (scale * local);
    facing = lean * normalize((turned(facing, axis, aim) + vec3(0.0, 0.0, 1e-6)) / scale);
    texture_uv = uv;
    opacity = vec2(colour.a, traits.w);
    return local.z;
}
