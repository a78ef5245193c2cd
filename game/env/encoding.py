"""Turns a seat's `Observation` into arrays. An entity keeps its slot while it is seen or remembered."""

import math
from typing import Annotated

import numpy as np

from game.compiled import Struct, entry_kernel, kernel
from game.env.features import Feature, MapLayer, Total
from game.env.layout import LARGEST_NUMBER, SpaceLayout
from game.env.verbs import Relation
from game.geometry.arrays import Array, Floats, Ints, Mask, Pixels, Record, Records, Rows
from game.sim.economy.sites import buildable
from game.sim.observation import Observation, Sight, SightingRecords
from game.sim.shapes import first_cell
from game.sim.state.entities import ProductionRecords
from game.sim.state.ids import Ids, index_ids, row_of
from game.sim.state.players import PlayerRecords
from game.sim.state.stats import StatsRecords, stats_for
from game.sim.state.world import TICKS_PER_SECOND

Encoded = dict[str, Array]
_Masks = Annotated[Ints, np.int8, 2]


class Constants(Struct):
    """What the kernels need of a layout."""

    kinds: StatsRecords
    own_slots: int
    bounds: Annotated[Floats, np.float32, 2]
    """The lows and the highs of the features."""
    land: Annotated[Ints, np.uint8, 3]
    """The map, with nothing on it and no fog."""
    cell: int
    users: Annotated[Ints, np.uint8, 2]
    """Indexed [kind, verb]: 1 if a finished one takes the verb, and 3 if a site does too."""
    relations: Annotated[Ints, np.uint8]
    reaches: Annotated[Mask, np.bool_, 3]
    """Indexed [verb, user's kind, target's kind]."""


def constants_of(layout: SpaceLayout) -> Constants:
    terrain, verbs, cell = layout.scenario.terrain, layout.verbs, layout.map_cell
    kinds, land = stats_for(layout.scenario.rules).records, np.zeros(layout.map_shape, np.uint8)
    low, high = terrain.height_range
    for layer, values in (
        (MapLayer.HEIGHT, (terrain.cell_heights - low) / (high - low or 1)),
        (MapLayer.BLOCKED, terrain.blocked),
        (MapLayer.WATER, terrain.water),
        (MapLayer.BUILDABLE, buildable(terrain)),
    ):
        whole = np.pad(values, [(0, -side % cell) for side in values.shape], "edge")
        land[layer] = np.rint(255 * whole.reshape(land.shape[1], cell, -1, cell).mean(axis=(1, 3)))
    land[MapLayer.SIGHT] = Sight.VISIBLE
    return Constants(
        kinds=kinds,
        own_slots=layout.own_slots,
        bounds=np.stack([layout.low, layout.high]),
        land=land,
        cell=cell,
        users=np.stack([verb.users * (1 + 2 * verb.for_sites) for verb in verbs], axis=1).astype(np.uint8),
        relations=np.array([verb.relations for verb in verbs], np.uint8),
        reaches=np.array([np.broadcast_to(verb.reaches, (len(kinds), len(kinds))) for verb in verbs]),
    )


class Encoder:
    """For one seat, through one episode."""

    def __init__(self, layout: SpaceLayout, constants: Constants) -> None:
        self._constants, self._upgrades = constants, layout.scenario.rules.upgrades
        self._conditional = [(index, verb.ready) for index, verb in enumerate(layout.verbs) if verb.ready]
        self.ids = np.zeros(layout.slots, np.int32)
        """The entity in each slot, or 0."""
        self._rows = np.empty(layout.slots, np.int64)
        self.left_out = 0
        """How many entities found no slot."""

    def encode(self, view: Observation) -> Encoded:
        seen, constants = view.entities, self._constants
        slots, count, picture = len(self.ids), len(constants.relations), constants.land.copy()
        entities = np.zeros((slots, constants.bounds.shape[1]), np.float32)
        verbs, targets = np.zeros((constants.own_slots, count), np.int8), np.zeros((count, slots), np.int8)
        self.left_out = _encode(
            constants,
            seen.records,
            view.production.records,
            view.players.records,
            (view.player, view.tick),
            (self.ids, self._rows),
            (entities, picture, verbs, targets),
        )
        if view.sight is not None:
            picture[MapLayer.SIGHT] = view.sight[:: constants.cell, :: constants.cell]
        for verb, ready in self._conditional:
            if len(able := verbs[:, verb].nonzero()[0]):
                verbs[able, verb] = ready(view, self._rows[able])
        totals = np.zeros(len(Total) + len(self._upgrades), np.float32)
        for index, total in enumerate(
            (view.tick / TICKS_PER_SECOND, view.credits, view.supply_used, view.supply_cap)
        ):
            totals[index] = min(total, LARGEST_NUMBER)
        if view.upgrades:
            totals[len(Total) :] = [name in view.upgrades for name in self._upgrades]
        return {
            "entities": entities,
            "map": picture,
            "player": totals,
            "action_mask": verbs,
            "target_mask": targets,
        }


