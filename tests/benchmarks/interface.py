"""Rows of `features` for what is on the screen: the menus, the HUD, and the editor's panels."""

import shutil

import numpy as np

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.net.invites import LOOPBACK
from game.net.lobby import Lobby
from tests.app.user import User
from tests.benchmarks.armies import BOTH_FACTIONS, battle
from tests.benchmarks.graphics import SIZE
from tests.benchmarks.missions import waiting_triggers
from tests.benchmarks.timing import median, once
from tests.editor.driver import Editor

# isort: split
from game.app.screens.lobby_screen import host_lobby


def menus(folder, players, size, level, copies):
    """Each step ends with its frame. The assets have `copies` of each stock level."""
    assets = shutil.copytree(STOCK_ASSETS, folder / "assets", dirs_exist_ok=True)
    for path in STOCK_ASSETS.glob("levels/*.toml"):
        for copy in range(1, copies):
            shutil.copy(path, assets / "levels" / f"{path.stem}_{copy}.toml")
    user = User(None, assets, SIZE)
    user.frame()

    def click(*names):
        user.click(*names[:-1])
        place = user.controls[names[-1]][1].centre
        return once(lambda: (user.click_at(*place), user.frame()))

    for name, title in (("campaign", "campaign"), ("missions", "missions"), ("guide", "field guide")):
        yield f"Open the {title}", click(name)
        user.click("back")
    yield "Open the skirmish set-up", click("skirmish")
    user.click("level.random map", "players", f"players.{players}", "size", f"size.{size}")
    yield "Generate a map", click("new_seed")
    yield "A frame of the set-up", median(user.frame)
    yield "Start the match", click("start")
    lobby = Lobby(open_scenario(level, assets))
    yield (
        "Open a lobby",
        once(lambda: (user.app.screens.push(host_lobby(user.app, lobby, LOOPBACK, 0)), user.frame())),
    )
    yield "A frame of the lobby", median(user.frame)
    user.shell.close()


def hud(count):
    """Half of the units are selected, and in ten control groups. Each frame follows a tick of battle."""
    game = battle(count, BOTH_FACTIONS, fog=True, window=SIZE)
    game.run(3)
    for chord in ("ctrl+a", *(f"ctrl+{digit}" for digit in range(10))):
        game.window.key(chord, down=True)
    screen, view, graphics = game.window.play_screen, game.window.match_view, game.window.app.graphics
    game.match.after_tick.clear()
    times = []
    for _ in range(15):
        game.step()
        parts = (
            view.seat.observe,
            view.after_tick,
            screen.draw_backdrop,
            lambda: screen.widgets.draw(screen.build_widgets(), graphics.canvas, SIZE, 1),
        )
        times.append([once(each) for each in parts])
        graphics.canvas.flush(graphics.target)
    titles = (
        "Observe",
        "Effects, alerts and sounds",
        "Draw the world, with bars and routes",
        "Lay out the HUD and minimap",
    )
    yield from zip(titles, np.median(times, axis=0), strict=True)


def trigger_panels(folder, count):
    (path := folder / "triggers.toml").write_text(waiting_triggers(count))
    editor = Editor(path, SIZE)
    yield "Editor: check the level", once(editor.problems)
    editor.use("page.triggers")
    yield "Editor: choose a trigger, and its frame", once(lambda: (editor.use("trigger.1"), editor.frame()))
    yield "Editor: a frame of its form", median(editor.frame)
    yield (
        "Editor: change it, and its frame",
        once(lambda: (editor.fill("triggers[1].do[0].grant", 5), editor.frame())),
    )
    editor.shell.close()
