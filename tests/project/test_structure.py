"""Rules for the source that the linters don't check."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[2]
MAX_PARAMETERS = 8


def statements(node):
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from statements(child)


@pytest.fixture(scope="module")
def definitions():
    """Every class and function in game/, with its file."""
    return [
        (path.relative_to(ROOT).as_posix(), node)
        for path in ROOT.glob("game/**/*.py")
        for node in statements(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
    ]


def test_no_function_has_over_eight_parameters(definitions):
    def count(arguments):
        every = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
        return sum(each.arg not in ("self", "cls") for each in every)

    long = [
        (path, node.name)
        for path, node in definitions
        if isinstance(node, ast.FunctionDef) and count(node.args) > MAX_PARAMETERS
    ]
    # `Playtest(...)` is documented so, and takes all but one by keyword.
    assert long == [("game/testing/playtest.py", "__init__")]


def test_no_class_name_is_used_twice(definitions):
    files = defaultdict(list)
    for path, node in definitions:
        # Each order's module has its own `State`, as it has its own `TYPE`.
        if isinstance(node, ast.ClassDef) and not (node.name == "State" and "sim/orders/" in path):
            files[node.name.lstrip("_")].append(path)
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}


def test_nothing_is_exempt_from_the_formatter():
    sources = [path for folder in ("game", "tests", "assets") for path in (ROOT / folder).rglob("*.py")]
    assert [path for path in sources if re.search(rb"# *fmt: *(skip|off)", path.read_bytes())] == []


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too. The error lists the circle."""
    graph = grimp.build_graph("game", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("game.sim.tick") < order.index("game.match.match")
