"""Every change that can come from outside the simulation. Bots and tests import the commands from here."""

from game.sim.commands.order_each import OrderEach
from game.sim.commands.players import Cancel, Sell, SetRally, SetRepeat, SetStance, Surrender, Train
from game.sim.commands.set_up import Checkpoint, Remove, SetCredits, SetHealth, Spawn
from game.sim.orders.attack import Attack
from game.sim.orders.attack_ground import AttackGround
from game.sim.orders.attack_move import AttackMove
from game.sim.orders.base import GroundOrder, TargetOrder, UnitCommand
from game.sim.orders.board import Board
from game.sim.orders.build import Build, Repair
from game.sim.orders.gather import Gather
from game.sim.orders.guard import Guard
from game.sim.orders.hold import Hold
from game.sim.orders.move import Move
from game.sim.orders.none import Stop
from game.sim.orders.patrol import Patrol
from game.sim.orders.unload import Unload
from game.sim.orders.use import SetAutocast, Use
from game.sim.schema import Command, PlayerCommand

__all__ = [
    "Attack",
    "AttackGround",
    "AttackMove",
    "Board",
    "Build",
    "Cancel",
    "Checkpoint",
    "Command",
    "Gather",
    "GroundOrder",
    "Guard",
    "Hold",
    "Move",
    "OrderEach",
    "Patrol",
    "PlayerCommand",
    "Remove",
    "Repair",
    "Sell",
    "SetAutocast",
    "SetCredits",
    "SetHealth",
    "SetRally",
    "SetRepeat",
    "SetStance",
    "Spawn",
    "Stop",
    "Surrender",
    "TargetOrder",
    "Train",
    "UnitCommand",
    "Unload",
    "Use",
]
