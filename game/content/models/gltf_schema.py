"""The parts of glTF 2.0's JSON that the game reads, with the defaults that the specification gives them."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, FailFast, Field, NonNegativeInt
from pydantic.alias_generators import to_camel

Item = TypeVar("Item")
Items = Annotated[tuple[Item, ...], FailFast()]
Index = NonNegativeInt
Vector2 = tuple[float, float]
Vector3 = tuple[float, float, float]
Vector4 = tuple[float, float, float, float]


class Property(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)


class BufferEntry(Property):
    uri: str | None = None


class BufferView(Property):
    buffer: Index
    byte_offset: Index = 0
    byte_length: Index
    byte_stride: Index | None = None


class SparseList(Property):
    buffer_view: Index
    byte_offset: Index = 0
    component_type: Literal[5121, 5123, 5125] = 5125


class Sparse(Property):
    count: Index
    indices: SparseList
    values: SparseList


class Accessor(Property):
    buffer_view: Index | None = None
    byte_offset: Index = 0
    component_type: Literal[5120, 5121, 5122, 5123, 5125, 5126] = 5126
    normalized: bool = False
    count: Index
    type: Literal["SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"]
    sparse: Sparse | None = None


class ImageFile(Property):
    name: str | None = None
    uri: str | None = None
    buffer_view: Index | None = None


class Sampler(Property):
    mag_filter: int | None = None
    wrap_s: int = 10497
    wrap_t: int = 10497


class TextureEntry(Property):
    source: Index | None = None
    sampler: Index | None = None
    extensions: dict[str, Any] = Field(default_factory=dict)


class TextureTransform(Property):
    offset: Vector2 = (0, 0)
    rotation: float = 0
    scale: Vector2 = (1, 1)
    tex_coord: Index | None = None


class TextureUseExtensions(Property):
    transform: TextureTransform = Field(default=TextureTransform(), alias="KHR_texture_transform")


class TextureUse(Property):
    index: Index
    tex_coord: Index = 0
    extensions: TextureUseExtensions = TextureUseExtensions()


class MetallicRoughness(Property):
    base_color_factor: Vector4 = (1, 1, 1, 1)
    base_color_texture: TextureUse | None = None


class SpecularGlossiness(Property):
    base_color_factor: Vector4 = Field(default=(1, 1, 1, 1), alias="diffuseFactor")
    base_color_texture: TextureUse | None = Field(default=None, alias="diffuseTexture")


class EmissiveStrength(Property):
    emissive_strength: float = 1


class MaterialExtensions(Property):
    diffuse: SpecularGlossiness | None = Field(default=None, alias="KHR_materials_pbrSpecularGlossiness")
    strength: EmissiveStrength = Field(default=EmissiveStrength(), alias="KHR_materials_emissive_strength")
    unlit: Any = Field(default=None, alias="KHR_materials_unlit")


class Material(Property):
    name: str | None = None
    pbr_metallic_roughness: MetallicRoughness = MetallicRoughness()
    emissive_factor: Vector3 = (0, 0, 0)
    emissive_texture: TextureUse | None = None
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: float = 0.5
    double_sided: bool = False
    extensions: MaterialExtensions = MaterialExtensions()


class Primitive(Property):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: int = 4
    targets: Items[dict[str, Index]] = ()


class MeshEntry(Property):
    name: str | None = None
    primitives: Items[Primitive]
    weights: Items[float] = ()


class Node(Property):
    name: str | None = None
    children: Items[Index] = ()
    mesh: Index | None = None
    skin: Index | None = None
    matrix: Annotated[tuple[float, ...], Field(min_length=16, max_length=16)] | None = None
    translation: Vector3 = (0, 0, 0)
    rotation: Vector4 = (0, 0, 0, 1)
    scale: Vector3 = (1, 1, 1)
    weights: Items[float] = ()


class Skin(Property):
    joints: Items[Index]
    inverse_bind_matrices: Index | None = None


class ChannelTarget(Property):
    node: Index | None = None
    path: str


class Channel(Property):
    sampler: Index
    target: ChannelTarget


class AnimationSampler(Property):
    input: Index
    output: Index
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class Animation(Property):
    name: str | None = None
    channels: Items[Channel] = ()
    samplers: Items[AnimationSampler] = ()
    extras: Any = None


class SceneEntry(Property):
    nodes: Items[Index] = ()


class GltfHeader(Property):
    extensions_required: Items[str] = ()
    scene: Index = 0
    scenes: Items[SceneEntry] = ()
    nodes: Items[Node] = ()
    meshes: Items[MeshEntry] = ()
    skins: Items[Skin] = ()
    animations: Items[Animation] = ()
    materials: Items[Material] = ()
    textures: Items[TextureEntry] = ()
    samplers: Items[Sampler] = ()
    images: Items[ImageFile] = ()
    accessors: Items[Accessor] = ()
    buffer_views: Items[BufferView] = ()
    buffers: Items[BufferEntry] = ()
