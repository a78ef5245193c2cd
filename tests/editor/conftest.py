import numpy as np
import pytest
from PIL import Image

from game.content.files.sources import STOCK_ASSETS
from game.editor.document.level_document import LevelDocument
from tests.editor.driver import Editor

LEVEL = """\
# A small valley.
format = 1
name = 'Valley'   # shown in the menu

[terrain]
size = [ 48, 48 ]
heightmap = "valley.height.png"
max_height = 10.0

[kinds.scout]
based_on = "buggy"

[[regions]]
name = "pass"
at = [40, 8]
size = [4, 4]

# The first tank.
[[entities]]
kind = "Tank"
player = 1
at = [12.0, 12.0]  # by the gate
name = "Vanguard"

# The second tank.
[[entities]]
at = [36, 36]
kind = "tank"
player = 2

# A shed.
[[entities]]
kind = "depot"
player = 1
at = [20.5, 10.5]

# The end.
"""


@pytest.fixture
def level(tmp_path):
    """A level with comments, odd spelling, and rolling ground that uses all 16 bits."""
    y, x = np.mgrid[:49, :49]
    heights = (
        20000 + 6000 * np.sin(x / 7) * np.cos(y / 9) + np.random.default_rng(0).integers(40, size=x.shape)
    )
    (tmp_path / "levels").mkdir()
    Image.fromarray(heights.astype(np.uint16)).save(tmp_path / "levels" / "valley.height.png")
    (tmp_path / "levels" / "valley.toml").write_bytes(LEVEL.encode())
    return tmp_path / "levels" / "valley.toml"


@pytest.fixture
def document(level):
    return LevelDocument(level, STOCK_ASSETS)


@pytest.fixture
def open_editor(level):
    opened = []

    def open_one(path=level, **options):
        opened.append(Editor(path, **options))
        return opened[-1]

    yield open_one
    for each in opened:
        each.shell.close()


@pytest.fixture
def editor(open_editor):
    return open_editor()
