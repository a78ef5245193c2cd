import pytest

from game.sim import commands
from game.ui.input.actions import ACTIONS, ORDER_ACTIONS
from tests.ui.fields import WINDOW, changed, level, nearest, orders, select, shown_text, use_controls


def tooltip_of(game, name: str) -> str:
    game.hover(*game.control(name))
    return shown_text(game)


def queue(game) -> list[str]:
    return [game.world.rules.names[kind] for kind in game.world.production.kind]


@pytest.fixture
def builder(game):
    game.set_credits(1, 1000)
    harvester = game.spawn("harvester", (14, 24))
    select(game, harvester)
    return harvester


def test_training_by_button_and_key_and_cancelling_from_the_queue(game):
    game.set_credits(1, 1000)
    select(game, game.spawn("factory", (20, 20)))
    game.click_control("card.tank")
    game.press("b")
    game.press("a")
    assert queue(game) == ["tank", "buggy", "artillery"]
    game.click_control("queue.1")
    assert queue(game) == ["tank", "artillery"]
    game.press("delete")
    assert queue(game) == ["tank"] and game.credits(1) == 1000 - game.world.rules.kinds["tank"].cost


def test_shift_trains_five_shared_among_the_buildings(game):
    game.set_credits(1, 1000)
    factories = game.spawn_many("factory", [(14, 24), (24, 14)])
    select(game, *factories)
    game.click_control("card.buggy", modifiers=["shift"])
    assert sorted(game.world.production.building.tolist().count(each.id) for each in factories) == [2, 3]


def test_tooltips_give_the_cost_what_it_beats_and_why_not(game):
    select(game, game.spawn("factory", (20, 20)))
    text = tooltip_of(game, "card.buggy")
    assert f"{game.world.rules.kinds['buggy'].cost} credits" in text and "Not enough credits" in text
    assert "beats artillery" in text.casefold() and "Loses to " in text
    game.set_credits(1, 5000)
    assert "Requires a finished lab" in tooltip_of(game, "card.walker")
    game.click_control("card.walker")
    game.hover(260, 200)
    assert queue(game) == [] and "Requires a finished lab" in shown_text(game)


def test_an_upgrade_is_researched_from_the_card_and_then_leaves_it(playtest, tmp_path):
    upgrade = '[upgrades.quick]\ntitle = "Quick study"\nbuilt_at = "lab"\nbuild_seconds = 0.5'
    game = playtest(level(tmp_path, upgrade), window=WINDOW)
    select(game, game.spawn("lab", (20.5, 20.5)))
    game.click_control("card.quick")
    assert "queue.0" in game.controls()
    game.run(1)
    assert "card.quick" not in game.controls() and "Quick study complete" in shown_text(game)


def test_new_kinds_get_buttons_pages_and_keys_that_never_clash(playtest, tmp_path):
    kinds = "".join(
        f'[kinds.ranger{index}]\nbased_on = "buggy"\nhotkey = "q"\ncost = 0\n' for index in range(12)
    )
    game = playtest(level(tmp_path, kinds), window=WINDOW)
    use_controls(game, pan_up=["w"], pan_left=["a"], pan_down=["s"], pan_right=["d"])
    match_view = game.window.match_view
    for maker in ("harvester", "factory"):
        select(game, game.spawn(maker, (20, 20) if maker == "factory" else (5, 5)))
        keys = [slot.key.casefold() for row in match_view.controller.card.rows() for slot in row if slot.key]
        assert len(set(keys)) == len(keys) > 8
        assert all(
            match_view.bindings.action(key, ()) not in ACTIONS.keys() - ORDER_ACTIONS.keys() for key in keys
        )
    game.click_control("card.more")
    game.press(next(it.key for it in match_view.controller.card.rows()[0] if it.name == "ranger11"))
    assert queue(game) == ["ranger11"] and "card.ranger11" in game.controls()


def test_the_ghost_says_why_a_site_is_refused_and_a_good_one_is_built(game, builder):
    boulder = game.spawn("boulder", (26, 20))
    game.click_control("card.depot")
    blocked, free = game.screen_of(boulder.position), game.screen_of((21.3, 26.8))
    game.hover(*blocked)
    assert "Boulder is in the way" in shown_text(game) and game.window.app.devices.cursor_shape == "forbidden"
    game.click(*blocked)
    assert not orders(game)
    before = game.screenshot()
    game.hover(*free)
    assert nearest(changed(before, game.screenshot()), game.screen_of((21.5, 26.5, 1.2))) < 1.5
    assert game.pick(*free).entity is None
    game.click(*free)
    (site,) = game.entities("depot")
    assert site.position[:2] == (21.5, 26.5) and builder.order == "build"
    game.click(*game.screen_of(site))
    assert game.selection == [site] and not site.complete
    game.click_control("card.cancel")
    assert not site.alive and game.credits(1) == 1000


