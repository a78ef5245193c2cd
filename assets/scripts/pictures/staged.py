"""Pictures of levels that are made for them, with no HUD."""

import io
import re
from functools import cache
from itertools import cycle

import numpy as np
import tomlkit
from output import ASSETS
from PIL import Image, ImageDraw, ImageFilter

from game.content.files.sources import Folder, MemorySource
from game.content.levels.scenario import open_scenario, read_scenario
from game.match.match import Match
from game.render.biomes import BIOMES
from game.render.canvas import Rect
from game.render.daylight import DAYLIGHTS
from game.render.shaping import shape
from game.sim.observation import EVERYONE
from game.testing.window import Window
from game.ui.widgets import theme
from game.view.camera import ISOMETRIC_PITCH
from game.view.posing import drawn_at
from pictures.taking import IMAGES, last_picture, picture, play_for

SIDE = 96
RIGHT, AWAY = np.array([[1, -1], [1, 1]]) / np.sqrt(2)
"""On the ground, as the camera sees it."""
SHEET_WIDTH, LABEL_SIZE = 1440, 14
NEUTRAL_BUILDINGS = "derrick", "watchtower", "wellspring"
UNCLOAKED = {"shade": {"cloaked": False}, "sapper_mine": {"cloaked": False}}
COLONY_ARMY = "tank walker tank skimmer tank", "flak mender bastion flak", "artillery kestrel lancer"
BROOD_ARMY = (
    "skitter ramhorn skitter ramhorn burster",
    "spitter weaver matriarch spitter",
    "lobber darter manta",
)


@cache
def stock_kinds():
    return open_scenario("two_fords", ASSETS).rules.kinds


def watch(files, size, **view):
    """A window on the level that is the first of the files."""
    scenario = read_scenario(next(iter(files)), MemorySource(files), Folder(ASSETS))
    window = Window.playing(Match.start(scenario), size, ASSETS, EVERYONE, "high")
    window.match_view.hud_visible = False
    window.match_view.camera.look(**view)
    return window


def field(entities, teams=(1, 2), **keys):
    """The files of a flat level."""
    players = [{"control": "none", "team": team} for team in teams]
    level = {"format": 1, "fog": False, "victory": "none", "terrain": {"size": [SIDE, SIDE]}}
    level["view"] = {"target": [SIDE / 2] * 2}
    return {"field.toml": tomlkit.dumps(level | {"players": players, "entities": entities} | keys).encode()}


def entity(kind, right, away, player=1, facing=-90):
    """So many metres from the middle of the field."""
    at = SIDE / 2 + right * RIGHT + away * AWAY
    return {"kind": kind, "at": at.tolist(), "player": player, "facing": facing}


def grid(rows):
    return Image.fromarray(np.vstack([np.hstack(row) for row in rows]))


def shelf(names, height, metres, **keys):
    """Kinds side by side over their names, in a view that is `metres` wide."""
    kinds, names = stock_kinds(), names.split()
    radii = np.array([max(kinds[name].radius, 0.7 * kinds[name].footprint) for name in names])
    widths = radii + 0.5
    middles = (np.cumsum(widths) - widths / 2) * (metres - 1) / widths.sum() - (metres - 1) / 2
    entities = [
        entity(name, x, 0, int(name not in NEUTRAL_BUILDINGS)) for name, x in zip(names, middles, strict=True)
    ]
    span, below = metres * height / SHEET_WIDTH, 1.2 * radii.max() + metres / 30
    target = SIDE / 2 + AWAY * (span / 2 / np.sin(np.radians(ISOMETRIC_PITCH)) - below)
    window = watch(field(entities, kinds=UNCLOAKED, **keys), (SHEET_WIDTH, height), target=target, span=span)
    window.frame()
    seen, canvas = window.match_view.context.seen, window.app.graphics.canvas
    feet = drawn_at(seen.scenario.terrain, seen.stats, seen.entities.kind, seen.entities.position)
    for name, (x, _) in zip(names, window.match_view.camera.lens.project(feet)[0].tolist(), strict=True):
        width = shape(name, LABEL_SIZE).width + LABEL_SIZE
        canvas.box(Rect(x - width / 2, 5, width, 22), theme.PANEL, theme.CORNER)
        canvas.text(name, x, 16, LABEL_SIZE, theme.TEXT, align="centre")
    canvas.flush(window.app.graphics.target)
    taken = picture(window)
    window.shell.close()
    return [taken]


