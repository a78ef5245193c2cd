"""Turns a kind's model into a mesh that faces +x, stands on z = 0, fits the kind and shows its owner."""

import math

import numpy as np

from game.content.files.sources import CachedSource, SavedSource, Source
from game.content.models import mesh_cache
from game.content.models.baking import bake_poses, refitted, with_stride
from game.content.models.clip_names import choose_clips
from game.content.models.mesh import (
    BLENDED,
    CUTOFF,
    DOUBLE_SIDED,
    TEAM,
    TURRET,
    VERTEX,
    Action,
    Mesh,
    band,
    flat_shaded,
    pack_skin,
    skin_matrices,
    skinned,
    unit_vectors,
    unpack_skin,
)
from game.content.models.mesh_cache import BakedMesh, digest
from game.content.models.model_files import model_problems, read_model_file
from game.content.models.parts import ModelFile
from game.content.models.simplify import detail_levels, in_closed_pieces
from game.content.models.texture_atlas import pack_textures
from game.content.problems import ContentError, Problem, suggest
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Array, Floats

MAX_HEIGHT_IN_WIDTHS = 3
MAX_CACHED_MESHES = 160

_SHAPING_FIELDS = (
    "model",
    "model_turn",
    "model_scale",
    "team_material",
    "turret_node",
    "category",
    "extent",
    "animations",
    "speed",
)
_made: dict[str, BakedMesh] = {}


def read_meshes(rules: Rules) -> tuple[Mesh, ...]:
    """Every kind's mesh, by the kind's index. The error holds the problems of all the models."""
    meshes, problems = [], list[Problem]()
    for name, kind in rules.kinds.items():
        try:
            meshes.append(read_mesh(kind, rules.model_sources[name]))
        except ContentError as error:
            problems += error.problems
    if problems:
        raise ContentError(*dict.fromkeys(problems))
    return tuple(meshes)


def read_mesh(kind: Kind, source: Source) -> Mesh:
    """A kind's mesh. Its files are read every time, but converted only if one has changed."""
    saved, recorder = _is_saved(source), CachedSource(source)
    key = repr([saved, digest(recorder.read(kind.model)), *(getattr(kind, name) for name in _SHAPING_FIELDS)])
    baked = _made.pop(key, None) or mesh_cache.load(key)
    if baked is None or not _unchanged(baked.digests, recorder):
        mesh = _make_mesh(kind, recorder := CachedSource(source), saved).measured()
        baked = BakedMesh({name: digest(content) for name, content in recorder.files.items()}, mesh)
        mesh_cache.store(key, baked)
    _made[key] = baked
    if len(_made) > MAX_CACHED_MESHES:
        _made.pop(next(iter(_made)), None)
    return baked.mesh


def _is_saved(source: Source) -> bool:
    return _is_saved(source.source) if isinstance(source, CachedSource) else isinstance(source, SavedSource)


def _unchanged(digests: dict[str, str], source: Source) -> bool:
    try:
        return all(digest(source.read(name)) == known for name, known in digests.items())
    except ContentError:
        return False


def _make_mesh(kind: Kind, source: Source, saved: bool) -> Mesh:
    """A model in a save can't be exported again, so it is drawn without the textures or clips that fail."""
    model, label = read_model_file(source, kind.model), source.label(kind.model)
    _check_names(kind, model, label)
    try:
        with model_problems(label):
            if model.omissions and not saved:
                raise model.omissions[0]
            return _fitted(kind, model, choose_clips(kind, list(model.rig.clips), label))
    except ContentError:
        if not saved:
            raise
    with model_problems(label):
        return _fitted(kind, read_model_file(source, kind.model), {})


