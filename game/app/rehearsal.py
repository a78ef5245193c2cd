"""A small match in which everything happens once, so that every kernel has run before a real one.

Whether each order is allowed doesn't matter: every kind is asked to do everything.
"""

from game.app.play_screen import PlayScreen
from game.content.scenario import read_scenario
from game.content.sources import STOCK_ASSETS, Folder, Memory
from game.match.match import TICKS_PER_TURN, Match
from game.render.terrain.painting import terrain_picture
from game.sim import commands
from game.sim.systems.fog import reveal
from game.ui.input.events import NO_MODIFIERS, KeyDown, PointerDown, PointerUp, Scroll
from game.ui.screen import AppContext
from game.view.camera import Camera
from game.view.scene_builder import SceneBuilder

LEVEL = b"""
format = 1
fog = true
victory = "hq"
[terrain]
size = [64, 32]
[[players]]
credits = 100000
[[players]]
control = "hard"
credits = 100000
"""


def rehearse_match() -> Match:
    match = Match.start(read_scenario("level.toml", Memory({"level.toml": LEVEL}), Folder(STOCK_ASSETS)))
    world, seat = match.world, match.seat(1)
    rows = {"unit": 14.0, "building": 5.0, "resource": 10.0, "prop": 1.0}
    for player in (1, 2):
        placed = dict.fromkeys(rows, 0)
        for name, kind in world.rules.kinds.items():
            placed[kind.category] += 1
            y = rows[kind.category] if player == 1 else 32 - rows[kind.category]
            match.submit(
                commands.Spawn(0 if kind.neutral else player, name, ((7.0 * placed[kind.category], y),))
            )
    own = tuple(world.entities.id[world.entities.player == 1].tolist())
    reveal(world, 1, (32, 16), 40, 0.5)  # Mining and building need explored ground.
    _take_a_turn(match)
    for target in world.entities.id.tolist():
        seat.give(commands.Gather(1, own, target))
        seat.give(commands.Attack(1, own, target, queued=True))
        seat.give(commands.SetRally(1, own, (30, 12)))
    _take_a_turn(match)
    for name in world.rules.kinds:
        seat.give(commands.Build(1, own, name, (56, 12)))
        for building in own:
            seat.give(commands.Train(1, building, name))
    # A heap touches, and a scout that goes leaves memories.
    mobile = next(name for name, kind in world.rules.kinds.items() if kind.mobile)
    match.submit(commands.Spawn(1, mobile, ((60, 4), (60.1, 4), (60, 4.1), (14, 30))))
    match.submit(commands.Remove((int(world.entities.id[-1]),)))
    reveal(world, 1, (30, 16), 4, 1)
    for order in (
        commands.AttackMove(1, own, (30, 18)),
        commands.Move(1, own, (9, 9), line=((5, 12), (50, 12))),
    ):
        _take_a_turn(match)
        seat.give(order)
    match.step()
    terrain_picture(world.terrain)
    SceneBuilder(match.observe(1)).build(Camera(world.terrain, (16, 9)).lens, 1.0)
    return match


def _take_a_turn(match: Match) -> None:
    for _ in range(TICKS_PER_TURN):
        match.step()


def rehearse_view(app: AppContext, match: Match) -> None:
    """Look at the match, select and give an order, unseen and unheard."""
    x, y = app.size[0] / 2, app.size[1] / 2
    stage = AppContext(app.target, app.programs, app.canvas, STOCK_ASSETS, pointer=(x, y))
    screen = PlayScreen(stage, match)
    stage.push(screen)
    for event in (
        Scroll(x, y, NO_MODIFIERS, 1, 0),
        KeyDown("a", frozenset({"ctrl"})),
        PointerDown(x, y, NO_MODIFIERS, "right", False),
        PointerUp(x, y, NO_MODIFIERS, "right"),
    ):
        screen.draw()
        screen.handle(event)
        screen.advance(0.25)
    screen.draw()
    screen.match_view.camera.look(target=(0, 0), span=2)  # The selection is now off the screen.
    screen.draw()
    stage.pop()
