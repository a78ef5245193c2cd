"""An order that the simulation gains has its whole interface with no code for it here."""

import pytest

from game.sim.commands import GroundOrder, TargetOrder, UnitCommand
from game.sim.commands.execution import COMMANDS
from game.sim.state.entities import Order
from game.ui.graphics.cursors import draw_cursor
from game.ui.input.actions import ACTIONS, ORDER_ACTIONS, read_order_actions
from game.ui.verbs import VERBS, read_verbs
from tests.ui.fields import orders, select, shown_text, use_controls
from tests.ui.test_orders import cursor_over


class DigIn(UnitCommand):
    order, title, description = Order.HOLD, "Dig in", "Stay for good."


class FallBack(GroundOrder):
    order, title = Order.MOVE, "Fall back"


class Shadow(TargetOrder):
    order, title = Order.GUARD, "Shadow"

    def target_refusal(self, world, target):
        return None if world.stats.mobile[target.kind] else "Only a unit can be shadowed."


class Refuel(TargetOrder):
    order, role = Order.GUARD, "army"

    def target_refusal(self, world, target):
        return None if world.stats.supply_given[target.kind] else "There is no fuel there."


@pytest.fixture
def tank(game, monkeypatch):
    for command in (DigIn, FallBack, Shadow, Refuel):
        monkeypatch.setitem(COMMANDS, command.__name__, command)
    for table, read in (
        (VERBS, read_verbs),
        (ORDER_ACTIONS, read_order_actions),
        (ACTIONS, read_order_actions),
    ):
        for name, each in read().items():
            monkeypatch.setitem(table, name, each)
    use_controls(game, dig_in=["d"], fall_back=["b"])
    select(game, tank := game.spawn("tank", (14, 22)))
    return tank


def test_each_aim_gets_a_button_a_key_and_a_cursor(game, tank):
    game.hover(*game.control("card.dig_in"))
    assert "Dig in  [D] Stay for good." in shown_text(game)
    game.press("d")
    game.press("b")
    assert draw_cursor(cursor_over(game, (220, 240))).pixels.any()
    game.click(220, 240)
    friend, depot = game.spawn("buggy", (20, 26)), game.spawn("depot", (24.5, 20.5))
    game.click_control("card.shadow")
    assert cursor_over(game, game.screen_of(depot)) == "forbidden"
    game.click(*game.screen_of(depot))
    assert "Only a unit can be shadowed." in shown_text(game)
    assert cursor_over(game, game.screen_of(friend)) == "shadow"
    game.click(*game.screen_of(friend))
    assert [type(each) for each in orders(game)] == [DigIn, FallBack, Shadow]


def test_one_without_a_title_is_a_right_click_where_the_rules_allow_it(game, tank):
    for kind, at in (("depot", (24.5, 20.5)), ("buggy", (20, 26))):
        game.click(*game.screen_of(game.spawn(kind, at)), button="right")
    assert [each.verb() for each in orders(game)] == ["refuel", "move"]
    assert "card.refuel" not in game.controls()


def test_the_controls_sheet_lists_them_and_still_fits(game, tank):
    game.press("f1")
    lowest = min(game.control(f"bind.{name}")[1] for name in ORDER_ACTIONS)
    assert "Fall back" in shown_text(game) and lowest > game.control("bind.last_alert")[1] - 3