def units():
    rows = {"walker": 3.2, "artillery": -0.9, "harvester": -3.6, "tank": -6.1}
    entities = [
        entity(kind, 3.6 * (player - 4.5), away, player)
        for player in range(1, 9)
        for kind, away in rows.items()
    ]
    return last_picture(watch(field(entities, teams=[1] * 8), (SHEET_WIDTH, 520), span=10.5))


def colony():
    return grid(
        [
            shelf("harvester buggy tank artillery walker flak mender skimmer bastion", 260, 25),
            shelf("kestrel lancer lifter sapper_mine wall turret flak_tower watchtower", 340, 28),
            shelf("hq depot factory lab airfield uplink derrick wellspring", 250, 50),
        ]
    )


def brood():
    shelves = (
        ("grub skitter mite spitter ramhorn burster weaver shade lobber", 180, 22),
        ("darter manta drifter matriarch thorn sporecap bramble", 380, 30),
        ("heart bladder warren ganglion roost maw", 310, 42),
    )
    return grid([shelf(*each, biome="desert") for each in shelves])


def battle_field(scenery=(), **keys):
    """The Colony on the left and the Brood on the right, about to meet."""
    entities = [
        entity(
            kind, way * (4.5 + 3.6 * rank), 3.2 * (file - (len(names.split()) - 1) / 2), player, 90 * way + 45
        )
        for player, way, army in ((1, -1, COLONY_ARMY), (2, 1, BROOD_ARMY))
        for rank, names in enumerate(army)
        for file, kind in enumerate(names.split())
    ]
    charge = [{"order": "attack_move", "player": player, "to": [SIDE / 2] * 2} for player in (1, 2)]
    return field([*entities, *scenery], triggers=[{"do": charge}], **keys)


def mechanics():
    window = watch(battle_field(), (SHEET_WIDTH, 640), target=SIDE / 2 + 2 * AWAY, span=12.5)
    play_for(window, 1.6)
    return last_picture(window)


def atmosphere():
    places = [(x + y % 2, y) for x in range(-13, -1, 3) for y in (9, 12, 15)]
    north, east = np.mgrid[SIDE:0:-1, :SIDE] - SIDE / 2
    cells = np.select(
        [np.hypot(east - 17, north - 2) < 8, np.hypot(east + 3, north + 16) < 5], ["~", "#"], "."
    )
    ground = {"rows": "\n".join(map("".join, cells))}

    def tile(biome, light):
        props = [name for name, kind in stock_kinds().items() if biome in kind.biomes and kind.neutral]
        woods = [entity(name, *place, 0) for name, place in zip(cycle(props), places, strict=False)]
        window = watch(battle_field(woods, biome=biome, light=light, terrain=ground), (800, 520), span=18)
        play_for(window, 1.6)
        return last_picture(window).reduce(2)

    return grid([[tile(biome, light) for biome in BIOMES] for light in DAYLIGHTS])


def painted_map():
    """The level is the manual's own, from its two blocks of TOML."""
    blocks = re.findall(r"```toml\n(.*?)```", (IMAGES.parent / "level-design.md").read_text("utf-8"), re.S)
    level, images = (
        tomlkit.loads(next(it for it in blocks if key in it)) for key in ('"Duel"', "duel.height")
    )
    level["terrain"].update(images)
    heights, surfaces = painted_images()
    files = {"duel.toml": tomlkit.dumps(level).encode()}
    files |= {images["heightmap"]: png(heights), images["surfaces"]: png(surfaces)}
    window = watch(files, (1960, 1020))  # Large, so that units don't become icons.
    window.match_view.camera.show_all()
    whole = Image.new("RGB", (1320, 510), theme.PANEL[:3])
    whole.paste(heights, (10, 10))
    whole.paste(surfaces, (10, 260))
    whole.paste(last_picture(window).reduce(2), (340, 0))
    return whole


def painted_images():
    """Half of each is painted, and turned for the other half."""
    heights, surfaces = Image.new("L", (320, 240), 70), Image.new("RGB", (320, 240), "white")
    ImageDraw.Draw(heights).circle((160, 120), 36, 0)
    heights = heights.filter(ImageFilter.GaussianBlur(14))
    for _ in range(2):
        ImageDraw.Draw(heights).ellipse((-70, -70, 100, 70), 170)
        pen = ImageDraw.Draw(surfaces)
        pen.line([(62, 178), (130, 196), (196, 176), (240, 130), (251, 90)], "grey", 13, "curve")
        pen.circle((62, 178), 28, "red")
        pen.ellipse((136, -24, 190, 22), "black")
        heights, surfaces = heights.rotate(180), surfaces.rotate(180)
    return heights, surfaces


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
