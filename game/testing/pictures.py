"""Compares a screenshot with a reference picture."""

from pathlib import Path

import numpy as np
from PIL import Image

from game.content.writing import write_picture
from game.geometry.arrays import Array

UNNOTICED_LEVELS = 24
"""How far a channel may differ, of 255, before its pixel counts. Drivers round differently."""


def compare(picture: Array, reference: Path, tolerance: float, update: bool) -> None:
    __tracebackhide__ = True
    actual, difference = reference.with_suffix(".actual.png"), reference.with_suffix(".diff.png")
    actual.unlink(missing_ok=True)
    difference.unlink(missing_ok=True)
    if update:
        write_picture(reference, picture)
        return
    if not reference.exists():
        fault = "does not exist"
    elif (expected := np.asarray(Image.open(reference).convert("RGB"))).shape != picture.shape:
        fault = f"is {expected.shape[1]} x {expected.shape[0]}, and the window is not"
    else:
        changed = np.abs(picture.astype(int) - expected).max(axis=2) > UNNOTICED_LEVELS
        if changed.mean() <= tolerance:
            return
        write_picture(
            difference, np.where(changed[..., None], np.array([255, 0, 255], np.uint8), expected // 3)
        )
        fault = f"differs in {changed.mean():.2%} of its pixels, over {tolerance:.2%}: see {difference}"
    write_picture(actual, picture)
    raise AssertionError(f"{reference} {fault}.\nIf {actual} is right, run pytest with --update-pictures.")
