import math

import numpy as np
import pytest

from game.sim import commands
from game.sim.state.entities import Stance
from tests.ui.fields import WINDOW, changed, hills, listen, nearest, orders, select, shown_text


def cursor_over(game, at) -> str:
    game.hover(*at)
    game.frame()
    return game.window.app.devices.cursor_shape


def test_a_right_click_sends_a_buggy_round_the_wall(playtest):
    game = playtest(rows=["..#..", "..#..", "....."], window=WINDOW)
    buggy = game.spawn("buggy", at=(0.5, 2.5))
    game.click(*game.screen_of(buggy))
    game.click(*game.screen_of((4.5, 2.5)), button="right")
    game.run_until(lambda: buggy.idle, within=10)
    assert buggy.distance_to((4.5, 2.5)) < 0.5


def test_a_right_click_during_a_fast_pan_goes_where_the_picture_showed(playtest, tmp_path):
    game = playtest(hills(tmp_path), window=WINDOW)
    select(game, game.spawn("tank", (2, 2)))
    game.camera.look(target=(30, 30), span=30)
    game.key_down("left")
    shown = game.pick(300, 200).ground
    game.window.shell.advance(0.2)
    game.window.button(300, 200, "right", (), down=True)
    game.wait(0.1)
    game.mouse_up(300, 200, "right")
    assert math.dist(game.pick(300, 200).ground, shown) > 5
    assert math.dist(orders(game)[-1].goal, shown[:2]) < 0.01


def test_an_order_answers_in_the_same_frame_with_a_marker_and_a_sound(game):
    select(game, game.spawn("tank", (14, 22)))
    at, heard = game.screen_of((26, 20)), listen(game)
    before = game.screenshot()
    game.click(*at, button="right")
    around = changed(before, game.screenshot()) - at
    assert [name for name, *_ in heard] == ["order"]
    assert all(nearest(around, (0, side)) < 4 for side in (-10, 10))
    game.press("s")
    game.run(1)
    assert nearest(changed(before, game.screenshot()), at) > 20 and heard[1][0] == "order"


@pytest.mark.parametrize(
    ("actor", "kind", "player", "shape", "expected"),
    [
        ("tank", "harvester", 2, "attack", commands.Attack),
        ("tank", "harvester", 1, "select", commands.Move),
        ("tank", "tree", 0, "move", commands.Move),
        ("harvester", "crystal", 0, "gather", commands.Gather),
        ("harvester", "depot", 1, "repair", commands.Repair),
        ("factory", "crystal", 0, "rally", commands.SetRally),
    ],
)
def test_the_cursor_shows_the_order_that_a_right_click_gives(game, actor, kind, player, shape, expected):
    select(game, game.spawn(actor, (14, 22)))
    target = game.spawn(kind, (24.5, 20.5), player)
    if kind == "depot":
        game.set_health(target, 10)
    assert cursor_over(game, game.screen_of(target)) == shape
    game.click(*game.screen_of(target), button="right")
    (order,) = orders(game)
    assert type(order) is expected and getattr(order, "target", target.id) == target.id
    assert getattr(order, "at", (24.5, 20.5)) == (24.5, 20.5)
    assert cursor_over(game, game.control("minimap")) == "arrow"


def test_those_who_cannot_do_it_drive_along(game):
    tank, harvester = game.spawn("tank", (14, 22)), game.spawn("harvester", (16, 22))
    select(game, tank, harvester)
    game.click(*game.screen_of(game.spawn("crystal", (24.5, 20.5))), button="right")
    assert (tank.order, harvester.order) == ("move", "gather")


def test_a_right_drag_spreads_them_along_the_line(game):
    tanks = game.spawn_many("buggy", [(16 + index, 24) for index in range(5)])
    select(game, *tanks)
    game.drag(game.screen_of((18, 20)), game.screen_of((30, 20)), button="right")
    game.run_until(lambda: all(each.idle for each in tanks), within=15)
    places = game.positions(tanks)
    assert np.abs(places[:, 1] - 20).max() < 0.6 and np.diff(np.sort(places[:, 0])).min() > 1.8


def test_a_right_click_made_with_a_moving_hand_is_no_line(game):
    select(game, *game.spawn_many("tank", [(16, 24), (18, 24)]))
    game.drag((300, 200), (310, 205), button="right")
    assert orders(game)[-1].line == () and orders(game)[-1].goal == game.pick(300, 200).ground[:2]


@pytest.mark.parametrize(("key", "order"), [("a", "attack_move"), ("p", "patrol"), ("g", "guard")])
def test_a_key_arms_an_order_for_the_next_click_only(game, key, order):
    tank, friend = game.spawn("tank", (14, 22)), game.spawn("harvester", (24, 20))
    select(game, tank)
    for cancel in (lambda: game.press("escape"), lambda: game.click(300, 200, button="right")):
        game.press(key)
        cancel()
        assert tank.idle and game.selection == [tank] and cursor_over(game, (220, 240)) == "move"
    game.press(key)
    game.click(*game.screen_of(friend))
    assert tank.order == order and game.selection == [tank]
    game.click(*game.screen_of(friend))
    assert game.selection == [friend]


def test_a_double_click_gives_an_armed_order_and_keeps_the_selection(game):
    tank, _ = game.spawn_many("tank", [(14, 22), (22, 14)])
    game.click(*game.screen_of(tank))
    game.press("a")
    game.double_click(220, 240)
    assert tank.order == "attack_move" and game.selection == [tank]


