"""Real key presses in a real X window, under real layouts."""

import os
import shutil
import subprocess
import sys

import pytest

from game.content.files.sources import DATA_ROOT
from tests.xvfb import virtual_display

# It prints the keys and the text that came before each Escape.
RECORDER = """
import pyglet
from game.app.platform.gl_context import open_screen_window
window = open_screen_window()
from game.app.platform.keys import key_name
keys, text = [], []

@window.event
def on_key_press(symbol, modifiers):
    keys.append("+" + key_name(symbol))
    return True

@window.event
def on_key_release(symbol, modifiers):
    keys.append("-" + key_name(symbol))
    if keys[-1] == "-escape":
        print(*keys[:-2], "|", "".join(text), flush=True)
        keys.clear(), text.clear()

window.on_text = text.append
print(window._window, flush=True)
pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), 60)
pyglet.app.run(None)
"""
TOP_ROW, ESCAPE, EQUAL, Q, A, APOSTROPHE, SHIFT, PERIOD = range(10, 20), "Escape", 21, 24, 38, 48, 50, 60


@pytest.fixture(scope="module")
def send(display):
    """`display` skips this where there is no Xvfb. Layouts are changed on a display of its own."""
    assert shutil.which("setxkbmap")
    with virtual_display(320, 200) as name:
        settings = os.environ | {"DISPLAY": name, "LC_ALL": "C.UTF-8"}

        def run(*command):
            subprocess.run([str(each) for each in command], env=settings, check=True)

        with subprocess.Popen(
            [sys.executable, "-c", RECORDER], cwd=DATA_ROOT, env=settings, stdout=subprocess.PIPE, text=True
        ) as recorder:

            def send(layout, *commands):
                run("setxkbmap", layout)
                run("xdotool", *commands, "key", ESCAPE)
                keys, text = recorder.stdout.readline().split("|")
                return keys.strip(), text.strip()

            try:
                run("xdotool", "windowfocus", "--sync", recorder.stdout.readline().strip())
                yield send
            finally:
                recorder.kill()


def taps(*names):
    return " ".join(f"+{name} -{name}" for name in names)


@pytest.mark.parametrize(
    ("layout", "text"), [("us", "1234567890"), ("fr", "&é\"'(-è_çà"), ("ru", "1234567890")]
)
def test_the_top_row_gives_digits_and_types_its_own_text(send, layout, text):
    assert send(layout, "key", *TOP_ROW) == (taps(*"1234567890"), text)


@pytest.mark.parametrize(
    ("layout", "names", "text"),
    [
        ("us", ("q", "a", "apostrophe", "period"), "qa'."),
        ("fr", ("a", "q", "apostrophe", "colon"), "aqù:"),
        ("ru", ("q", "a", "apostrophe", "period"), "йфэю"),
    ],
)
def test_a_key_is_named_by_its_layout_or_else_by_its_place(send, layout, names, text):
    assert send(layout, "key", Q, A, APOSTROPHE, PERIOD) == (taps(*names), text)


def test_a_release_matches_its_press_though_shift_came_between(send):
    steps = ("keydown", EQUAL, "keydown", SHIFT, "keyup", EQUAL, "keyup", SHIFT, "key", EQUAL)
    assert send("us", *steps)[0] == "+equal +shift -equal -shift +equal -equal"
