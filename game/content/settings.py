"""A player's options, and the file that keeps them."""

import itertools
import os
from pathlib import Path
from typing import Literal, get_args

from pydantic import Field

from game.content.files.documents import Document, Spec
from game.content.files.sources import Folder
from game.content.files.writing import write_atomically, writing
from game.content.problems import ContentError

SETTINGS_FILE = "settings.toml"
Quality = Literal["auto", "software", "medium", "high"]
QUALITY_NAMES: tuple[str, ...] = get_args(Quality)


class Settings(Spec):
    format: Literal[1] = 1
    """The version of the file format."""
    volume: float = Field(default=0.7, ge=0, le=1)
    """The loudness of everything."""
    music_volume: float = Field(default=0.7, ge=0, le=1)
    """That of the music, as a share of `volume`."""
    effects_volume: float = Field(default=1.0, ge=0, le=1)
    """That of the effects and the ambience, as a share of `volume`."""
    quality: Quality = "auto"
    """The graphics preset. The options call "software" Low."""
    ui_scale: float = Field(default=1.0, ge=0.5, le=2)
    """The interface's size, on top of the one that suits the window."""
    fullscreen: bool = False
    """Whether the window fills the screen."""
    edge_scroll: bool = True
    """Whether the pointer pans at the window's edge."""
    invert_zoom: bool = False
    """Whether the wheel zooms out as it turns up."""
    hints: bool = True
    """Whether a skirmish suggests what to do next."""
    controls: str = "standard"
    """A preset under assets/controls/."""
    keys: dict[str, list[str]] = Field(default_factory=dict)
    """The actions that are bound otherwise than in the preset, such as stop = ["ctrl+s"]."""


def read_settings(folder: Path) -> Settings:
    """The defaults, if there is no file yet. Raises `ContentError` for a broken one."""
    return _read(folder)[0]


def write_settings(folder: Path, old: Settings, new: Settings) -> None:
    """Change in the file what differs between the two, and keep the rest. A broken file is set aside."""
    import tomlkit  # Slow to import, and most runs change no option.

    path = folder / SETTINGS_FILE
    try:
        stored, text = _read(folder)
    except ContentError:
        stored, text = old, ""
        spares = (folder / f"settings.broken-{number}.toml" for number in itertools.count(1))
        with writing(path):
            path.rename(next(each for each in spares if not each.exists()))
    document = tomlkit.parse(text)
    for name, value in new.model_dump().items():
        if name not in document or getattr(old, name) != value != getattr(stored, name):
            document[name] = value
    write_atomically(path, tomlkit.dumps(document).encode())


def _read(folder: Path) -> tuple[Settings, str]:
    if not os.path.lexists(folder / SETTINGS_FILE):
        return Settings(), ""
    document = Document.read(Folder(folder), SETTINGS_FILE)
    return document.validate(Settings, document.data), document.text
