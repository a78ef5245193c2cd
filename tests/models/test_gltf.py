"""What glTF's specification says of materials and accessors, as each pass draws it."""

import numpy as np
import pytest

from game.content.files.sources import SavedSource
from game.content.problems import ContentError
from game.render.scene import INSTANCE
from tests.models.gltf import Gltf, box, data_uri
from tests.render.studio import differs, plain

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
UVS = np.array([(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)], float)
CARD = np.column_stack([UVS[:, 0], np.ones(6), UVS[:, 1]])
"""A level square that faces up. In the game, u runs north and v east."""
UNLIT = {"KHR_materials_unlit": {}}


def card(material, file=None, corners=CARD, **attributes):
    """It hangs over a speck, which stands on the ground."""
    file = Gltf() if file is None else file
    file.add("nodes", mesh=file.mesh(corners, material, **{"TEXCOORD_0": UVS} | attributes))
    file.add("nodes", mesh=file.mesh(box((0, 0.75, 0), (0.001, 0.751, 0.001))))
    return file


def textured(file, pixels, use=(), sampler=(), **material):
    use = {"index": file.texture(pixels, **dict(sampler)), **dict(use)}
    return {"pbrMetallicRoughness": {"baseColorTexture": use}, "extensions": UNLIT, **material}


class View:
    """Looks down on a model that is 4 m across."""

    def __init__(self, stage):
        self.stage, self.bare = stage, stage.draw()

    def show(self, file):
        self.stage.renderer.set_meshes([file.load(category="prop", footprint=4)])
        instance = np.zeros(1, INSTANCE)
        instance["position"], instance["id"] = (8, 8, 0), 7
        self.picture = self.stage.draw(instances=instance)

    def pixel(self, u, v):
        return self.stage.pixel_of((6 + 4 * v, 6 + 4 * u, 1))

    def colour(self, u, v):
        return (*(255 * (self.picture[self.pixel(u, v)] > 127)).tolist(), 255)

    def picks(self, u, v):
        return self.stage.renderer.pick(*self.pixel(u, v)[::-1]).entity == 7


@pytest.fixture
def view(studio, request):
    quality = getattr(request, "param", "software")
    return View(studio(plain(16), (96, 96), quality, target=(8, 8), yaw=90, pitch=90, span=8))


@pytest.mark.parametrize("view", ["software", "medium"], indirect=True)
def test_what_is_cut_out_is_not_drawn_or_picked_and_casts_no_shadow(view, monkeypatch):
    monkeypatch.setattr("game.render.light_map.CONTACT_SHADE", 0)
    file = Gltf()
    view.show(card(textured(file, [[RED, (0, 0, 0, 150)]], alphaMode="MASK", alphaCutoff=0.7), file))
    assert view.colour(0.25, 0.5) == RED
    assert view.picks(0.25, 0.5) and not view.picks(0.75, 0.5)
    shadows = []
    for mode in ("OPAQUE", "MASK"):
        file = Gltf()
        view.show(card(textured(file, [[(255, 0, 0, 0)]], alphaMode=mode), file))
        shadows.append((differs(view.picture, view.bare) & (view.picture[..., 1] > 40)).sum())
    assert shadows[0] > 200
    assert differs(view.picture, view.bare).sum() < 3


def test_blended_alpha_shows_what_is_behind(view):
    colours = []
    for alpha in (0.0, 0.4, 1.0):
        surface = {"baseColorFactor": [1, 0, 1, alpha]}
        view.show(card({"pbrMetallicRoughness": surface, "alphaMode": "BLEND", "extensions": UNLIT}))
        colours.append(view.picture[view.pixel(0.5, 0.5)].astype(float))
        assert view.picks(0.5, 0.5) == (alpha > 0)
    assert np.allclose(colours[0], view.bare[view.pixel(0.5, 0.5)], atol=2)
    assert np.allclose(colours[1], 0.6 * colours[0] + 0.4 * colours[2], atol=13)


def pane(file, colour, corners):
    surface = {"baseColorFactor": [*colour, 0.8]}
    glass = {"pbrMetallicRoughness": surface, "alphaMode": "BLEND", "extensions": UNLIT, "doubleSided": True}
    return file.mesh(corners, glass)


def strongest(stage, point):
    return "rgb"[stage.picture[stage.pixel_of(point)].argmax()]


