"""Whether a world from a file is safe to run. Kernels don't check their indices, so this must."""

import numpy as np

from game.match.records import DamagedError
from game.sim.state.world import World


def check_world(world: World) -> None:
    entities = world.entities
    if (np.diff(entities.id, prepend=0, append=world.clock.next_id[0]) <= 0).any():
        raise DamagedError("entities.id is out of order")
    for name, count in (("kind", len(world.rules.kinds)), ("player", len(world.players))):
        values = getattr(entities, name)
        if ((values < 0) | (values >= count)).any():
            raise DamagedError(f"entities.{name} is out of range")
