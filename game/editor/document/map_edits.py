"""Edits of a whole map: its size, its heights, its players and regions, and making it symmetric."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from game.content.files.sources import Folder
from game.content.levels.level import MAX_CELLS, MAX_REGIONS, Player, Region
from game.content.levels.symmetry import DECIMALS, SYMMETRIES, Symmetry
from game.content.levels.terrain_files import read_heightmap, stretch
from game.content.problems import UserError
from game.content.rules.ruleset import Rules
from game.editor.document.draft import Draft
from game.editor.document.entity_edits import added, fitted_to_map, removed, with_images
from game.editor.document.entity_index import EntityIndex
from game.editor.document.references import with_points_moved
from game.geometry.arrays import Array, Point, Size

Box = tuple[float, ...]
"""A region's centre and size."""
MIN_SYMMETRIC_SHARE = 0.97


def cropped(draft: Draft, size: Size, shift: Size = (0, 0)) -> Draft:
    """Move all that is on the map by whole cells, and cut or extend it to `size`.

    Entities that fall off are deleted. Regions and the points of triggers stop at the edge.
    """

    def taken(grid: Array, more: int) -> tuple[Array, Array]:
        columns, rows = (np.arange(side + more) - by for side, by in zip(size, shift, strict=True))
        inside = np.outer((rows >= 0) & (rows < grid.shape[0]), (columns >= 0) & (columns < grid.shape[1]))
        return grid.take(rows, 0, mode="clip").take(columns, 1, mode="clip"), inside

    surfaces, inside = taken(draft.surfaces, 0)
    entities = draft.entities.copy()
    entities["at"] += shift
    entities["present"] &= ((entities["at"] >= 0) & (entities["at"] <= size)).all(axis=1)
    draft = replace(draft, heights=taken(draft.heights, 1)[0], surfaces=surfaces * inside, entities=entities)
    return with_points_moved(draft, lambda points: np.clip(points + shift, 0, size))


def stretched(draft: Draft, size: Size, rules: Rules) -> Draft:
    scale = np.divide(size, draft.size)

    def scaled(pair: list[float]) -> list[float]:
        return list(np.multiply(pair, scale).round(DECIMALS).clip(10**-DECIMALS, 2 * MAX_CELLS).tolist())

    columns, rows = (((np.arange(new) + 0.5) / by).astype(int) for new, by in zip(size, scale, strict=True))
    draft = with_points_moved(draft, lambda points: points * scale)
    entities = draft.entities.copy()
    entities["at"] *= scale
    return replace(
        draft,
        heights=stretch(draft.heights, size).astype(np.float32),
        surfaces=draft.surfaces[rows[:, None], columns],
        entities=fitted_to_map(entities, rules, size),
        regions=tuple(each and each.model_copy(update={"size": scaled(each.size)}) for each in draft.regions),
    )


def with_heightmap(draft: Draft, image: Path) -> Draft:
    """The draft with its heights taken from an image file. Raises `ContentError`."""
    shares = read_heightmap(Folder(image.parent), image.name, draft.size)
    return replace(draft, heights=(shares * draft.max_height).astype(np.float32))


def with_max_height(draft: Draft, metres: float) -> Draft:
    """Scale the ground, as changing `max_height` in the file does."""
    scale = metres / (max(draft.max_height, float(draft.heights.max())) or 1)
    return replace(draft, max_height=metres, heights=draft.heights * np.float32(scale))


def with_players(draft: Draft, number: int) -> Draft:
    """The draft with `number` players. New ones are computers; what a removed one owned is deleted."""
    new_player = Player(control="normal", credits=draft.players[0].credits)
    players = (draft.players + (new_player,) * number)[:number]
    return replace(removed(draft, draft.entities["player"] > number), players=players)


