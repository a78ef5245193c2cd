"""The stock missions, played with nothing but the orders that a player can give."""

from game.sim.refusals import Refused

HILLTOP = (25.5, 58.5)


def objectives(game, status):
    return [each for each in game.match.observe(1).objectives if each.status == status]


def army(game):
    return [unit for kind in ("buggy", "tank", "artillery") for unit in game.entities(kind, 1)]


def test_the_tutorial_is_won_by_doing_what_each_objective_says(playtest):
    game = playtest("tutorial")
    game.step()

    def lesson(words, act, within):
        (objective,) = objectives(game, "open")
        assert words in objective.text
        done = len(objectives(game, "done"))
        act(objective.at)
        game.run_until(lambda: len(objectives(game, "done")) > done, within)

    def train_artillery(_):
        for _ in range(2):
            game.train(game.entities("factory", 1)[0], "artillery")

    def mine(marker):
        game.gather(
            game.entities("harvester"), min(game.entities("crystal"), key=lambda it: it.distance_to(marker))
        )

    lesson("right-click the beacon", lambda at: game.move(army(game), at), 10)
    lesson("Pan", lambda at: game.move(army(game), at), 15)
    lesson("box", lambda at: game.move(army(game), at), 15)
    lesson("attack-move", lambda at: game.attack_move(army(game), at), 40)
    assert game.entities("hq")[0].position[:2] == HILLTOP
    lesson("crystal", mine, 30)
    lesson("train one", lambda _: game.train(game.entities("hq")[0], "harvester"), 30)
    lesson("depot", lambda _: game.build(game.entities("harvester")[-1], "depot", (23.5, 51.5)), 60)
    lesson("factory", lambda _: game.build(game.entities("harvester")[-1], "factory", (32, 65)), 60)
    lesson("artillery", train_artillery, 60)
    lesson("outpost", lambda at: game.attack_move(army(game), at), 150)
    game.run(3)
    assert game.winner == 1


def test_the_tutorial_replaces_a_lost_army_and_is_lost_only_with_the_base(playtest):
    game = playtest("tutorial")
    for _ in range(4):
        game.remove(army(game))
        game.run(5.1)
        (objective,) = objectives(game, "open")
        done = len(objectives(game, "done"))

        def pressed_on(marker=objective.at, done=done):
            if game.tick % 40 == 0:
                game.attack_move(army(game), marker)
            return len(objectives(game, "done")) > done or game.entities("hq")

        if not game.entities("hq"):
            game.run_until(pressed_on, within=90)
    assert not game.over
    game.remove(game.entities("hq"))
    game.step()
    assert (game.over, game.winner) == (True, 2)


def test_last_light_is_lost_by_a_player_who_does_nothing(playtest):
    game = playtest("last_light")
    assert game.run_until(lambda: game.over, within=480) > 150
    assert game.winner == 2
    assert len(objectives(game, "failed")) == 1


def test_last_light_is_won_by_mining_and_keeping_an_army_at_home(playtest):
    game = playtest("last_light")
    citadel, factory = game.entity("Citadel"), game.entities("factory")[0]
    sites = [(22.5, 36.5), (22.5, 44.5), (36.5, 21.5), (44.5, 21.5), (29.5, 45.5)]
    wanted = ["tank", "artillery", "tank", "buggy"] * 30
    for _ in range(3):
        game.train(citadel, "harvester")
    while not game.over and game.tick < 20 * 600:
        seen, harvesters = game.match.observe(1), game.entities("harvester", 1)
        try:
            if (
                sites
                and seen.supply_cap - seen.supply_used < 3
                and all(it.complete for it in game.entities("depot"))
            ):
                game.build(harvesters[0], "depot", sites[0])
                del sites[0]
            elif factory.alive and factory.idle:
                game.train(factory, wanted[0])
                del wanted[0]
        except Refused:
            pass
        if idle := [each for each in harvesters if each.idle]:
            game.gather(idle, min(game.entities("crystal"), key=citadel.distance_to))
        raiders = seen.entities.position[seen.entities.player == 2].tolist()
        near = [each for each in raiders if citadel.distance_to(each) < 36]
        if army(game):
            game.attack_move(army(game), min(near, key=citadel.distance_to, default=(41, 41)))
        game.run(2)
    assert game.winner == 1
