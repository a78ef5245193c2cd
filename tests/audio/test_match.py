"""What a player hears of a match, through the stock sounds."""

import shutil

import numpy as np
import pytest

from game.audio.messages import Cue
from game.audio.mixer import MAX_VOICES
from game.content.files.sources import STOCK_ASSETS
from tests.audio.listening import Listener, decibels, hear, pitch, write_tone
from tests.ui.fields import WINDOW, level, select

pytestmark = pytest.mark.usefixtures("graphics")


def skirmish(game, at=(60, 60), players=(1, 2)):
    """Shots that go on for a long time."""
    target = game.spawn("hq", (at[0] + 0.5, at[1] + 0.5), player=players[1])
    tanks = game.spawn_many("tank", [(at[0] - 4, at[1] + step) for step in (-2, 0, 2)], player=players[0])
    game.attack(tanks, target)
    return target


@pytest.fixture
def game(playtest):
    return playtest(size=(120, 120), window=WINDOW)


def test_a_fight_is_heard_on_its_side_of_the_screen_however_the_camera_is_turned(game):
    target = skirmish(game, players=(2, 1))
    listener, sides = Listener(game), []
    game.run(1)
    for yaw in (45, 225):
        game.camera.look(target=(48, 72), span=30, yaw=yaw)
        listener.run(2)
        left, right = map(decibels, listener.run(3).T)
        sides.append(np.sign(game.screen_of(target)[0] - WINDOW[0] / 2))
        assert sides[-1] * (right - left) > 6
    assert sorted(sides) == [-1, 1]


def test_a_fight_is_quieter_from_further_out_and_silent_far_off_the_screen(game):
    skirmish(game)
    listener, levels = Listener(game), []
    for target, span in (((60, 60), 20), ((60, 60), 60), ((60, 60), 150), ((5, 5), 20)):
        game.camera.look(target=target, span=span)
        listener.run(2.6)
        levels.append(decibels(listener.run(2.6)))
    assert -30 < levels[0] < -18 and max(np.diff(levels)) < -3 and levels[2] > -45 and levels[3] < -100


def test_a_fight_under_fog_makes_no_sound_and_no_battle_music(playtest, tmp_path):
    seats = "[[players]]\n" + '[[players]]\ncontrol = "none"\n' * 2
    game = playtest(level(tmp_path, seats, "fog = true"), window=WINDOW)
    target, listener = skirmish(game, (20, 20), (2, 3)), Listener(game)
    game.camera.look(target=(20, 20), span=20)
    health = target.health
    assert not listener.run(8).any() and listener.soundscape.music == "peace" and target.health < health

    game.spawn("lab", (27.5, 27.5))
    assert listener.run(8).any() and listener.soundscape.music == "battle"


def test_the_music_follows_the_fighting_and_outlasts_a_lull(game):
    listener = Listener(game)
    target = skirmish(game)
    moods = []
    for seconds in (1.5, 5):
        game.run(seconds)
        moods.append(listener.soundscape.music)
    game.remove(target)
    for seconds in (8, 8):
        game.run(seconds)
        moods.append(listener.soundscape.music)
    assert moods == ["peace", "battle", "battle", "peace"]


def test_the_ambience_is_that_of_the_levels_biome_and_light(playtest, tmp_path):
    game = playtest(level(tmp_path, top='biome = "desert"\nlight = "night"'), window=WINDOW)
    assert Listener(game).soundscape.ambience == ("desert_night", "desert")


def test_the_mass_battle_is_loud_but_never_clips(playtest):
    game = playtest("mass_battle", window=WINDOW)
    listener = Listener(game, effects_only=False)
    game.run_until(lambda: listener.soundscape.music == "battle", within=60)
    game.camera.look(target=(128, 96), span=24)
    samples = listener.run(3)
    assert np.abs(samples).max() < 0.9 and -22 < decibels(samples) < -10
    assert 10 < listener.most_voices <= MAX_VOICES