def test_shift_places_several_until_it_is_let_go(game, builder):
    game.click_control("card.depot")
    game.key_down("shift")
    for at in ((21, 27), (27, 21)):
        game.click(*game.screen_of(at))
    game.key_up("shift")
    game.click(*game.screen_of((28, 28)))
    assert len(game.entities("depot")) == 2 and game.selection == []


@pytest.mark.parametrize(("modifiers", "finishing_order"), [([], [1, 0]), (["shift"], [0, 1])])
def test_a_builder_finishes_every_site_and_goes_back_to_its_crystal(
    game, builder, modifiers, finishing_order
):
    game.gather(builder, game.spawn("crystal", (12.5, 20.5)))
    game.step()
    for at in ((21, 27), (27, 21)):
        game.click_control("card.depot")
        game.click(*game.screen_of(at), modifiers=modifiers)
        game.run(1)
    sites = game.entities("depot")
    assert "Needs a builder" not in shown_text(game)
    game.run_until(lambda: builder.order == "gather", within=60)
    assert [each.id for each in game.events("constructed")] == [sites[each].id for each in finishing_order]


def test_a_site_says_when_it_has_no_builder(game, builder):
    site = game.build(builder, "depot", (20.5, 20.5))
    game.stop(builder)
    assert "Needs a builder" in shown_text(game)
    game.click(*game.screen_of(site), button="right")
    assert "Needs a builder" not in shown_text(game)


def test_walls_are_dragged_in_lines_round_obstacles_as_far_as_the_credits_go(game, builder):
    game.set_credits(1, 6 * game.world.rules.kinds["wall"].cost)
    game.spawn("tree", (22.5, 20.5))
    game.click_control("card.wall")
    game.drag(game.screen_of((20.5, 20.5)), game.screen_of((30.5, 20.5)))
    assert [each.position[:2] for each in game.entities("wall")] == [
        (x + 0.5, 20.5) for x in (20, 21, 23, 24, 25, 26)
    ]
    assert [each.queued for each in orders(game)] == [False, *[True] * 5]


def test_placing_ends_with_the_builder(game, builder):
    game.click_control("card.depot")
    game.mouse_down(300, 200)
    game.remove(builder)
    game.mouse_up(300, 200)
    assert not orders(game)


def test_a_rally_point_is_set_by_right_click_and_shown(game):
    select(game, game.spawn("factory", (14, 24)))
    before = game.screenshot()
    game.click(*game.screen_of((28, 20)), button="right")
    game.run(1)
    assert type(orders(game)[-1]) is commands.SetRally
    assert nearest(changed(before, game.screenshot()), game.screen_of((21, 22))) < 1.5


@pytest.mark.parametrize("kind", ["bastion", "skimmer", "lancer"])
def test_long_names_of_abilities_show_whole_in_a_small_window(game, kind):
    game.resize(960, 540)
    select(game, game.spawn(kind, (14, 24)))
    rules = game.world.rules
    titles = [rules.abilities[name].title for name in rules.kinds[kind].abilities]
    assert titles and all(title in shown_text(game) for title in titles)


@pytest.mark.parametrize(("base", "worker"), [("hq", "harvester"), ("heart", "grub")])
def test_a_new_worker_goes_mining_unless_the_player_has_set_a_rally_point(game, base, worker):
    game.set_credits(1, 1000)
    game.spawn("crystal", (24.5, 18.5))
    bases = game.spawn_many(base, [(14.5, 22.5), (14.5, 12.5)])
    game.rally(bases[1], (6, 6))
    select(game, *bases)
    game.click_control(f"card.{worker}")
    game.click_control(f"card.{worker}")
    game.run_until(lambda: len(game.entities(worker)) == 2, within=30)
    assert sorted(each.order for each in game.entities(worker)) == ["gather", "move"]


def test_a_new_worker_is_not_sent_across_the_map(game):
    game.set_credits(1, 1000)
    game.spawn("crystal", (36.5, 36.5))
    select(game, game.spawn("hq", (10.5, 10.5)))
    game.click_control("card.harvester")
    assert queue(game) == ["harvester"] and not len(game.world.rallies)


def test_an_order_key_with_nothing_selected_says_what_is_missing(game):
    game.press("g")
    assert "Select something of yours first. Ctrl+A selects your army." in shown_text(game)
