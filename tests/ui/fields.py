"""Levels and probes that the tests of the HUD share."""

from pathlib import Path

import numpy as np
from PIL import Image

from game.sim.commands import PlayerCommand

WINDOW = (520, 300)
"""The panels fit at half size, and frames are quick."""


def level(folder: Path, text: str = "", top: str = "", terrain: str = "size = [40, 40]") -> Path:
    path = folder / "level.toml"
    path.write_text(f"format = 1\n{top}\n[terrain]\n{terrain}\n{text}", encoding="utf-8")
    return path


def hills(folder: Path, side: int = 64, height: float = 14) -> Path:
    """Its highest peak is in the middle."""
    north, east = np.mgrid[-1:1:65j, -1:1:65j]
    heights = 0.7 * np.exp(-9 * (east**2 + north**2)) + 0.15 * (1 + np.cos(7 * east) * np.cos(6 * north))
    Image.fromarray((65535 * heights / heights.max()).astype(np.uint16)).save(folder / "hills.png")
    return level(folder, terrain=f'size = [{side}, {side}]\nheightmap = "hills.png"\nmax_height = {height}')


def project(game, point) -> np.ndarray:
    """By the camera's public matrices alone."""
    clip = game.camera.projection @ game.camera.view @ (*point, 1)
    return (clip[:2] / clip[3] + 1) / 2 * game.window.app.size


def box_round(game, entities, margin: float = 8):
    pixels = np.array([game.screen_of(each) for each in entities])
    return pixels.min(axis=0) - margin, pixels.max(axis=0) + margin


def select(game, *entities) -> None:
    game.window.match_view.selection = [each.id for each in entities]


def orders(game) -> list:
    return [command for _, command in game.match.log if isinstance(command, PlayerCommand)]


def listen(game) -> list[tuple[str, float, float]]:
    heard = []
    game.window.app.devices.play_sound = lambda *sound: heard.append(sound[:3])
    return heard


def use_controls(game, preset: str = "standard", **keys: list[str]) -> None:
    app = game.window.app
    app.settings = app.settings.model_copy(update={"controls": preset, "keys": keys})
    game.window.match_view.apply_settings()


def shown_text(game) -> str:
    """All that the next frame writes."""
    canvas, lines = game.window.app.graphics.canvas, []
    write = canvas.text
    canvas.text = lambda text, *rest, **named: (lines.append(text), write(text, *rest, **named))
    game.frame()
    del canvas.text
    return " ".join(lines)


def where(mask: np.ndarray) -> np.ndarray:
    """The screen positions of a screenshot's marked pixels."""
    rows, columns = mask.nonzero()
    return np.column_stack([columns + 0.5, len(mask) - rows - 0.5])


def coloured(picture: np.ndarray, colour, tolerance: int = 6) -> np.ndarray:
    return where(np.abs(picture.astype(int) - colour[:3]).max(axis=2) <= tolerance)


def changed(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    return where(np.abs(before.astype(int) - after).max(axis=2) > 12)


def nearest(pixels: np.ndarray, to) -> float:
    return float(np.hypot(*(pixels - to).T).min(initial=np.inf))
