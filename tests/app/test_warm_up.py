import ast
from pathlib import Path

import game
from tests.match.battles import in_new_process

WARM_UP_THEN_PLAY = """
import sys
from game.app.kernels import prepare_kernels
assert "pyglet" not in sys.modules, "A helper has no display."
from game.compiled import entry_kernels
prepare_kernels()
import game.app.offscreen
from tests.app.user import User
from tests.match.golden import hashes

user = User(None, size=(320, 180))
user.click("skirmish", "start")
print(*(each.__name__ for each in entry_kernels() if not each.signatures))
user.press("ctrl+a", "a")
user.click_at(160, 90)
user.wait(10)
user.frame()
for span in (2, 1000):
    user.app.screens[-1].match_view.camera.look(span=span)
    user.frame()
hashes()
print(*(f"{it.__name__}'s annotations" for it in entry_kernels() if it.signatures != [it.declared_types]))
"""


def test_the_warm_up_leaves_no_kernel_to_compile_in_a_match(graphics):
    assert in_new_process(WARM_UP_THEN_PLAY) == "", "See game/app/kernels.py."


def test_python_calls_only_entry_kernels():
    """Any other would compile when it was first called."""
    paths = Path(game.__file__).parent.rglob("*.py")
    modules = {path: ast.parse(path.read_bytes()).body for path in paths}
    plain = {
        (".".join(["game", *path.relative_to(game.__path__[0]).with_suffix("").parts]), each.name): path
        for path, body in modules.items()
        for each in body
        if decorators_of(each) & {"kernel", "inline_kernel"}
    }
    called = []
    for path, body in modules.items():
        names = {name for (_, name), home in plain.items() if home == path}
        nodes = [node for each in body if not is_kernel(each) for node in ast.walk(each)]
        imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
        names |= {it.name for node in imports for it in node.names if (node.module, it.name) in plain}
        called += [f"{path.name}: {it.id}" for it in nodes if isinstance(it, ast.Name) and it.id in names]

    assert len(plain) > 100
    assert ", ".join(called) == ""


def decorators_of(statement):
    return {ast.unparse(each) for each in getattr(statement, "decorator_list", ())}


def is_kernel(statement):
    return any(name.endswith("kernel") for name in decorators_of(statement))
