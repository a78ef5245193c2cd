"""Gives a glTF primitive's vertices their colours, emission, transparency and texture coordinates."""

import math

import numpy as np

from game.content.models.gltf_data import GltfData, item
from game.content.models.gltf_schema import Material, Primitive, Sampler, TextureUse
from game.content.models.limits import ModelError
from game.content.models.mesh import BLENDED, CUTOFF, DOUBLE_SIDED, GLOW
from game.content.models.parts import ModelPart, PartTexture, Wrap
from game.geometry.arrays import Array, Floats, Ints

WRAPS = {33071: Wrap.CLAMP, 33648: Wrap.MIRROR}
NEAREST = 9728
GAMMA = 2.2
NO_MATERIAL = Material.model_validate({"doubleSided": True})
"""With no material to say which side is the front, both show."""


def painted_part(data: GltfData, primitive: Primitive, triangles: Array, faces: Ints) -> ModelPart:
    """Paints `triangles`, whose corners are the primitive's vertices at `faces`."""
    index = primitive.material
    material = NO_MATERIAL if index is None else item(data.header.materials, index, "material")
    surface = material.extensions.diffuse or material.pbr_metallic_roughness
    colours = np.tile(surface.base_color_factor, (*faces.shape, 1)).astype(float)
    if "COLOR_0" in primitive.attributes:
        own = data.numbers(primitive.attributes["COLOR_0"], fractions=True)[faces]
        colours[..., : own.shape[-1]] *= own
    triangles["colour"][..., :3] = _bytes(colours[..., :3], GAMMA)
    triangles["colour"][..., 3] = 255 if material.alpha_mode == "OPAQUE" else _bytes(colours[..., 3])
    if material.alpha_mode == "MASK":
        triangles["traits"][..., CUTOFF] = _bytes(np.array(material.alpha_cutoff))
    triangles["flags"] = BLENDED * (material.alpha_mode == "BLEND") + DOUBLE_SIDED * material.double_sided
    triangles["traits"][..., GLOW] = 255 * (material.extensions.unlit is not None)
    emission = np.array(material.emissive_factor) * material.extensions.strength.emissive_strength
    triangles["emission"][..., :3] = _bytes(emission / max(emission.max(), 1), GAMMA)

    textures = []
    for column, use in ((0, surface.base_color_texture), (2, material.emissive_texture)):
        texture = None
        if use and (uvs := _coordinates(data, primitive, use)) is not None:
            triangles["uv"][..., column : column + 2] = uvs[faces]
            texture = _texture(data, use.index)
        if use and column and not texture:
            triangles["emission"] = 0
        textures.append(texture)
    return ModelPart(triangles, (material.name or "").casefold(), (textures[0], textures[1]))


def _bytes(shares: Floats, gamma: float = 1) -> Array:
    return np.asarray((255 * np.nan_to_num(shares).clip(0, 1) ** (1 / gamma)).round())


def _coordinates(data: GltfData, primitive: Primitive, use: TextureUse) -> Floats | None:
    """With v running up the image, where glTF's runs down."""
    transform = use.extensions.transform
    name = f"TEXCOORD_{use.tex_coord if transform.tex_coord is None else transform.tex_coord}"
    if name not in primitive.attributes:
        return None
    cos, sin = math.cos(transform.rotation), math.sin(transform.rotation)
    uvs = data.numbers(primitive.attributes[name]) * transform.scale @ np.array([(cos, -sin), (sin, cos)])
    return np.asarray(np.nan_to_num((uvs + transform.offset) * (1, -1) + (0, 1), posinf=0, neginf=0))


def _texture(data: GltfData, index: int) -> PartTexture | None:
    entry = item(data.header.textures, index, "texture")
    sampler = Sampler() if entry.sampler is None else item(data.header.samplers, entry.sampler, "sampler")
    # An extension's image is read only if there is no plain one. If that fails, the message names it.
    sources = [entry.source, *(each.get("source") for each in entry.extensions.values())]
    source = next((each for each in sources if each is not None), None)
    if source is None:
        return None
    try:
        image = data.image(source)
    except ModelError as error:
        if error.__cause__ is None:  # It is past a limit.
            raise
        data.omissions.append(error)
        return None
    wraps = WRAPS.get(sampler.wrap_s, Wrap.REPEAT), WRAPS.get(sampler.wrap_t, Wrap.REPEAT)
    return PartTexture(image, wraps, sampler.mag_filter != NEAREST)