@pytest.mark.parametrize("node", ["body", "turret"])
def test_the_nearer_of_a_models_blended_faces_covers_the_further(studio, node):
    stage, file, upright = studio(plain(16), (64, 64)), Gltf(), CARD[:, [0, 2, 1]] * (1, 1, 0) - (0.5, 0, 0)
    for colour, ahead in (((1, 0, 0), 0.1), ((0, 0, 1), -0.1)):
        file.add("nodes", name=node, mesh=pane(file, colour, np.add(upright, (0, 0, ahead))))
    stage.renderer.set_meshes([file.load(category="prop", footprint=4)])
    instance, found = np.zeros(1, INSTANCE), ""
    instance["position"] = 8, 8, 0
    for yaw, heading, aim in ((180, 0, 0), (0, 0, 0), (0, np.pi, 0), (0, 0, np.pi)):
        stage.camera.look(target=(8, 8), yaw=yaw, pitch=25, span=12)
        instance["angles"] = heading, aim
        stage.picture = stage.draw(instances=instance)
        found += strongest(stage, (8, 8, 2))
    assert found == {"body": "rbrb", "turret": "rbrr"}[node]


def test_the_nearer_of_two_blended_models_covers_the_further(view):
    files, stage = (Gltf(), Gltf()), view.stage
    for file, colour in zip(files, ((1, 0, 0), (0, 0, 1)), strict=True):
        file.add("nodes", mesh=pane(file, colour, CARD))
    stage.renderer.set_meshes([file.load(category="prop", footprint=4) for file in files])
    instances = np.zeros(2, INSTANCE)
    instances["model"], instances["position"] = (0, 1), (8, 8, 0)
    for instances["position"][:, 2], expected in (((2, 1), "r"), ((1, 2), "b")):
        stage.picture = stage.draw(instances=instances)
        assert strongest(stage, (8, 8, 0)) == expected


def test_emission_has_its_own_colour_and_its_own_texture(view):
    black = {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}
    view.show(card(black | {"emissiveFactor": [0, 0, 1]}))
    assert view.colour(0.5, 0.5) == BLUE
    file = Gltf()
    lights = {"emissiveFactor": [1, 1, 0], "emissiveTexture": {"index": file.texture([[BLUE, RED]])}}
    view.show(card(black | lights, file))
    assert [view.colour(u, 0.5) for u in (0.25, 0.75)] == [(0, 0, 0, 255), RED]


def test_only_a_double_sided_face_shows_its_back_and_that_is_lit_like_a_front(view):
    view.show(card({"name": "paint"}))
    front = view.picture[view.pixel(0.5, 0.5)]
    view.show(card({"doubleSided": False}, corners=CARD[::-1]))
    assert not view.picks(0.5, 0.5)
    view.show(card({"doubleSided": True}, corners=CARD[::-1]))
    assert view.picks(0.5, 0.5)
    assert np.array_equal(view.picture[view.pixel(0.5, 0.5)], front)


def transformed(**transform):
    return {"extensions": {"KHR_texture_transform": transform}}


@pytest.mark.parametrize(
    ("use", "sampler", "expected"),
    [
        ({}, {}, [RED, RED, GREEN, GREEN]),
        ({"texCoord": 1}, {}, [WHITE, WHITE, BLUE, BLUE]),
        (transformed(texCoord=1), {}, [WHITE, WHITE, BLUE, BLUE]),
        (transformed(offset=[0.25, 0.5]), {}, [BLUE, WHITE, WHITE, BLUE]),
        # The example in KHR_texture_transform: the image's lower left quarter, turned clockwise.
        (transformed(offset=[0, 1], rotation=np.pi / 2), {}, [BLUE, BLUE, RED, RED]),
        (transformed(scale=[2, 1]), {}, [RED, GREEN, RED, GREEN]),
        (transformed(scale=[2, 1]), {"wrapS": 33648}, [RED, GREEN, GREEN, RED]),
        (transformed(scale=[2, 1]), {"wrapS": 33071}, [RED, GREEN, GREEN, GREEN]),
        (transformed(offset=[0, -1]), {"wrapT": 33648}, [BLUE, BLUE, WHITE, WHITE]),
        (transformed(offset=[0, 3]), {"wrapT": 33071}, [BLUE, BLUE, WHITE, WHITE]),
    ],
)
def test_texture_coordinates(view, use, sampler, expected):
    file = Gltf()
    integers = file.accessor(65535 * (1 - UVS), "uint16", normalized=True)
    view.show(card(textured(file, [[RED, GREEN], [BLUE, WHITE]], use, sampler), file, TEXCOORD_1=integers))
    assert [view.colour(u, 0.25) for u in (0.125, 0.375, 0.625, 0.875)] == expected


@pytest.mark.parametrize("repeats", [40, 200])
def test_a_texture_repeats_as_often_as_it_is_told_to_and_stays_sharp_where_it_shows_once(repeats):
    file, stripes = Gltf(), np.repeat([[RED, BLUE]], 32, axis=1)
    corners, uvs = np.vstack([CARD, CARD + 1]), np.vstack([UVS * (repeats, 1), UVS])
    file.add("nodes", mesh=file.mesh(corners, textured(file, stripes), TEXCOORD_0=uvs))
    mesh = file.load(category="prop")
    often, once = (texels_along(mesh, triangle) for triangle in (1, 3))
    assert np.count_nonzero(np.diff(often[:, 0] > often[:, 2])) == 2 * repeats - 1
    assert ((once == RED).all(axis=1) | (once == BLUE).all(axis=1)).mean() > 0.97


