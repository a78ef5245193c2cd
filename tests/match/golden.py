"""Two seeded matches that between them use every order and system. Run it to print their hashes.

A hash covers what a test can see of a match, and not how the world stores it, so a refactoring keeps it.
"""

import hashlib
from pathlib import Path

from game.testing import Playtest

LEVEL = Path(__file__).with_name("golden.toml")


def computer_match(digest):
    game = Playtest(LEVEL, seed=11)
    watch(game, 200, digest)
    assert game.events("destroyed") and game.events("researched") and game.events("depleted")


def scripted_battle(digest):
    rows = ["." * 30 + ("." if y % 16 in (5, 6, 7) else "#") + "." * 33 for y in range(48)]
    game = Playtest(rows=rows, fog=True)
    armies = {}
    for player, west in ((1, 6), (2, 46)):
        armies[player] = [
            game.spawn(kind, (west + 1.3 * rank + 0.01 * file, 12 + 1.1 * file), player)
            for rank, kind in enumerate(["artillery", "tank", "buggy", "walker", "tank", "buggy"] * 2)
            for file in range(4 if kind == "walker" else 18)
        ]
    walls = game.spawn_many("wall", [(30.5, y + 0.5) for y in range(48) if rows[47 - y][30] == "."], 2)
    game.spawn("turret", (36, 26), 2)
    game.attack_move(armies[1][10:], (52, 24))
    game.guard(armies[1][:10], armies[1][60])
    game.patrol(armies[2][:40], (38, 40))
    game.patrol(armies[2][:40], (38, 8), queue=True)
    game.hold(armies[2][40:50])
    game.set_stance(armies[2][50:70], "attack")
    game.move(armies[2][70:110], (40, 24), line=[(40, 10), (42, 38)])
    watch(game, 25, digest)
    seen = [each for each in game.entities(player=1) if game.sees(2, each)]
    game.attack(game.entities("artillery", 2) + game.entities("tank", 2), seen[0])
    watch(game, 20, digest)
    assert not all(each.alive for each in walls)


def mixed_armies():
    """Three of each stock unit, of one faction against the other, across a ford."""
    game = Playtest(
        rows=["." * 28 + ("." if 16 < y < 30 else "~") * 6 + "." * 30 for y in range(48)], fog=True
    )
    for player, faction, x, way in ((1, "colony", 22, -1), (2, "brood", 40, 1)):
        kinds = [name for name, it in game.world.rules.kinds.items() if it.faction == faction and it.mobile]
        army = [
            game.spawn(kind, (x + way * 4 * file, 2 + 3.3 * rank), player)
            for rank, kind in enumerate(kinds)
            for file in range(3)
        ]
        transport = next(each for each in army if game.world.rules.kinds[each.kind].seats)
        game.attack_move([each for each in army if each != transport], (x - 30 * way, 24))
        game.board(game.spawn(kinds[1], transport.position[:2], player), transport)
    return game


def both_factions(digest):
    watch(game := mixed_armies(), 25, digest)
    assert all(game.events(what) for what in ("used", "healed", "boarded", "promoted"))


def watch(game, seconds, digest):
    for _ in range(seconds // 5):
        game.run(5)
        entities = [
            (it.kind, it.position, it.facing, it.health, it.cargo, it.order) for it in game.entities()
        ]
        digest.update(repr((entities, game.credits(1), game.credits(2))).encode())


def hashes():
    found = []
    for play in (computer_match, scripted_battle, both_factions):
        play(digest := hashlib.sha256())
        found.append(digest.hexdigest()[:16])
    return " ".join(found)


if __name__ == "__main__":
    print(hashes())
