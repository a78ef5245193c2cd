"""What triggers can do to entities and to players, and what a placed entity can start with."""

import numpy as np
import pytest

from game.sim.commands import Train
from game.sim.missions import messages
from game.sim.schema import Refused
from game.testing import Playtest
from tests.content.levels import entity
from tests.missions.scripts import failures, trigger

THREE = 'fog = true\nplayers = [{}, { control = "none" }, { control = "none" }]'


def reloaded(game, tmp_path):
    game.save(tmp_path / "game.save")
    return Playtest.load(tmp_path / "game.save")


def test_effects_reach_their_targets_alone(mission):
    game = mission(
        entity("tank", (30, 10), 1, 'name = "A"\nhealth = 0.5'),
        entity("tank", (10, 30), 1, 'name = "B"'),
        entity("tank", (12, 30), 1, 'name = "C"'),
        trigger(do='{ heal = "2 * 10", region = "yard" }, { damage = 7, near = "b", within = 3 }'),
        trigger(do='{ status = "nitro", player = 1 }, { cure = "nitro", name = "b" }'),
        trigger(do='{ become = "buggy", name = "b" }, { teleport = [50, 30], name = "a" }'),
    )
    game.step()
    a, b, c = map(game.entity, "ABC")
    assert (a.health, b.health / b.max_health, c.health) == (a.max_health / 2 + 20, 1, c.max_health - 7)
    assert (a.statuses, b.statuses, b.kind, failures(game)) == ({"nitro"}, set(), "buggy", [])
    assert a.distance_to((50, 30)) < 1


def test_an_objective_may_still_begin_with_its_status(mission):
    game = mission(trigger(do='{ objective = "Go" }, { status = "done", objective = "Go" }'))
    game.step()
    assert game.objectives() == {"Go": "done"}


def test_the_invulnerable_take_all_but_harm_until_it_is_lifted(mission, tmp_path):
    game = mission(
        entity("harvester", (10, 10), 2, 'name = "Vip"\nhealth = 0.5'),
        trigger(
            do='{ invulnerable = true, name = "vip" }, { damage = 999, name = "vip" }, '
            '{ heal = 999, name = "vip" }'
        ),
        trigger("{ time = 4 }", '{ invulnerable = false, name = "vip" }'),
    )
    game.step()
    game.attack(game.spawn("tank", (7, 10)), game.entity("vip"))
    game = reloaded(game, tmp_path)
    game.run(3.5)
    assert game.entity("vip").health == game.entity("vip").max_health
    game.run_until(lambda: not game.entities("harvester"), within=30)


def test_give_remove_and_groups(mission):
    game = mission(
        *(entity("harvester", at, 2) for at in ((29, 10), (31, 10), (5, 5))),
        entity("crystal", (50, 30), 0, 'name = "Ore"'),
        trigger(do='{ add_to = "freed", region = "yard" }, { give = "freed", player = 1 }, { give = "ore" }'),
        trigger("{ time = 1 }", '{ remove = "freed" }'),
    )
    game.step()
    game.move(game.entities(name="freed"), (40, 10))
    assert [each.player for each in game.entities("harvester")] == [1, 1, 2]
    assert game.entity("ore").player == 0 and len(failures(game)) == 1
    game.run(1)
    assert len(game.entities("harvester")) == 1 and not game.events("destroyed")


def test_orders_to_board_unload_and_use(mission):
    game = mission(
        entity("lifter", (10, 10), 2, 'name = "Bus"'),
        entity("buggy", (12, 10), 2, 'name = "Rider"'),
        trigger(
            do='{ order = "use", ability = "nitro", name = "rider" }, { wait = 0.2 }, '
            '{ order = "board", name = "rider", to = "bus" }'
        ),
        trigger("{ time = 2 }", '{ order = "unload", name = "bus", to = "yard" }'),
    )
    game.run(1.9)
    assert game.entity("rider").carrier == game.entity("bus") and len(game.events("used")) == 1
    game.run_until(lambda: game.entity("rider").carrier is None, within=15)
    assert game.entity("rider").distance_to((30, 10)) < 4 and not failures(game)