def test_hold_stop_and_stances(game):
    tank = game.spawn("tank", (20, 20))
    select(game, tank)
    game.press("h")
    assert tank.order == "hold"
    game.click_control("card.stop")
    assert tank.idle
    game.press("z")
    game.click_control("card.stance_hold_fire")
    assert [each.stance for each in orders(game)[-2:]] == [Stance.ATTACK, Stance.HOLD_FIRE]


def test_guarding_the_ground_is_refused_aloud(game):
    select(game, game.spawn("tank", (14, 22)))
    game.press("g")
    heard = listen(game)
    assert cursor_over(game, (300, 200)) == "forbidden"
    game.click(300, 200)
    assert not orders(game) and heard[0][0] == "refuse" and "friend" in shown_text(game)


def test_queued_orders_show_as_lines_and_are_driven_in_turn(game):
    buggy, stops = game.spawn("buggy", (14, 24)), [(24, 28), (28, 18)]
    select(game, buggy)
    before = game.screenshot()
    for stop in stops:
        game.click(*game.screen_of(stop), button="right", modifiers=["shift"])
    game.window.match_view.advance(2)
    drawn = changed(before, game.screenshot())
    assert all(nearest(drawn, game.screen_of(middle)) < 1.5 for middle in ((19, 26), (26, 23)))
    assert nearest(drawn, game.screen_of((21, 21))) > 10
    for stop in stops:
        game.run_until(lambda stop=stop: buggy.distance_to(stop) < 1.5, within=6)


def test_what_fog_hides_is_like_empty_ground_and_a_marker_stays_where_it_was_last_seen(playtest):
    game = playtest(size=(60, 60), window=WINDOW, fog=True, rules={"artillery": {"sight": 5.0}})
    gun, hidden = game.spawn("artillery", (20, 30)), game.spawn("harvester", (36, 30), player=2)
    runner = game.spawn("harvester", (20, 34), player=2)
    game.step(5)
    game.camera.look(target=(24, 28), span=30)
    select(game, gun)
    assert cursor_over(game, game.screen_of(hidden)) == "move" and game.label_of(hidden) is None
    game.click(*game.screen_of(hidden), button="right")
    assert type(orders(game)[-1]) is commands.Move
    game.move(runner, (20, 58))
    game.click(*game.screen_of(runner), button="right")
    marker = game.window.match_view.context.feedback.markers[-1]
    game.hold(gun)
    while game.sees(1, runner):
        last = runner.position[:2]
        game.frame()
        game.match.step()
    for _ in range(10):
        game.match.step()
    game.frame()
    assert runner.distance_to(last) > 1 and math.dist(marker.places[0], last) < 0.01


def test_the_minimap_takes_clicks_drags_and_orders(game):
    tank = game.spawn("tank", (20, 20))
    select(game, tank)
    x, y = game.control("minimap")
    game.click(x, y)
    assert game.camera.target[:2] == pytest.approx((20, 20))
    game.drag((x, y), (x, y + 200))
    assert game.camera.target[:2] == (40, 40)  # Up on the minimap is up on the screen: north-east.
    game.click(x + 30, y, button="right")
    east, north = orders(game)[-1].goal
    assert east > 30 and east + north == pytest.approx(40)
    game.press("a")
    game.click(x, y - 20)
    assert tank.order == "attack_move" and game.camera.target[:2] == (40, 40)


@pytest.mark.parametrize("yaw", [45, 90, 200])
def test_the_minimaps_letters_lie_towards_their_points_of_the_compass(game, monkeypatch, yaw):
    game.camera.look(yaw=yaw)
    places = {}
    monkeypatch.setattr(
        game.window.app.graphics.canvas, "text", lambda text, x, y, *_, **__: places.update({text: (x, y)})
    )
    game.frame()
    for letter, edge in {"N": (20, 40), "E": (40, 20), "S": (20, 0), "W": (0, 20)}.items():
        game.camera.look(target=(20, 20))
        game.click(*places[letter])
        assert math.dist(game.camera.target[:2], edge) < 2


def test_a_right_click_on_a_field_on_the_minimap_sends_miners_to_mine_it(game):
    crystal = game.spawn("crystal", (20.5, 20.5))
    miner, tank = game.spawn("harvester", (5, 5)), game.spawn("tank", (8, 5))
    base = game.spawn("hq", (10.5, 30.5))
    x, y = game.control("minimap")
    select(game, miner, tank)
    game.click(x + 1, y, button="right")
    assert (miner.order, tank.order) == ("gather", "move")
    game.click(x + 8, y, button="right")
    assert miner.order == "move"
    select(game, base)
    game.click(x + 1, y, button="right")
    assert orders(game)[-1].target == crystal.id


@pytest.mark.parametrize(("owner", "order"), [(0, "attack_move"), (2, "attack")])
def test_an_attack_move_onto_a_derrick_spares_it_unless_an_enemy_holds_it(game, owner, order):
    tank, derrick = game.spawn("tank", (12, 22)), game.spawn("derrick", (22.5, 20.5), player=owner)
    select(game, tank)
    game.press("a")
    game.click(*game.screen_of(derrick))
    assert tank.order == order
    game.run(4)
    assert (derrick.health == derrick.max_health) == (owner == 0)
