"""Maps and level files, of the usual size and of the largest that people bring."""

import numpy as np
from PIL import Image

USUAL, LARGE = (128, 300, 2), (1024, 20_000, 8)


def write_level(folder, side, entities, players):
    """Rolling hills with woods, and bases round the edge."""
    y, x = np.mgrid[: side + 1, : side + 1]
    heights = (np.sin(x / 13) * np.cos(y / 17) + 1) / 2
    Image.fromarray((heights * 65535).astype(np.uint16)).save(folder / f"hills_{side}.png")
    lattice = np.mgrid[30 : side - 30 : 3, 30 : side - 30 : 3].reshape(2, -1).T
    placed = [
        ("tree", 0, *point)
        for point in np.random.default_rng(1).permutation(lattice)[: entities - 4 * players]
    ]
    edge = [(0, 0), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1), (1, 0), (1, 2)][:players]
    for player, (x, y) in enumerate(12 + np.array(edge) * (side - 25) // 2, 1):
        placed += [("hq", player, x, y), ("harvester", player, x - 5, y)]
        placed += [("tank", player, x + 5, y), ("crystal", 0, x, y + 9)]
    text = f"format = 1\nfog = true\n[terrain]\nsize = [{side}, {side}]\n"
    text += f'heightmap = "hills_{side}.png"\nmax_height = 4\n'
    text += "[[players]]\ncredits = 500\n" + '[[players]]\ncontrol = "hard"\ncredits = 500\n' * (players - 1)
    text += "".join(
        f'[[entities]]\nkind = "{kind}"\nplayer = {player}\nat = [{x}.5, {y}.5]\n'
        for kind, player, x, y in placed
    )
    (folder / f"hills_{side}.toml").write_text(text)
    return folder / f"hills_{side}.toml"


def strewn_rock(side, seed):
    """South row first."""
    random, rock = np.random.default_rng(seed), np.zeros((side, side), bool)
    for x, y, width, height in random.integers(
        (12, 12, 2, 2), (side - 40, side - 40, 26, 26), (side**2 // 900, 4)
    ):
        rock[y : y + height, x : x + width] = True
    return rock


def rows_of(rock):
    return ["".join(row) for row in np.where(rock, "#", ".")[::-1]]
