"""Whole processes: starting the game in a real window under Xvfb, and the other commands."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from tests.benchmarks.levels import LARGE, USUAL, write_level
from tests.benchmarks.release import RELEASE, ROOT, release_folder
from tests.benchmarks.timing import compare, once, side_by_side
from tests.xvfb import virtual_display

ISOFRONT = "import sys; from game.cli.main import main; sys.exit(main())"
EMPTY_WINDOW = "import numpy, numba, pymunk, pyglet, os; pyglet.window.Window(1280, 720).flip(); os._exit(0)"
FIRST_TICK = "from game.testing import Playtest; Playtest(size=(8, 8)).step()"
README_TEST = """
from game.testing import Playtest
game = Playtest(size=(32, 32))
tank, buggy = game.spawn("tank", at=(5, 5)), game.spawn("buggy", at=(20, 5), player=2)
game.attack(tank, buggy)
game.run_until(lambda: not buggy.alive, within=20)
"""
UNTIL_READY = f"""
import atexit, os, pyglet.app

def run_until_ready(*arguments, run=pyglet.app.run):
    from game.app.shell import Shell

    def draw(shell, draw=Shell.draw):
        draw(shell)
        screens = (vars(shell).get("app") or shell.desktop).screens  # The last release's name for it.
        if screens and type(screens[-1]).__name__ in ("TitleScreen", "PlayScreen"):
            pyglet.gl.glFinish()
            atexit._run_exitfuncs()
            os._exit(0)

    Shell.draw = draw
    run(*arguments)

pyglet.app.run = run_until_ready
{ISOFRONT}
"""


def python(code, *arguments, folder=ROOT, **environment):
    # scipy comes only with the peers, and numba and trimesh would both import it if they could.
    code = f"import sys; sys.modules['scipy'] = None\n{code}"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    # The libraries have their bytecode, and so has the game on a user's machine.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | environment
    return lambda: subprocess.run(command, env=environment, cwd=folder, check=True, capture_output=True)


@contextmanager
def app():
    with TemporaryDirectory() as folder, virtual_display(1600, 900) as display:
        yield {"DISPLAY": display, "XDG_DATA_HOME": folder}


def start_up():
    with app() as environment:
        python(UNTIL_READY, "play", "two_fords", **environment)()
        starts = [python(UNTIL_READY, *arguments, **environment) for arguments in ((), ("play", "two_fords"))]
        *ours, theirs = side_by_side(*starts, python(EMPTY_WINDOW, **environment), repeats=5, warm_up=1)
    for goal, times in zip(("the title", "a match"), ours, strict=True):
        compare(f"Warm start to {goal}", times, "Imports and an empty window", theirs, 3)


def first_start():
    """Each with an empty cache of kernels, models and shaders."""
    with app() as environment, TemporaryDirectory() as name:

        def cold(code, *arguments, folder=ROOT):
            def run():
                cache = mkdtemp(dir=name)
                empty = {"NUMBA_CACHE_DIR": cache, "XDG_CACHE_HOME": cache}
                python(code, *arguments, folder=folder, **environment | empty)()

            return run

        def thrice(*runs):
            return side_by_side(*runs, repeats=3, warm_up=0)

        for folder in (ROOT, release_folder()):
            python("import compileall; compileall.compile_dir('game')", folder=folder)()
        for goal, *run in (
            ("a match", UNTIL_READY, "play", "two_fords"),
            ("`screenshot`", ISOFRONT, "screenshot", "two_fords", "-o", f"{name}/shot.png"),
            ("the end of the README's test", README_TEST),
        ):
            ours, theirs = thrice(cold(*run), cold(*run, folder=release_folder()))
            compare(f"First start to {goal}", ours, RELEASE, theirs, 0.5)
        one_core = f"import os; os.sched_setaffinity(0, {{0}})\n{README_TEST}"
        compare("The same", ours, "On one core", thrice(cold(one_core))[0], 1)
        python(UNTIL_READY, **environment)()
        ours, warm = thrice(cold(UNTIL_READY), python(UNTIL_READY, **environment))
        compare("First start to the title", ours, "A warm start", warm, 1.5)


def commands():
    with TemporaryDirectory() as name, app() as environment:
        levels = [write_level(Path(name), *size) for size in (USUAL, LARGE)]
        python(UNTIL_READY, "play", "two_fords", **environment)()
        for title, code, *runs in (
            ("`--help`", ISOFRONT, ["--help"]),
            ("A process, to its first `Playtest`'s first tick", FIRST_TICK, []),
            ("`check`, of the two levels above", ISOFRONT, *(["check", level] for level in levels)),
            ("`check`: one stock level; all the assets", ISOFRONT, ["check", "two_fords"], ["check"]),
            (
                "`screenshot`, of the two levels",
                ISOFRONT,
                *(["screenshot", it, "-o", f"{name}/shot.png"] for it in levels),
            ),
            ("`duel`: two kinds; one against all", ISOFRONT, ["duel", "tank", "buggy"], ["duel", "tank"]),
            (
                "`simulate`, ten minutes: two players; eight",
                ISOFRONT,
                *(["simulate", it, "--matches", 1, "--minutes", 10] for it in ("two_fords", "high_table")),
            ),
        ):
            seconds = [f"{once(python(code, *arguments)) / 1000:.2f} s" for arguments in runs]
            print(f"| {title} | {' | '.join([*seconds, ''][:2])} |", flush=True)
