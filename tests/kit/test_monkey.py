"""Random input to the game and its menus. For a long run: MONKEY_EVENTS=100000 MONKEY_SEED=7."""

import os

import numpy as np
import pytest

from game.testing import Playtest
from game.ui.input.chords import INPUTS

EVENTS = int(os.environ.get("MONKEY_EVENTS", "400"))
FIRST_SEED = int(os.environ.get("MONKEY_SEED", "0"))
EVENTS_PER_GAME = 2000
KEYS = sorted(name for name in INPUTS if not name.startswith(("mouse_", "click_", "wheel")))
COMMON_KEYS = ["a", "s", "h", "p", "g", "v", "tab", "escape", "space", "period", "1", "2", "ctrl+1", "ctrl+a"]
COMMON_KEYS += ["alt+2", "grave", "bracketleft", "ctrl+bracketleft", "comma", *"bcdijlmntuw"]


def poke(game, random):
    """One event, straight to the window's handlers, with no frame drawn first."""
    window, (width, height) = game.window, game.window.app.size
    x, y = random.uniform(-0.05, 1.05, 2) * (width, height)
    button = str(random.choice(["left", "right", "middle"], p=[0.6, 0.3, 0.1]))
    modifiers = [name for name in ("shift", "ctrl", "alt") if random.random() < 0.1]
    roll = random.random()
    if roll < 0.45:
        controls = [rect for name, rect in window.controls.items() if name != "quit"]
        if roll < 0.15 and controls:
            x, y = controls[random.integers(len(controls))].centre
        elif roll < 0.3 and window.play_screen and (own := game.entities(player=1)):
            x, y = game.camera.lens.project(np.add(own[random.integers(len(own))].position, (0, 0, 0.3)))[0]
        window.move(x, y)
        window.button(x, y, button, modifiers, down=True)
        window.button(x, y, button, modifiers, down=False)
    elif roll < 0.55:
        window.button(x, y, button, modifiers, down=random.random() < 0.4)
    elif roll < 0.68:
        window.move(x, y)
    elif roll < 0.73:
        window.shell.on_mouse_scroll(x, y, random.normal(), 3 * random.normal())
    elif roll < 0.98:
        key = "+".join([*modifiers, random.choice(KEYS if random.random() < 0.5 else COMMON_KEYS)])
        for down in (True, False)[: 1 + (random.random() < 0.9)]:
            window.key(key, down)
    elif roll < 0.99:
        window.focus(random.random() < 0.7)
    else:
        window.shell.resize(((1, 1), (480, 280), (90, 400), (640, 360), (400, 240))[random.integers(5)])


def rampage(open_game, events):
    for seed, start in enumerate(range(0, events, EVENTS_PER_GAME), FIRST_SEED):
        random, sent = np.random.default_rng(seed), 0
        while sent < min(EVENTS_PER_GAME, events - start):
            with open_game() as game:
                game.check_invariants()
                # The monkey may find the way out, and then starts again.
                while game.window.app.screens and sent < min(EVENTS_PER_GAME, events - start):
                    poke(game, random)
                    sent += 1
                    if sent % 6 == 0 and game.window.app.screens:
                        game.wait(0.05)
                        game.step(2)


def test_the_game_survives_a_monkey():
    def rich_base():
        game = Playtest("two_fords", window=(480, 280))
        game.set_credits(1, 20_000)
        return game

    rampage(rich_base, EVENTS)


@pytest.mark.parametrize("faction", ["colony", "brood"])
def test_every_mechanic_survives_a_monkey(faction):
    def one_of_each():
        """With the other faction's beside them, and some things to capture."""
        game = Playtest(size=(48, 48), window=(480, 280))
        game.set_credits(1, 20_000)
        kinds = [(name, kind) for name, kind in game.world.rules.kinds.items() if not kind.neutral]
        for index, (name, kind) in enumerate(kinds):
            player = 1 if kind.faction == faction else 2 if kind.faction else 0
            game.spawn(name, (3.5 + index % 8 * 5.8, 3.5 + index // 8 * 5.8), player=player)
        game.press("ctrl+a")
        return game

    rampage(one_of_each, EVENTS // 4)


def test_the_menus_survive_a_monkey():
    rampage(lambda: Playtest.title_menu((480, 280)), EVENTS // 2)
