"""How a sensible person plays each mission. Each is a generator, which yields after each second's orders."""

import math

import numpy as np

from tests.campaign.commander import place


def salt_road(me):
    while haulers := me.game.entities(name="Hauler"):
        threats = me.enemies(haulers[0], 16)
        if me.is_open("thorns"):
            me.send(me.army(), me.objective("thorns").at)
        elif threats:
            me.send(me.army(), threats[0])
        else:
            me.send(me.army(), haulers[0])
        if threats:
            me.attempt("use", me.own("tank"), "smoke_screen")
        yield


def fair_shares(me):
    game, plans = me.game, [("factory", (31, 10)), ("factory", (26, 36))]
    attacking = False
    derricks = [game.entity(f"{each} derrick") for each in ("Near", "East", "North")]
    while True:
        me.run_base(plans, ["tank", "buggy"] * 4 + ["flak"], (10, 30))
        wanted = next((each for each in derricks if each.player != 1), None)
        held = [each for each in derricks if each.player == 1]
        nest = next((it for each in ("East", "North") for it in game.entities(name=f"{each} nest")), None)
        if not held:
            me.send(me.army(), derricks[0])
        elif nest and len(me.army()) >= (8 if attacking else 16):
            attacking = True
            me.send(me.army(), nest)
        else:
            attacking = False
            me.defend(me.army(), (56, 47), 16, wanted if wanted and not nest else (56, 47))
        workers = me.own("harvester")
        cleared = wanted and game.sees(1, wanted) and not me.enemies(wanted, 10)
        if cleared and workers and all(each.order != "use" for each in workers):
            me.attempt("use", min(workers, key=wanted.distance_to), "claim_site", wanted)
        for each in held:
            guarded = any(it.distance_to(each) < 9 for it in game.entities("turret", 1))
            if not guarded and any(it.distance_to(each) < 9 for it in workers):
                me.build("turret", (place(each)[0] - 4, place(each)[1]), "harvester")
        yield


def last_light(me, sallies=True):
    plans = [("factory", (31, 43)), ("turret", (42, 47)), ("turret", (47, 42))]
    while True:
        me.run_base(plans, ["tank", "tank", "artillery", "buggy"], (38, 21))
        guns = [me.objective(each).at for each in ("east gun", "north gun") if me.is_open(each)]
        if sallies and guns and guns[0]:
            me.send(me.army(), guns[0])
        elif sallies and me.is_open("camp") and me.game.seconds < 40:
            me.send(me.own("buggy"), me.objective("camp").at, "move")
        elif sallies:
            me.defend(me.army(), (34, 34), 30, (41, 41))
        yield


def quiet_feet(me):
    game, shades = me.game, lambda: me.own("shade")

    last_seen = {}

    def creep(to):
        """Each second, the step towards the place that stays clear of where the lamps are heading."""
        while shades() and math.dist(here := game.positions(shades()).mean(axis=0)[:2], to) > 2:
            lamps = []
            for each in me.enemies():
                if each.kind in ("sentry", "searchlight_tower"):
                    now = np.array(place(each))
                    lamps += [now + (now - last_seen.get(each.id, now)) * ahead for ahead in (0, 1, 2)]
                    last_seen[each.id] = now
            steps = [
                here + 3 * np.array([math.cos(it), math.sin(it)]) for it in np.arange(16) * math.tau / 16
            ]
            steps = [it for it in steps if not game.world.scenario.terrain.blocked[int(it[1]), int(it[0])]]

            def cost(spot, lamps=lamps):
                danger = max((8.5 - math.dist(spot, lamp) for lamp in lamps), default=0)
                return math.dist(spot, to) + 20 * max(danger, 0)

            game.move(shades(), min([here, *steps], key=cost))
            yield

    for stop in ((22, 19), (31, 37), (36, 51), (46, 50), (47, 42)):
        yield from creep(stop)
    me.attempt("use", shades(), "shadow_leap", (52.5, 41))
    yield from (None for _ in range(3))
    for stops in (((53, 47), (59, 51), (60, 62), (54, 65)), ((60, 62), (66, 48), (68, 42), (77, 38))):
        for stop in stops:
            yield from creep(stop)
        generator = min(game.entities(name="Generator"), key=lambda it: it.distance_to(stop))
        while generator.alive:
            me.strike(shades(), generator)
            yield
    while me.is_open("free"):
        me.send(shades(), (79, 62), "move")
        yield
    while me.is_open("gate"):
        me.strike(me.own("burster")[:1] or shades(), game.entities(name="Gate")[0])
        yield
    while True:
        young = me.own("grub")
        ahead = me.enemies((104, 62), 14)
        me.send(shades(), ahead[0] if ahead else (106, 72))
        me.send(young + me.own("burster"), (91, 54) if ahead else (106, 83), "move")
        yield


