"""A person's side of a mission: it knows only what its seat sees, and gives only a player's orders."""

import math
from contextlib import suppress

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import Overrides, open_scenario
from game.match.match import Match
from game.match.saving.saves import save_match
from game.testing import Playtest, Refused


def begin(level, folder, difficulty="normal", seed=0):
    path = folder / f"{level}.isosave"
    save_match(Match.start(open_scenario(level, STOCK_ASSETS, Overrides(difficulty=difficulty)), seed), path)
    return Playtest.load(path)


def place(thing):
    return tuple(getattr(thing, "position", thing)[:2])


class Commander:
    def __init__(self, game):
        self.game, self._trained, self._goals = game, 0, {}

    def play(self, turns, within):
        """`turns` is a generator that yields after each second's orders."""
        game = self.game
        game.step()
        while not game.over and game.seconds < within:
            next(turns, None)
            game.run(1)

    def own(self, *kinds):
        return [each for kind in kinds for each in self.game.entities(kind, 1) if each.complete]

    def army(self, *leaving_out):
        kinds = self.game.world.rules.kinds
        return [
            each
            for each in self.game.entities(player=1)
            if kinds[each.kind].mobile and not kinds[each.kind].gathers and not kinds[each.kind].seats
            if each.kind not in leaving_out and not each.carrier
        ]

    def enemies(self, near=None, within=math.inf):
        """Those in sight, the nearest first."""
        found = [each for each in self.game.entities(player=2) if self.game.sees(1, each)]
        if near is None:
            return found
        return sorted(
            (it for it in found if it.distance_to(near) < within), key=lambda it: it.distance_to(near)
        )

    def objective(self, name):
        return next((each for each in self.game.seat(1).observe().objectives if each.name == name), None)

    def is_open(self, name):
        return (objective := self.objective(name)) is not None and objective.status == "open"

    def attempt(self, verb, *arguments):
        """Whether the order was taken. A person, too, clicks on things that can't be done."""
        with suppress(Refused):
            if arguments[0] != []:
                getattr(self.game, verb)(*arguments)
                return True
        return False

    def send(self, units, to, verb="attack_move"):
        """Only those that aren't on their way there already."""
        to = place(to)
        fresh = [
            each
            for each in units
            if (last := self._goals.get(each.id, (None, to)))[0] != verb
            or math.dist(last[1], to) > 3
            or (each.idle and each.distance_to(to) > 6)
        ]
        if self.attempt(verb, fresh, to):
            self._goals |= {each.id: (verb, to) for each in fresh}

    def strike(self, units, target):
        if self.attempt("attack", units, target):
            self._goals |= {each.id: ("attack", place(target)) for each in units}

    def defend(self, units, home, within, post):
        self.send(units, next(iter(self.enemies(home, within)), post))

    def build(self, kind, around, worker):
        """On the first free ground near the place."""
        free = [each for each in self.own(worker) if each.order != "use"]
        builder = min(free, key=lambda each: each.distance_to(around), default=None)
        spots = sorted(
            ((x, y) for x in range(-8, 9, 2) for y in range(-8, 9, 2)), key=lambda it: math.hypot(*it)
        )
        if builder is None or self.game.credits(1) < self.game.world.rules.kinds[kind].cost:
            return False
        return any(self.attempt("build", builder, kind, (around[0] + x, around[1] + y)) for x, y in spots)

    def run_base(self, plans, mix, yard, workers=10, brood=False):
        """Mines, builds the `plans` in order and supply as it is needed, and trains the `mix` by turns."""
        game = self.game
        base, worker, store, barracks = (
            ("heart", "grub", "bladder", "warren") if brood else ("hq", "harvester", "depot", "factory")
        )
        crystals = [each for each in game.entities("crystal") if game.sees(1, each)]
        for each in self.own(worker):
            if each.idle and crystals:
                self.attempt("gather", each, min(crystals, key=each.distance_to))
        for each in self.own(base):
            if each.idle and len(self.own(worker)) < workers:
                self.attempt("train", each, worker)
        used, cap = game.supply(1)
        sites = [each for each in game.entities(player=1) if not each.complete]
        if sites and not brood and not any(each.order == "build" for each in self.own(worker)):
            self.attempt("repair", self.own(worker)[:1], sites[0])
        if not sites and cap - used < 5:
            self.build(store, yard, worker)
        elif not sites and plans:
            if not self.build(*plans[0], worker):
                return
            del plans[0]
        for each in self.own(barracks):
            if each.idle and self.attempt("train", each, mix[self._trained % len(mix)]):
                self._trained += 1
