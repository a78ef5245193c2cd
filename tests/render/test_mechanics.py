"""Each mechanic shows, for a designer's own kinds that have no keys for their looks."""

from typing import get_args

import numpy as np
import pytest

from game.content.rules.values import ShotName
from game.render.scene import CHARRED, UNBUILT, DecalShape, SpriteShape
from tests.render.studio import differs, plain
from tests.render.test_effects import scene_of
from tests.ui.fields import level

RULES = """
[[players]]
[[players]]
control = "none"
[kinds]
dummy = { model = "shape.obj", health = 500, speed = 4, sight = 12 }
kite = { based_on = "dummy", moves = "air", speed = 8, health = 50 }
beast = { based_on = "dummy", blood = [200, 0, 100], health = 50 }
turtle = { based_on = "dummy", shield = 25 }
ghost = { based_on = "dummy", cloaked = true }
boat = { based_on = "dummy", moves = "hover" }
mage = { based_on = "dummy", abilities = ["chill", "daze", "mend", "blink", "moult", "seize"] }
[kinds.gun]
based_on = "dummy"
weapon = { damage = 30, reload = 9, range = 9, shot_speed = 10, targets = ["ground", "air"] }
[abilities]
chill = { use = "point", range = 12, radius = 3, effects = [{ status = "cold" }] }
daze = { use = "unit", range = 12, effects = [{ status = "dizzy" }] }
mend = { use = "unit", range = 12, affects = "friends", shot = "beam", effects = [{ heal = 9 }] }
blink = { use = "point", range = 12, effects = [{ teleport = true }] }
moult = { use = "self", effects = [{ become = "kite" }] }
seize = { use = "unit", range = 12, effects = [{ capture = true }] }
[statuses]
cold = { seconds = 2, speed = 0.5, colour = [10, 20, 250] }
dizzy = { seconds = 1, stunned = true }
"""
SHAPE = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv 0 0 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"


@pytest.fixture
def field(playtest, tmp_path):
    def make(terrain="size = [32, 32]", **options):
        (tmp_path / "shape.obj").write_text(SHAPE)
        game = playtest(level(tmp_path, RULES, terrain=terrain), window=(320, 240), **options)
        game.hud = False
        game.camera.look(target=(16, 16), span=14)
        return game

    return make


def sprites_near(game, point, metres=1.2, shape=None):
    sprites = scene_of(game).sprites
    near = np.linalg.norm(sprites["position"] - point, axis=1) < metres
    return sprites[near & (shape is None or sprites["shape"] == shape)]


def instance_of(game, entity):
    instances = scene_of(game).instances
    return instances[instances["id"] == entity.id][0]


@pytest.mark.parametrize(
    "shot",
    [pytest.param(it, marks=[pytest.mark.long] * (it not in ("beam", "acid"))) for it in get_args(ShotName)],
)
def test_every_shot_lands_on_an_aircraft_and_not_on_the_ground_below(field, shot):
    game = field(rules={"gun": {"weapon": {"shot": shot}}})
    game.spawn("gun", (12, 16))
    kite = game.spawn("kite", (18, 16), player=2)
    game.run_until(lambda: kite.health < 50, within=4)
    aloft = instance_of(game, kite)["position"]
    assert aloft[2] > 3
    hit = sprites_near(game, aloft + np.array([0, 0, 0.4]), 0.35)
    assert len(hit)
    assert not len(sprites_near(game, (18, 16, 0)))


def test_a_beam_joins_its_ends_and_healing_shows_on_the_healed(field):
    game = field()
    mage, hurt = game.spawn("mage", (12, 16)), game.spawn("dummy", (19, 16))
    game.set_health(hurt, 400)
    game.use(mage, "mend", hurt)
    game.run_until(lambda: hurt.health > 400, within=2)
    (beam,) = sprites_near(game, (19, 16, 0.5), shape=SpriteShape.BEAM)
    assert np.linalg.norm(beam["position"] + beam["tail"] - (12, 16, 0.5)) < 1
    assert beam["colour"][:3].argmax() == 1
    assert len(sprites_near(game, (19, 16, 1), shape=SpriteShape.PLUS))


def test_an_ability_rings_its_area_and_its_status_tints_those_in_it_until_it_ends(field):
    game = field()
    mage, inside, outside = (
        game.spawn("mage", (10, 16)),
        *game.spawn_many("dummy", [(17, 16), (17, 22)], player=2),
    )
    before, (x, y) = game.screenshot(), map(int, game.screen_of(inside))
    game.use(mage, "chill", (16, 16))
    game.run_until(lambda: inside.statuses, within=2)
    game.run(0.7)
    (ring,) = scene_of(game).decals
    assert ring["centre"].tolist() == [16, 16] and ring["half_size"][0] == pytest.approx(3, abs=0.05)
    assert instance_of(game, inside)["tint"][:3].tolist() == [10, 20, 250]
    assert not instance_of(game, outside)["tint"].any()
    assert int(game.screenshot()[-1 - y, x, 0]) < int(before[-1 - y, x, 0]) - 20
    game.run(2)
    assert not instance_of(game, inside)["tint"].any() and not len(scene_of(game).sprites)


def test_stars_circle_the_stunned(field):
    game = field()
    victim = game.spawn("dummy", (17, 16), player=2)
    game.use(game.spawn("mage", (10, 16)), "daze", victim)
    game.run_until(lambda: victim.statuses, within=2)
    game.run(0.8)
    assert len(sprites_near(game, (17, 16, 1.2), shape=SpriteShape.STAR))


