"""A panel's pixels are kept between frames. Drawing it straight into the picture is the truth."""

from contextlib import nullcontext

import numpy as np

from game.render.canvas import Canvas, Rect
from game.render.gl.objects import Texture
from tests.render.studio import plain, stock

PLACE = Rect(10, 8, 70, 40)


def test_a_kept_panel_shows_every_change_and_is_drawn_only_then(studio, monkeypatch):
    target, kept, fresh = studio(plain(4), (100, 60)).target, Canvas(stock()[2]), Canvas(stock()[2])
    monkeypatch.setattr(fresh, "panel", lambda _: nullcontext())
    drawn, draw, texture = [], kept._draw, Texture(np.full((2, 2, 4), 255, np.uint8))
    monkeypatch.setattr(kept, "_draw", lambda layer, size: drawn.append(layer.panel) or draw(layer, size))

    def picture(canvas, rect, text):
        canvas.box(Rect(0, 0, 100, 60), (0, 90, 0, 255))
        with canvas.panel(rect):
            canvas.box(rect, (20, 20, 60, 255))
            canvas.text(text, 20, 30, 14)
            canvas.image(Rect(50, 20, 16, 16), texture)
        canvas.box(Rect(0, 0, 30, 30), (255, 0, 0, 128))
        canvas.flush(target)
        return target.pixels().astype(int)[..., :3]

    def redrawn(rect=PLACE, text="12"):
        drawn.clear()
        assert np.abs(picture(kept, rect, text) - picture(fresh, rect, text)).max() <= 1
        return rect in drawn

    assert [redrawn(), redrawn(), redrawn(text="13"), redrawn(), redrawn()] == [
        True,
        False,
        True,
        True,
        False,
    ]
    texture.fill(np.full((2, 2, 4), 140, np.uint8))
    assert redrawn() and not redrawn()
    assert redrawn(off_the_edge := Rect(-5, 8, 120, 40)) and list(kept._panels) == [off_the_edge]
    for each in (kept, fresh, texture):
        each.release()
