"""Playing from far out, where icons stand for models; and reading a crowd."""

import numpy as np
import pytest

from game.sim import commands
from game.ui.graphics.role_symbols import ROLES, roles_of
from game.ui.overlay.labels import FEW_BARS
from game.ui.overlay.role_icons import HIT_COLOUR
from game.view.palette import PALETTE
from tests.ui.fields import WINDOW, coloured, level, nearest, orders, select, where
from tests.ui.test_orders import cursor_over


@pytest.fixture
def far(playtest):
    """The whole of a large map, on which a tank is about a pixel long."""
    game = playtest(size=(256, 256), window=WINDOW)
    game.hud = False
    return game


def test_roles_follow_from_the_rules(playtest, tmp_path):
    kinds = """
    [kinds.sniper]
    based_on = "buggy"
    weapon = { range = 20 }
    [kinds.truck]
    based_on = "harvester"
    capacity = 0
    [kinds.silo]
    based_on = "depot"
    supply_given = 0
    """
    world = playtest(level(tmp_path, kinds)).world
    roles = dict(zip(world.rules.names, roles_of(world.stats).tolist(), strict=True))
    assert [list(ROLES)[roles[each]] for each in ("sniper", "truck", "silo")] == [
        "artillery",
        "worker",
        "building",
    ]
    stock = (
        "hq",
        "depot",
        "factory",
        "lab",
        "turret",
        "wall",
        "harvester",
        "buggy",
        "tank",
        "artillery",
        "walker",
    )
    assert len({roles[each] for each in stock}) == len(stock) and roles["tree"] == -1


@pytest.mark.parametrize("perspective", [False, True])
def test_an_icon_has_the_teams_colour_and_is_picked_exactly_where_it_is_drawn(far, perspective):
    far.camera.look(perspective=perspective)
    before = far.screenshot()
    buggy = far.spawn("buggy", (128, 128), player=2)
    after, middle = far.screenshot(), np.array(far.screen_of(buggy))
    change = np.abs(before.astype(int) - after).max(axis=2)
    pick = far.window.match_view.renderer.pick
    around = middle.astype(int) + np.mgrid[-9:10, -9:10].reshape(2, -1).T + 0.5
    picked = np.array([each for each in around if pick(*each).entity == buggy.id])
    assert len(picked) > 20 and nearest(coloured(after, PALETTE[2], 30), middle) < 3
    assert all(nearest(where(change > 12), each) == 0 for each in picked)
    assert all(nearest(picked, each) <= 2 for each in where(change > 12))


def test_a_match_is_played_on_icons(far):
    tank, harvester = far.spawn("tank", (100, 100)), far.spawn("harvester", (60, 130))
    enemy, crystal = far.spawn("depot", (160.5, 160.5), player=2), far.spawn("crystal", (40.5, 180.5))
    x, y = far.screen_of(tank)
    far.drag((x + 2, y - 10), (x + 20, y + 10))  # It touches the icon, and would miss the model.
    assert far.selection == [tank]
    corner = np.add(far.screen_of(enemy), 3)
    assert cursor_over(far, corner) == "attack"
    far.click(*corner, button="right")
    far.click(*np.add(far.screen_of(harvester), (2, 0)))
    far.click(*far.screen_of(crystal), button="right")
    assert [(type(each), each.units, each.target) for each in orders(far)] == [
        (commands.Attack, (tank.id,), enemy.id),
        (commands.Gather, (harvester.id,), crystal.id),
    ]


def test_an_icon_flashes_when_it_is_hit(far):
    far.spawn("tank", (128, 128))
    victim = far.spawn("harvester", (124, 124), player=2)
    health = victim.health
    assert not len(coloured(far.screenshot(), HIT_COLOUR))
    far.run_until(lambda: victim.health < health, within=5)
    assert nearest(coloured(far.screenshot(), HIT_COLOUR), far.screen_of(victim)) < 4


def test_what_fog_hides_has_no_icon(playtest):
    game = playtest(size=(200, 200), window=WINDOW, fog=True)
    game.spawn("tank", (50, 50))
    game.step(5)
    before = game.screenshot()
    hidden = game.spawn("tank", (150, 150), player=2)
    assert (game.screenshot() == before).all() and game.pick(*game.screen_of(hidden)).entity is None


def test_models_fade_into_icons_and_are_then_left_out(far):
    far.spawn("tank", (128, 128))
    far.camera.look(target=(128, 128), span=12)
    view, stages = far.window.match_view, []
    for _ in range(75):
        view.camera.look(span=view.camera.span * 1.02)
        view.advance(0.03)
        far.window.shell.draw()
        shown = view.renderer.shown
        stages.append((int(shown.scene.icons["colour"][:, 3].sum()), len(shown.bodies)))
    assert stages[0] == (0, 1) and stages[-1] == (255, 0) and len(set(stages)) > 4
    assert all(models == (opacity < 255) for opacity, models in stages)


def test_a_crowd_is_a_mass_of_its_colour_with_a_few_icons_that_can_be_read(far):
    points = 108 + 1.4 * np.mgrid[:30, :30].reshape(2, -1).T
    far.spawn_many("tank", points.tolist())
    far.camera.look(target=(128, 128), span=70)
    x, y = map(int, far.screen_of((128, 128)))
    middle = far.screenshot()[::-1][y - 25 : y + 25, x - 40 : x + 40].astype(int)
    assert (middle[..., 2] > 1.5 * middle[..., 1]).mean() > 0.85
    assert 5 < (far.window.match_view.renderer.shown.scene.icons["radius"] > 5.5).sum() < 200


@pytest.mark.parametrize(("size", "window"), [((1024, 1024), WINDOW), ((600, 24), (300, 400))])
def test_a_key_shows_the_whole_of_any_map_and_goes_back(playtest, size, window):
    game = playtest(size=size, window=window)
    game.camera.look(target=(10, 10), span=20)
    game.press("o")
    for corner in ((1, 1), (size[0] - 1, 1), (1, size[1] - 1), np.subtract(size, 1)):
        x, y = game.screen_of(tuple(corner))
        assert 0 < x < window[0] and 0 < y < window[1]
    game.press("o")
    assert (game.camera.target[:2], game.camera.span) == ((10, 10), 20)


def test_health_bars_thin_out_in_a_crowd_and_the_worst_hurt_keep_theirs(game):
    buggies = game.spawn_many("buggy", (14 + np.mgrid[:12, :12].reshape(2, -1).T).tolist())
    select(game, *buggies[:12])
    game.frame()
    assert set(game.window.match_view.labels) == {each.id for each in buggies[:12]}
    for index, buggy in enumerate(buggies):
        game.set_health(buggy, 5 if index == 77 else 60)
    game.frame()
    labels = game.window.match_view.labels
    assert len(labels) == FEW_BARS and buggies[77].id in labels
    assert all(
        nearest(np.array(list(labels.values())), game.screen_of(each.position)) < 60 for each in buggies[::9]
    )