def test_a_shield_flashes_only_while_there_is_some(field):
    game = field(rules={"gun": {"weapon": {"reload": 0.6}}})
    game.spawn("gun", (12, 16))
    turtle, flashes = game.spawn("turtle", (18, 16), player=2), []
    for _ in range(2):
        health = turtle.health
        game.run_until(lambda health=health: turtle.health < health, within=3)
        flashes.append(len(sprites_near(game, (18, 16, 0.5), shape=SpriteShape.BUBBLE)))
    assert flashes == [1, 0]


def test_a_cloaked_unit_lets_the_ground_show_through_and_is_still_picked(field):
    pictures, game = {}, field()
    bare = game.screenshot().astype(int)
    for kind in ("dummy", "ghost"):
        unit = game.spawn(kind, (16, 16))
        pictures[kind] = np.abs(game.screenshot() - bare).sum()
        assert game.pick(*game.screen_of(unit)).entity == unit
        game.remove(unit)
    assert 0.15 * pictures["dummy"] < pictures["ghost"] < 0.7 * pictures["dummy"]


def test_a_teleport_is_never_drawn_on_its_way(field):
    game = field()
    mage = game.spawn("mage", (10, 16))
    game.frame()
    game.use(mage, "blink", (20, 16))
    game.run_until(lambda: mage.position[0] > 15, within=2)
    scene = game.window.match_view.scene_builder.build(game.window.match_view.camera.lens, 0.5)
    assert scene.instances["position"][0, 0] == pytest.approx(20, abs=0.6)
    assert all(len(sprites_near(game, (x, 16, 0.4))) for x in (10, 20))


def test_a_model_follows_a_change_of_kind_or_of_owner(field):
    game = field()
    mage, prize = game.spawn("mage", (12, 16)), game.spawn("dummy", (17, 16), player=2)
    game.use(mage, "seize", prize)
    game.run(0.5)
    assert (instance_of(game, prize)["colour"] == instance_of(game, mage)["colour"]).all()
    game.use(mage, "moult")
    game.run(0.5)
    changed = instance_of(game, mage)
    assert changed["model"] == game.world.rules.index("kite") and changed["altitude"] > 3


def test_an_aircraft_banks_into_its_turn_and_falls_onward_when_it_dies(field):
    game = field()
    kite = game.spawn("kite", (4, 12))
    game.move(kite, (30, 12))
    game.run(1.5)
    assert np.abs(instance_of(game, kite)["slope"]).max() < 0.05
    game.move(kite, (kite.position[0] + 4, 30))
    game.run(0.3)
    assert instance_of(game, kite)["slope"][1] < -0.05  # Its northern wing dips.
    game.run(0.8)
    game.set_health(kite, 0)
    path = []
    for _ in range(4):
        game.step(7)
        path.append(scene_of(game).instances["position"][0].copy())
    north, up = np.array(path)[:, 1:].T
    assert up[0] > 2.5 > up[1] > 0 == pytest.approx(up[3], abs=0.01)
    assert north[3] > north[0] + 1
    assert np.linalg.norm(scene_of(game).marks["centre"][0] - path[3][:2]) < 0.01


def test_a_creature_bleeds_and_leaves_a_stain_where_a_machine_burns(field):
    game = field()
    beast = game.spawn("beast", (16, 16))
    game.set_health(beast, 5)
    game.run(1)
    drops = scene_of(game).sprites
    assert len(drops) and (drops["colour"][:, 1] == 0).all()
    game.set_health(beast, 0)
    game.run(4)
    scene = scene_of(game)
    assert scene.marks["shape"].tolist() == [DecalShape.SPLAT]
    assert not len(scene.sprites) and scene.instances["state"][0, CHARRED] < 128


def test_a_living_building_grows_with_no_blueprint_over_it(playtest):
    game = playtest(size=(32, 32), window=(320, 240))
    game.set_credits(1, 1000)
    game.build(game.spawn("grub", (12, 16)), "heart", (16.5, 16.5))
    game.run(6)
    (site,) = game.entities("heart")
    assert not site.complete and instance_of(game, site)["state"][UNBUILT] == 1


def test_a_hover_unit_rides_on_the_water_and_leaves_a_wake_there_alone(field):
    game = field(terrain="size = [32, 32]\nwater_level = 2")
    boat = game.spawn("boat", (10, 16))
    game.move(boat, (22, 16))
    game.run(2)
    assert instance_of(game, boat)["position"][2] == 2
    assert set(scene_of(game).tracks["shape"]) == {DecalShape.WAKE}
    game = field()
    game.move(game.spawn("boat", (10, 16)), (22, 16))
    game.run(2)
    assert not len(scene_of(game).tracks)


@pytest.mark.parametrize("quality", ["software", "medium"])
def test_an_aircraft_casts_its_shadow_right_below_it(studio, quality):
    stage = studio(plain(32), quality=quality, target=(17, 17), span=12)
    bare, flown = stage.draw(), stage.draw(instances=stage.pose(["manta"], [(16, 16)]))
    y, x = stage.pixel_of((16, 16, 0))
    around = np.s_[y - 4 : y + 5, x - 6 : x + 7]
    assert differs(bare, flown)[around].mean() > 0.25
    assert flown[around].sum() < bare[around].sum()
