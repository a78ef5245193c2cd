"""Carries out a trigger's actions. Each happens, or says why not."""

import numpy as np

from game.content.levels import triggers
from game.sim.lifecycle import cancel_items
from game.sim.missions.alliances import change_side
from game.sim.missions.directives import put_in_force
from game.sim.missions.entity_actions import act_on, give_away, place_of, remove_named, spawn_group
from game.sim.missions.evaluation import Evaluator
from game.sim.missions.messages import announce, say
from game.sim.missions.objectives import set_objective
from game.sim.missions.ordering import give_order
from game.sim.missions.script import Script
from game.sim.production import item_called
from game.sim.state.effective_stats import EffectiveStats, refresh_stats
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.victory import declare
from game.sim.vision.fog import reveal


def carry_out(world: World, number: int) -> None:
    """Raises `Refused` if the action can't be carried out in full, having done as much as it can."""
    script, value = world.derived(Script), world.derived(Evaluator).value
    match action := script.actions[number]:
        case triggers.SetVariable():
            world.variables.value[script.variables[action.set]] = value(action.to)
        case triggers.Message():
            say(world, number)
        case triggers.SetObjective():
            set_objective(world, number)
        case triggers.SpawnGroup():
            spawn_group(world, action)
        case triggers.GiveOrder():
            give_order(world, action)
        case triggers.Targets():
            act_on(world, action)
        case triggers.Give():
            give_away(world, action)
        case triggers.RemoveEntities():
            remove_named(world, action.remove)
        case triggers.Reveal():
            reveal(world, action.player, place_of(world, action.reveal), action.radius, action.seconds)
        case triggers.MoveCamera():
            announce(world, EventType.CAMERA_MOVED, action.player, place_of(world, action.camera))
        case triggers.FlyCamera():
            stops = [place_of(world, each) for each in action.flight]
            resolved = action.model_copy(update={"flight": [list(each) for each in stops]})
            announce(world, EventType.CAMERA_FLIGHT, action.player, stops[-1]).action = resolved
        case triggers.Sound():
            at = None if action.at is None else place_of(world, action.at)
            event = announce(world, EventType.SOUND, action.player, at or (0, 0), action.sound)
            event.action = action.model_copy(update={"at": at and list(at)})
        case triggers.Grant():
            credits, amount = world.players.credits, min(value(action.grant), triggers.MAX_GRANT)
            credits[action.player] = max(0, credits[action.player] + amount)
        case triggers.GrantUpgrade():
            _cancel_queued(world, action.player, action.research)
            if action.research not in world.upgrades_of(action.player):
                world.research.add(1, player=action.player, upgrade=item_called(world, action.research)[1])
                refresh_stats(world)
        case triggers.Forbid() | triggers.Allow():
            put_in_force(world, number)
            world.forget(EffectiveStats)
            refresh_stats(world)
            if isinstance(action, triggers.Forbid):
                _cancel_queued(world, action.player, action.forbid)
        case triggers.Countdown():
            put_in_force(world, number, tick_after(world, action.seconds or 0))
        case triggers.ShowCounter() | triggers.ChangeLight() | triggers.Music() | triggers.Wake():
            put_in_force(world, number)
        case triggers.Ally():
            change_side(world, action.ally, action.player)
        case triggers.BreakAway():
            change_side(world, action.break_away, None)
        case triggers.Win():
            declare(world, action.win, won=True)
        case triggers.Lose():
            declare(world, action.lose, won=False)


def tick_after(world: World, seconds: float | str) -> int:
    bounded = min(max(world.derived(Evaluator).value(seconds), 0), triggers.MAX_SECONDS)
    return world.tick + round(bounded * TICKS_PER_SECOND)


def _cancel_queued(world: World, player: int, name: str) -> None:
    if name in world.rules.kinds or name in world.rules.upgrades:
        queue, (kind, upgrade) = world.production, item_called(world, name)
        cancel_items(
            world, np.asarray((queue.player == player) & (queue.kind == kind) & (queue.upgrade == upgrade))
        )
