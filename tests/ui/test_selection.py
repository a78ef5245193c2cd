import numpy as np
import pytest

from tests.ui.fields import box_round, changed, level, nearest, select, use_controls


def test_click_shift_and_empty_ground(game):
    one, two = game.spawn_many("tank", [(18, 22), (22, 18)])
    game.click(*game.screen_of(one))
    assert game.selection == [one]
    game.click(*game.screen_of(two), modifiers=["shift"])
    game.click(*game.screen_of((24, 24)), modifiers=["shift"])
    assert game.selection == [one, two]
    game.click(*game.screen_of(one), modifiers=["shift"])
    assert game.selection == [two]
    game.click(*game.screen_of((24, 24)))
    assert game.selection == []


def test_ctrl_takes_a_kind_and_shift_drops_in_the_world_and_in_the_panel(game):
    tanks, buggies = (
        game.spawn_many(*each) for each in (("tank", [(18, 22), (22, 18)]), ("buggy", [(22, 22), (24, 22)]))
    )
    game.click(*game.screen_of(tanks[0]), modifiers=["ctrl"])
    assert game.selection == tanks
    game.click(*game.screen_of(buggies[0]), modifiers=["ctrl", "shift"])
    assert game.selection == tanks + buggies
    game.click(*game.screen_of(tanks[1]), modifiers=["ctrl", "shift"])
    assert game.selection == buggies
    game.double_click(*game.screen_of(tanks[0]), modifiers=["shift"])
    assert game.selection == tanks + buggies
    game.click(*game.control("selection.buggy"), modifiers=["shift"])
    game.drag(*box_round(game, tanks[:1]), modifiers=["ctrl"])
    assert game.selection == tanks[1:]
    game.click(*game.control("portrait"), modifiers=["ctrl"])
    assert game.selection == tanks


def test_alt_takes_units_out_of_their_other_groups(game):
    one, two, three = game.spawn_many("tank", [(5, 30), (6, 32), (30, 5)])
    for units, key in (((one, two, three), "ctrl+1"), ((two,), "alt+2"), ((three,), "alt+shift+2")):
        select(game, *units)
        game.press(key)
    for key, members in (("1", [one]), ("2", [two, three])):
        game.press(key)
        assert game.selection == members


def test_a_near_miss_takes_a_small_unit(game):
    buggy = game.spawn("buggy", (20, 20))
    x, y = game.screen_of(buggy)
    while game.pick(x, y).entity:
        x += 1
    game.click(x + 12, y)
    assert game.selection == []
    game.click(x + 2, y)
    assert game.selection == [buggy]


def test_a_box_takes_the_army_before_harvesters_before_buildings(game):
    depot, harvester = game.spawn("depot", (20.5, 24.5)), game.spawn("harvester", (20, 20))
    tank, enemy = game.spawn("tank", (23, 19)), game.spawn("harvester", (23, 22), player=2)
    box = box_round(game, [depot, harvester, tank, enemy])
    for best in (tank, harvester, depot):
        game.drag(*box)
        assert game.selection == [best]
        game.remove(best)
    game.drag(*box)
    assert game.selection == []


@pytest.mark.parametrize("perspective", [False, True])
def test_a_box_takes_just_what_shows_in_it(game, perspective):
    units = game.spawn_many("buggy", [(x, y) for x in range(14, 30, 2) for y in range(14, 30, 2)])
    game.hud = False
    game.camera.look(yaw=20, perspective=perspective)
    game.drag((333, 231), (190, 140))
    pixels, _ = game.camera.lens.project(game.positions(units) + np.array([0, 0, 0.2]))
    outside = (np.abs(pixels - (261.5, 185.5)) - (71.5, 45.5)).max(axis=1)
    taken = np.array([unit in game.selection for unit in units])
    assert taken[outside < -2].all() and not taken[outside > 2].any() and 5 < taken.sum() < 50


def test_a_box_shows_what_it_will_take_before_the_release(game):
    inside, outside = game.spawn_many("tank", [(20, 20), (26, 14)])
    start, end = box_round(game, [inside], 20)
    game.mouse_down(*start)
    game.hover(*end)
    assert game.label_of(inside) and not game.label_of(outside) and game.selection == []