def test_far_beyond_a_clamped_texture_is_the_colour_of_its_edge():
    file, framed = Gltf(), [[RED, *[BLUE] * 62, GREEN]]
    material = textured(file, framed, sampler={"wrapS": 33071})
    file.add("nodes", mesh=file.mesh(CARD, material, TEXCOORD_0=UVS * (100, 1) - (25, 0)))
    texels = texels_along(file.load(category="prop"), 1)
    assert [tuple(texels[int(share * len(texels))]) for share in (0.24, 0.255, 0.27)] == [RED, BLUE, GREEN]


def texels_along(mesh, triangle):
    """From its least u to its greatest."""
    u, v = mesh.levels[0]["uv"][triangle, :, :2].T * len(mesh.texture)
    return mesh.texture[int(v.mean()), round(u.min()) : round(u.max())]


def test_sparse_interleaved_and_quantized_lists_strips_and_fans_make_the_same_square():
    def shape(accessor_of, mode=4):
        file = Gltf(extensionsRequired=["KHR_mesh_quantization"])
        file.add("nodes", mesh=file.mesh(accessor_of(file)))
        file["meshes"][0]["primitives"][0]["mode"] = mode
        triangles = file.load().levels[0]
        assert (triangles["normal"][..., 2] > 0.99).all()
        return len(triangles), set(map(tuple, triangles["position"].reshape(-1, 3).round(3).tolist()))

    def sparse(file):
        where = {"bufferView": file.view(np.arange(1, 6, dtype="uint8")), "componentType": 5121}
        values = {"bufferView": file.view((CARD[1:] * (1, 0, 1)).astype("float32"))}
        changes = {"count": 5, "indices": where, "values": values}
        return file.add("accessors", componentType=5126, count=6, type="VEC3", sparse=changes)

    def interleaved(file):
        view = file.view(np.hstack([UVS, CARD]).astype("float32"), byteStride=20)
        return file.add("accessors", bufferView=view, byteOffset=8, componentType=5126, count=6, type="VEC3")

    square = shape(lambda _: CARD)
    assert (
        shape(sparse) == shape(interleaved) == shape(lambda file: file.accessor(CARD * 99, "int16")) == square
    )
    assert (
        shape(lambda _: CARD[[0, 1, 5, 2]], mode=5) == shape(lambda _: CARD[[0, 1, 2, 5]], mode=6) == square
    )


def with_extension(file):
    file["extensionsRequired"] = ["EXT_mesh_gpu_instancing"]


def with_ktx(file):
    file["images"][0] = {"name": "bark", "uri": data_uri(b"\xabKTX 20\xbb")}
    file["textures"][0] = {"extensions": {"KHR_texture_basisu": {"source": 0}}}


def with_a_damaged_png(file):
    file["images"][0]["uri"] = file["images"][0]["uri"][:77]


def with_a_broken_clip(file):
    file.clip("idle", (0, "translation", "LINEAR", [0, 1], [(0, 0, 0), (np.nan, 0, 0)]))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (with_extension, '"EXT_mesh_gpu_instancing", which is not read. Export it with GPU instances'),
        (with_ktx, 'texture "bark" is in KTX format, which is not read. Export it with PNG or JPEG'),
        (with_a_damaged_png, "texture number 0 is not an image that can be read. Export it with PNG"),
        (with_a_broken_clip, "keyframes are not numbers"),
    ],
)
def test_what_cannot_be_read_is_named_but_a_save_that_holds_it_is_still_drawn(spoil, message):
    file = Gltf()
    spoil(card(textured(file, [[RED]]), file))
    assert len(file.load(SavedSource).levels[0]) == 14
    with pytest.raises(ContentError, match=message):
        file.load()


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        ("accessors", {"count": 7}, "buffer view 0 is cut short"),
        ("accessors", {"count": -1}, r"accessors\.0\.count: .* 0"),
        ("accessors", {"bufferView": 9}, "buffer view 9, which is not there"),
        ("nodes", {"scale": [1, 1]}, r"nodes\.0\.scale"),
        ("buffers", {"uri": "gone.bin"}, r"gone\.bin: there is no such file"),
    ],
)
def test_a_damaged_file_says_where(section, change, message):
    file = card({"name": "paint"})
    file[section][0] |= change
    with pytest.raises(ContentError, match=message):
        file.load()