def test_a_placed_entity_patrols_holds_its_fire_and_hides_its_name(mission):
    more = 'name = "Sentry"\nhide_name = true\nstance = "hold_fire"\npatrol = [[20, 5], [20, 15]]'
    game = mission(entity("buggy", (5, 5), 2, more), entity("harvester", (15, 10), 1, 'name = "Shown"'))
    for corner in [(20, 5), (20, 15), (5, 5)] * 2:
        game.run_until(lambda at=corner: game.entity("sentry").distance_to(at) < 1, within=6)
    assert list(game.match.observe(1).names.values()) == ["Shown"] and not game.events("fired")


def test_allies_stop_fighting_and_share_what_they_know_until_one_breaks_away(mission, tmp_path):
    game = mission(
        entity("tank", (10, 10), 1, 'name = "Ours"'),
        entity("walker", (14, 10), 3, 'name = "Theirs"'),
        entity("depot", (50.5, 30.5), 3, 'name = "Outpost"'),
        entity("wall", (53.5, 33.5), 2, 'name = "Far"'),
        trigger("{ time = 1 }", "{ ally = 3 }"),
        trigger("{ time = 5 }", "{ break_away = 3 }"),
        top=THREE,
    )
    ours, outpost, far = map(game.entity, ("ours", "outpost", "far"))
    game.attack(ours, game.entity("theirs"))
    game.run(0.95)
    assert game.events("fired") and not game.sees(1, far)
    game.step()
    twin, truce = reloaded(game, tmp_path), game.tick
    game.run(3.5)
    assert not game.events("fired", since=truce) and ours.idle
    assert game.sees(1, far) and game.sees(1, outpost) and not game.sees(2, ours)
    game.run(2)
    remembered = game.match.observe(1).entities
    assert set(remembered.id[remembered.remembered]) == {outpost.id, far.id}
    assert game.events("fired", since=100) and not game.sees(1, outpost)
    twin.step(game.tick - twin.tick)
    assert twin.state_hash() == game.state_hash() == reloaded(game, tmp_path).state_hash()


def test_routes_allow_for_what_a_new_ally_knows(mission):
    walls = [entity("wall", (45.5, y + 0.5), 3) for y in range(5, 40)]
    game = mission(
        entity("harvester", (5, 30), 1), *walls, trigger("{ time = 1 }", "{ ally = 3 }"), top=THREE
    )
    game.move(game.entities("harvester"), (55, 30))
    game.run(5)
    assert game.entities("harvester")[0].position[1] < 26


def test_the_last_enemy_to_join_ends_a_skirmish(mission):
    bases = entity("hq", (10.5, 20.5), 1), entity("hq", (50.5, 20.5), 2)
    game = mission(*bases, trigger(do="{ ally = 2 }"), top='victory = "hq"')
    game.step()
    assert (game.over, game.winner) == (True, 1)


def test_technology_is_forbidden_allowed_and_granted(mission):
    game = mission(
        trigger(
            "{ time = 1 }", '{ forbid = "buggy" }, { forbid = "nitro" }, { research = "layered_armour" }'
        ),
        trigger("{ time = 2 }", '{ allow = "buggy" }, { allow = "nitro" }'),
    )
    factory, buggy, theirs = (
        game.spawn("factory", (10, 10)),
        game.spawn("buggy", (5, 30)),
        game.spawn("buggy", (55, 5), 2),
    )
    game.spawn("hq", (30, 30))
    game.set_credits(1, 100)
    game.train(factory, "buggy")
    game.run(1)
    assert (game.credits(1), game.match.observe(1).upgrades) == (100, {"layered_armour"})
    assert "not available" in game.seat(1).refusal(Train(1, factory.id, "buggy"))
    with pytest.raises(Refused):
        game.use(buggy, "nitro")
    game.use(theirs, "nitro")
    game.run(1)
    game.train(factory, "buggy")
    game.use(buggy, "nitro")


