"""A tick against RVO2."""

import pyrvo

from tests.benchmarks.armies import BOTH_FACTIONS, VEHICLES, battle, facing_blocks
from tests.benchmarks.timing import compare, side_by_side


def crowd(count):
    west, east, _ = facing_blocks(count)
    peer = pyrvo.RVOSimulator()
    peer.set_time_step(0.05)
    peer.set_agent_defaults(3.0, 10, 1.5, 1.5, 0.5, 4.0)
    for points, speed in ((west, 4.0), (east, -4.0)):
        for point in points.tolist():
            peer.set_agent_pref_velocity(peer.add_agent(tuple(point)), (speed, 0.0))
    return peer


def ticks():
    rows = [
        (count, VEHICLES, target)
        for count, target in ((200, 0.25), (1000, 0.15), (5000, 0.15), (10_000, 0.15))
    ]
    for count, armies, target in (*rows, (10_000, BOTH_FACTIONS, 0.5)):
        game, peer = battle(count, armies, fog=True), crowd(count)
        ours, theirs = side_by_side(game.step, peer.do_step, repeats=300, warm_up=40)
        assert game.events("damaged", since=game.tick - 20), "the armies must be fighting"
        compare(
            f"Tick, {count:,} {'vehicles' if armies is VEHICLES else 'of both factions'} fighting",
            ours,
            "RVO2 step",
            theirs,
            target,
        )
