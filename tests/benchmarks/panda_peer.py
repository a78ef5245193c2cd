"""Panda3D doing the same work. It runs in a process of its own, since it wants its own GL context."""

import itertools
import math

import numpy as np
from panda3d import core, egg

from tests.benchmarks.timing import side_by_side

INSTANCED_VERTEX = """#version 330
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform samplerBuffer places;
in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
out vec3 shade;
void main() {
    vec4 place = vec4(texelFetch(places, gl_InstanceID).xyz, 0);
    gl_Position = p3d_ModelViewProjectionMatrix * (p3d_Vertex + place);
    shade = p3d_Color.rgb * (0.5 + 0.5 * p3d_Normal.z);
}"""
SKINNED_VERTEX = """#version 330
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_TransformTable[32];
in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in uvec4 transform_index;
out vec3 shade;
void main() {
    mat4 bone = p3d_TransformTable[transform_index.x];
    gl_Position = p3d_ModelViewProjectionMatrix * (bone * p3d_Vertex);
    shade = p3d_Color.rgb * (0.5 + 0.5 * (mat3(bone) * p3d_Normal).z);
}"""
FRAGMENT = "#version 330\nin vec3 shade;\nout vec4 pixel;\nvoid main() { pixel = vec4(shade, 1); }"


def ray_picks(points):
    root, hits, traverser = core.NodePath("root"), core.CollisionHandlerQueue(), core.CollisionTraverser()
    # One node of many spheres is quicker for Panda3D than a node for each.
    units = core.CollisionNode("units")
    for x, y in points.tolist():
        units.add_solid(core.CollisionSphere(x, y, 0, 0.6))
    root.attach_new_node(units)
    ray, caster = core.CollisionRay(), core.CollisionNode("ray")
    caster.add_solid(ray)
    caster.set_into_collide_mask(0)
    traverser.add_collider(root.attach_new_node(caster), hits)
    aims = itertools.cycle(points[::37].tolist())

    def pick():
        x, y = next(aims)
        ray.set_origin(x - 50, y - 50, 50)
        ray.set_direction(1, 1, -1)
        traverser.traverse(root)
        hits.sort_entries()
        assert hits.get_num_entries()

    return side_by_side(pick, repeats=200)[0]


def frames(models, kinds, points, size, span, covered, instanced):
    """`models` holds each kind's vertices. Moving the units is left out of the time, in Panda3D's favour."""
    base = _show_base(points, size, span)
    for kind, vertices in models.items():
        model, places = _model(vertices), points[kinds == kind]
        if instanced:
            _instance(model, places, base.render)
        else:
            for x, y in places.tolist():
                model.copy_to(base.render).set_pos_hpr(x, y, 0, math.degrees(x), 0, 0)
    return _frame_times(base, covered)


def actor_frames(vertices, bones, points, size, span, covered, on_gpu):
    """Each loops the clip `bones` from a frame of its own. Moving them is left out, in Panda3D's favour."""
    base = _show_base(points, size, span)
    from direct.actor.Actor import Actor

    original = Actor(_character(vertices, len(bones[0])), {"move": _clip(bones)})
    if on_gpu:
        shader = core.ShaderAttrib.make(core.Shader.make(core.Shader.SL_GLSL, SKINNED_VERTEX, FRAGMENT))
        base.render.set_attrib(shader.set_flag(core.ShaderAttrib.F_hardware_skinning, True))
    actors = [Actor(other=original) for _ in points]
    for number, (actor, (x, y)) in enumerate(zip(actors, points.tolist(), strict=True)):
        actor.reparent_to(base.render)
        actor.set_pos(x, y, 0)
        actor.pose("move", number % len(bones))
        actor.loop("move", restart=False)
    times, before = _frame_times(base, covered), _picture(base)
    core.ClockObject.get_global_clock().tick()
    for _ in range(2):
        base.graphicsEngine.render_frame()
    assert (_picture(base) != before).any(axis=1).mean() > 0.01, "the peer must really have played the clip"
    return times


def _show_base(points, size, span):
    core.load_prc_file_data(
        "", f"load-display p3headlessgl\nwin-size {size[0]} {size[1]}\naudio-library-name null"
    )
    from direct.showbase.ShowBase import ShowBase

    base = ShowBase(windowType="offscreen")
    lens = core.OrthographicLens()
    lens.set_film_size(span * size[0] / size[1], span)
    lens.set_near_far(1, 2000)
    base.cam.node().set_lens(lens)
    centre = core.Point3(*points.mean(axis=0), 0)
    base.cam.set_pos(centre + core.Vec3(-300, -300, 300))
    base.cam.look_at(centre)
    return base


