"""Rings on the ground: how far weapons and abilities reach, what an ability covers, and where to build."""

import numpy as np

from game.content.rules.kinds import Kind
from game.geometry.arrays import Array, Floats, Ints
from game.render.canvas import Colour
from game.render.scene import Scene
from game.sim.observation import Observation
from game.ui.control.casting import AbilityAim, CastingController
from game.ui.descriptions import ANYWHERE_METRES
from game.ui.feedback.markers import subsample
from game.ui.graphics.decals import rings, segments, shadowed
from game.ui.graphics.effect_symbols import ability_colour
from game.ui.overlay.routes import pixel_metres
from game.ui.player.context import PlayerContext
from game.ui.widgets import theme

MAX_RANGES = 6
"""A few of a large group show how far all of it reaches."""
MAX_BUILD_AREAS = MAX_SHOWN = 100
ARC_STEPS = 64


def weapon_rings(kind: Kind, centre: Floats, factor: float = 1) -> list[Array]:
    """Yellow for what reaches the ground, blue for what reaches only the air, and red for a minimum."""
    reaches: dict[tuple[float, Colour], None] = {}
    for weapon in kind.arsenal:
        if weapon.shot != "melee":
            reaches[weapon.range * factor, theme.WARNING if "ground" in weapon.targets else theme.ACCENT] = (
                None
            )
        if weapon.min_range:
            reaches[weapon.min_range, theme.BAD] = None
    return [_range_ring(centre, *each) for each in reaches]


def selection_rings(scene: Scene, context: PlayerContext, aiming_weapons: bool) -> list[Array]:
    """Those of a lone entity that is placed for its reach, and those of any while an attack is aimed."""
    seen, rows, decals = context.seen, context.selected.rows, []
    if len(rows) > 1 and not aiming_weapons:
        return []
    for row in subsample(rows, MAX_RANGES).tolist():
        index, centre = seen.entities.kind[row], scene.instances["position"][row, :2]
        kind, stats = seen.rules.kind_at(index), seen.stats_at(row)
        if aiming_weapons or not stats["speed"] or stats["min_range"] or len(kind.arsenal) > 1:
            decals += weapon_rings(kind, centre, float(stats["range_factor"]))
        for slot, name in enumerate(seen.stats.abilities[index] if len(rows) == 1 else ()):
            ability = seen.rules.abilities[name]
            if ability.use == "aura" and ability.radius and stats["usable"] >> slot & 1:
                decals.append(_range_ring(centre, ability.radius, ability_colour(ability, seen.rules)))
    return decals


def shown_radii(scene: Scene, context: PlayerContext) -> list[Array]:
    """Those of the abilities that ask for it, round all their users."""
    seen, decals = context.seen, []
    for name, ability in seen.rules.abilities.items():
        if ability.shows_radius:
            has_it = np.array([name in each for each in seen.stats.abilities])
            centres = scene.instances["position"][np.flatnonzero(has_it[seen.entities.kind])[:MAX_SHOWN], :2]
            decals += area_decals(centres, ability.radius, ability_colour(ability, seen.rules))
    return decals


def ability_rings(scene: Scene, context: PlayerContext, name: str, users: Ints) -> list[Array]:
    """Round its users: how far it can be aimed or, if it needs no aim, what it covers."""
    ability = context.rules.abilities[name]
    metres = ability.range if ability.aimed else ability.radius
    centres = scene.instances["position"][subsample(users, MAX_RANGES), :2]
    colour = ability_colour(ability, context.rules)
    return [_range_ring(centres, metres, colour)] if 0 < metres < ANYWHERE_METRES else []


def aim_decals(
    scene: Scene, context: PlayerContext, casting: CastingController, aim: AbilityAim
) -> list[Array]:
    """The area that a click would cover, and a line from the one that would use it."""
    name, ability = str(casting.name), casting.ability
    decals = ability_rings(
        scene, context, name, casting.users(name).rows if aim.user is None else np.array([aim.user])
    )
    if aim.at:
        colour = theme.BAD if aim.refusal else ability_colour(ability, context.rules)
        decals += area_decals(np.array(aim.at), max(ability.radius, 0.6), colour)
        if aim.user is not None and not aim.refusal and ability.range < ANYWHERE_METRES:
            start = scene.instances["position"][aim.user, :2]
            decals.append(segments(start, aim.at, 0.7 * pixel_metres(context), theme.faded(colour, 0.6)))
    return decals


def widest_blast(context: PlayerContext) -> float:
    """Of the selection's weapons that reach the ground."""
    seen, selected = context.seen, context.selected
    blasts = (
        weapon.splash * float(seen.stats_at(selected.rows_of(kind)[0])["splash_factor"])
        for kind in selected.kinds
        for weapon in seen.rules.kind_at(kind).arsenal
        if "ground" in weapon.targets
    )
    return max(blasts, default=0)


def area_decals(centre: Floats, metres: float, colour: Colour) -> list[Array]:
    return [rings(centre, metres, theme.faded(colour, 0.25), 0), shadowed(rings(centre, metres, colour))]


def affected_rows(seen: Observation, name: str, aim: AbilityAim) -> Ints:
    """Those that an ability would touch, if it landed now."""
    ability, entities = seen.rules.abilities[name], seen.entities
    if aim.refusal or aim.user is None or not (ability.radius and ability.touches_entities):
        return np.array([] if aim.target is None or aim.refusal else [aim.target], int)
    kind, sides = int(entities.kind[aim.user]), seen.players.side[entities.player]
    payload = seen.stats.ability_payloads(name)[kind]
    friend, user = sides == sides[aim.user], np.arange(len(entities)) == aim.user
    chosen = {"enemies": ~friend & (entities.player > 0), "friends": friend, "self": user, "all": True}
    inside = np.hypot(*(entities.position - aim.at).T) - seen.stats.radius[entities.kind] <= ability.radius
    return np.flatnonzero(
        inside & chosen[ability.affected] & (seen.stats.multiples[payload][entities.kind] > 0)
    )


def build_area_decals(context: PlayerContext) -> list[Array]:
    """Where a `built_near` building may stand: the outline of all the `build_radius` circles."""
    seen, entities = context.seen, context.seen.entities
    radii = seen.stats.build_radius[entities.kind]
    rows = np.flatnonzero((radii > 0) & (entities.player == seen.player) & (entities.progress >= 1))
    rows = rows[
        np.argsort(np.hypot(*(entities.position[rows] - context.camera.target[:2]).T))[:MAX_BUILD_AREAS]
    ]
    if not len(rows):
        return []
    centres, radii = entities.position[rows] @ (1, 1j), radii[rows]
    rims = centres[:, None] + radii[:, None] * np.exp(1j * np.linspace(0, 2 * np.pi, ARC_STEPS + 1))
    covered = (abs(rims[..., None] - centres) < radii - 1e-3).any(axis=2)
    outer = ~(covered[:, :-1] & covered[:, 1:])
    starts, ends = (np.column_stack([it[outer].real, it[outer].imag]) for it in (rims[:, :-1], rims[:, 1:]))
    pixel = pixel_metres(context)
    return [
        segments(starts, ends, 4 * pixel, theme.faded(theme.DARK, 0.35)),
        segments(starts, ends, 2 * pixel, theme.ACCENT),
    ]


def _range_ring(centres: Floats, metres: float, colour: Colour) -> Array:
    return rings(centres, metres, theme.faded(colour, 0.7), outline=1.5)