def test_a_double_click_takes_that_kind_on_screen(game):
    near = game.spawn_many("tank", [(18, 22), (22, 18)])
    game.spawn("tank", (39, 1)), game.spawn("buggy", (22, 22)), game.spawn("tank", (25, 25), player=2)
    game.camera.look(span=16)
    game.double_click(*game.screen_of(near[0]))
    assert game.selection == near


def test_an_enemy_can_be_looked_at_but_never_joins_or_takes_orders(game):
    own, enemy = game.spawn("harvester", (18, 22)), game.spawn("harvester", (22, 18), player=2)
    game.click(*game.screen_of(enemy))
    game.click(*game.screen_of((24, 24)), button="right")
    assert game.selection == [enemy] and enemy.idle and "card" not in game.controls()
    game.click(*game.screen_of(own), modifiers=["shift"])
    assert game.selection == [own]


def test_groups_are_set_added_to_recalled_and_jumped_to(game):
    one, two, three = game.spawn_many("tank", [(5, 30), (6, 32), (30, 5)])
    select(game, one)
    game.press("ctrl+1")
    select(game, two)
    game.press("shift+1")
    select(game, three)
    game.press("2")
    assert game.selection == [three]
    game.press("1")
    assert game.selection == [one, two] and game.camera.target[:2] == (18, 18)
    game.press("1")
    assert min(each.distance_to(game.camera.target) for each in (one, two)) < 0.1
    game.remove(one)
    select(game, three)
    game.click_control("group.1")
    assert game.selection == [two]


def test_a_unit_smaller_than_a_pixel_can_be_clicked(game):
    buggies = game.spawn_many("buggy", [(5, 5), (30, 8), (12, 33)])
    game.camera.look(span=2000)
    for buggy in buggies:
        game.click(*game.screen_of(buggy))
        assert game.selection == [buggy]


def test_shift_and_period_take_all_the_idle_as_a_real_keyboard_sends_them(game):
    harvesters = game.spawn_many("harvester", [(15, 15), (18, 18)])
    game.press("shift+>")
    assert game.selection == harvesters


def test_the_army_key_tab_and_escape(game):
    tank, harvester = game.spawn("tank", (2, 38)), game.spawn("harvester", (20, 20))
    game.spawn("tank", (38, 2), player=2)
    game.press("ctrl+a")
    assert game.selection == [tank]
    select(game, tank, harvester)
    assert "card.depot" not in game.controls()
    game.press("tab")
    assert "card.depot" in game.controls()
    game.click_control("selection.harvester")
    assert game.selection == [harvester]
    game.press("escape")
    assert game.selection == []


def test_idle_harvesters_come_in_turn(game):
    one, busy, two = game.spawn_many("harvester", [(5, 5), (20, 20), (30, 8)])
    game.move(busy, (30, 30))
    for expected in (one, two):
        game.press("period")
        assert game.selection == [expected] and expected.distance_to(game.camera.target) < 0.1
    game.click_control("idle_harvester")
    assert game.selection == [one]


def test_a_fast_unit_is_taken_from_where_it_was_pressed(game):
    buggy = game.spawn("buggy", (20, 20))
    game.move(buggy, (35, 10))
    at = game.screen_of(buggy)
    game.mouse_down(*at)
    game.run(1.5)
    assert game.pick(*at).entity is None
    game.mouse_up(*at)
    assert game.selection == [buggy]


def test_the_place_of_the_press_owns_the_gesture(game):
    tank = game.spawn("tank", (20, 22))
    beyond = np.add(game.screen_of(tank), 30)
    game.drag(beyond, game.control("minimap"))
    assert game.selection == [tank] and game.camera.target[:2] == (18, 18)
    select(game)
    game.drag(game.control("minimap"), game.window.app.size)
    assert game.selection == [] and game.camera.target[:2] != (18, 18)


