import importlib
import subprocess
import sys
from pathlib import Path

from numba.extending import is_jitted

import game

OUTER = """
from game.compiled import kernel
from inner import FACTOR, offset

@kernel
def answer():
    return FACTOR * 10 + offset()
"""
INNER = "from game.compiled import kernel\nFACTOR = {}\n@kernel\ndef offset():\n    return {}\n"


def test_a_cached_kernel_follows_what_it_imports(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    (tmp_path / "outer.py").write_text(OUTER)
    answers = []
    for factor, offset in [(1, 2), (1, 2), (3, 4)]:
        (tmp_path / "inner.py").write_text(INNER.format(factor, offset))
        code = "from outer import answer; print(answer(), len(answer.stats.cache_hits))"
        answers.append(
            subprocess.check_output([sys.executable, "-Bc", code], cwd=tmp_path, text=True).split()
        )
    assert answers == [["12", "0"], ["12", "1"], ["34", "0"]]


def test_a_damaged_or_unwritable_cache_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "inner.py" / "no folder"))
    (tmp_path / "inner.py").write_text(INNER.format(1, 7))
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
    for each in kernels:
        if not each.targetoptions["_nrt"]:
            names, members = each.py_func.__code__.co_names, each.py_func.__globals__
            called = [members[name] for name in names if is_jitted(members.get(name))]
            for other in [each, *called]:
                returned = other.py_func.__annotations__["return"]
                assert "ndarray" not in str(getattr(returned, "__annotations__", returned)).lower(), other


def _modules_with_kernels():
    root = Path(game.__file__).parents[1]
    for path in (root / "game").rglob("*.py"):
        if "\n@kernel\n" in path.read_text(encoding="utf-8"):
            yield ".".join(path.relative_to(root).with_suffix("").parts)
