"""Baked meshes are kept on disk from one start to the next."""

import numpy as np
import pytest

from game.content.files.sources import STOCK_ASSETS, MemorySource
from game.content.models import kind_meshes, mesh_cache
from game.content.rules.kinds import Kind

KIND = Kind(model="m.glb")
MINE, LANCER = ((STOCK_ASSETS / "models" / f"{name}.glb").read_bytes() for name in ("sapper_mine", "lancer"))


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Reads a model as a new process would. Returns the mesh, and whether it had to be baked."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    make, made = kind_meshes._make_mesh, []
    monkeypatch.setattr(kind_meshes, "_make_mesh", lambda *given: made.append(1) or make(*given))

    def read(content=MINE, kind=KIND):
        monkeypatch.setattr(kind_meshes, "_made", {})
        made.clear()
        return kind_meshes.read_mesh(kind, MemorySource({"m.glb": content})), bool(made)

    return read


def entries(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_second_start_bakes_nothing_and_gets_the_same_mesh(start):
    (first, baked), (second, baked_again) = start(), start()
    assert baked and not baked_again
    assert all(map(np.array_equal, first.levels, second.levels))
    assert np.array_equal(first.poses.bones, second.poses.bones)


def test_another_file_size_or_version_of_the_game_is_baked_afresh(start, monkeypatch):
    start()
    assert start(LANCER)[1]
    assert start(kind=Kind(model="m.glb", radius=2))[1]
    monkeypatch.setattr(mesh_cache, "_code_version", lambda: "later")
    assert start()[1]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:-99] + bytes(99), lambda _: b""]
)
def test_a_damaged_entry_is_replaced(start, tmp_path, damage):
    start()
    (entry,) = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    assert [start()[1], start()[1]] == [True, False]


def test_a_cache_that_cannot_be_written_costs_only_time(start, tmp_path):
    (tmp_path / "isofront").write_text("in the way")
    assert [start()[1], start()[1]] == [True, True]


def test_the_cache_keeps_within_its_size(start, tmp_path, monkeypatch):
    start()
    monkeypatch.setattr(mesh_cache, "MAX_BYTES", 2.5 * entries(tmp_path)[0].stat().st_size)
    for radius in (1, 2, 3):
        start(kind=Kind(model="m.glb", radius=radius))
    assert len(entries(tmp_path)) == 2
