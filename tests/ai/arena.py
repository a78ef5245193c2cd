"""Small levels for the computer player, which is player 1 in them."""

import tomlkit

from game.sim.commands import Train

HOME, AWAY = (12.5, 20.5), (77.5, 20.5)
QUICK = ("harvester", "buggy", "tank", "artillery", "walker", "hq", "depot", "factory", "lab", "turret")


def thing(kind, at, player=0, **fields):
    return {"kind": kind, "at": list(at), "player": player, **fields}


def field(x, y=20.5, count=5, **fields):
    return [thing("crystal", (x, y + 2 * (index - count // 2)), **fields) for index in range(count)]


def base(player=1, at=HOME, **crystal):
    side = -1 if player % 2 else 1
    harvesters = [thing("harvester", (at[0] + 5 * side, at[1] + 2 * row - 3), player) for row in range(4)]
    return [thing("hq", at, player), *harvesters, *field(at[0] + 8 * side, at[1], **crystal)]


def squad(kind, at, player, count):
    return [
        thing(kind, (at[0] + index % 3 * 1.5, at[1] + index // 3 * 1.5), player) for index in range(count)
    ]


def write_level(folder, entities, controls=("hard", "none"), credits=400, kinds=None, **fields):
    """Everything is made in a few seconds, to keep the tests short."""
    level = {
        "format": 1,
        "victory": "hq",
        "terrain": {"size": [90, 41]},
        "players": [{"control": control, "credits": credits} for control in controls],
        "kinds": {name: {"build_seconds": 3} for name in QUICK} | (kinds or {}),
        "entities": entities,
        **fields,
    }
    path = folder / "arena.toml"
    path.write_text(tomlkit.dumps(level))
    return path


def commands(game, of_type):
    return [command for _, command in game.match.log if isinstance(command, of_type)]


def trained(game):
    return [command.kind for command in commands(game, Train) if command.player == 1]