def _fitted(kind: Kind, model: ModelFile, clips: dict[Action, str]) -> Mesh:
    for part in model.parts:
        part.triangles["traits"][..., TEAM] = 255 * (part.material == kind.team_material.casefold())
    texture, white_uv = pack_textures(model.parts)
    triangles = np.concatenate([part.triangles for part in model.parts])
    vertices, turret_node = triangles.reshape(-1), kind.turret_node.casefold()
    bones, weights = unpack_skin(vertices)
    turning = (model.rig.below(turret_node)[model.rig.bone_nodes][bones] * weights).sum(axis=1)
    vertices["traits"][:, TURRET] = (255 * turning).round()
    poses = bake_poses(model.rig, clips, turret_node, vertices)

    cos, sin = math.cos(math.radians(kind.model_turn)), math.sin(math.radians(kind.model_turn))
    turn = np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])
    points = skinned(vertices, poses.bones[0]) @ turn.T
    # A barrel may overhang: it is the body that is centred and fitted.
    body = points[turning < 0.5] if (turning < 0.5).any() else points
    foot = np.array([*(body.min(axis=0) + body.max(axis=0))[:2] / 2, points[:, 2].min()])
    width = max(*np.ptp(body, axis=0)[:2], np.ptp(points, axis=0).max() / MAX_HEIGHT_IN_WIDTHS)
    if not 0 < width < math.inf:
        raise ValueError("its nodes scale it to nothing, or by what is not a number")
    scale = kind.model_scale * 2 * kind.extent / width
    needs_plinth = not kind.neutral and not vertices["traits"][:, TEAM].any()
    fit = np.eye(4)
    fit[:3, :3], fit[:3, 3] = turn * scale, (0, 0, needs_plinth * _plinth_height(kind)) - foot * scale
    _transform(vertices, fit[None, :3])
    poses = refitted(poses, fit)
    pivot = poses.turret[0, 0] * turning.any()

    if needs_plinth:
        fixed_bone = len(poses.joints) - 1
        reach = np.linalg.norm(points[:, :2] - foot[:2], axis=1).max() * scale
        triangles = np.concatenate([triangles, _team_plinth(kind, reach, white_uv, fixed_bone)])
    if moves := poses.clips["steps"].any():
        poses = with_stride(poses, vertices, kind.speed)
    else:
        vertices = triangles.reshape(-1)
        _transform(vertices, skin_matrices(vertices, poses.bones[0]))
    levels = tuple(map(_with_backs, detail_levels(triangles)))
    return Mesh(levels, texture, (float(pivot[0]), float(pivot[1])), poses if moves else None, kind.mobile)


def _transform(vertices: Array, matrices: Floats) -> None:
    """By one 3 x 4 matrix, or by one for each."""
    linear = matrices[..., :3]
    vertices["position"] = (linear @ vertices["position"][..., None])[..., 0] + matrices[..., 3]
    vertices["normal"] = unit_vectors((linear @ vertices["normal"][..., None])[..., 0])


def _with_backs(triangles: Array) -> Array:
    """Only fronts are drawn, so a double-sided face gets a twin, unless it is part of a closed solid."""
    rows = np.flatnonzero(triangles["flags"][:, 0] & DOUBLE_SIDED)
    if not len(rows):
        return triangles
    sheets = triangles.take(rows, axis=0)
    clear = (sheets["flags"][:, 0] & BLENDED > 0) | (sheets["traits"][:, 0, CUTOFF] > 0)
    backs = sheets.compress(clear | ~in_closed_pieces(sheets), axis=0)[:, ::-1].copy()
    backs["normal"] *= -1
    return np.concatenate([triangles, backs])


def _check_names(kind: Kind, model: ModelFile, label: str) -> None:
    """A model may lack the usual names, but not one that a designer typed."""
    materials = {part.material for part in model.parts}
    for field, what, known in (
        ("team_material", "material", materials),
        ("turret_node", "node", set(model.rig.names) - {""}),
    ):
        name = getattr(kind, field)
        if name != Kind.model_fields[field].default and name.casefold() not in known:
            raise ContentError(
                Problem(label, f'it has no {what} called "{name}".', field, fix=suggest(name, known))
            )


def _plinth_height(kind: Kind) -> float:
    return 0.06 + 0.04 * kind.extent


def _team_plinth(kind: Kind, reach: float, white_uv: float, bone: int) -> Array:
    """A low base in the player's colour: round under a unit, square under a building."""
    sides = 12 if kind.mobile else 4
    turns = (np.arange(sides) + 0.5) * math.tau / sides
    ring = np.column_stack([np.cos(turns), np.sin(turns), np.zeros(sides)])
    ring *= 1.15 * (reach if kind.mobile else kind.extent * kind.model_scale * math.sqrt(2))
    rim = ring * 0.95 + (0, 0, _plinth_height(kind))
    paint = np.zeros(1, VERTEX)
    paint["colour"], paint["uv"], paint["traits"][:, TEAM] = 255, white_uv, 255
    paint["skin"] = pack_skin(np.array([[bone]]), np.ones((1, 1)))
    top = rim[[(0, corner, corner + 1) for corner in range(1, sides - 1)],]
    return flat_shaded(np.concatenate([band(ring, rim), top]), paint)
