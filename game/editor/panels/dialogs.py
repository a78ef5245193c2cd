"""The data of the editor's dialogs. `layout.py` draws them."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

Answer = Callable[[str], object]
"""Gets what was typed."""
IMAGE_TYPES = (".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".tga", ".pgm", ".webp", ".gif")
MAX_LISTED = 500


@dataclass(eq=False)
class EditorDialog:
    """A question, with a button for each answer and perhaps a text field."""

    title: str
    text: str
    answers: Mapping[str, Answer]
    """Enter gives the first, if there is a field to type in."""
    cancel: str | None = "Cancel"
    """The button that only closes it, as Escape does."""
    typed: str | None = None
    """None for no field."""
    suggest: Callable[[str], dict[str, str]] | None = None
    """For what is typed: labels, and what clicking each types instead."""
    error: str = ""
    """Why the last answer failed."""

    def __post_init__(self) -> None:
        self.type(self.typed)

    def type(self, text: str | None) -> None:
        self.typed, self.error = text, ""
        self.suggestions = self.suggest(text or "") if self.suggest else {}

    def answer_for_key(self, key: str) -> str | None:
        if key == "enter" and self.typed is not None:
            return next(iter(self.answers))
        return self.cancel if key == "escape" or (key == "enter" and not self.answers) else None


def images_near(typed: str) -> dict[str, str]:
    """The folders and images in the folder that a half-typed path names."""
    try:
        folder = typed_path(typed).resolve()
        folder = folder if folder.is_dir() else folder.parent
        entries = sorted(folder.glob("[!.]*"))[:MAX_LISTED]
        folders = {f"{each.name}/": f"{each}/" for each in entries if each.is_dir()}
    except (OSError, ValueError, RuntimeError):
        return {}
    images = {each.name: str(each) for each in entries if each.suffix.lower() in IMAGE_TYPES}
    return {"../": str(folder.parent), **images, **folders}


def typed_path(typed: str) -> Path:
    """File managers copy paths with quotes around them."""
    return Path(os.path.expanduser(typed.strip().strip("\"'")))  # noqa: PTH111 (Path's raises for "~nobody")