def test_a_double_click_on_a_vanishing_button_does_not_reach_the_unit_behind(game):
    game.set_credits(1, 99)
    site = game.build(game.spawn("harvester", (30, 30)), "wall", (33, 33))
    select(game, site)
    button = game.control("card.cancel")
    game.camera.look(target=(14, 28))
    behind = game.spawn("depot", game.pick(*button).ground)
    game.double_click(*button)
    assert not site.alive and "card.cancel" not in game.controls()
    assert game.pick(*button).entity == behind
    assert game.selection == []


def test_losing_focus_ends_keys_and_boxes(game):
    one, two = game.spawn_many("tank", [(18, 22), (22, 18)])
    select(game, one)
    game.key_down("left")
    game.key_down("shift")
    game.mouse_down(200, 250)
    game.hover(330, 120)
    game.focus(False)
    game.focus(True)
    target = game.camera.target
    game.wait(0.5)
    assert game.camera.target == target and game.label_of(two) is None
    game.click(*game.screen_of(two))
    assert game.selection == [two]


def test_hover_lights_a_unit_and_follows_without_motion(game):
    first = game.spawn("tank", (20, 20))
    at, plain = game.screen_of(first), game.screenshot()
    game.hover(*at)
    assert game.cursor.entity == first and nearest(changed(plain, game.screenshot()), at) < 1.5
    game.remove(first)
    assert game.window.match_view.cursor.entity is None
    second = game.spawn("tank", (20, 20))
    game.frame()
    assert game.cursor.entity == second and game.label_of(second)


@pytest.mark.parametrize("size", [(400, 240), (500, 300), (800, 480)])
def test_clicks_in_all_four_corners_after_a_resize(game, size):
    game.hud = False
    game.resize(*size)
    game.camera.look(target=(20, 20), span=12, pitch=90, yaw=90)
    width, height = size
    for corner in ((0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)):
        tank = game.spawn("tank", game.pick(*corner).ground)
        game.click(*corner)
        assert game.selection == [tank]
    game.click(width + 20, -5)
    assert game.selection == []


def test_screen_of_finds_a_hollow_model_and_a_hidden_one(playtest, tmp_path):
    posts = [(x, z) for x in (-1, 0.8) for z in (-1, 0.8)]
    corners = [
        f"v {x + dx} {y} {z + dz}"
        for x, z in posts
        for dx, y, dz in ((0, 0, 0), (0.2, 0, 0.2), (0.1, 1, 0.1))
    ]
    faces = [f"f {3 * post + 1} {3 * post + 2} {3 * post + 3}" for post in range(4)]
    (tmp_path / "posts.obj").write_text("\n".join(corners + faces))
    kinds = '[kinds.posts]\ncategory = "prop"\nfootprint = 2\nmodel = "posts.obj"'
    game = playtest(level(tmp_path, kinds, "fog = true"), window=(400, 300))
    game.spawn("tank", (3, 8))
    hollow, hidden = game.spawn("posts", (8, 8)), game.spawn("tank", (36, 36), player=2)
    game.step(5)
    game.camera.look(target=(8, 8), span=8, yaw=80)
    assert game.pick(*game.screen_of((8, 8, 0.4))).entity is None
    assert game.pick(*game.screen_of(hollow)).entity == hollow
    assert np.allclose(game.screen_of(hidden), game.screen_of((36, 36)), atol=20)


def test_every_stock_kind_is_picked_at_its_screen_position_on_the_whole_map(playtest):
    game = playtest(size=(64, 64), window=(640, 400))
    names = game.world.rules.names
    for index, kind in enumerate(names):
        entity = game.spawn(kind, (5 + index % 8 * 7.5, 5 + index // 8 * 7.5))
        assert game.pick(*game.screen_of(entity)).entity == entity


def test_under_inspect_a_click_selects_and_a_drag_orbits(game):
    use_controls(game, "inspect")
    one, two = game.spawn_many("tank", [(18, 22), (22, 18)])
    game.drag(game.screen_of(one), np.add(game.screen_of(one), 2))
    assert game.selection == [one] and game.camera.yaw == 45
    game.drag(game.screen_of(two), np.add(game.screen_of(two), (30, 0)))
    assert game.selection == [one] and game.camera.yaw != 45
    game.drag(*box_round(game, [one, two]), modifiers=["alt"])
    assert game.selection == [one, two]
