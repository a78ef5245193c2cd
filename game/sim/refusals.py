"""Why a command would be refused. The HUD, computer players and tests all ask here."""

import math

import numpy as np

from game.content.level import MAX_ENTITIES
from game.geometry.arrays import Ints
from game.sim import commands
from game.sim.crews import crew, own_rows
from game.sim.knowledge import Known, allied, known
from game.sim.misuse import misuse, spawn_misuse
from game.sim.observation import Observation
from game.sim.shapes import gap_to
from game.sim.sites import site_refusal
from game.sim.state.world import World
from game.sim.systems.production import item_called, item_spec, supply

LONGEST_QUEUE = 50
"""Of one building."""
MOST_QUEUED_ORDERS = 200_000
"""Of the whole match."""


class Refused(ValueError):  # noqa: N818
    """The rules forbid a command; the text says why."""


def refusal(world: World, command: commands.Command) -> str | None:
    """A sentence for the player, or None when the command is allowed. Changes nothing."""
    if reason := misuse(world, command):
        return reason
    if isinstance(command, commands.PlayerCommand):
        if world.clock.over[0]:
            return "The match is over."
        if world.players.defeated[command.player]:
            return f"Player {command.player} is out of the match."
    match command:
        case commands.UnitCommand():
            return _order_refusal(world, command)
        case commands.Train():
            return _train_refusal(world, command)
        case commands.Cancel():
            return _cancel_refusal(world, command)
        case commands.SetRally(player, buildings):
            if not len(rallying_rows(world, player, buildings)):
                return "Only a building that makes units has a rally point."
        case commands.Spawn():
            return spawn_misuse(world, command)
        case commands.Remove(entities):
            if gone := np.compress(world.entities.rows_of(entities) < 0, entities).tolist():
                return f"There is no entity {gone[0]}."
        case commands.SetHealth(entity, health):
            rows = world.entities.living_rows([entity])
            if not len(rows):
                return f"There is no entity {entity}."
            kind = world.rules.kind_at(world.entities.kind[rows[0]])
            if health > kind.health:
                return f"{kind.title} has at most {kind.health:g} health."
    return None


def rallying_rows(world: World, player: int, buildings: tuple[int, ...]) -> Ints:
    rows, stats = own_rows(world, player, buildings), world.stats
    return rows.compress((stats.building & stats.makes.any(axis=1))[world.entities.kind[rows]])


def _order_refusal(world: World, command: commands.UnitCommand) -> str | None:
    if isinstance(command, commands.Build) and world.rules.kinds[command.kind].category != "building":
        return f"{world.rules.kinds[command.kind].title} is not a building."
    rows = crew(world, command)
    if not len(rows):
        return _nobody_can(world, command)
    if getattr(command, "queued", False) and len(world.queued_orders) + len(rows) > MOST_QUEUED_ORDERS:
        return "Too many orders are queued."
    if isinstance(command, commands.Build):
        return purchase_refusal(world, command.player, command.kind) or site_refusal(
            world, command.player, world.rules.index(command.kind), command.at
        )
    if isinstance(command, commands.TargetOrder):
        # The dead and the hidden get one answer, so that asking reveals nothing.
        target = known(world, command.player, command.target)
        return (
            "There is no such target in sight."
            if target is None
            else _target_refusal(world, command, rows, target)
        )
    return None


def _nobody_can(world: World, command: commands.UnitCommand) -> str:
    if not len(own_rows(world, command.player, command.units)):
        return "None of those is yours to command."
    match command:
        case commands.Attack() | commands.SetStance():
            return "None of those has a weapon."
        case commands.Gather():
            return "None of those can mine."
        case commands.Repair():
            return "None of those can repair."
        case commands.Build():
            return f"None of those can build: {world.rules.kinds[command.kind].title}."
    return "None of those can move."