def with_region(draft: Draft, index: int, region: Region | None, symmetry: Symmetry) -> Draft:
    """Change a region, or with None delete it. Its twins follow, and keep their names."""
    regions, old = list(draft.regions), draft.regions[index]
    assert old
    places = {_box(each): place for place, each in enumerate(regions) if each} | {_box(old): index}
    for was, now in zip(_images(_box(old), symmetry), _images(_box(region or old), symmetry), strict=True):
        if (place := places.pop(was, index)) != index and (twin := regions[place]):
            regions[place] = region and twin.model_copy(update={"at": list(now[:2]), "size": list(now[2:])})
    regions[index] = region
    return replace(draft, regions=tuple(regions))


def with_new_regions(draft: Draft, one: Point, other: Point, symmetry: Symmetry) -> Draft:
    """A region between two corners, and one at each of its images."""
    box = (*(np.add(one, other) / 2).tolist(), *np.abs(np.subtract(one, other)).tolist())
    return _with_boxes(draft, list(dict.fromkeys(_images(box, symmetry))))


def _box(region: Region) -> Box:
    return tuple(np.round([*region.at, *region.size], DECIMALS).tolist())


def _images(box: Box, symmetry: Symmetry) -> list[Box]:
    sizes = (np.abs(symmetry.matrices) @ box[2:]).round(DECIMALS)
    return list(map(tuple, np.hstack([symmetry.points(box[:2])[:, 0], sizes]).tolist()))


def _with_boxes(draft: Draft, boxes: list[Box]) -> Draft:
    taken = {region.name for region in draft.regions if region}
    names = (name for number in count(1) if (name := f"region_{number}") not in taken)
    if len(taken) + len(boxes) > MAX_REGIONS:
        raise UserError(f"A level holds at most {MAX_REGIONS:,} regions.")
    regions = (Region(name=next(names), at=list(box[:2]), size=list(box[2:])) for box in boxes)
    return replace(draft, regions=(*draft.regions, *regions))


def symmetry_of(draft: Draft, entity_index: EntityIndex) -> str:
    """The fullest symmetry that a map's entities and ground already have."""
    for name in reversed(SYMMETRIES if len(entity_index.rows) > 1 else {}):
        symmetry = Symmetry(name, draft.size)
        if (
            symmetry.fits
            and (entity_index.twins(entity_index.rows, symmetry) >= 0).mean() > MIN_SYMMETRIC_SHARE
            and (np.ptp(symmetry.grids(draft.heights), axis=0) < 0.1).mean() > MIN_SYMMETRIC_SHARE
        ):
            return name
    return "None"


def made_symmetric(draft: Draft, symmetry: Symmetry, rules: Rules, keep: Point) -> Draft:
    """Copy the part of the map around `keep`, with its entities and regions, over each of its images."""
    depth_in_part = symmetry.depth_in_part_grid(keep, corners=False)
    surfaces = np.take_along_axis(
        symmetry.grids(draft.surfaces), symmetry.grids(depth_in_part).argmax(axis=0)[None], 0
    )
    entity_index = EntityIndex(draft.entities, rules)
    kept = entity_index.shown & (
        symmetry.depth_in_part(entity_index.points[:, 0], entity_index.points[:, 1], keep) > -1e-6
    )
    images = with_images(draft.entities[kept], draft, symmetry, rules)[1:]
    # Twins that are in place already stay, with their names and their lines in the file.
    twins = (
        entity_index.twins(np.flatnonzero(kept), symmetry)[1:] if kept.any() else np.zeros(images.shape, int)
    )
    placed = (twins >= 0) & (draft.entities["player"][twins] == images["player"])
    kept[twins[placed]] = True
    draft = added(removed(draft, ~kept), images[~placed])
    # Triggers may name any region, so none is deleted.
    boxes = dict.fromkeys(_box(region) for region in draft.regions if region)
    own = [box for box in boxes if symmetry.depth_in_part(np.array(box[0]), np.array(box[1]), keep) > -1e-6]
    wanted = dict.fromkeys(image for box in own for image in _images(box, symmetry))
    draft = _with_boxes(draft, [box for box in wanted if box not in boxes])
    return replace(draft, heights=symmetry.blended(draft.heights, keep), surfaces=surfaces[0])
