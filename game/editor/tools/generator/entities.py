"""What stands on the first player's part of a generated map. Kinds are chosen by what they do."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.content.levels.level import MAX_ENTITIES
from game.content.problems import UserError
from game.content.rules.ruleset import Rules
from game.editor.document.draft import new_entities
from game.editor.tools.generator.plan import MapPlan
from game.editor.tools.generator.terrain import GeneratedTerrain, at_cells, noise, threshold
from game.geometry.arrays import Array, Floats
from game.sim.state.stats import stats_for

HARVESTERS = 4
CRYSTALS = 7
RICHNESS = 1.5
"""How much more contested crystal holds."""


def bases_and_resources(plan: MapPlan, rules: Rules) -> Array:
    """A base with its harvesters, and an arc of crystal at each site."""
    stats = stats_for(rules)
    roles = {
        "a vital building": stats.vital & stats.building,
        "a unit that gathers": stats.gathers,
        "a resource": stats.resource,
    }
    if missing := [role for role, kinds in roles.items() if not kinds.any()]:
        raise UserError(f"The generator needs {' and '.join(missing)} in the rules.")
    home, harvester, crystal = (rules.names[kinds.argmax()] for kinds in roles.values())
    base, back = plan.sites[0], plan.back_of(plan.sites[0])
    edge = rules.kinds[home].extent * math.sqrt(2)
    radius, spacing = rules.kinds[harvester].radius, 1.6 * rules.kinds[crystal].cells_across
    workers = _arc(base, edge + radius + 0.6, back, HARVESTERS, 3 * radius).round(1)
    parts = [
        new_entities(home, 1, base[None]),
        new_entities(harvester, 1, workers, round(math.degrees(back)) % 360),
    ]
    for index, site in enumerate(plan.sites):
        parts.append(new_entities(crystal, 0, _arc(site, edge + 5.5, plan.back_of(site), CRYSTALS, spacing)))
        parts[-1]["facing"] = np.arange(CRYSTALS) * 137 % 360
        parts[-1]["amount"] = RICHNESS * rules.kinds[crystal].amount if index > 1 else 0
    return np.concatenate(parts)


def native_props(rules: Rules, biome: str) -> dict[str, int]:
    """The footprint of each prop that belongs in `biome`; if none does, of every prop."""
    props = {name: kind for name, kind in rules.kinds.items() if kind.category == "prop"}
    native = [name for name, kind in props.items() if biome in kind.biomes]
    return {name: props[name].cells_across for name in native or props}


def woods(
    plan: MapPlan, ground: GeneratedTerrain, share: float, props: dict[str, int], random: np.random.Generator
) -> Array:
    """Thickets of the smallest props, and a few of the largest. Each has a plot to itself, off the routes."""
    if not props:
        return new_entities("", 0, np.zeros((0, 2)))
    plot, symmetry = max(*props.values(), 2), plan.symmetry
    usable = ~ground.terrain.blocked & (ground.terrain.slopes < 0.45) & (ground.route_distance > 0.5)
    usable = symmetry.grids(usable).all(axis=0) & (
        symmetry.depth_in_part_grid(plan.sites[0], corners=False) > 1
    )
    corners = np.argwhere(sliding_window_view(usable, (plot, plot))[::plot, ::plot].all(axis=(2, 3))) * plot
    density = at_cells(noise(plan, 13, random))
    depth = density[corners[:, 0], corners[:, 1]] - threshold(density, 0.6 * share)
    roll = random.random(len(corners))
    small, large = roll < np.clip(0.35 + 2 * depth, 0.03 * share, 0.85), roll > 1 - 0.02 * share
    parts = []
    for footprint, chosen in ((min(props.values()), small), (max(props.values()), large)):
        places = random.permutation(corners[chosen, ::-1])[: MAX_ENTITIES // 5 // len(symmetry)]
        points = places + random.integers(plot - footprint + 1, size=places.shape) + footprint / 2
        parts.append(new_entities("", 0, points, random.integers(24, size=len(points)) * 15.0))
        parts[-1]["kind"] = np.resize([name for name in props if props[name] == footprint], len(points))
    return np.concatenate(parts)


def _arc(centre: Floats, radius: float, middle: float, count: int, spacing: float) -> Floats:
    angles = middle + (np.arange(count) - (count - 1) / 2) * spacing / radius
    return np.asarray(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]))
