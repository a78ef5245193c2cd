"""The actions that are done to entities. Effects take the same path as those of weapons and abilities."""

from typing import Annotated

import numpy as np

from game.compiled import entry_kernel
from game.content.files.partial_parse import leading_key
from game.content.levels import trigger_actions, trigger_fields
from game.content.rules.values import MAX_STAT
from game.geometry.arrays import Ints, Place, Records, Rows
from game.geometry.exact import lengths
from game.sim.effects.changes import capture, change_kinds_and_owners
from game.sim.effects.deaths import clear_the_dead
from game.sim.effects.one_offs import TELEPORT_SLACK, teleport
from game.sim.effects.outcomes import OUTCOME, affect, apply_outcomes
from game.sim.lifecycle import remove
from game.sim.missions.evaluation import Evaluator
from game.sim.missions.finding import EntityQuery, Finder, query_of
from game.sim.missions.script import Script
from game.sim.placement import spawn_near
from game.sim.schema import Refused, onto_map
from game.sim.state.effective_stats import refresh_stats
from game.sim.state.entities import ShotRecords, Shots, Stance
from game.sim.state.payloads import EFFECT, EffectType
from game.sim.state.world import World
from game.sim.tables import Tables, tables_of
from game.sim.transports import let_out
from game.sim.vision.fog import update_sight


def place_of(world: World, spot: trigger_fields.Location) -> Place:
    if (at := world.derived(Finder).locate(spot)) is None:
        raise Refused(f'Nothing called "{spot}" is on the map.')
    return at


def chosen_rows(world: World, query: EntityQuery) -> Ints:
    """To act on the dead, or on whoever happens to be somewhere, is no fault when there is nobody."""
    finder = world.derived(Finder)
    if query.name is not None and not finder.has_existed(query.name):
        raise Refused(f'Nothing called "{query.name}" has been on the map.')
    return finder.rows(query)


def spawn_group(world: World, action: trigger_actions.SpawnGroup) -> None:
    count = min(int(world.derived(Evaluator).value(action.count)), trigger_fields.MAX_SPAWN)
    if count < 1:
        return
    at, index = place_of(world, action.at), world.rules.index(action.spawn)
    player = int(not world.rules.kinds[action.spawn].neutral) if action.player is None else action.player
    rows = spawn_near(world, index, player, at, count, action.facing)
    if action.group is not None:
        _add_to_group(world, rows, action.group)
    if len(rows) < count:
        raise Refused(f"There was room for only {len(rows)} of {count} to spawn.")


def give_away(world: World, action: trigger_actions.Give) -> None:
    entities, rows = world.entities, chosen_rows(world, EntityQuery(name=action.give))
    rows = rows[entities.player[rows] != action.player]
    let_out(world, entities.living_rows(entities.carrier[rows]))
    ownable = np.array([not world.rules.kind_at(kind).neutral for kind in entities.kind[rows].tolist()], bool)
    if len(able := rows[ownable & (entities.carrier[rows] == 0)]):
        capture(world, able, action.player)
    if len(able) < len(rows):
        raise Refused("A resource, a prop, or a passenger that can't get out can't change hands.")


def remove_named(world: World, name: str) -> None:
    if len(rows := chosen_rows(world, EntityQuery(name=name))):
        remove(world, np.isin(np.arange(len(world.entities)), rows))
        update_sight(world)


def act_on(world: World, action: trigger_fields.Targets) -> None:
    entities, rows = world.entities, chosen_rows(world, query_of(action))
    if not len(rows):
        return
    match action:
        case trigger_actions.AddToGroup():
            _add_to_group(world, rows, action.add_to)
        case trigger_actions.ChangeStance():
            entities.stance[rows] = Stance[action.stance.upper()]
        case trigger_actions.MakeInvulnerable():
            entities.invulnerable[rows] = action.invulnerable
            refresh_stats(world)
        case trigger_actions.Teleport():
            _teleport(world, rows, place_of(world, action.teleport))
        case _:
            _apply_effect(world, rows, action)


def _add_to_group(world: World, rows: Ints, name: str) -> None:
    entities, members, group = world.entities, world.group_members, world.derived(Script).groups[name]
    if len(rows):
        # An event may yet ask for the groups of those that fell on this tick.
        remembered = np.concatenate([entities.id, world.events.fallen.id])
        members.drop((members.group == group) & ~np.isin(members.entity, remembered))
        ids = entities.id[rows[~np.isin(entities.id[rows], members.entity[members.group == group])]]
        members.add(len(ids), entity=ids, group=group)
        world.entity_changes += 1


def _teleport(world: World, rows: Ints, to: Place) -> None:
    entities = world.entities
    rows = rows[world.stats.mobile[entities.kind[rows]] & (entities.carrier[rows] == 0)]
    # A crowd needs more room than one user of an ability does.
    slack = TELEPORT_SLACK + 2 * world.stats.radius[entities.kind[rows]].max(initial=0) * np.sqrt(len(rows))
    teleport(world, rows, onto_map(world, to), slack)
    update_sight(world)
    if stranded := np.count_nonzero(lengths(entities.position[rows] - onto_map(world, to)) > slack):
        raise Refused(f"There was no room for {stranded} of {len(rows)} to arrive.")


def _apply_effect(world: World, rows: Ints, action: trigger_fields.Targets) -> None:
    entities, key = world.entities, leading_key(type(action))
    value, effect, ids = getattr(action, key), np.zeros(1, EFFECT), world.entities.id[rows]
    if isinstance(action, trigger_actions.DealDamage | trigger_actions.Heal):
        effect["amount"] = min(max(world.derived(Evaluator).value(value), 0), MAX_STAT)
    else:
        effect["index"] = list(world.rules.kinds if key == "become" else world.rules.statuses).index(value)
    effect["type"] = EffectType[key.upper()]
    tables, outcomes = tables_of(world), np.zeros(len(entities), OUTCOME)
    if _affect_each(tables, Shots(1).records, effect, rows, outcomes):
        change_kinds_and_owners(world, outcomes)
    if (entities.health <= 0).any():
        clear_the_dead(world)
    refresh_stats(world)
    if not isinstance(action, trigger_actions.DealDamage | trigger_actions.Heal):
        update_sight(world)
    if key == "become" and (
        left := np.count_nonzero(entities.kind[entities.living_rows(ids)] != effect["index"])
    ):
        raise Refused(f"There was no room for {left} of {len(ids)} to become a {value}.")


@entry_kernel
def _affect_each(
    tables: Tables,
    shots: ShotRecords,
    effects: Annotated[Records, EFFECT],
    rows: Rows,
    outcomes: Annotated[Records, OUTCOME],
) -> bool:
    """As a friend would do it, so that nobody strikes back, and the invulnerable take all but harm."""
    for row in rows:
        entity = tables.entities[row]
        shots[0].player = entity.player
        affect(tables, shots[0], effects[0], row, outcomes)
        if outcomes[row].harm > 0:
            entity.hurt_by_player = 0
    return apply_outcomes(tables, outcomes)
