import io
import json

import numpy as np
import pytest
import trimesh
from PIL import EpsImagePlugin, Image
from trimesh.visual.material import PBRMaterial

from game.content.files.sources import STOCK_ASSETS, MemorySource
from game.content.levels.scenario import open_scenario
from game.content.models.kind_meshes import read_mesh, read_meshes
from game.content.models.mesh import TEAM, TURRET, face_normals
from game.content.problems import ContentError
from game.content.rules.kinds import Kind

# A roof of two squares: y is up in the file, and +z is its front.
OBJ = """mtllib my paints.mtl
v 0 1 0\nv 0 1 2\nv 1 1 2\nv 1 1 0\nv 0 0 4\nv 1 0 4
vt 0 0\nvt 0 1\nvt 2 1\nvt 2 0
usemtl chequer
f 1/1 2/2 3/3 4/4
usemtl Red
f 2 5 6 3
"""
MTL = "newmtl chequer\nKd 1 1 1\nmap_Kd skins\\half and half.png\nnewmtl Red\nKd 1 0 0\n"


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def obj_files(obj=OBJ):
    skin = png([[(0, 0, 255)] * 16] * 8 + [[(0, 255, 0)] * 16] * 8)
    return {"m/a.obj": obj.encode(), "m/my paints.mtl": MTL.encode(), "m/skins/half and half.png": skin}


def gltf(**header):
    return {"a.gltf": json.dumps(header).encode()}


def mesh_of(files, model, **fields):
    return read_mesh(
        Kind(model=model, radius=1, **{"category": "prop", "footprint": 2} | fields), MemorySource(files)
    )


def colours_at(mesh, triangles, weights):
    """What the shader would draw at a point inside each triangle."""
    u, v = (np.einsum("tcx,c->tx", triangles["uv"][..., :2], weights) * len(mesh.texture)).astype(int).T
    return {
        tuple(each)
        for each in (triangles["colour"][:, 0, :3] / 255 * mesh.texture[v, u, :3]).round().tolist()
    }


def truck(hull_scale=(1, 1, 1)):
    scene = trimesh.Scene()
    for node, parent, size, at, paint in [
        ("hull", None, (2, 1, 4), (7, 3, 0), "Paint"),
        ("Gun", None, (1, 1, 1), (7, 4, -1), "steel"),
        ("barrel", "Gun", (0.2, 0.2, 4), (0, 0, 2), "steel"),
    ]:
        box = trimesh.creation.box(size)
        box.visual = trimesh.visual.TextureVisuals(material=PBRMaterial(name=paint))
        transform = trimesh.transformations.translation_matrix(at) @ np.diag(
            [*(hull_scale if node == "hull" else (1, 1, 1)), 1]
        )
        scene.add_geometry(box, node, node, parent, transform)
    return {"truck.glb": scene.export(file_type="glb")}


def test_a_model_is_upright_fitted_and_has_the_parts_that_its_kind_names():
    mesh = mesh_of(truck(), "truck.glb", category="unit", team_material="paint", turret_node="gun")
    vertices = mesh.levels[0].ravel()
    turning = vertices["traits"][:, TURRET] > 0
    hull = vertices["position"][~turning]
    assert np.allclose([hull.min(axis=0), hull.max(axis=0)], [(-1, -0.5, 0), (1, 0.5, 0.5)])
    assert (vertices["traits"][:, TEAM] > 0).tolist() == (~turning).tolist()
    assert vertices["position"][turning, 0].max() == pytest.approx(1.5)
    assert mesh.pivot == pytest.approx((-0.5, 0))


def test_a_kind_turns_and_scales_its_model():
    mesh = mesh_of(truck(), "truck.glb", turret_node="Gun", model_turn=90, model_scale=2)
    assert mesh.points[:, 1].max() == pytest.approx(3)
    assert mesh.pivot == pytest.approx((0, -1))


def test_a_mirrored_node_still_faces_outwards():
    triangles = mesh_of(truck(hull_scale=(-1, 1, 1)), "truck.glb", turret_node="Gun").levels[0]
    hull = triangles[triangles["traits"][:, 0, TURRET] == 0]
    outwards = hull["position"].mean(axis=1) - (0, 0, 0.25)
    assert ((face_normals(hull["position"]) * outwards).sum(axis=1) > 0).all()
    assert ((hull["normal"][:, 0] * outwards).sum(axis=1) > 0).all()


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_an_obj_keeps_its_repeating_texture_and_its_plain_colours(saved):
    mesh = mesh_of(obj_files(saved(OBJ)), "m/a.obj")
    triangles = mesh.levels[0]
    assert colours_at(mesh, triangles[triangles["position"][..., 2].min(axis=1) == 0], [1 / 3] * 3) == {
        (255, 0, 0)
    }
    roof = triangles[(triangles["position"][..., 2].min(axis=1) > 0) & (triangles["normal"][:, 0, 2] > 0)]
    front_first = roof[np.argsort(-roof["position"][..., 0].mean(axis=1))]
    assert colours_at(mesh, front_first[:1], [1 / 3] * 3) == {(0, 0, 255)}
    assert colours_at(mesh, front_first[1:], [1 / 3] * 3) == {(0, 255, 0)}


