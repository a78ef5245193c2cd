"""Uses abilities: those that were ordered, auras, and those that choose their own targets."""

from game.compiled import entry_kernel, kernel
from game.content.rules.values import MAX_ABILITIES, MAX_WEAPONS
from game.geometry.arrays import Record, Records
from game.sim.combat.entity_grid import EntityGrid, enemies_of, entities_near
from game.sim.combat.shots import can_act, can_affect, is_aimed, launch, owners_affected
from game.sim.shapes import gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import FIGHTING_TICKS, Stance
from game.sim.state.ids import row_of
from game.sim.state.payloads import Activation, Affects, EffectType, payload_in, range_of
from game.sim.statuses import slot_of_status
from game.sim.tables import Tables

AUTOCAST_TICKS = 8
"""A user that is ready takes turns with the others to look for a reason."""


@entry_kernel
def use_abilities(tables: Tables, grid: EntityGrid) -> None:
    for row in tables.actors:
        user = tables.entities[row]
        own, ordered, user.casting = stats_of(tables.stats, user), user.casting, 0
        slots = own.usable & (ordered | own.auras | own.autocasts)
        for slot in range(MAX_ABILITIES if slots and can_act(user, own) else 0):
            bit = 1 << slot
            if not slots & bit or tables.tick < user.ability_ready[slot]:
                continue
            payload = payload_in(own, MAX_WEAPONS + slot)
            ability, target, at = tables.payloads[payload], row, user.position
            if ordered & bit and is_aimed(ability):
                target, at = row_of(tables.id_index, user.order_target), user.order_goal
            elif not (ordered | own.auras) & bit:
                due = (tables.tick + user.id) % AUTOCAST_TICKS == 0 or tables.tick == user.ability_ready[slot]
                wanted = due and not user.autocast_off & bit
                chosen = _autocast_target(tables, grid, row, payload) if wanted else -1
                if chosen < 0:
                    continue
                if is_aimed(ability):
                    target, at = (
                        chosen if ability.activation == Activation.UNIT else -1,
                        tables.entities[chosen].position,
                    )
            if tables.players[user.player].credits >= ability.cost:
                launch(tables, user, MAX_WEAPONS + slot, target, at)


@kernel
def _autocast_target(tables: Tables, grid: EntityGrid, row: int, payload: int) -> int:
    """The row of whatever in reach gives the best reason to use an ability now, or -1."""
    user, ability = tables.entities[row], tables.payloads[payload]
    side, own_effects = (
        tables.players[user.player].side,
        tables.effects[ability.first_effect : ability.end_effect],
    )
    reach = range_of(stats_of(tables.stats, user), ability) if is_aimed(ability) else ability.radius
    count, grid.found[0] = 1, row
    if ability.affects != Affects.SELF and reach > 0:
        count = entities_near(grid, owners_affected(ability, side), user.position.x, user.position.y, reach)
    if not ability.touches_entities:
        # Credits are always welcome. Spawning, teleporting and revealing wait for a fight.
        own, enemy = stats_of(tables.stats, user), row_of(tables.id_index, user.target)
        if not own.armed and ability.has_one_offs:
            enemy = _nearest_enemy(tables, grid, user, reach if is_aimed(ability) else own.sight)
        count, grid.found[0] = 1, enemy if is_aimed(ability) else row
        if grid.found[0] < 0 or not (
            enemy >= 0 or _is_fighting(user, tables.tick) or not ability.has_one_offs
        ):
            return -1
    best, most = -1, 0.0
    for found in grid.found[:count]:
        other = tables.entities[found]
        gap = gap_between(user, other, stats_of(tables.stats, other))
        if gap > reach or not ability.touches_entities:
            best = found if gap <= reach else best
        elif other.seen_by & side and can_affect(tables, payload, user.player, other):
            friendly = tables.players[other.player].side == side
            if friendly or not (
                user.stance == Stance.HOLD_FIRE or stats_of(tables.stats, other).invulnerable
            ):
                worth = _need(own_effects, other, friendly, tables.tick) / (1 + gap / 100)
                if worth > most:
                    best, most = found, worth
    return best


@kernel
def _nearest_enemy(tables: Tables, grid: EntityGrid, user: Record, reach: float) -> int:
    """What stands for the target of a user that has no weapon. -1 if it sees none."""
    side, best, least = tables.players[user.player].side, -1, reach
    for row in grid.found[: entities_near(grid, enemies_of(side), user.position.x, user.position.y, reach)]:
        other = tables.entities[row]
        theirs = stats_of(tables.stats, other)
        if other.seen_by & side and not theirs.invulnerable and gap_between(user, other, theirs) <= least:
            best, least = row, gap_between(user, other, theirs)
    return best


@kernel
def _is_fighting(entity: Record, tick: int) -> bool:
    return bool(entity.target or tick - entity.hurt_tick < FIGHTING_TICKS)


@kernel
def _need(effects: Records, other: Record, friendly: bool, tick: int) -> float:
    """How much some effects would do for a friend, or to an enemy. 0 if they would be wasted."""
    need = 0.0
    for effect in effects:
        if effect.on_user:
            continue
        if effect.type == EffectType.HEAL:
            need += (friendly and other.progress >= 1) * (1 - other.health / other.max_health)
        elif effect.type == EffectType.CURE:
            need += slot_of_status(other, effect.index) >= 0
        elif effect.type == EffectType.STATUS:
            need += 0.5 * (
                slot_of_status(other, effect.index) < 0 and (not friendly or _is_fighting(other, tick))
            )
        elif effect.type == EffectType.BECOME:
            need += other.kind != effect.index
        elif effect.type <= EffectType.CAPTURE:
            need += not friendly
    return need