def test_the_computer_wakes_and_does_without_what_is_forbidden(mission, tmp_path):
    seats = 'players = [{}, { control = "none", credits = 3000, start = [45.5, 20.5] }]'
    game = mission(
        "[kinds.factory]\nbuild_seconds = 2\n",
        entity("factory", (30, 30), 2),
        trigger("{ time = 2 }", '{ forbid = "buggy", player = 2 }, { wake = 2, control = "hard" }'),
        top=seats,
    )
    game.run(1.9)
    assert game.credits(2) == 3000
    game.run(3)
    twin = reloaded(game, tmp_path)
    for each in (game, twin):
        each.run(25)
    trained = {each.kind for each in game.events("trained")}
    assert trained - {"harvester"} and "buggy" not in trained and twin.state_hash() == game.state_hash()


def test_a_countdown_expires_unless_it_is_taken_away(mission):
    game = mission(
        trigger(
            do='{ countdown = "Dawn", seconds = 2 }, { countdown = "Fuse", seconds = 1.5 }, '
            '{ wait = 1 }, { countdown = "fuse" }'
        ),
        trigger('{ expired = "dawn" }'),
        trigger('{ expired = "fuse" }', "{ grant = 10 }"),
    )
    game.step(40)
    assert [(it.label, it.value) for it in game.match.observe(1).direction.countdowns] == [("Dawn", 0.05)]
    assert game.credits(1) == 0
    game.step()
    assert game.credits(1) == 1 and not game.match.observe(1).direction.countdowns


def test_conditions_in_bulk_agree_with_a_plain_count(mission):
    rng, count = np.random.default_rng(3), 300
    boxes = rng.integers((0, 0, 4, 4), (60, 40, 40, 30), (count, 4)).tolist()
    wanted = list(
        zip(
            rng.choice(["tank", "buggy"], count),
            rng.integers(1, 3, count),
            rng.integers(1, 5, count),
            strict=True,
        )
    )
    regions = [
        f'[[regions]]\nname = "r{at}"\nat = [{x}, {y}]\nsize = [{w}, {h}]\n'
        for at, (x, y, w, h) in enumerate(boxes)
    ]
    waiting = [
        trigger(
            f"{{ credits = 0 }}, "
            f'{{ entered = "r{at}", kind = "{kind}", player = {player}, at_least = {least} }}',
            "",
        )
        for at, (kind, player, least) in enumerate(wanted)
    ]
    game = mission(*regions, *waiting)
    for kind, player in [("tank", 1), ("tank", 2), ("buggy", 1), ("buggy", 2)]:
        game.spawn_many(kind, rng.uniform((2, 2), (58, 38), (15, 2)).tolist(), player)
    game.step()
    places = {
        (kind, player): game.positions(game.entities(kind, player))[:, :2] for kind, player, _ in wanted
    }
    expected = [
        (abs(places[kind, player] - (x, y)) <= (w / 2, h / 2)).all(axis=1).sum() >= least
        for (x, y, w, h), (kind, player, least) in zip(boxes, wanted, strict=True)
    ]
    assert (game.world.triggers.first_tick >= 0).tolist() == expected and 50 < sum(expected) < 250


def test_a_flood_of_messages_leaves_the_latest_and_another_players(mission, monkeypatch):
    monkeypatch.setattr(messages, "MAX_LOGGED", 3)
    flood = trigger(do='{ set = "n", to = "n + 1" }, { message = "{n}" }', more="repeat = true")
    game = mission("[variables]\nn = 0\n", trigger(do='{ message = "Yours", player = 2 }'), flood)
    for _ in range(6):
        game.run(1)
        logs = [[each.text for each in game.match.observe(player).messages] for player in (1, 2)]
    assert logs == [["4", "5", "6"], ["Yours"]]
