"""For tests that give random commands to a world and to a restored copy of it."""

from game.sim.commands.execution import execute, refusal
from game.sim.invariants import broken_invariant
from game.sim.observation import observe
from game.sim.tick import advance


def tick_both(world, twin, commands, observer, accepted=None):
    """Gives both the commands that are allowed, runs a tick, and checks the first.

    Each allowed command's type is added to `accepted` before the next is drawn.
    """
    for command in commands:
        if refusal(world, command) is None:
            if accepted is not None:
                accepted.add(type(command))
            execute(world, command)
            execute(twin, command)
    advance(world)
    advance(twin)
    seen = observe(world, observer).entities

    assert broken_invariant(world) is None
    assert len(set(seen.id.tolist())) == len(seen)