@entry_kernel
def _encode(
    constants: Constants,
    seen: SightingRecords,
    production: ProductionRecords,
    players: PlayerRecords,
    when: tuple[int, int],
    slotted: tuple[Ids, Rows],
    encoded: tuple[Annotated[Floats, np.float32, 2], Pixels, _Masks, _Masks],
) -> int:
    """Returns how many entities found no slot."""
    (player, tick), (ids, rows), (entities, picture, verbs, targets) = when, slotted, encoded
    relations = np.empty(len(seen), np.uint8)
    for row, entity in enumerate(seen):
        relations[row] = _relation(entity, players, player)
    left_out = _assign_slots(seen, player, constants.own_slots, ids, rows)
    slots = index_ids(ids)
    for item in production:
        slot = row_of(slots, item.building)
        if slot >= 0:
            entities[slot, Feature.QUEUED.value] += 1
    for slot, row in enumerate(rows):
        if row >= 0:
            line = entities[slot]
            _describe(line, seen[row], relations[row], tick)
            line[Feature.TARGET.value] = 1 + row_of(slots, seen[row].order_target)
            for feature in range(len(line)):
                line[feature] = min(
                    max(line[feature], constants.bounds[0, feature]), constants.bounds[1, feature]
                )
    _fill_masks(constants, seen, relations, rows, verbs, targets)
    _draw_entities(picture, constants, seen, relations)
    return left_out


@kernel
def _relation(entity: Record, players: Records, player: int) -> int:
    if entity.player == 0:
        return Relation.NEUTRAL.value
    if players[entity.player].side != players[player].side:
        return Relation.ENEMY.value
    friend = Relation.OWN.value if entity.player == player else Relation.ALLY.value
    return friend + Relation.MENDABLE.value * bool(entity.progress < 1 or entity.health < entity.max_health)


@kernel
def _assign_slots(seen: Records, player: int, own_slots: int, ids: Ints, rows: Ints) -> int:
    """Fill in each slot's id and row, and return how many entities are left over. Scenery takes no slot."""
    slots, new, count = index_ids(ids), np.empty(len(seen), np.int64), 0
    for slot in range(len(ids)):
        ids[slot], rows[slot] = 0, -1
    for row, entity in enumerate(seen):
        slot = row_of(slots, entity.id)
        if slot >= 0 and (slot < own_slots) == (entity.player == player):
            ids[slot], rows[slot] = entity.id, row
        elif not entity.landmark:
            new[count] = row
            count += 1
    next_own, next_other, left_out = 0, own_slots, 0
    for row in new[:count]:
        own = seen[row].player == player
        slot, end = (next_own, own_slots) if own else (next_other, len(ids))
        while slot < end and ids[slot]:
            slot += 1
        next_own, next_other = (slot, next_other) if own else (next_own, slot)
        if slot < end:
            ids[slot], rows[slot] = seen[row].id, row
        else:
            left_out += 1
    return left_out


