"""The README's film, and pictures of play.

The match is a real one, with the computer in both seats, so the script looks for its best fight.
"""

import io

import numpy as np
from output import ASSETS
from PIL import Image

from game.content.levels.scenario import Overrides, open_scenario
from game.match.match import Match
from game.match.seating import with_styles
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND
from game.testing.window import Window
from pictures.taking import SIZE, last_picture, picture, play_for

LEVEL, SEED = "two_fords", 5
MATCH_SECONDS = 9 * 60 + 30
FILM_SIZE, FILM_SECONDS, FILM_RATE = (832, 468), 7, 12
MAX_FILM_BYTES = 2_950_000
FIGHT_METRES = 15
LEAD_SECONDS = 4
"""Played unseen before a picture, for the smoke and the tracks."""


def skirmish():
    scenario = open_scenario(LEVEL, ASSETS, Overrides(factions={1: "colony", 2: "brood"}))
    return Match.start(with_styles(scenario, {1: "turtle", 2: "turtle"}), SEED, {1: "hard", 2: "hard"})


def shots_fired():
    """Rows of (second, player, unit, x, y), for all that player 1 sees of the match."""
    match, shots = skirmish(), []
    while match.world.tick < MATCH_SECONDS * TICKS_PER_SECOND and not (seen := match.observe(1)).over:
        for each in seen.events:
            if each.what == EventType.FIRED:
                seconds = np.full(len(each.id), seen.tick / TICKS_PER_SECOND)
                shots.append(np.column_stack([seconds, each.player, each.id, each.position]))
        match.step()
    return np.concatenate(shots)


def best_clash():
    """When two armies meet, and where each is. A fight that has gone on for long is all smoke."""
    shots = shots_fired()

    def shooters(start, end, place):
        """Each side's places, one for a unit."""
        near = shots[(start <= shots[:, 0]) & (shots[:, 0] < end)]
        near = near[np.hypot(*(near[:, 3:] - place).T) < FIGHT_METRES]
        near = near[np.unique(near[:, 2], return_index=True)[1]]
        return [near[near[:, 1] == player, 3:] for player in (1, 2)]

    def worth(shot):
        start, place = shot[0] - FILM_SECONDS / 2, shot[3:]
        during, before = shooters(start, start + FILM_SECONDS, place), shooters(start - 30, start - 2, place)
        return min(map(len, during)) - min(map(len, before)) / 2

    shot = max(shots[::10], key=worth)
    start = round(shot[0] - FILM_SECONDS / 2)
    return start, *(side.mean(axis=0) for side in shooters(start, start + FILM_SECONDS, shot[3:]))


def side_on(left, right):
    """The view that has one place on the left, and another on the right."""
    east, north = right - left
    return {"target": (left + right) / 2, "yaw": np.degrees(np.arctan2(north, east)) + 90}


def window_at(match, second, **view):
    while match.world.tick < (second - LEAD_SECONDS) * TICKS_PER_SECOND:
        match.step()
    window = Window.playing(match, SIZE, ASSETS, quality="high")
    window.match_view.hud.hints.dismiss()
    window.match_view.camera.look(**view)
    play_for(window, LEAD_SECONDS)
    return window


def select(window, kind, near):
    """Player 1's nearest of a kind."""
    seen = window.match_view.context.seen
    entities = seen.entities
    rows = np.flatnonzero((entities.player == 1) & (entities.kind == seen.rules.index(kind)))
    nearest = rows[np.hypot(*(entities.position[rows] - near).T).argsort()[:1]]
    window.match_view.selection = entities.id[nearest].tolist()


def film_frames():
    start, colony, brood = best_clash()
    view = side_on(colony, brood)
    window = window_at(skirmish(), start, **view)
    select(window, "walker", colony)
    camera = window.match_view.camera
    for share in np.linspace(0, 1, FILM_SECONDS * FILM_RATE):
        target = colony + (brood - colony) * (0.5 + 0.25 * share)
        camera.look(target=target, yaw=view["yaw"] + 12 * (share - 0.5), span=18 + 2 * share)
        window.shell.advance(1 / FILM_RATE)
        window.shell.draw()
        yield picture(window).resize(FILM_SIZE, Image.Resampling.LANCZOS)
    window.shell.close()


def battle():
    """A WebP file, at the best quality that fits."""
    first, *rest = film_frames()
    for quality in range(48, 0, -4):
        film = io.BytesIO()
        first.save(
            film,
            "WEBP",
            save_all=True,
            append_images=rest,
            duration=1000 // FILM_RATE,
            quality=quality,
            method=6,
        )
        if film.tell() <= MAX_FILM_BYTES:
            break
    return film.getvalue()


def hud():
    match = skirmish()
    home = match.world.scenario.level.players[0].start
    window = window_at(match, 150, target=home, span=27)
    select(window, "factory", home)
    return last_picture(window)


def icons():
    return last_picture(window_at(Match.start(open_scenario("mass_battle", ASSETS)), 6, span=95))


def campaign():
    window = Window.at_title(SIZE, ASSETS, quality="high")
    window.frame()
    for down in (True, False):
        window.button(*window.controls["campaign"].centre, "left", (), down)
    return last_picture(window)
