"""The editor as a process of its own in a real X window, worked with xdotool.

Run as a module, this is that process: `isofront edit`, which also says where its controls are.
"""

import ast
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from game.content.files.sources import DATA_ROOT

SIZE = (1280, 720)
KEY_NAMES = {"enter": "Return", "escape": "Escape", "f6": "F6"}


class RealEditor:
    """It has the calls of the offscreen `Editor` that `make_escort` uses."""

    def __init__(self, process, environment):
        self._process, self._environment = process, environment
        self.ask("0")
        window = self._do("search", "--name", "^Isofront$").split()[-1]
        self._do(
            "windowmove", window, 0, 0, "windowsize", "--sync", window, *SIZE, "windowfocus", "--sync", window
        )
        self.ask("0")

    def ask(self, expression):
        """Its value in the editor's process, once the input so far has been handled and drawn."""
        print(expression, file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, "The editor has ended."
        return ast.literal_eval(answer)

    def use(self, *names):
        for name in names:
            self.drag(self.ask(f"find({name!r})"))

    def choose(self, name, choice):
        self.use(name, f"{name}.{choice}")

    def fill(self, name, text):
        self.use(name)
        self._do("key", "ctrl+a", "type", "--delay", 1, text)
        self.press("enter")

    def press(self, *chords):
        self._do("key", *(KEY_NAMES.get(each, each) for each in chords))

    def point_at(self, point):
        self._do(*self._moves(self._pixel_of(point)))

    def stroke(self, *points):
        self.drag(*map(self._pixel_of, points))

    def link(self, first, second):
        self.drag(*(self.ask(f"screen.link_tool.badges[{each}].centre") for each in (first, second)))

    def drag(self, start, *path):
        self._do(*self._moves(start), "mousedown", 1, *self._moves(*path), "mouseup", 1)

    def photograph(self, path):
        self.ask("screen.checker.finish()")
        self.ask(f"photograph({str(path)!r})")

    def _pixel_of(self, point):
        return self.ask(
            f"screen.context.camera.lens.project(screen.context.on_ground({point})[0])[0].tolist()"
        )

    def _moves(self, *pixels):
        return [word for x, y in pixels for word in ("mousemove", int(x), SIZE[1] - 1 - int(y))]

    def _do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self._environment, check=True, capture_output=True, text=True
        ).stdout


@contextmanager
def real_editor(level, environment):
    command = [sys.executable, "-m", __name__, "edit", str(level)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=DATA_ROOT, env=environment, text=True, **pipes) as process:
        try:
            yield RealEditor(process, environment)
        finally:
            process.terminate()


def _answer_questions():
    import pyglet
    from PIL import ImageGrab

    from game.ui.screen import Screen

    def make_and_note(screen, app, make=Screen.__init__):
        make(screen, app)
        made.append(screen)

    questions, made = queue.SimpleQueue(), []
    Screen.__init__ = make_and_note
    threading.Thread(target=lambda: [questions.put(line) for line in sys.stdin], daemon=True).start()

    def editor():
        return next((it for it in made if type(it).__name__ == "EditorScreen"), None)

    def find(name):
        screen = editor()
        screen.checker.finish()  # A problem's line moves what is below it.
        screen.refresh_panels()
        screen.context.reveal.add(name)
        screen.refresh_panels()
        if name not in screen.controls:
            ImageGrab.grab().save(Path(sys.argv[-1]).with_name("failure.png"))
        return screen.controls[name].centre

    def wait(_, question, turns):
        """Each turn of the loop handles events, and draws."""
        if question is None:
            question, turns = None if questions.empty() or not editor() else questions.get(), 2
        elif turns == 0:
            names = {"screen": editor(), "find": find, "photograph": lambda it: ImageGrab.grab().save(it)}
            print(repr(eval(question, names)), flush=True)
            question = None
        pyglet.clock.schedule_once(wait, 0.02, question, turns - 1)

    pyglet.clock.schedule_once(wait, 0, None, 0)


if __name__ == "__main__":
    from game.cli.main import main

    _answer_questions()
    sys.exit(main())
