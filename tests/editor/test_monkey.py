"""Random input. For a long run: MONKEY_EVENTS=100000 MONKEY_SEED=7 pytest tests/editor/test_monkey.py"""

import os
import random

import numpy as np
import pytest

from game.content.files.sources import STOCK_ASSETS, Folder
from game.content.settings import Settings
from game.editor.context import PAGES
from game.editor.document.draft import TREES
from game.editor.document.history import differences
from game.editor.document.level_files import scenario_of
from game.ui.input.bindings import Bindings
from tests.editor.test_missions import MISSION

EVENTS = int(os.environ.get("MONKEY_EVENTS", "120"))
STOCK_KEYS = Bindings.read(Folder(STOCK_ASSETS), Settings()).chords
CHORDS = [
    *(chord for name, each in STOCK_KEYS.items() if name.startswith("editor_") for chord in each),
    "enter",
    "tab",
    "q",
    "r",
    "v",
    "f4",
    "up",
]
TEXTS = ["7", "-1", "64", "0.5", "nan", "1e99", "é", "##", "%s", '"', "\\", "a b", "\x00", "\n"]
SIZES = [(1, 1), (40, 900), (640, 360), (640, 360), (800, 450)]
LARGEST_MAP = 200 * 200


def act(editor, luck):
    (width, height), controls, roll = editor.app.size, editor.screen.controls, luck.random()
    anywhere = (luck.uniform(-9, width + 9), luck.uniform(-9, height + 9))
    modifiers = [each for each in ("shift", "ctrl", "alt") if luck.random() < 0.1]
    if editor.context.options.page != "map" and luck.random() < 0.5:
        roll, controls = 0, {name: it for name, it in controls.items() if "." in name and "page" not in name}
    if roll < 0.25 and controls:
        place = controls[luck.choice(sorted(controls))].centre
        editor.seconds += 1
        for down in (True, False) * luck.choice([1, 1, 1, 2]):
            editor.button(*place, "left", (), down)
    elif roll < 0.35 and len(rows := editor.context.entity_index.rows):
        x, y = editor.pixel_of(editor.context.entity_index.points[luck.choice(rows)])
        editor.drag((x + luck.choice([0, 0, -30, 30]), y + luck.choice([0, 18])), anywhere)
    elif roll < 0.55:
        editor.button(
            *anywhere, luck.choice(["left"] * 6 + ["middle", "right"]), modifiers, luck.random() < 0.6
        )
    elif roll < 0.7:
        editor.move(*anywhere)
    elif roll < 0.83:
        editor.press(luck.choice(CHORDS))
    elif roll < 0.87:
        editor.shell.on_text(luck.choice(TEXTS))
    elif roll < 0.9:
        editor.shell.on_mouse_scroll(*anywhere, 0, luck.uniform(-4, 4))
    elif roll < 0.91:
        editor.shell.resize(luck.choice(SIZES))
    elif roll < 0.92:
        editor.focus(luck.random() < 0.5)
    else:
        editor.shell.advance(luck.choice([0, 0.016, 0.3]))
        editor.frame()


def check(document):
    """What would be saved loads as what is shown."""
    loaded, draft = scenario_of(document.files(), document.path, document.assets), document.draft
    assert np.abs(loaded.terrain.heights - draft.heights).max() <= loaded.level.terrain.max_height / 65535
    assert np.array_equal(loaded.terrain.surfaces, draft.surfaces)
    for key in TREES:
        assert loaded.document.data.get(key, type(getattr(draft, key))()) == getattr(draft, key)
    shown = draft.entities[draft.listed]
    assert [(it.kind, it.player, it.at) for it in loaded.level.hand_placed] == [
        (it["kind"], it["player"], it["at"].tolist()) for it in shown
    ]
    assert (loaded.level.players, loaded.level.regions) == (
        draft.seats,
        list(filter(None, draft.regions)),
    )


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.long
def test_random_input_breaks_nothing(open_editor, level, tmp_path, page):
    level.write_text(level.read_text() + MISSION)
    luck, editor = random.Random(int(os.environ.get("MONKEY_SEED", "1"))), None
    for event in range(EVENTS):
        if editor is None or not editor.app.screens:
            editor = open_editor(size=(640, 360), user_folder=tmp_path / "user")
        while len(editor.app.screens) > 1:
            editor.app.screens.close_top()
        options = editor.context.options
        if event % 25 == 0 and not editor.screen._gestures.current:
            options.page = page
        if max(np.prod(options.generator.size), np.prod(options.new_size or 0)) > LARGEST_MAP:
            options.generator, options.new_size = type(options.generator)(), None
        document = editor.screen.document
        act(editor, luck)
        if event % 100 == 0:
            check(document)
    check(document)
    while document.history.done:
        document.history.undo()
    assert not differences(document.opened.draft, document.draft)
