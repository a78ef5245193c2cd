"""The field guide, and the words that it shares with the tooltips, for a faction that it has never met."""

import pytest

from game.content.rules.statuses import Modifiers
from game.content.rules.values import Titled
from game.testing import Playtest
from game.ui import descriptions as words
from game.ui.graphics.effect_symbols import ability_icon, status_icon
from game.ui.graphics.symbols import draw_symbol
from game.ui.guide.tree import TechTree
from tests.ui.fields import WINDOW, level, select, shown_text

RAIDERS = """
[factions.raiders]
starts_with = { den = 1 }
[kinds]
den = { model = "box.obj", faction = "raiders", category = "building" }
forge = { based_on = "den", built_at = "wasp", requires = ["den"] }
wasp = { model = "box.obj", faction = "raiders", built_at = "den", speed = 4, abilities = ["frost", "moult"] }
queen = { model = "box.obj", faction = "raiders", speed = 2 }
[statuses.chilled]
seconds = 4
speed = 0.5
reload = 2
health_per_second = -2
until = ["hurt"]
[abilities.frost]
use = "point"
range = 10
radius = 3
cooldown = 20
targets = ["ground"]
effects = [{ damage = 20 }, { status = "chilled" }, { heal = 5, on = "user" }, { spawn = "wasp", count = 2 }]
[abilities.moult]
use = "self"
requires = ["forge"]
effects = [{ become = "queen" }]
[upgrades]
plates = { built_at = "forge", toughness = 1.25, applies_to = ["wasp"], excludes = ["stings"] }
stings = { built_at = "forge", damage = 1.5, applies_to = ["wasp"] }
"""


@pytest.fixture
def game(playtest, tmp_path):
    (tmp_path / "box.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3")
    return playtest(level(tmp_path, RAIDERS), window=WINDOW)


def page(game) -> str:
    game.frame()
    return game.window.app.screens[-1].widgets.placed["guide_title"][0].text


def test_an_ability_and_an_upgrade_are_put_into_words(game):
    rules = game.world.rules
    assert words.ability_words(rules.abilities["frost"], rules) == (
        "Enemy ground targets within 3 m: 20 damage; Chilled for 4 s or until it is hurt "
        "(rate of fire -50%, loses 2 health a second, speed -50%). Itself: heals 5. Makes 2 \u00d7 Wasp."
    )
    assert words.ability_facts(rules.abilities["frost"]) == "Range 10 · Cooldown 20 s"
    assert words.upgrade_words(rules.upgrades["plates"], rules) == "Wasp: damage taken -20%."


def test_every_modifier_has_words_and_every_ability_and_status_a_picture(game):
    assert words.MODIFIER_WORDS.keys() == Modifiers.model_fields.keys() - Titled.model_fields.keys()
    rules = game.world.rules
    icons = [
        *map(status_icon, rules.statuses.values()),
        *(ability_icon(it, rules) for it in rules.abilities.values()),
    ]
    assert all(isinstance(each.picture, int) or draw_symbol(each.picture, 16).getbbox() for each in icons)


def test_the_tree_has_tiers_and_exclusions_both_ways(game):
    tree = TechTree(game.world.rules, game.world.stats)
    assert [tree.tiers[name] for name in ("den", "wasp", "forge", "queen", "stings")] == [1, 1, 2, 2, 2]
    assert tree.links("queen")["Comes from"] == ["wasp"] and tree.links("forge")["Unlocks"] == ["queen"]
    assert tree.links("stings")["Shuts out"] == ["plates"] and tree.faction_of("stings") == "raiders"


def test_the_guide_opens_at_the_selected_kind_and_its_pictures_lead_on(game):
    select(game, game.spawn("wasp", (20, 20)))
    game.press("f12")
    assert page(game) == "Wasp" and "Range 10 · Cooldown 20 s" in shown_text(game)
    game.click_control("made_by.den")
    assert page(game) == "Den"
    game.press("right")
    game.press("down")
    assert page(game) == "Stings" and "Wasp: damage +50%" in shown_text(game)
    game.press("f12")
    assert "guide_title" not in game.controls()


def test_the_title_menu_has_the_guide():
    with Playtest.title_menu(WINDOW) as game:
        game.click_control("guide")
        assert page(game) == "Harvester"


@pytest.mark.long
def test_every_stock_page_tooltip_and_button_works(playtest):
    game = playtest(size=(32, 32), window=WINDOW)
    rules = game.world.rules
    for name, kind in rules.kinds.items():
        game.set_credits(1, 10_000)
        entity = game.spawn(name, (16.5, 16.5), player=0 if kind.neutral else 1)
        game.step()
        select(game, entity)
        game.press("f12")
        assert kind.category == "prop" or page(game) == kind.title
        game.press("escape")
        for control in [each for each in game.controls() if each.startswith("card.") and each != "card.sell"]:
            if control in game.controls():
                game.hover(*game.control(control))
                assert "None" not in shown_text(game).replace("None of", "")
                game.click_control(control)
                game.hover(*game.screen_of((20, 20)))
                game.frame()
                game.window.match_view.controller.stop_aiming()
        for each in game.entities():
            game.remove(each)
