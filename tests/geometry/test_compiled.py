import importlib
import math
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Annotated, get_args, get_origin

import numpy as np
import pytest
from numba.extending import is_jitted

import game
from game.compiled import Struct, entry_kernel, kernel, shared_kernel
from game.geometry.arrays import Floats

OUTER = """
import inner
from game.compiled import kernel
from inner import TABLE, Colour, Pair, halves, offset, small

@kernel
def by_kernel(pair): return offset()
@kernel
def by_constant(pair): return small
@kernel
def by_attribute(pair): return inner.small
@kernel
def by_long_array(pair): return TABLE[2000]
@kernel
def by_enum(pair): return Colour.RED.value
@kernel
def by_named_tuple(pair: Pair): return pair.left
@kernel
def by_shared_kernel(pair): return int(halves((2.5, 0.5))[0] * 4) - 3
@kernel
def by_struct(nest): return nest.nested.left

kernels = by_shared_kernel, by_kernel, by_constant, by_attribute, by_long_array, by_enum, by_named_tuple
print(*(each(Pair(1, 2)) for each in kernels), by_struct(inner.nest), end=' ')
print(sum(len(each.stats.cache_hits) for each in (*kernels, by_struct)))
"""
INNER = """
import collections, enum, numpy
from game.compiled import Struct, kernel, shared_kernel
small = {0}
TABLE = numpy.zeros(4000, int)
TABLE[2000] = {0}
Colour = enum.IntEnum("Colour", "RED", start={0})
Pair = collections.namedtuple("Pair", "left right" if {0} == 1 else "right left")
@kernel
def offset():
    return {0}
Number = int if {0} == 1 else float
@shared_kernel
def halves(numbers: tuple[Number, float]) -> tuple[float, float]:
    return numbers[0] / 2, numbers[1] / 2
Nested = type("Nested", (Struct,), dict(__annotations__=dict.fromkeys(Pair._fields, int)))
class Nest(Struct):
    nested: Nested
nest = Nest(nested=Nested(left={0}))
"""


def test_a_cached_kernel_follows_all_that_it_imports(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    (tmp_path / "outer.py").write_text(OUTER)
    answers = []
    for version in (1, 1, 2):
        (tmp_path / "inner.py").write_text(INNER.format(version))
        answers.append(subprocess.check_output([sys.executable, "-B", "outer.py"], cwd=tmp_path, text=True))
    assert [each.strip() for each in answers] == ["1 " * 8 + "0", "1 " * 8 + "8", "2 " * 8 + "0"]


def test_of_two_processes_that_start_together_only_one_compiles_each_kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    (tmp_path / "outer.py").write_text(OUTER)
    (tmp_path / "inner.py").write_text(INNER.format(1))
    command = [sys.executable, "-B", "outer.py"]
    both = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) for _ in range(2)]

    assert sum(int(each.communicate()[0].split()[-1]) for each in both) == 8


def test_a_damaged_or_unwritable_cache_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "inner.py" / "no folder"))
    (tmp_path / "inner.py").write_text(INNER.format(7))
    code = """
import importlib, pathlib, shutil, inner
def answer():
    print(importlib.reload(inner).offset(), len(inner.offset.stats.cache_hits))
answer()
for pattern in ("*.nbc", "*.nbi"):
    for path in pathlib.Path("kernels").rglob(pattern):
        path.write_bytes(path.read_bytes()[:50])
    answer()
answer()
shutil.rmtree("kernels")
for name in ("kernels", "__pycache__"):
    pathlib.Path(name).touch()
answer()
"""
    answers = subprocess.check_output([sys.executable, "-Bc", code], cwd=tmp_path, text=True)
    assert answers.splitlines() == ["7 0", "7 0", "7 0", "7 1", "7 0"]


def test_only_a_kernel_that_allocates_takes_arrays_from_another():
    """Any other would leak them."""
    modules = [importlib.import_module(name) for name in _modules_with_kernels()]
    kernels = {each for module in modules for each in vars(module).values() if is_jitted(each)}
    assert len(kernels) > 100
    assert [each for each in kernels if _would_leak(each)] == []


def test_a_kernel_that_would_leak_is_noticed():
    assert [_would_leak(each) for each in (_makes_an_array, _takes_an_array)] == [False, True]


@kernel
def _makes_an_array() -> tuple[Floats, int]:
    return np.zeros(3), 3


@kernel
def _takes_an_array() -> int:
    return _makes_an_array()[1]


def _would_leak(each):
    names, members = each.py_func.__code__.co_names, each.py_func.__globals__
    called = [members[name] for name in names if is_jitted(members.get(name))]
    return not each.targetoptions["_nrt"] and any(
        _holds_an_array(other.py_func.__annotations__["return"]) for other in [each, *called]
    )


def _holds_an_array(annotation):
    annotation = getattr(annotation, "__value__", annotation)
    parts = [get_origin(annotation), *get_args(annotation)] if get_origin(annotation) else []
    parts += annotation.__annotations__.values() if hasattr(annotation, "_fields") else []
    return annotation is np.ndarray or any(map(_holds_an_array, parts))


def _modules_with_kernels():
    root = Path(game.__file__).parents[1]
    for path in (root / "game").rglob("*.py"):
        if "kernel\ndef " in path.read_text(encoding="utf-8"):
            yield ".".join(path.relative_to(root).with_suffix("").parts)