def test_the_shots_of_a_slow_frame_are_spread_over_its_length(game):
    target, delays = game.spawn("hq", (60.5, 60.5), player=2), []
    game.camera.look(target=(60, 60), span=20)
    game.attack(game.spawn_many("buggy", [(52 + index % 4, 56 + index // 2) for index in range(16)]), target)
    game.window.app.devices.play_sound = lambda *cue: delays.append(Cue(*cue).delay)
    spreads = []
    for seconds in (0.25, 0.05):
        delays.clear()
        for _ in range(round(4 / seconds)):
            game.window.shell.advance(seconds + 1e-6)
        spreads.append({int(delay / 0.05) for delay in delays})
    assert len(spreads[0]) >= 4 and max(spreads[0]) < 5 and spreads[1] == {0}


def test_a_kind_answers_in_its_own_voice_or_else_in_its_bases(playtest, tmp_path):
    assets = shutil.copytree(
        STOCK_ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("*.ogg", "levels")
    )
    files = ["select", "order", "tank_select", "tank_order", "gruff_select", "hero_order", "heir_select"]
    for number, name in enumerate(files, 2):
        write_tone(assets / "sounds" / f"{name}.wav", 100 * number, seconds=0.1)
    kinds = '[kinds.plain]\nbased_on = "tank"\n[kinds.hero]\nbased_on = "plain"\nvoice = "gruff"\n'
    game = playtest(level(tmp_path, f'{kinds}[kinds.heir]\nbased_on = "hero"'), window=WINDOW, assets=assets)
    listener, answers = Listener(game), {}

    def answer():
        return files[pitch(hear(listener.mixer, 0.2)) // 100 - 2]

    for kind in ("buggy", "plain", "hero", "heir"):
        unit = game.spawn(kind, (20, 20))
        select(game, unit)
        selected = answer()
        game.click(*game.screen_of((30, 30)), "right")
        answers[kind] = selected, answer()
        game.remove(unit)
    assert answers == {
        "buggy": ("select", "order"),
        "plain": ("tank_select", "tank_order"),
        "hero": ("gruff_select", "hero_order"),
        "heir": ("heir_select", "hero_order"),
    }


def heard_in(game, seconds):
    """The files that would be played, by name."""
    names, bank = set(), Listener(game).mixer._bank

    def note(*given):
        cue = Cue(*given)
        names.add(next(each for each in (*cue.prefer, cue.name) if bank.find("sounds", [each])))

    game.window.app.devices.play_sound = note
    game.run(seconds)
    return names


def test_each_weapon_of_a_unit_is_heard_as_its_own_shot_and_a_creature_has_no_gunpowder(playtest):
    game = playtest(size=(32, 32), window=WINDOW)
    game.camera.look(target=(16, 16), span=24)
    game.spawn("bastion", (10, 16))
    for kind, at in (("lobber", (20, 16)), ("drifter", (16, 18))):
        game.spawn(kind, at, player=2)
    heard = heard_in(game, 4)
    assert {"beam", "beam_hit", "flak", "flak_hit", "acid", "acid_hit", "shield_hit"} <= heard
    assert not heard & {"mortar", "mortar_hit", "explosion", "shell"}


def test_abilities_are_heard_by_what_they_do_and_an_aura_is_silent(playtest):
    game = playtest(size=(32, 32), window=WINDOW)
    game.camera.look(target=(16, 16), span=24)
    game.spawn("weaver", (14, 14))
    game.spawn("derrick", (20.5, 20.5), player=0)
    shade, buggy = game.spawn("shade", (12, 16)), game.spawn("buggy", (16, 12))
    assert heard_in(game, 1) == set()
    game.use(shade, "shadow_leap", (17, 16))
    game.use(buggy, "nitro")
    assert heard_in(game, 1) >= {"creature_teleport", "boost"}