def test_vertex_colours_are_kept():
    obj = b"v 0 0 0 1 0 0\nv 0 0 1 0 1 0\nv 1 0 0 0 0 1\nf 1 2 3\n"
    colours = mesh_of({"a.obj": obj}, "a.obj").levels[0]["colour"][0, :, :3]
    assert colours.tolist() == [[255, 0, 0], [0, 255, 0], [0, 0, 255]]


def test_a_model_without_a_team_material_still_shows_its_owner_at_every_distance():
    for level in mesh_of(truck(), "truck.glb", category="unit").levels:
        assert level["traits"][..., TEAM].any()


@pytest.mark.parametrize(
    ("files", "model", "fields", "message"),
    [
        ({"a.obj": b"not a model"}, "a.obj", {}, "a.obj: .*no triangles"),
        ({"a.glb": truck()["truck.glb"][:300]}, "a.glb", {}, "a.glb: it can't be read"),
        ({"a.gltf": b"{"}, "a.gltf", {}, "a.gltf: it can't be read"),
        ({"a.gltf": b""}, "a.gltf", {}, "a.gltf: it is empty"),
        (gltf(accessors=[{"count": 10**9, "type": "VEC3"}]), "a.gltf", {}, "1,000,000,000 elements"),
        (gltf(nodes=[{}] * 2001), "a.gltf", {}, "2,001 nodes"),
        ({"a.gltf": b'{"nodes": [' + b"{}," * 2**20}, "a.gltf", {}, "JSON objects, and the limit"),
        (gltf(nodes={"box": {}}), "a.gltf", {}, "Export it as glTF 2.0"),
        (gltf(nodes=[{"children": [0]}]), "a.gltf", {}, "nest deeper"),
        (gltf(extensionsRequired=["EXT_meshopt_compression"]), "a.gltf", {}, "Export it uncompressed"),
        ({"a.fbx": b""}, "a.fbx", {}, "must be a .glb"),
        ({"a.obj": b"v 0 0 nan\nv 0 1 0\nv 1 0 0\nf 1 2 3\n"}, "a.obj", {}, "not numbers"),
        ({"m/a.obj": OBJ.encode()}, "m/a.obj", {}, "my paints.mtl: there is no such file"),
        (obj_files() | {"m/skins/half and half.png": b"junk"}, "m/a.obj", {}, "half and half.png"),
        (truck(), "truck.glb", {"turret_node": "gum"}, 'no node called "gum". Did you mean "gun"'),
    ],
)
def test_a_bad_model_is_named_with_its_fault(files, model, fields, message):
    with pytest.raises(ContentError, match=message):
        mesh_of(files, model, **fields)


def test_stock_models_shed_detail_but_keep_their_size_and_colour():
    rules = open_scenario("two_fords", STOCK_ASSETS).rules
    for kind, mesh in zip(rules.kinds.values(), read_meshes(rules), strict=True):
        counts = [len(level) for level in mesh.levels]
        assert counts == sorted(counts, reverse=True)
        assert counts[-1] <= 12
        for level in mesh.levels:
            assert 0.5 < np.ptp(level["position"][..., 0]) / np.ptp(mesh.points[:, 0]) < 1.1
            assert level["traits"][..., TEAM].any() != kind.neutral
            assert level["traits"][..., TURRET].any() == mesh.levels[0]["traits"][..., TURRET].any()


def test_a_mesh_is_made_again_once_its_texture_changes():
    first = mesh_of(obj_files(), "m/a.obj")
    assert mesh_of(obj_files(), "m/a.obj") is first
    repainted = mesh_of(obj_files() | {"m/skins/half and half.png": png([[(9, 9, 9)]])}, "m/a.obj")
    assert (repainted.texture[..., :3] == 9).all(axis=2).any()


def test_a_texture_that_is_a_program_is_never_run(monkeypatch):
    ran = []
    monkeypatch.setattr(EpsImagePlugin, "Ghostscript", lambda *arguments: ran.append(arguments))
    program = b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 4 4\n%%EndComments\nshowpage\n"
    files = obj_files() | {"m/my paints.mtl": b"newmtl chequer\nmap_Kd a.eps\n", "m/a.eps": program}
    with pytest.raises(ContentError, match=r'"a\.eps" is in PostScript format.*PNG'):
        mesh_of(files, "m/a.obj")
    assert not ran
