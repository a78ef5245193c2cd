"""Finds the entities and places that triggers name."""

import numpy as np

from game.content.levels.triggers import Filter, Location
from game.geometry.arrays import Ints, Mask
from game.sim.missions.script import Script
from game.sim.state.world import World


def named(world: World, name: str) -> Mask:
    """The entities that bear a name or belong to a group."""
    script, entities, members = world.derived(Script), world.entities, world.group_members
    placements = script.placements.get(name, [])
    # np.isin costs ten comparisons, and most names belong to one entity.
    found: Mask = (
        entities.name == placements[0] if len(placements) == 1 else np.isin(entities.name, placements)
    )
    if name in script.groups:
        found[entities.living_rows(members.entity[members.group == script.groups[name]])] = True
    return found


def has_existed(world: World, name: str) -> bool:
    """Whether the match has ever held an entity of that name or group."""
    script = world.derived(Script)
    return name in script.placements or bool((world.group_members.group == script.groups.get(name, -1)).any())


def matching(world: World, wanted: Filter, region: str | None = None) -> Ints:
    """The rows of the finished entities that fit a filter, with their centres in `region` if it is given."""
    entities = world.entities
    fits = entities.progress >= 1
    if wanted.owner is not None:
        fits &= entities.player == wanted.owner
    if wanted.kind is not None:
        fits &= world.stats.counts_as(wanted.kind)[entities.kind]
    if wanted.name is not None:
        fits &= named(world, wanted.name)
    if region is not None:
        area = world.derived(Script).regions[region]
        for axis in range(2):
            fits &= np.abs(entities.position[:, axis] - area.at[axis]) <= area.size[axis] / 2
    return fits.nonzero()[0]


def units_among(world: World, rows: Ints) -> Ints:
    return rows[world.stats.mobile[world.entities.kind[rows]]]


def locate(world: World, spot: Location) -> tuple[float, float] | None:
    """A point, a region's centre, or the oldest living entity of a name; None when all of those are gone."""
    regions = world.derived(Script).regions
    if not isinstance(spot, str):
        x, y = spot
    elif spot in regions:
        x, y = regions[spot].at
    elif (found := named(world, spot)).any():
        x, y = world.entities.position[found.argmax()].tolist()
    else:
        return None
    return x, y