def root_and_branch(me):
    game, plans, attacking = me.game, [("warren", (16, 34))], False
    chains = {
        "east": [(47, 27), (58, 23)],
        "north": [(26, 42), (27, 53), (25, 63)],
        "high": [(37, 67), (49, 69), (60, 72), (71, 74)],
    }
    while True:
        name = next((each for each in chains if me.is_open(each)), "high")
        drills = game.entities(name=f"{name} drill")
        growing = any(not each.complete for each in game.entities("bladder", 1))
        planted = game.entities("bladder", 1)
        gaps = [it for it in chains[name] if all(each.distance_to(it) > 3 for each in planted)]
        if not drills and gaps and not growing and me.own("grub"):
            me.attempt(
                "build", min(me.own("grub"), key=lambda it: it.distance_to(gaps[0])), "bladder", gaps[0]
            )
        else:
            mix = ["spitter", "skitter", "spitter"] + ["ramhorn"] * (not me.is_open("east"))
            me.run_base(plans, mix, (32, 36), brood=True)
        army = me.army()
        attacking = len(army) >= (8 if attacking else 28 if name == "high" else 16)
        if threats := me.enemies((24, 26), 24):
            me.send(army, threats[0])
        elif attacking or not drills:
            goal = drills[0] if drills else me.objective(name).at or (78, 76)
            me.send(army, next(iter(me.enemies(goal, 14)), goal))
        else:
            me.send(army, (33, 33))
        yield


def excess_baggage(me):
    game = me.game

    def look_after_the_base():
        for airfield in me.own("airfield"):
            if airfield.idle:
                me.attempt("train", airfield, "lancer")
        for raider in me.enemies((28, 28), 20)[:1]:
            me.send(me.own("kestrel"), raider)

    def fetch(name, at):
        while crews := game.entities(name=name):
            lifter, waiting = next(iter(me.own("lifter")), None), [each for each in crews if not each.carrier]
            carrying = [each.carrier for each in crews if each.carrier]
            if lifter and waiting and waiting[0].distance_to(at) < 20:
                if lifter.distance_to(at) > 8:
                    me.send([lifter], at, "move")
                else:
                    me.attempt("board", waiting, lifter)
            elif carrying and carrying[0].order != "unload":
                me.attempt("unload", carrying[0], (28.5, 28.5))
            if lifter:
                me.send(me.own("lancer"), lifter)
            look_after_the_base()
            yield

    me.send(me.own("kestrel"), (80, 25))
    yield from fetch("Gull crew", (72, 22))
    me.send(me.own("kestrel", "lancer"), (30, 34), "move")
    ferry = me.own("lifter")[-1]
    me.attempt("board", me.own("tank"), ferry)
    while not all(each.carrier for each in me.own("tank")):
        yield
    me.attempt("unload", ferry, (15, 74))
    while game.entities("flak_tower", 2):
        me.send([each for each in me.own("tank") if not each.carrier], game.entities("flak_tower", 2)[-1])
        look_after_the_base()
        yield
    yield from fetch("Anvil crew", (38, 91))
    while aircraft := [each for each in me.enemies((100, 84), 30) if each.kind in ("lancer", "kestrel")]:
        me.send(me.own("lancer"), aircraft[0] if len(me.own("lancer")) > 2 else (30, 30))
        look_after_the_base()
        yield
    yield from fetch("Far crew", (112, 96))


def the_receiver(me):
    game, resting = me.game, False
    mother, boss = game.entity("Grandmother"), game.entity("The Receiver")
    while mother.alive and boss.alive:
        resting = mother.health / mother.max_health < (0.7 if resting else 0.35)
        markers = game.entities("strike_marker")
        flyers = me.own("darter", "manta")
        swarm = [each for each in me.army("matriarch") if each not in flyers]
        if me.is_open("pylons"):
            me.strike(flyers, min(game.entities("pylon"), key=lambda it: it.distance_to((20, 30))))
            guards = [each for each in me.enemies(mother) if each.kind in ("flak", "buggy")]
            me.send(swarm, guards[0] if guards else (40, 40))
        else:
            me.strike(flyers + swarm, boss)
        if markers and mother.distance_to(markers[0]) < 8:
            x, y = place(markers[0])
            me.send([mother], (x - 8, y - 8) if math.dist((x, y), (18, 18)) > 16 else (x + 8, y + 8), "move")
        elif markers:
            me.attempt("stop", mother)
        elif resting or me.is_open("pylons"):
            me.send([mother], (23, 23), "move")
        else:
            me.strike([mother], boss)
        yield


def closing_the_books(me):
    game, sent = me.game, set()
    plans = [("factory", (30, 22)), ("turret", (35, 22)), ("factory", (46, 22)), ("factory", (46, 38))]
    while True:
        mix = ["tank", "artillery", "tank", "flak", "tank", "artillery", "walker", "mender"]
        me.run_base(plans, mix, (10, 16), workers=14)
        goal = next((me.objective(it).at for it in ("south", "north", "auditor") if me.is_open(it)), None)
        # New units guard the base until there are enough of them to go together.
        guard = [each for each in me.army() if each.id not in sent]
        if len(guard) >= 26 and not me.enemies((24, 22), 32):
            sent |= {each.id for each in guard}
        else:
            me.defend(guard, (24, 22), 32, (34, 26))
        if goal and (army := [each for each in me.army() if each.id in sent]):
            fighting = me.enemies(game.positions(army).mean(axis=0)[:2].tolist(), 24)
            me.send(army, fighting[0] if fighting and fighting[0].kind != "ledger" else goal)
        yield


def overtime(me):
    plans = [("turret", (62, 62)), ("factory", (48, 66)), ("flak_tower", (52, 48))]
    while True:
        me.run_base(plans, ["tank", "tank", "buggy", "artillery", "flak"], (62, 42), workers=12)
        me.defend(me.army(), (56, 56), 24, (60, 60))
        yield
