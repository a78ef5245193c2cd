"""Pictures of the editor, which is worked as in the manual, by the driver of its tests."""

from pathlib import Path
from tempfile import TemporaryDirectory

from game.sim.commands import AttackMove
from pictures.taking import SIZE, last_picture, play_for
from tests.editor.driver import Editor
from tests.editor.escort import AMBUSH, make_escort

FOLDER = TemporaryDirectory()
"""For the levels that are saved."""


def new_level(name):
    path = Path(FOLDER.name) / f"{name}.toml"
    path.unlink(missing_ok=True)
    editor = Editor(path, SIZE)
    editor.app.settings = editor.app.settings.model_copy(update={"quality": "high"})
    editor.screen.renderer.quality = "high"
    return editor


def checked_picture(editor):
    """With the problems listed, and no tooltip or passing message."""
    editor.move(SIZE[0] / 2, 5)
    editor.problems()
    editor.shell.advance(30)
    editor.screen.refresh_panels()
    return last_picture(editor)


def twin_lakes():
    editor = new_level("twin_lakes")
    editor.use("generator.generate", "generator.next")
    editor.frame()
    return editor


def escort():
    make_escort(editor := new_level("convoy"))
    return editor


def editor_generate():
    return checked_picture(twin_lakes())


def editor_sculpt():
    editor = new_level("plateau")
    editor.use("tool.place", "start_place")
    editor.stroke((20, 20))
    editor.use("owner.2")
    editor.stroke((108, 108))
    editor.look(target=(62, 63), span=32)
    editor.press("6")
    for _ in range(2):
        editor.stroke((66, 66), hold=0.5)
    editor.press("9")
    editor.stroke((66, 66), (71, 63), (70, 70), (63, 71), hold=1)
    editor.press("0", "[", "[", "[")
    editor.stroke((49, 66), (62, 66))
    editor.press("p")
    editor.look(target=(66, 68), span=28)
    editor.use("tab.map")
    return checked_picture(editor)


def editor_place():
    editor = twin_lakes()
    x, y = editor.draft.entities["at"][editor.draft.start_rows[1]]
    editor.look(target=(x + 2, y + 1), span=22)
    editor.use("tool.place", "kind.depot")
    editor.stroke((x - 2, y + 7))
    editor.press("1")
    editor.stroke((x - 2, y + 7), (x - 2, y + 5), (x - 2, y + 3))  # Into the start's way, which is a problem.
    editor.use("tool.place", "kind.turret")
    editor.stroke((x + 8, y - 1))
    editor.press("1")
    return checked_picture(editor)


def editor_triggers():
    editor = escort()
    editor.look(target=(34, 28), span=54)
    return checked_picture(editor)


def editor_trial():
    editor = escort()
    editor.press("f6")
    editor.frame()
    view = editor.match_view
    own = view.context.seen.entities
    view.seat.give(AttackMove(1, own.id[own.player == 1].tolist(), AMBUSH))
    view.camera.look(target=(30, 25), span=20)
    play_for(editor, 11)
    return last_picture(editor)


def editor_kinds():
    editor = escort()
    editor.use("page.rules")
    return checked_picture(editor)
