"""A scripted first-time player: slow, late to its economy, and with no tactics but an attack-move."""

from game.ai.bot import Bot
from game.sim.commands import AttackMove, Build, Gather, Train
from game.sim.state.entities import Order

KINDS = {
    "colony": ("hq", "harvester", "depot", "factory", "buggy", "tank"),
    "brood": ("heart", "grub", "bladder", "warren", "spitter", "ramhorn"),
}
FIRST_LOOK, LOOK_GAP = 45, 15
"""Seconds. On each look it does one thing."""
WORKERS, FACTORIES, ARMY = 6, 2, 20


class Newcomer(Bot):
    """It never scouts, expands, researches, repairs or retreats, and knows two kinds of fighter."""

    def __init__(self, faction):
        super().__init__()
        self.hq, self.worker, self.supplier, self.factory, *self.fighters = KINDS[faction]

    def take_turn(self, seat):
        turn = self.memory["turns"] = self.memory.get("turns", 0) + 1
        if turn >= 2 * FIRST_LOOK and turn % (2 * LOOK_GAP) == 0:
            view = seat.observe()
            for action in self.actions(view) if self.rows(view, self.hq) else ():
                if None in [seat.give(command) for command in action]:
                    return

    def rows(self, view, *names):
        seen = view.entities
        return [
            row
            for row in (seen.player == view.player).nonzero()[0]
            if view.rules.names[seen.kind[row]] in names
        ]

    def actions(self, view):
        """Each is a click or two. It takes the first that the rules allow."""
        seen, me = view.entities, view.player
        home = seen.position[self.rows(view, self.hq)[0]]
        workers, factories = self.rows(view, self.worker), self.rows(view, self.factory)
        army = self.rows(view, *self.fighters)

        def ids(rows, idle=False):
            return tuple(int(seen.id[row]) for row in rows if not idle or seen.order[row] == Order.NONE)

        def by_distance(mask):
            return sorted(mask.nonzero()[0], key=lambda row: abs(seen.position[row] - home).sum())

        def sites(name):
            free = [row for row in workers if seen.order[row] != Order.BUILD]
            for east, north in ((x, y) for x in (9, -9, 15, -15, 3) for y in (-8, 8, 0, 14, -14)):
                yield [Build(me, ids(free[-1:]), name, (home[0] + east, home[1] + north))]

        enemies = by_distance((seen.player != me) & (seen.player > 0))
        if enemies and abs(seen.position[enemies[0]] - home).sum() < 40 and ids(army, idle=True):
            yield [AttackMove(me, ids(army, idle=True), tuple(seen.position[enemies[0]]))]
        if ids(workers, idle=True):
            for crystal in ids(by_distance(view.stats.resource[seen.kind])[:1]):
                yield [Gather(me, ids(workers, idle=True), crystal)]
        if len(ids(army, idle=True)) >= ARMY:
            bases = [row for row in enemies if view.stats.vital[seen.kind[row]]]
            goal = seen.position[bases[0]] if bases else view.scenario.terrain.size - home
            yield [AttackMove(me, ids(army), tuple(goal))]
        if not factories or (len(factories) < FACTORIES and view.credits > 500):
            yield from sites(self.factory)
        if view.supply_used > view.supply_cap - 4 and not (seen.progress[seen.player == me] < 1).any():
            yield from sites(self.supplier)
        if len(workers) < WORKERS and ids(self.rows(view, self.hq))[0] not in view.production.building:
            yield [Train(me, ids(self.rows(view, self.hq))[0], self.worker)] * 2
        for factory in sorted(ids(factories), key=view.production.building.tolist().count):
            yield [Train(me, factory, name) for name in self.fighters]
