"""Turns a kind's model into a mesh that faces +x, stands on z = 0, fits the kind and shows its owner."""

import math
from typing import TYPE_CHECKING

import numpy as np

from game.content.files.sources import CachedSource, Source
from game.content.models.mesh import TEAM, TURRET, VERTEX, Mesh, band, flat_shaded
from game.content.models.simplify import detail_levels
from game.content.problems import ContentError, Problem, suggest
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Array

if TYPE_CHECKING:
    from game.content.models.model_files import ModelFile

MAX_HEIGHT_IN_WIDTHS = 3
MAX_CACHED_MESHES = 64

_SHAPING_FIELDS = ("model", "model_turn", "model_scale", "team_material", "turret_node", "category", "extent")
_made: dict[str, tuple[dict[str, bytes], Mesh | None]] = {}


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
    key = repr([getattr(kind, name) for name in _SHAPING_FIELDS])
    files, mesh = _made.pop(key, ({}, None))
    if mesh is None or not _unchanged(files, source):
        recorder = CachedSource(source)
        files, mesh = recorder.files, _make_mesh(kind, recorder)
    _made[key] = files, mesh
    if len(_made) > MAX_CACHED_MESHES:
        _made.pop(next(iter(_made)), None)
    return mesh


def _unchanged(files: dict[str, bytes], source: Source) -> bool:
    try:
        return all(source.read(name) == content for name, content in files.items())
    except ContentError:
        return False


def _make_mesh(kind: Kind, source: Source) -> Mesh:
    from game.content.models.model_files import read_model_file  # trimesh is slow to import.
    from game.content.models.texture_atlas import pack_textures

    model = read_model_file(source, kind.model)
    _check_names(kind, model, source.label(kind.model))
    turret_node = kind.turret_node.casefold()
    for part in model.parts:
        part.triangles["traits"][..., TEAM] = 255 * (part.material == kind.team_material.casefold())
        part.triangles["traits"][..., TURRET] = 255 * (turret_node in part.nodes)
    texture, white_uv = pack_textures(model.parts)
    triangles = np.concatenate([part.triangles for part in model.parts])

    cos, sin = math.cos(math.radians(kind.model_turn)), math.sin(math.radians(kind.model_turn))
    turn = np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])
    points = triangles["position"] @ turn
    # A barrel may overhang: it is the body that is centred and fitted.
    fixed = triangles["traits"][..., TURRET] == 0
    body = points[fixed] if fixed.any() else points.reshape(-1, 3)
    foot = np.array([*(body.min(axis=0) + body.max(axis=0))[:2] / 2, points[..., 2].min()])
    width = max(*np.ptp(body, axis=0)[:2], np.ptp(points, axis=(0, 1)).max() / MAX_HEIGHT_IN_WIDTHS)
    scale = kind.model_scale * 2 * kind.extent / width
    triangles["position"], triangles["normal"] = (points - foot) * scale, triangles["normal"] @ turn
    pivot = (model.node_origins[turret_node] @ turn - foot) * scale if not fixed.all() else np.zeros(3)

    if not kind.neutral and not triangles["traits"][..., TEAM].any():
        triangles = _on_team_plinth(triangles, kind, white_uv)
    return Mesh(detail_levels(triangles), texture, (float(pivot[0]), float(pivot[1])))


def _check_names(kind: Kind, model: "ModelFile", label: str) -> None:
    """A model may lack the usual names, but not one that a designer typed."""
    materials = {part.material for part in model.parts}
    for field, what, known in (
        ("team_material", "material", materials),
        ("turret_node", "node", model.node_origins),
    ):
        name = getattr(kind, field)
        if name != Kind.model_fields[field].default and name.casefold() not in known:
            raise ContentError(
                Problem(label, f'it has no {what} called "{name}".', field, fix=suggest(name, known))
            )


def _on_team_plinth(triangles: Array, kind: Kind, white_uv: tuple[float, float]) -> Array:
    """The model on a low base in the player's colour: round under a unit, square under a building."""
    sides = 12 if kind.mobile else 4
    turns = (np.arange(sides) + 0.5) * math.tau / sides
    ring = np.column_stack([np.cos(turns), np.sin(turns), np.zeros(sides)])
    reach = np.linalg.norm(triangles["position"][..., :2], axis=-1).max()
    ring *= 1.15 * (reach if kind.mobile else kind.extent * kind.model_scale * math.sqrt(2))
    height = 0.06 + 0.04 * kind.extent
    rim = ring * 0.95 + (0, 0, height)
    triangles["position"][..., 2] += height
    paint = np.zeros(1, VERTEX)
    paint["colour"], paint["uv"], paint["traits"][:, TEAM] = 255, white_uv, 255
    top = rim[[(0, corner, corner + 1) for corner in range(1, sides - 1)],]
    return np.concatenate([triangles, flat_shaded(np.concatenate([band(ring, rim), top]), paint)])
