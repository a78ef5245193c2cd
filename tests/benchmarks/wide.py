"""Every feature once, at the usual size and at a large one."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.env import parallel_env
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.testing import Playtest
from tests.benchmarks.armies import battle, block
from tests.benchmarks.graphics import SIZE
from tests.benchmarks.interface import hud, menus, trigger_panels
from tests.benchmarks.levels import LARGE, USUAL, rows_of, strewn_rock, write_level
from tests.benchmarks.timing import median, once, side_by_side
from tests.editor.driver import Editor


def slowest_tick(game, ticks=20):
    return max(once(game.step) for _ in range(ticks))


def levels(folder, side, *sizes):
    path = write_level(folder, side, *sizes)
    yield "Load a level", once(lambda: Playtest(path).step())
    game = Playtest(path)
    game.run(20)
    yield "Its tick", median(game.step, 100)
    yield "The slowest tick of ten seconds, with the computer's turns", slowest_tick(game, 200)
    yield "`clone`", once(game.clone)
    yield "A `seat`'s observation", once(game.seat(1).observe)
    environment = parallel_env(path)
    yield "Reset its environment", once(environment.reset)
    actions = {agent: environment.action_space(agent).sample() for agent in environment.agents}
    yield "A step of its environment, for every seat", median(lambda: environment.step(actions))
    shown = []
    yield (
        "Load it, and draw the first frame",
        once(lambda: (shown.append(Playtest(path, window=SIZE)), shown[0].frame())),
    )
    yield "A frame of the whole map", median(shown[0].frame)
    shown[0].close()

    editor = Editor(path, SIZE)
    editor.problems()
    editor.look(target=(side / 2, side / 2), span=60)
    editor.use("tool.raise")
    yield "Editor: a frame", median(editor.frame)
    editor.move(600, 360)
    editor.button(600, 360, "left", (), down=True)
    dabs = [
        once(lambda x=x: (editor.move(x, 360), editor.shell.advance(0.03), editor.frame()))
        for x in range(605, 700, 10)
    ]
    editor.button(700, 360, "left", (), down=False)
    yield "Editor: a frame of a brush stroke", np.median(dabs)
    yield "Editor: undo, and its frame", once(lambda: (editor.press("ctrl+z"), editor.frame()))
    editor.press("ctrl+y")
    yield "Editor: save", once(lambda: editor.press("ctrl+s"))
    path.write_text(path.read_text().replace("max_height = 4", "max_height = 5"))
    yield "Editor: reload, and its frame", once(lambda: (editor.screen.reload({path}), editor.frame()))
    editor.shell.close()


def orders(side, count):
    rock = strewn_rock(side, seed=2)
    home = int(count**0.5 * 1.5) + 8
    rock[:home, :home] = False
    rock[-24:-10, -24:-10], rock[-22:-12, -22:-12] = True, False
    game = Playtest(rows=rows_of(rock), window=SIZE)
    army = game.spawn_many("buggy", block(count, (3, 3)))
    game.step()
    game.frame()
    yield "Select the army, and draw it", once(lambda: (game.window.key("ctrl+a", down=True), game.frame()))
    assert len(game.selection) == count
    game.close()
    yield (
        "Order it across the map, with the tick",
        once(lambda: (game.move(army, (side - 6, side / 2)), game.step())),
    )
    yield "The slowest tick of the next second", slowest_tick(game)
    yield (
        "Order it to an unreachable goal, with the tick",
        once(lambda: (game.move(army, (side - 17, side - 17)), game.step())),
    )
    separate = list(
        zip(army[: count // 10], np.random.default_rng(3).uniform(5, side - 5, (count // 10, 2)), strict=True)
    )
    yield (
        "Separate orders to a tenth of it, with the tick",
        once(lambda: ([game.move(*order) for order in separate], game.step())),
    )
    yield "The slowest tick of the second after those", slowest_tick(game)


def battles(folder, count):
    game = battle(count, fog=True, rules={})
    builder = game.spawn("harvester", (3, 8))
    game.set_credits(1, 1000)
    game.run(5)
    yield "A tick of a battle with losses", median(game.step, 60)
    yield (
        "Place a building in it, with the tick",
        once(lambda: (game.build(builder, "depot", (3.5, 3.5)), game.step())),
    )
    yield "Save", once(lambda: game.save(folder / "save"))
    yield "Load, with the first tick", once(lambda: Playtest.load(folder / "save").step())
    game.step(595 - game.tick)
    yield "The tick of a keyframe", slowest_tick(game, 10)
    game.run(15)
    game.save_replay(folder / "replay")
    playback = Playback(read_replay(folder / "replay"))
    yield "Seek to 15 s past a keyframe", once(lambda: playback.seek(game.tick - 5))


def features():
    def tiny_test():
        game = Playtest(rows=["..#..", "..#..", "....."])
        game.move(game.spawn("buggy", (0.5, 2.5)), (4.5, 2.5))
        return game

    with TemporaryDirectory() as name:
        folder = Path(name)
        for title, measure, usual, large in (
            (
                "128 x 128 with 300 entities; 1,024 x 1,024 with 20,000 and eight players",
                levels,
                (folder, *USUAL),
                (folder, *LARGE),
            ),
            ("500 units on 128 x 128; 5,000 on 1,024 x 1,024", orders, (128, 500), (1024, 5000)),
            ("200 units; 10,000", battles, (folder, 200), (folder, 10_000)),
            ("100 units selected; 5,000", hud, (200,), (10_000,)),
            ("60 triggers; 600", trigger_panels, (folder, 60), (folder, 600)),
            (
                "Stock levels and two players; ten times as many and eight",
                menus,
                (folder, 2, "medium", "two_fords", 1),
                (folder, 8, "large", "high_table", 10),
            ),
        ):
            list(measure(*usual))  # Loads the kernels.
            print(f"| **{title}** | | |")
            for (work, small), (_, big) in zip(list(measure(*usual)), measure(*large), strict=True):
                print(f"| {work} | {small:,.1f} ms | {big:,.1f} ms |", flush=True)
    set_up, tick = np.median(side_by_side(tiny_test, tiny_test().step, repeats=100), axis=1)
    print(f"| Set up a five-line test; one of its ticks | {set_up:.2f} ms; {tick:.2f} ms | |")
