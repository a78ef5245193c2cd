import shutil

import pytest

from game.content.files.sources import STOCK_ASSETS
from tests.app.user import User

DUEL = """
format = 1
name = "Duel"
victory = "hq"
[terrain]
size = [48, 32]
[[players]]
credits = 500
[[players]]
control = "none"
[[entities]]
kind = "hq"
player = 1
at = [6.5, 16.5]
[[entities]]
kind = "hq"
player = 2
at = [40.5, 16.5]
""" + "".join(
    f'[[entities]]\nkind = "tank"\nplayer = 1\nat = [{x}, {y}]\n' for x in (14, 16) for y in (13, 16, 19)
)


@pytest.fixture
def assets(tmp_path):
    """The stock assets, but with one small level."""
    folder = shutil.copytree(STOCK_ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("levels"))
    (folder / "levels").mkdir()
    (folder / "levels" / "duel.toml").write_text(DUEL)
    return folder


@pytest.fixture
def start(tmp_path, assets):
    """Starts the game. Each run has the same data folder."""
    users = []

    def run(**options):
        users.append(User(**{"folder": tmp_path / "data", "assets": assets, **options}))
        return users[-1]

    yield run
    for user in users:
        user.shell.close()


@pytest.fixture
def user(start):
    return start()
