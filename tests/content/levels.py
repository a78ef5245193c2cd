"""Small levels written in tests."""

import io

from PIL import Image

from game.content.files.sources import STOCK_ASSETS, Folder, MemorySource
from game.content.levels.scenario import read_partial_scenario, read_scenario

BLANK = "format = 1\n[terrain]\nsize = [32, 24]\n"
STOCK = Folder(STOCK_ASSETS)


def folder(text, **files):
    """A level's folder. `hills_png=...` adds hills.png."""
    content = text.encode() if isinstance(text, str) else text
    return MemorySource(
        {"level.toml": content} | {name.replace("_", "."): data for name, data in files.items()}
    )


def load(text, assets=STOCK, **files):
    return read_scenario("level.toml", folder(text, **files), assets)


def faults(text, assets=STOCK, **files):
    return read_partial_scenario("level.toml", folder(text, **files), assets)[1]


def only(problems):
    assert len(problems) == 1, "\n".join(map(str, problems))
    return problems[0]


def entity(kind, at, player=0, more=""):
    return f'[[entities]]\nkind = "{kind}"\nplayer = {player}\nat = {list(at)}\n{more}\n'


def encoded(image, file_format="PNG", **options):
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(file, file_format, **options)
    return file.getvalue()
