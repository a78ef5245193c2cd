"""Carries out a trigger's actions. Each happens, or says why not."""

import numpy as np

from game.content.levels import trigger_actions, trigger_fields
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
from game.sim.state.effective_stats import effective_stats, refresh_stats
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.victory import declare
from game.sim.vision.fog import reveal


def carry_out(world: World, number: int) -> None:
    """Raises `Refused` if the action can't be carried out in full, having done as much as it can."""
    script, value = world.derived(Script), world.derived(Evaluator).value
    match action := script.actions[number]:
        case trigger_actions.SetVariable():
            world.variables.value[script.variables[action.set]] = value(action.to)
        case trigger_actions.Message():
            say(world, number)
        case trigger_actions.SetObjective():
            set_objective(world, number)
        case trigger_actions.SpawnGroup():
            spawn_group(world, action)
        case trigger_actions.GiveOrder():
            give_order(world, action)
        case trigger_fields.Targets():
            act_on(world, action)
        case trigger_actions.Give():
            give_away(world, action)
        case trigger_actions.RemoveEntities():
            remove_named(world, action.remove)
        case trigger_actions.Reveal():
            reveal(world, action.player, place_of(world, action.reveal), action.radius, action.seconds)
        case trigger_actions.MoveCamera():
            announce(world, EventType.CAMERA_MOVED, action.player, place_of(world, action.camera))
        case trigger_actions.FlyCamera():
            stops = [place_of(world, each) for each in action.flight]
            resolved = action.model_copy(update={"flight": [list(each) for each in stops]})
            announce(world, EventType.CAMERA_FLIGHT, action.player, stops[-1]).action = resolved
        case trigger_actions.Sound():
            at = None if action.at is None else place_of(world, action.at)
            event = announce(world, EventType.SOUND, action.player, at or (0, 0), action.sound)
            event.action = action.model_copy(update={"at": at and list(at)})
        case trigger_actions.Grant():
            credits, amount = world.players.credits, min(value(action.grant), trigger_fields.MAX_GRANT)
            credits[action.player] = max(0, credits[action.player] + amount)
        case trigger_actions.GrantUpgrade():
            _cancel_queued(world, action.player, action.research)
            if action.research not in world.upgrades_of(action.player):
                world.research.add(1, player=action.player, upgrade=item_called(world, action.research)[1])
                refresh_stats(world)
        case trigger_actions.Forbid() | trigger_actions.Allow():
            put_in_force(world, number)
            effective_stats(world).outdate()
            refresh_stats(world)
            if isinstance(action, trigger_actions.Forbid):
                _cancel_queued(world, action.player, action.forbid)
        case trigger_actions.Countdown():
            put_in_force(world, number, tick_after(world, action.seconds or 0))
        case (
            trigger_actions.ShowCounter()
            | trigger_actions.ChangeLight()
            | trigger_actions.Music()
            | trigger_actions.Wake()
        ):
            put_in_force(world, number)
        case trigger_actions.Ally():
            change_side(world, action.ally, action.player)
        case trigger_actions.BreakAway():
            change_side(world, action.break_away, None)
        case trigger_actions.Win():
            declare(world, action.win, won=True)
        case trigger_actions.Lose():
            declare(world, action.lose, won=False)


def tick_after(world: World, seconds: float | str) -> int:
    bounded = min(max(world.derived(Evaluator).value(seconds), 0), trigger_fields.MAX_SECONDS)
    return world.tick + round(bounded * TICKS_PER_SECOND)


def _cancel_queued(world: World, player: int, name: str) -> None:
    if name in world.rules.kinds or name in world.rules.upgrades:
        queue, (kind, upgrade) = world.production, item_called(world, name)
        cancel_items(
            world, np.asarray((queue.player == player) & (queue.kind == kind) & (queue.upgrade == upgrade))
        )