class _Counter(Struct):
    total: int
    share: float
    grid: Annotated[Floats, np.float32, 2]


class _Holder(Struct):
    counter: _Counter


@kernel
def _count_up(holder):
    counter = holder.counter
    for line in range(len(counter.grid)):
        counter.total += len(counter.grid[line])
        counter.grid[line, 1] = counter.share
    counter.share /= 2


def test_a_kernel_reads_and_writes_a_struct_as_python_last_set_it():
    holder = _Holder(counter=_Counter(total=5, share=3))
    for shape in ((2, 3), (4, 2)):
        holder.counter.grid = np.zeros(shape, np.float32)
        _count_up(holder)
    assert (holder.counter.total, holder.counter.share) == (5 + 6 + 8, 0.75)
    assert holder.counter.grid.tolist() == [[0, 1.5]] * 4


def test_a_copy_of_a_struct_has_arrays_of_its_own():
    holder = _Holder(counter=_Counter(share=3, grid=np.zeros((1, 2), np.float32)))
    _count_up(twin := pickle.loads(pickle.dumps(holder)))
    assert (holder.counter.grid.tolist(), twin.counter.grid.tolist()) == ([[0, 0]], [[0, 3]])


@pytest.mark.parametrize("grid", [np.zeros((2, 2)), np.zeros(2, np.float32), np.zeros((2, 4), np.float32).T])
def test_a_struct_refuses_an_array_that_a_kernel_would_misread(grid):
    with pytest.raises(TypeError, match=r"_Counter\.grid"):
        _Counter(grid=grid)


@entry_kernel
def _total(counter: _Counter) -> int:
    return counter.total


@pytest.mark.parametrize("wrong", [_Holder(), 7])
def test_an_entry_kernel_refuses_what_is_not_its_struct(wrong):
    assert _total(_Counter(total=4)) == 4
    with pytest.raises(TypeError):
        _total(wrong)


HELPED = """
from game.compiled import entry_kernel, kernel

@kernel
def first(): return 1
@entry_kernel
def second(number: int) -> int: return number + 1
"""
WITH_A_HELPER = """
import os, helped
from game.compiled import helpers
os.sched_getaffinity = lambda _: {0, 1}
helpers.offer_jobs("helped")
helped.first()
helpers._running[0].wait()
print(helped.second(2), len(helped.second.stats.cache_hits), len(helpers._running))
"""


def test_a_helper_compiles_the_entry_kernels_once_any_kernel_is_missed(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    (tmp_path / "helped.py").write_text(HELPED)
    (tmp_path / "main.py").write_text(WITH_A_HELPER)
    (mod := tmp_path / "mod").mkdir()
    (mod / "numba.py").write_text("raise SystemExit('No code is run from the working folder.')")
    assert subprocess.check_output([sys.executable, "-B", "../main.py"], cwd=mod, text=True) == "3 1 1\n"


@kernel
def _shuffle(line, grid, flags, places):
    """Every sort of element access and of `min` and `max` that has instructions of our own."""
    for x, y, z in places:
        grid[x, y, np.uint8(abs(z))] = max(line[x], grid[y, x, z], 0.25)
        line[np.uint32(abs(y))] = min(grid[-1, x, y], z) + grid[x][y][z]
        flags[x, z] = not flags[z, y]
    return min(math.nan, 1.0), max(1.0, math.nan), min(np.uint8(200), np.int8(-3))


@pytest.mark.parametrize("step", [1, 2])
def test_a_kernel_indexes_and_compares_as_python_does(step):
    random = np.random.default_rng(5)
    line, grid, flags = random.random(8), random.random((4, 5, 12), np.float32), random.random((6, 7)) < 0.5
    places = random.integers(-3, 4, (30, 3))
    ours, pythons = ((line.copy()[::step], grid.copy()[..., ::step], flags.copy()) for _ in range(2))

    np.testing.assert_equal(_shuffle(*ours, places), _shuffle.py_func(*pythons, places))
    for our, python in zip(ours, pythons, strict=True):
        np.testing.assert_allclose(our, python, rtol=1e-5)


@kernel
def _allocate(lines):
    np.empty((lines, 3), np.int16)[:] = 7  # So that the memory that comes next is not blank by chance.
    return np.zeros((lines, 3), np.int16), np.zeros(lines), np.empty(lines, np.bool_)


def test_a_kernel_makes_arrays_as_numpy_does():
    for ours, numpys in zip(_allocate(5), _allocate.py_func(5), strict=True):
        assert (ours.shape, ours.strides, ours.dtype) == (numpys.shape, numpys.strides, numpys.dtype)
        assert ours.dtype == bool or not ours.any()
    with pytest.raises(ValueError, match="negative"):
        _allocate(-1)


@shared_kernel
def _checked(number: int) -> int:
    if number < 0:
        raise ValueError("negative")
    return number


@shared_kernel
def _mislabelled(number: int) -> int:
    return number / 2


@kernel
def _calls_checked(number):
    return _checked(number) + 1


@kernel
def _calls_mislabelled():
    return _mislabelled(3)


def test_a_shared_kernel_raises_through_the_kernel_that_calls_it():
    assert _calls_checked(4) == 5
    with pytest.raises(ValueError, match="negative"):
        _calls_checked(-4)


def test_a_kernel_cannot_call_a_shared_kernel_that_returns_what_it_does_not_declare():
    with pytest.raises(TypeError, match="returns float64, and not int64"):
        _calls_mislabelled()
