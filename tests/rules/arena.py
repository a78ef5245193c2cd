"""Set-ups that the tests of the rules share."""

import math

import numpy as np
from PIL import Image

from game.sim.observation import Observation
from game.testing import Playtest


def block(count, front, y, direction, spacing=1.6):
    """Points in ranks that stretch away from `front`, east for a direction of 1 and west for -1."""
    files = math.ceil(math.sqrt(2 * count))
    return [
        (front + direction * spacing * (index // files), y + spacing * (index % files - (files - 1) / 2))
        for index in range(count)
    ]


def duel(first, second, credits, players=(1, 2), west_first=True, gap=30, waiting=None, **options):
    """Two armies of equal cost attack-move at each other. Returns the share of its worth that each keeps.

    The player who is `waiting` gives no orders.
    """
    with Playtest(size=(100, 60), **options) as game:
        kinds = game.world.rules.kinds
        sides = [(first, players[0], -1), (second, players[1], 1)]
        armies = {}
        for kind, player, direction in sides if west_first else sides[::-1]:
            points = block(round(credits / kinds[kind].cost), 50 + direction * gap / 2, 30, direction)
            armies[direction] = game.spawn_many(kind, points, player, facing=90 + 90 * direction)
        for _ in range(12):
            for direction in armies:
                living, foes = (
                    [unit for unit in armies[side] if unit.alive] for side in (direction, -direction)
                )
                if living and foes and living[0].player != waiting and any(unit.idle for unit in living):
                    game.attack_move(living, game.positions(foes).mean(axis=0))
            for _ in range(10):
                if all(any(unit.alive for unit in army) for army in armies.values()):
                    game.run(1)
        game.run(2)
        return tuple(
            sum(unit.health for unit in armies[direction]) / (len(armies[direction]) * kinds[kind].health)
            for kind, _, direction in sides
        )


def level(folder, size=(48, 32), heights=None, players=("", ""), top=""):
    """Write a level. `heights(x, y)` gives metres up to 10; each of `players` is a player's TOML lines."""
    lines = ["format = 1", top, "[terrain]", f"size = {list(size)}"]
    if heights is not None:
        x, y = np.meshgrid(np.arange(size[0] + 1.0), np.arange(size[1] + 1.0))
        Image.fromarray((heights(x, y)[::-1] * 6553.5).astype(np.uint16)).save(folder / "ground.png")
        lines += ['heightmap = "ground.png"', "max_height = 10.0"]
    for number, extra in enumerate(players):
        lines += ["[[players]]", f'control = "{"none" if number else "human"}"', extra]
    (folder / "arena.toml").write_text("\n".join(lines))
    return folder / "arena.toml"


def view(game, player=1) -> Observation:
    return game.match.observe(player)


def shows(game, entity, player=1):
    """How a player's observation holds an entity: "live", "remembered" or None."""
    seen = view(game, player).entities
    rows = seen.living_rows([entity.id])
    return ("remembered" if seen.remembered[rows[0]] else "live") if len(rows) else None


def witness(game, seconds, player=1):
    """Run on, and return each (happening, entity id) that the player observed."""
    events = []
    for _ in range(round(seconds * 20)):
        game.step()
        events += [(each.what, int(one)) for each in view(game, player).events for one in each.id]
    return events


def text_map(width, height, mark, x_from, x_to, y_to):
    """Open ground, but for a strip of `mark` that runs north from the south edge."""
    strip = "." * x_from + mark * (x_to - x_from) + "." * (width - x_to)
    return ["." * width] * (height - y_to) + [strip] * y_to


def write_level(folder, text):
    path = folder / "level.toml"
    path.write_text("format = 1\n" + text)
    return path
