import io
import math

import numpy as np
import pytest
from PIL import Image

from game.ui.graphics.cursors import draw_cursor
from tests.editor.driver import Editor
from tests.input.macos import mac_input
from tests.ui.fields import WINDOW, select

TOP_ROW = (0x12, 0x13, 0x14, 0x15, 0x17, 0x16, 0x1A, 0x1C, 0x19, 0x1D)
A, S, V, Q, EQUAL, QUOTE, PERIOD, RETURN, LEFT = 0x00, 0x01, 0x09, 0x0C, 0x18, 0x27, 0x2F, 0x24, 0x7B
RUSSIAN = {"a": "ф", "v": "м", "s": "ы"}


@pytest.fixture
def mac(window):
    with mac_input(window.shell) as mac:
        yield mac


@pytest.mark.parametrize("typed", ["1234567890", "!@#$%^&*()", "&é\"'(§è!çà", '!"№%:,.;()'])
def test_the_top_row_gives_digits(mac, recorder, typed):
    for code, character in zip(TOP_ROW, typed, strict=True):
        mac.tap(code, character)
    assert recorder.keys() == " ".join(f"+{digit} -{digit}" for digit in "1234567890")


@pytest.mark.parametrize(
    ("code", "typed", "name"),
    [
        (QUOTE, "'", "apostrophe"),
        (Q, "a", "a"),  # French
        (A, "ф", "a"),
        (PERIOD, "ю", "period"),
        (0x32, "`", "grave"),
        (0x21, "", "bracketleft"),  # A dead key
        (0x0A, "§", "unknown"),
        (0x68, "", "unknown"),  # Japanese Kana
    ],
)
def test_a_key_is_named_by_its_layout_or_else_by_its_place(mac, recorder, code, typed, name):
    mac.tap(code, typed)
    assert recorder.keys() == f"+{name} -{name}"


def test_the_places_are_those_that_pyglet_has_from_apples_header(mac, recorder):
    from pyglet.libs.darwin.quartzkey import __dict__ as codes

    names = {letter: letter for letter in "abcdefghijklmnopqrstuvwxyz"}
    names |= {each.upper(): each for each in ("minus", "semicolon", "comma", "period", "slash", "backslash")}
    names |= {"EQUALS": "equal", "LEFTBRACKET": "bracketleft", "RIGHTBRACKET": "bracketright"}
    for theirs, ours in names.items():
        mac.tap(codes[f"QZ_{theirs}"], "ж")
        assert recorder.keys() == f"+{ours} -{ours}"


def test_a_release_matches_its_press_though_shift_came_between(mac, recorder):
    mac.down(EQUAL, "=")
    with mac.shift():
        mac.up(EQUAL, "+")
    assert recorder.keys() == "+equal +shift -equal -shift"


def test_no_key_stays_down_after_cmd(mac, recorder):
    mac.down(LEFT, "")
    with mac.command():
        mac.up(LEFT, "")
        mac.tap(A, "a")
    assert recorder.keys() == "+left +ctrl -left +a -a -ctrl"


def test_scrolling_has_the_signs_of_the_other_platforms(mac, recorder):
    mac.scroll((5, 5), delta_x=-2, delta_y=1)
    assert [(each.sideways, each.steps) for each in recorder.events] == [(2, 1)]


def test_an_order_cursor_becomes_the_systems_cursor(mac):
    image, native = draw_cursor("arrow", 64), mac.cocoapy.ObjCClass
    mac.window.set_mouse_cursor(mac.window.colour_cursor(image))
    make = native("NSCursor").alloc().initWithImage_hotSpot_
    make.return_value.set.assert_called_once()
    picture, (x, y) = make.call_args.args
    picture.setSize_.assert_called_once_with((32, 32))
    png, length = native("NSData").dataWithBytes_length_.call_args.args
    rows, columns = np.asarray(Image.open(io.BytesIO(png[:length])))[..., 3].nonzero()
    assert math.dist((2 * x, 2 * y), (columns[0], rows[0])) < 4, "The hot spot is the arrow's tip."


def test_a_match_on_a_russian_layout(playtest):
    game = playtest(size=(40, 40), window=WINDOW)
    game.camera.look(target=(18, 18), span=24)
    tank = game.spawn("tank", (20, 20))
    game.move(tank, (30, 30))
    with mac_input(game.window.shell) as mac:
        with mac.command():
            mac.tap(A, RUSSIAN["a"])
            mac.tap(TOP_ROW[3], "4")
        mac.tap(S, RUSSIAN["s"])
        assert game.selection == [tank] and tank.idle
        select(game)
        mac.tap(QUOTE, "'")
        assert game.selection == []
        mac.tap(TOP_ROW[3], "4")
        assert game.selection == [tank]
        mac.scroll((260, 150), delta_x=0, delta_y=2)
        game.frame()
        assert game.camera.span < 20, "Up zooms in."


@pytest.mark.parametrize("layout", [{"a": "a", "v": "v"}, RUSSIAN], ids=["us", "ru"])
def test_paste_works_every_time_in_the_editor(tmp_path, layout):
    editor = Editor(tmp_path / "new.toml")
    editor.app.devices.read_clipboard = lambda: "Луг"
    editor.use("tab.map", "map.name")
    with mac_input(editor.shell) as mac:
        with mac.command():
            mac.tap(A, layout["a"])
            for _ in range(3):
                mac.tap(V, layout["v"])
        editor.shell.advance(2)  # A key that was still down would repeat.
        editor.frame()
        mac.tap(RETURN, "\r")
    assert editor.draft.name == "ЛугЛугЛуг"
    editor.shell.close()
