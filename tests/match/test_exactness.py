"""One seed is one match, on every machine and across a save."""

import platform
import random

import pytest
from numpy._core._multiarray_umath import __cpu_dispatch__

from game.testing import Playtest, Refused
from tests.match.battles import in_new_process
from tests.match.golden import hashes

GOLDEN = "b457b7a4df841221 1933c8b81640c47b d6033008b034a67f"
"""When the rules of play change on purpose, take the new value from `python -m tests.match.golden`."""

on_x86 = pytest.mark.skipif(
    platform.machine().lower() not in ("x86_64", "amd64"),
    reason="pymunk's Arm builds fuse multiplies and adds",
)


@on_x86
def test_the_golden_matches_come_out_as_recorded():
    assert hashes() == GOLDEN


@on_x86
@pytest.mark.long
def test_they_come_out_the_same_with_the_libraries_of_an_old_processor(monkeypatch):
    monkeypatch.setenv("GLIBC_TUNABLES", "glibc.cpu.hwcaps=-AVX2,-FMA")
    monkeypatch.setenv("OPENBLAS_CORETYPE", "Prescott")
    monkeypatch.setenv("NPY_DISABLE_CPU_FEATURES", " ".join(__cpu_dispatch__))
    assert in_new_process("from tests.match.golden import hashes; print(hashes())") == GOLDEN


@on_x86
@pytest.mark.long
def test_they_stay_within_their_arrays_and_come_out_the_same_on_the_plainest_processor(monkeypatch, tmp_path):
    """Kernels don't check their indices by themselves. This takes a compile of its own."""
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert in_new_process("from tests.match.golden import hashes; print(hashes())") == GOLDEN


EXTREMES = {
    "radius": (0.2, 4),
    "health": (1, 10**7),
    "speed": (0, 0.001, 12),
    "acceleration": (1e-6, 1000),
    "turn_rate": (1e-6, 1e300),
    "mass": (0.01, 10_000),
    "sight": (0, 64),
    "capacity": (0.001, 10**7),
    "gather_rate": (1e-6, 10**7),
    "repair_rate": (1e-6, 10**7),
    "build_seconds": (1e-9, 36_000),
}
WEAPON_EXTREMES = {
    "damage": (1e-9, 10**7),
    "reload": (1e-9, 36_000),
    "range": (4, 64),
    "min_range": (0, 3.999),
    "splash": (0, 16),
    "shot_speed": (1, 1e300),
    "turn_rate": (1e-6, 1e300),
    "homing": (False, True),
    "high_ground": (0, 0.999),
}
UNITS = ["harvester", "buggy", "tank", "artillery", "walker"]


def some_of(chance, extremes):
    return {key: chance.choice(values) for key, values in extremes.items() if chance.random() < 0.35}


def assert_loads_and_goes_on(game, path, saves):
    for _ in range(saves):
        game.step(5)
        game.save(path)
        twin = Playtest.load(path)
        game.step(20)
        twin.step(20)
        assert game.state_hash() == twin.state_hash()


@pytest.mark.parametrize("seed", range(16))
def test_a_save_under_extreme_rules_loads_and_goes_on_bit_for_bit(tmp_path, seed):
    chance = random.Random(seed)
    rules = {kind: some_of(chance, EXTREMES) for kind in UNITS}
    for kind in UNITS[1:]:
        rules[kind]["weapon"] = some_of(chance, WEAPON_EXTREMES)
    rules["depot"] = {"footprint": chance.choice([1, 16]), "build_seconds": chance.choice([1e-9, 36_000])}
    game = Playtest(size=(96, 64), rules=rules, fog=seed % 2 == 0)
    game.check_invariants()
    for player, x in ((1, 20), (2, 76)):
        game.set_credits(player, 10**9)
        hq, crystal = game.spawn("hq", (x, 4), player), game.spawn("crystal", (x + 6, 6))
        kinds = UNITS + chance.choices(UNITS, k=25)
        army = [
            game.spawn(kind, (x + chance.uniform(-9, 9), chance.uniform(9, 45)), player) for kind in kinds
        ]
        game.attack_move(army, (96 - x, 30))
        game.move(army[-6:], (chance.choice([-1e6, 1e6]), 30))
        game.train(hq, "harvester")
        try:
            game.gather(army[0], crystal)
            game.build(army, "depot", (x, 54), queue=True)
        except Refused as refusal:
            assert "in sight" in str(refusal) or "unexplored" in str(refusal)
    assert_loads_and_goes_on(game, tmp_path / "battle.isosave", 5)


@pytest.mark.parametrize("seed", range(4))
def test_a_loaded_battle_of_giants_goes_on_exactly(tmp_path, seed):
    chance = random.Random(seed)
    game = Playtest(size=(48, 48), rules={"walker": {"radius": 4}})
    for player, x in ((1, 10), (2, 38)):
        kinds = chance.choices(["walker", "tank", "buggy"], k=40)
        army = [
            game.spawn(kind, (x + chance.uniform(-6, 6), chance.uniform(10, 38)), player) for kind in kinds
        ]
        game.attack_move(army, (48 - x, 24))
    assert_loads_and_goes_on(game, tmp_path / "battle.isosave", 10)


def test_a_slow_shell_that_is_aimed_far_ahead_can_be_saved(tmp_path):
    slow = {"artillery": {"weapon": {"range": 64, "shot_speed": 1, "turn_rate": 1e6}}, "buggy": {"speed": 12}}
    game = Playtest(size=(80, 80), rules=slow)
    runner = game.spawn("buggy", (60, 2), 2)
    game.move(runner, (60, 78))
    game.run(2)
    game.spawn("artillery", (2, 30))
    game.run_until(lambda: game.events("fired"), within=1)
    assert_loads_and_goes_on(game, tmp_path / "battle.isosave", 1)


@pytest.mark.parametrize("toughness", [0.01, 100])
def test_a_tower_of_upgrades_keeps_every_number_finite(tmp_path, toughness):
    upgrade = (
        f'built_at = "lab", build_seconds = 0.01, damage = 100, gathering = 100, toughness = {toughness}'
    )
    lines = [f"upgrades.step_{step} = {{ {upgrade} }}" for step in range(170)]
    (tmp_path / "level.toml").write_text("\n".join(["format = 1", "terrain.size = [32, 32]", *lines]))
    game = Playtest(tmp_path / "level.toml")
    game.check_invariants()
    labs = [game.spawn("lab", (3, 3)), game.spawn("lab", (28, 28), 2)]
    for step in range(170):
        for lab in labs:
            game.train(lab, f"step_{step}")
        game.step()
    game.gather(game.spawn("harvester", (8, 3)), game.spawn("crystal", (9.5, 3.5)))
    game.spawn("tank", (12, 16)), game.spawn("tank", (19, 16), 2, facing=180)
    assert_loads_and_goes_on(game, tmp_path / "battle.isosave", 2)
    assert game.events("fired") and game.events("researched")
