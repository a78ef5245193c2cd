"""Several events may arrive between two frames, so a click can land on a button that is out of date."""

import numpy as np

from tests.ui.fields import orders, select

KEYS = [*"aaashpgxzytbdwc1122", "ctrl+1", "shift+2", "ctrl+a", "tab", "escape", "delete", "period", "space"]


def test_random_input_between_frames_while_things_die(playtest):
    game, random = playtest(size=(40, 40), window=(260, 160), fog=True), np.random.default_rng(5)
    game.check_invariants()
    game.set_credits(1, 10**5)
    for index, kind in enumerate(("hq", "factory", "lab", "turret", "crystal")):
        game.spawn(kind, (4 + 7 * index, 4))
    window = game.window
    for _ in range(60):
        for kind, player in (("harvester", 1), ("tank", 1), ("buggy", 2)):
            if not game.entities(kind, player):
                game.spawn(kind, (4 * player, 39.2), player)
        select(game, *random.choice(game.entities(player=1), random.integers(1, 3)))
        game.frame()
        spots = [rect.centre for name, rect in window.controls.items() if "." in name or name == "minimap"]
        for _ in range(12):
            at = (
                spots[random.integers(len(spots))] if random.random() < 0.5 else random.uniform(0, (260, 160))
            )
            held, choice = random.choice(["shift", "ctrl"], random.integers(2)), random.random()
            window.seconds += random.random() / 2
            window.move(*at, held)
            if choice < 0.65:
                button = "left" if choice < 0.45 else "right"
                for down in (True, False)[: 1 + (random.random() < 0.8)]:
                    window.button(*at, button, held, down)
            elif choice < 0.9:
                key = random.choice(KEYS)
                window.key(key, down=True)
                window.key(key, down=False)
            elif choice < 0.96:
                game.step(5)
            else:
                game.remove(
                    [each for each in game.selection if each.speed] or game.spawn("buggy", (39.4, 39.4))
                )
        window.focus(False)
        window.focus(True)
    assert len({type(order) for order in orders(game)}) >= 7
