"""Panda3D doing the same work. It runs in a process of its own, since it wants its own GL context."""

import itertools
import math

import numpy as np
from panda3d import core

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
INSTANCED_FRAGMENT = "#version 330\nin vec3 shade;\nout vec4 pixel;\nvoid main() { pixel = vec4(shade, 1); }"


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


def frames(models, kinds, points, size, span, instanced):
    """`models` holds each kind's vertices. Moving the units is left out of the time, in Panda3D's favour."""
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
    for kind, vertices in models.items():
        model, places = _model(vertices), points[kinds == kind]
        if instanced:
            _instance(model, places, base.render)
        else:
            for x, y in places.tolist():
                model.copy_to(base.render).set_pos_hpr(x, y, 0, math.degrees(x), 0, 0)
    corner = base.win.make_display_region(0, 0.002, 0, 0.002)

    def frame():
        base.graphicsEngine.render_frame()
        corner.get_screenshot()  # Reading a pixel waits for the frame.

    times = side_by_side(frame, repeats=15)[0]
    picture = np.frombuffer(base.win.get_screenshot().get_ram_image_as("RGB"), np.uint8).reshape(-1, 3)
    assert (picture != picture[0]).any(axis=1).mean() > 0.05, "the peer must really have drawn the units"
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


def _instance(model, places, scene):
    buffer = core.Texture("places")
    buffer.setup_buffer_texture(
        len(places), core.Texture.T_float, core.Texture.F_rgba32, core.Geom.UH_dynamic
    )
    buffer.set_ram_image(np.pad(places, ((0, 0), (0, 2))).astype(np.float32).tobytes())
    model.set_shader(core.Shader.make(core.Shader.SL_GLSL, INSTANCED_VERTEX, INSTANCED_FRAGMENT))
    model.set_shader_input("places", buffer)
    model.set_instance_count(len(places))
    model.node().set_bounds(core.OmniBoundingVolume())
    model.node().set_final(True)
    model.reparent_to(scene)
