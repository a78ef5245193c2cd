import ast
import math
from pathlib import Path

import numpy as np
import pytest

import game
from game.geometry import exact

VARYING = {
    *("sin", "cos", "tan", "atan", "atan2", "arctan", "arctan2", "asin", "acos", "arcsin", "arccos", "tanh"),
    *("exp", "log", "log2", "log10", "pow", "power", "hypot", "dist", "cbrt", "linalg", "dot", "matmul"),
    *("einsum", "normal", "exponential"),
}


def test_angles_agree_with_the_math_module():
    for angle in [*np.random.default_rng(0).uniform(-50, 50, 2000), *(np.arange(-8, 9) * math.pi / 4)]:
        east, north = math.cos(angle), math.sin(angle)
        assert exact.direction(angle) == pytest.approx((east, north), abs=1e-9)
        assert exact.bearing(3 * east, 3 * north) == pytest.approx(math.atan2(north, east), abs=1e-9)
    assert exact.bearing(0.0, 0.0) == 0


def test_exp_and_log_agree_with_numpy():
    values = np.random.default_rng(0).uniform(-40, 40, 2000)
    np.testing.assert_allclose(exact.exp(values), np.exp(values), rtol=1e-9)
    np.testing.assert_allclose(exact.log(np.exp(values)), values, atol=1e-9)


def varying_operations(source):
    """The lines that use what differs in its last bits from one machine to another."""
    for node in ast.walk(ast.parse(source)):
        sorts = isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("argsort", "argpartition")
        power = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow)
        if (
            (isinstance(node, ast.Attribute) and node.attr in VARYING)
            or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult))
            or (power and not isinstance(getattr(node.right, "value", None), int))
            or (sorts and "stable" not in ast.unparse(node))
        ):
            yield node.lineno


def test_the_simulation_and_the_computer_use_only_exact_operations():
    sample = "math.sin(a)\na @ b\na ** 0.5\na.argsort()\na ** 2 + math.sqrt(a.argsort(kind='stable'))"
    assert sorted(varying_operations(sample)) == [1, 2, 3, 4]
    root = Path(game.__file__).parent
    paths = [*root.glob("sim/**/*.py"), *root.glob("ai/**/*.py")]
    found = [(path.name, line) for path in paths for line in varying_operations(path.read_text("utf-8"))]
    assert found == [], "Use game.geometry.exact, and sort with kind='stable'."
