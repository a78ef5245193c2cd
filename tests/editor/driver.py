"""Works the editor as a designer does: through the handlers that a real window calls."""

import numpy as np
import pytest

from game.app.screens.editing import open_editor
from game.content.files.sources import STOCK_ASSETS
from game.testing.window import Window


class Editor(Window):
    clipboard = ""

    def __init__(self, path, size=(1040, 600), assets=STOCK_ASSETS, user_folder=None):
        pytest.importorskip("imgui_bundle")

        def first_screen(app):
            app.user_folder = user_folder
            return open_editor(app, path)

        super().__init__(first_screen, size, assets)
        self.app.devices.read_clipboard = lambda: self.clipboard
        self.app.devices.write_clipboard = lambda text: setattr(self, "clipboard", text)
        self.frame()

    @property
    def screen(self):
        return self.app.screens[0]

    @property
    def context(self):
        return self.screen.context

    @property
    def draft(self):
        return self.context.draft

    @property
    def dialog(self):
        return self.screen.file_actions.dialog

    def look(self, **pose):
        self.context.camera.look(**pose)
        self.frame()

    def pixel_of(self, point):
        """(x, y) means the ground there."""
        point = self.context.on_ground(point)[0] if len(point) == 2 else np.array(point, float)
        return tuple(self.context.camera.lens.project(point)[0].tolist())

    def click(self, pixel, modifiers=()):
        self.drag(pixel, modifiers=modifiers)

    def drag(self, start, *path, modifiers=(), hold=0.0):
        self.seconds += 1
        self.move(*start)
        self.button(*start, "left", modifiers, True)
        for pixel in path:
            self.move(*pixel)
        if hold:
            self.shell.advance(hold)
        self.button(*(path or [start])[-1], "left", modifiers, False)

    def stroke(self, *points, **how):
        """Drag over places on the ground."""
        self.frame()
        self.drag(*map(self.pixel_of, points), **how)

    def point_at(self, point):
        self.move(*self.pixel_of(point))

    def link(self, first, second):
        """Drag from one trigger's badge to another's."""
        self.frame()
        self.drag(*(self.screen.link_tool.badges[each].centre for each in (first, second)))

    def use(self, *names):
        for name in names:
            self.click(self.find(name).centre)

    def find(self, name):
        """A control's rectangle, once its panel has been scrolled to show all of it."""
        self.context.reveal.add(name)
        self.screen.refresh_panels()
        assert name in self.screen.controls, sorted(self.screen.controls)
        return self.screen.controls[name]

    def choose(self, name, choice):
        self.use(name, f"{name}.{choice}")

    def fill(self, name, text):
        self.use(name)
        self.press("ctrl+a")
        self.shell.on_text(str(text))
        self.press("enter")

    def press(self, *chords):
        for chord in chords:
            self.key(chord, True)
            self.key(chord, False)

    def problems(self):
        self.screen.backup.finish()
        self.screen.checker.finish()
        self.frame()
        return self.screen.backup.problems + self.screen.checker.problems