def _picture(base):
    return np.frombuffer(base.win.get_screenshot().get_ram_image_as("RGB"), np.uint8).reshape(-1, 3)


def _frame_times(base, covered):
    """`covered` is the share of the picture that the units take up when we draw their meshes."""
    corner = base.win.make_display_region(0, 0.002, 0, 0.002)

    def frame():
        base.graphicsEngine.render_frame()
        corner.get_screenshot()  # Reading a pixel waits for the frame.

    times = side_by_side(frame, repeats=15)[0]
    picture = _picture(base)
    share = (picture != picture[0]).any(axis=1).mean()
    assert share > 0.97 * covered > 0, f"the peer must really have drawn the units: {share} of {covered}"
    return times


def _model(vertices):
    packed = np.zeros(len(vertices), [("position", "f4", 3), ("normal", "f4", 3), ("colour", "u1", 4)])
    for name in packed.dtype.names:
        packed[name] = vertices[name]
    shared, corners = np.unique(packed.view(f"V{packed.itemsize}"), return_inverse=True)
    data = core.GeomVertexData("model", core.GeomVertexFormat.get_v3n3c4(), core.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(shared.tobytes())
    triangles = core.GeomTriangles(core.Geom.UH_static)
    for triangle in corners.reshape(-1, 3).tolist():
        triangles.add_vertices(*triangle)
    geometry, node = core.Geom(data), core.GeomNode("model")
    geometry.add_primitive(triangles)
    node.add_geom(geometry, core.RenderState.make(core.ColorAttrib.make_vertex()))
    return core.NodePath(node)


def _character(vertices, bone_count):
    """A joint for each bone, with the vertices that follow it."""
    data, character, pool = egg.EggData(), egg.EggGroup("unit"), egg.EggVertexPool("vertices")
    character.set_dart_type(egg.EggGroup.DT_default)
    data.add_child(character)
    character.add_child(pool)
    joints = [character.add_child(egg.EggGroup(f"bone{bone}")) for bone in range(bone_count)]
    for joint in joints:
        joint.set_group_type(egg.EggGroup.GT_joint)
    for triangle in vertices.reshape(-1, 3):
        polygon = character.add_child(egg.EggPolygon())
        for corner in triangle:
            vertex = egg.EggVertex()
            vertex.set_pos(core.Point3D(*corner["position"].tolist()))
            vertex.set_normal(core.Vec3D(*corner["normal"].tolist()))
            vertex.set_color(core.Vec4(*(corner["colour"] / 255).tolist()))
            vertex.set_external_index(bone := int(corner["skin"][0]))
            joints[bone].set_vertex_membership(polygon.add_vertex(pool.create_unique_vertex(vertex)), 1)
    return core.NodePath(egg.load_egg_data(data))


def _clip(bones):
    data = egg.EggData()
    bundle = data.add_child(egg.EggTable()).add_child(egg.EggTable("unit"))
    bundle.set_table_type(egg.EggTable.TT_bundle)
    skeleton = bundle.add_child(egg.EggTable("<skeleton>"))
    for bone, matrices in enumerate(bones.swapaxes(0, 1)):
        track = skeleton.add_child(egg.EggTable(f"bone{bone}")).add_child(egg.EggXfmSAnim("xform"))
        track.set_fps(30)
        for matrix in matrices:
            assert track.add_data(core.Mat4D(*np.vstack([matrix, (0, 0, 0, 1)]).T.ravel().tolist()))
        track.optimize()
    return core.NodePath(egg.load_egg_data(data))


def _instance(model, places, scene):
    buffer = core.Texture("places")
    buffer.setup_buffer_texture(
        len(places), core.Texture.T_float, core.Texture.F_rgba32, core.Geom.UH_dynamic
    )
    buffer.set_ram_image(np.pad(places, ((0, 0), (0, 2))).astype(np.float32).tobytes())
    model.set_shader(core.Shader.make(core.Shader.SL_GLSL, INSTANCED_VERTEX, FRAGMENT))
    model.set_shader_input("places", buffer)
    model.set_instance_count(len(places))
    model.node().set_bounds(core.OmniBoundingVolume())
    model.node().set_final(True)
    model.reparent_to(scene)
