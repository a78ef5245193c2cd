"""Says where a world differs from a recorded one."""

from collections.abc import Mapping

import numpy as np

from game.geometry.arrays import Array
from game.sim.state.world import World


def first_difference(world: World, recorded: Mapping[str, Array]) -> str | None:
    """The first entity and field that differ, or else the first row of another table."""
    entities, ids = world.entities, recorded["entities.id"]
    if len(strays := np.setxor1d(entities.id, ids)):
        where = "the recording" if strays[0] in ids else "this run"
        return f"entity {strays[0]}, field id: it exists only in {where}"
    arrays = {name: array for name, array in world.arrays().items() if name in recorded}
    for name in sorted(arrays, key=lambda name: not name.startswith("entities.")):
        found, wanted = arrays[name], recorded[name]
        table, _, field = name.partition(".")
        if len(found) != len(wanted):
            return f"{table} has {len(found)} rows, and the recording has {len(wanted)}"
        if not np.array_equal(found, wanted):
            place = tuple(np.argwhere(found != wanted)[0])
            row = place[0]
            owner = f"{table} row {row}"
            if table == "entities":
                owner = f"entity {ids[row]} ({world.rules.names[entities.kind[row]]})"
            shown = row if found[row].size <= 4 else place
            now, then = found[shown].tolist(), wanted[shown].tolist()
            return f"{owner}, field {field}: it is {now}, and was recorded as {then}"
    return None
