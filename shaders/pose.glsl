// Places a model's vertex, for every pass. The locations follow the fields of VERTEX, then those of INSTANCE.
#include "impostor.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 uv;  // Of the colour, and of the emission.
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 traits;  // Team, turret, needs no light, alpha cutoff.
layout(location = 5) in vec4 emission;
layout(location = 6) in vec4 skin;  // Each is a bone plus half its weight.
layout(location = 7) in vec3 origin;
layout(location = 8) in vec4 attitude;  // The slope, and then the angles.
layout(location = 9) in vec3 stretch;
layout(location = 10) in vec4 team;
layout(location = 11) in vec4 state;  // Unbuilt, highlighted, charred, fogged.
layout(location = 12) in vec4 tint;
layout(location = 13) in vec3 frames;  // Two frames, and the share of the second.
layout(location = 14) in vec2 impostors;  // The slots of the body's picture and the turret's.
layout(location = 15) in uint id;
uniform mat4 matrix;
uniform vec4 form;  // The turret's pivot, and the mesh's height and half width.
// Each bone's joint; then for each frame, the turret's pivot and axis and three rows for each bone.
uniform sampler2D poses;
uniform int bone_count;
uniform sampler2D impostor_views;
// `influences` is the most bones that a vertex follows; 0 for a mesh with no clips. A software renderer runs
// both sides of every branch, so a program that is made for one sort of model is much quicker.
#if defined(IMPOSTOR)
const bool as_impostor = true;
const int influences = 0;
#elif defined(INFLUENCES)
const bool as_impostor = false;
const int influences = INFLUENCES;
#else
#define MIXED
uniform bool as_impostor;
uniform int influences;
#endif
mat3 impostor_axes = mat3(1.0);  // In the world: its picture's right, up and outwards.
out vec4 texture_uv;
flat out ivec2 impostor_origin;
out vec2 opacity;  // The alpha, and that below which it is cut away.

vec4 pose_texel(int index) {
    return texelFetch(poses, ivec2(index & 2047, index >> 11), 0);
}

int first_texel_of(float frame) {
    return bone_count + int(frame) * (3 * bone_count + 2);
}

vec4 between_frames(float frame, int offset) {
    int index = first_texel_of(frame) + offset;
    return mix(pose_texel(index), pose_texel(index + 3 * bone_count + 2), fract(frame));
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

// A picture's right, up and outward axes in the model, and its left, bottom, width and height along them.
mat3 impostor_view(float slot, out vec4 bounds) {
    ivec2 at = ivec2(int(slot) % IMPOSTORS_ACROSS * 2, int(slot) / IMPOSTORS_ACROSS);
    bounds = texelFetch(impostor_views, at, 0);
    vec2 view = texelFetch(impostor_views, at + ivec2(1, 0), 0).xy, c = cos(view), s = sin(view);
    return mat3(-s.x, c.x, 0.0, -s.y * c.x, -s.y * s.x, c.y, c.y * c.x, c.y * s.x, s.y);
}

// A corner of a picture. It lies on a ramp from the ground in front of the unit to its top, so that it is
// hidden much as the unit would be. The turret's lies just over the body's.
vec3 impostor_corner(vec2 aim) {
    float slot = traits.y > 0.0 ? impostors.y : impostors.x;
    vec4 bounds;
    vec3 body_right = impostor_view(impostors.x, bounds)[0];
    mat3 axes = impostor_view(slot, bounds), turn = mat3(aim, 0.0, -aim.y, aim.x, 0.0, 0.0, 0.0, 1.0);
    vec3 pivot = vec3(form.xy, 0.0), corner = axes * vec3(bounds.xy + position.xy * bounds.zw, 0.0);
    corner = pivot + turn * (corner - pivot);
    impostor_axes = turn * axes;
    vec3 ramp = vec3(vec2(body_right.y, -body_right.x) / form.w, 1.2 / form.z);
    impostor_origin = ivec2(int(slot) % IMPOSTORS_ACROSS, int(slot) / IMPOSTORS_ACROSS) * IMPOSTOR_SIDE;
    texture_uv.xy = (0.001 + 0.998 * position.xy) * float(IMPOSTOR_SIDE);
    float outwards = (1.0 - dot(corner, ramp)) / max(dot(impostor_axes[2], ramp), 0.05) + 0.1 * traits.y * form.w;
    return corner + impostor_axes[2] * outwards;
}

vec3 mesh_corner(vec2 aim, out vec3 facing) {
    vec3 point = position, pivot = vec3(form.xy, 0.0), axis = vec3(0.0, 0.0, 1.0);
    facing = normal;
    if (influences > 0) {
        float frame = frames.z > 0.5 ? frames.y : frames.x, weight = 0.0;
        mat4x3 total = mat4x3(0.0);
        vec4 left = skin;
        for (int n = 0; n < influences; n++, left = left.yzwx) {
            int bone = int(left.x);
#ifdef MIXED
            mat4x3 moved = bone_at(frames.x, bone);
            if (frames.z > 0.0) moved = mix_about(pose_texel(bone).xyz, moved, bone_at(frames.y, bone), frames.z);
#else
            mat4x3 moved = bone_at(frame, bone);
#endif
            float share = influences > 1 ? fract(left.x) : 1.0;
            total += moved * share;
            weight += share;
        }
        point = total * vec4(position, 1.0) / weight;
        facing = mat3(total) * normal / weight;
        if (traits.y > 0.0) {
            int index = first_texel_of(frame + 0.5);
            pivot = pose_texel(index).xyz;
            axis = normalize(pose_texel(index + 1).xyz + 1e-9);
        }
    }
    facing = turned(facing, axis, aim);
    return pivot + turned(point - pivot, axis, aim);
}

// Returns the vertex's height in the model.
float pose(out vec3 point, out vec3 facing) {
    texture_uv = uv;
    impostor_origin = ivec2(0);
    opacity = vec2(colour.a, traits.w);
    vec2 slope = attitude.xy, angles = attitude.zw;
    vec2 aim = vec2(cos(angles.y * traits.y), sin(angles.y * traits.y));
    vec3 local;
    facing = normal;
    if (as_impostor) local = impostor_corner(aim);
    else local = mesh_corner(aim, facing);
    vec2 ahead = vec2(cos(angles.x), sin(angles.x));
    vec3 up = normalize(vec3(-slope, 1.0));
    vec3 forward = normalize(vec3(ahead, dot(ahead, slope)));
    mat3 lean = mat3(forward, cross(up, forward), up);
    vec3 scale = 1.0 + stretch;
    point = origin + lean * (scale * local);
    facing = lean * normalize((facing + vec3(0.0, 0.0, 1e-6)) / scale);
    impostor_axes = lean * impostor_axes;
    return local.z;
}