@kernel
def _describe(line: Floats, entity: Record, relation: int, tick: int) -> None:
    line[Feature.PRESENT.value] = 1
    line[Feature.OWN.value] = relation & Relation.OWN.value != 0
    line[Feature.ALLY.value] = relation & Relation.ALLY.value != 0
    line[Feature.ENEMY.value] = relation & Relation.ENEMY.value != 0
    line[Feature.REMEMBERED.value] = entity.remembered
    line[Feature.KIND.value] = entity.kind
    line[Feature.X.value], line[Feature.Y.value] = entity.position.x, entity.position.y
    line[Feature.EAST.value], line[Feature.NORTH.value] = math.cos(entity.heading), math.sin(entity.heading)
    line[Feature.HEALTH.value] = entity.health / max(entity.max_health, 1e-9)
    line[Feature.HIT_POINTS.value], line[Feature.SHIELD.value] = entity.health, entity.shield
    line[Feature.PROGRESS.value], line[Feature.CARGO.value] = entity.progress, entity.cargo
    line[Feature.RANK.value], line[Feature.CLOAKED.value] = entity.rank, entity.cloaked
    line[Feature.STATUS.value] = 1 + entity.statuses[0]
    line[Feature.ORDER.value], line[Feature.STANCE.value] = entity.order, entity.stance
    line[Feature.GOAL_X.value], line[Feature.GOAL_Y.value] = entity.order_goal.x, entity.order_goal.y
    line[Feature.RELOADING.value] = (entity.ready_tick - tick) / TICKS_PER_SECOND
    line[Feature.SEATS_USED.value] = entity.seats_used


@kernel
def _draw_entities(picture: Ints, constants: Constants, seen: Records, relations: Ints) -> None:
    cell, (_, rows, columns) = constants.cell, picture.shape
    for row, entity in enumerate(seen):
        kind, relation, layer = constants.kinds[entity.kind], relations[row], -1
        if kind.resource:
            layer = MapLayer.RESOURCES.value
        elif relation & Relation.OWN.value:
            layer = MapLayer.OWN.value
        elif relation & Relation.ALLY.value:
            layer = MapLayer.ALLIES.value
        elif relation & Relation.ENEMY.value:
            layer = MapLayer.ENEMIES.value
        x, y = _square(entity.position.x, cell, columns), _square(entity.position.y, cell, rows)
        if layer >= 0 and picture[layer, y, x] < 255:
            picture[layer, y, x] += 1
        side = kind.footprint
        west, south = first_cell(entity.position.x, side), first_cell(entity.position.y, side)
        for north in range(south, south + side):
            for east in range(west, west + side):
                picture[MapLayer.OCCUPIED.value, _square(north, cell, rows), _square(east, cell, columns)] = 1


@kernel
def _square(metres: float, cell: int, squares: int) -> int:
    return min(max(int(metres / cell), 0), squares - 1)


@kernel
def _fill_masks(
    constants: Constants, seen: Records, relations: Ints, rows: Ints, verbs: Ints, targets: Ints
) -> None:
    """The verbs that each own slot can take, and the slots that each verb can be aimed at."""
    (kinds, count), own_slots = constants.users.shape, constants.own_slots
    owned, is_owned, sorts = np.empty(kinds, np.int64), np.zeros(kinds, np.bool_), 0
    for row in rows[:own_slots]:
        if row >= 0 and not is_owned[seen[row].kind]:
            owned[sorts], is_owned[seen[row].kind] = seen[row].kind, True
            sorts += 1
    has_target = np.zeros((kinds, count), np.bool_)
    for verb in range(count):
        for slot, row in enumerate(rows[: len(rows) if constants.relations[verb] else 0]):
            if row >= 0 and relations[row] & constants.relations[verb]:
                for user in owned[:sorts]:
                    if constants.users[user, verb] and constants.reaches[verb, user, seen[row].kind]:
                        targets[verb, slot] = has_target[user, verb] = True
    for slot, row in enumerate(rows[:own_slots]):
        verbs[slot, 0] = 1
        for verb in range(1, count if row >= 0 else 0):
            user = seen[row]
            able = constants.users[user.kind, verb] & (1 if user.progress >= 1 else 2)
            verbs[slot, verb] = able != 0 and (has_target[user.kind, verb] or not constants.relations[verb])