def _target_refusal(world: World, command: commands.TargetOrder, rows: Ints, target: Known) -> str | None:
    entities, stats, kind = world.entities, world.stats, world.rules.kind_at(target.kind)
    friendly = allied(world, command.player, target.player)
    match command:
        case commands.Attack():
            if friendly:
                return "You can't attack your own side."
            if kind.neutral:
                return f"{kind.title} can't be attacked."
            if not stats.versus[entities.kind[rows], target.kind].any():
                return f"None of those can harm {kind.title}."
            if not stats.mobile[entities.kind[rows]].any() and not _any_in_range(world, rows, target):
                return "It is out of range."
        case commands.Guard():
            if not friendly:
                return "Only a friend can be guarded."
            if (entities.id[rows] == target.id).all():
                return "A unit can't guard itself."
        case commands.Gather():
            if kind.category != "resource":
                return f"{kind.title} can't be mined."
        case commands.Repair():
            if not friendly or kind.category != "building" or target.row is None:
                return "Only a friendly building can be repaired."
            if entities.progress[target.row] >= 1:
                if entities.health[target.row] >= np.float32(kind.health):
                    return f"{kind.title} is not damaged."
                if not stats.repair_rate[entities.kind[rows]].any():
                    return "None of those can repair."
    return None


def _any_in_range(world: World, rows: Ints, target: Known) -> bool:
    stats, kinds = world.stats, world.entities.kind[rows]
    offsets = (world.entities.position[rows] - target.position).tolist()
    gaps = np.array([gap_to(east, north, stats.records[target.kind]) for east, north in offsets])
    return bool(((stats.min_range[kinds] <= gaps) & (gaps <= stats.range[kinds])).any())


def _train_refusal(world: World, command: commands.Train) -> str | None:
    entities, stats, queue, player = world.entities, world.stats, world.production, command.player
    rows = own_rows(world, player, (command.building,))
    if not len(rows):
        return "That building is not yours to command."
    maker, (kind, upgrade) = entities.kind[rows[0]], item_called(world, command.kind)
    spec, title = item_spec(world, kind, upgrade), world.rules.kind_at(maker).title
    name = spec.title or command.kind
    if not stats.building[maker] or not (
        stats.makes[maker, kind] if kind >= 0 else stats.researches[maker, upgrade]
    ):
        return f"{title} can't make {name}."
    if entities.progress[rows[0]] < 1:
        return f"{title} is not finished."
    if upgrade >= 0:
        if ((world.research.player == player) & (world.research.upgrade == upgrade)).any():
            return f"{name} is already researched."
        if ((queue.player == player) & (queue.upgrade == upgrade)).any():
            return f"{name} is already being researched."
    if reason := purchase_refusal(world, player, command.kind):
        return reason
    if kind >= 0 and stats.supply[kind]:
        used, queued, cap = supply(world, player)
        if used + queued + stats.supply[kind] > cap:
            return f"Not enough supply.{_supply_hint(world)}"
    if np.count_nonzero(queue.building == command.building) >= LONGEST_QUEUE:
        return "The queue is full."
    return None


def _supply_hint(world: World) -> str:
    stats = world.stats
    sources = np.flatnonzero((stats.supply_given > 0) & stats.makes.any(axis=0))
    if not len(sources):
        return ""
    cheapest = sources[(stats.cost[sources] / stats.supply_given[sources]).argmin()]
    return f" Build another {world.rules.kind_at(cheapest).title.lower()}."


def purchase_refusal(world: World | Observation, player: int, name: str) -> str | None:
    """Why a player can't buy a kind or an upgrade, wherever it is to be made."""
    entities, kinds = world.entities, world.scenario.rules.kinds
    spec = kinds[name] if name in kinds else world.scenario.rules.upgrades[name]
    if spec.requires:
        owned = entities.kind[(entities.player == player) & (entities.progress >= 1)]
        for needed in spec.requires:
            if not world.stats.counts_as(needed)[owned].any():
                return f"Requires a finished {kinds[needed].title.lower() if needed in kinds else needed}."
    if (short := spec.cost - world.players.credits[player]) > 0:
        return f"Not enough credits: {math.ceil(short)} more needed."
    if len(entities) + len(world.production) >= MAX_ENTITIES:
        return "The match can hold no more."
    return None


def _cancel_refusal(world: World, command: commands.Cancel) -> str | None:
    rows = own_rows(world, command.player, (command.building,))
    if not len(rows):
        return "That building is not yours to command."
    items = np.count_nonzero(world.production.building == command.building)
    if world.entities.progress[rows[0]] >= 1 and not -items <= command.index < items:
        return "There is nothing to cancel."
    return None
