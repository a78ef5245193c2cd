"""The mixer, judged by its samples."""

import numpy as np
import pytest

from game.audio.bank import Bank
from game.audio.decoding import RATE
from game.audio.messages import Cue, Soundscape, Volumes
from game.audio.mixer import FADE_SECONDS, MAX_VOICES, Mixer
from tests.audio.listening import decibels, hear, height_at, mixer_of, pitch, sharpest_corner, write_tone

TONES = {
    "sounds/shot.wav": 300,
    "sounds/alert.wav": 700,
    "sounds/tank_select.wav": 200,
    "sounds/order.wav": 350,
    "sounds/ambience/snow.wav": 150,
    "music/peace.wav": 250,
    "music/battle.wav": 400,
}


@pytest.fixture
def mixer(tmp_path):
    for name, hertz in TONES.items():
        write_tone(tmp_path / name, hertz, seconds=1 if name.count("/") == 1 and "sounds" in name else 8)
    return mixer_of(tmp_path)


def test_panning_moves_a_sound_and_keeps_its_power(mixer):
    heard = []
    for pan in (-1, -0.5, 0, 0.5, 1):
        mixer.play(Cue("shot", 0.5, pan))
        heard.append((hear(mixer, 1.1) ** 2).sum(axis=0))
    shares = [right / (left + right) for left, right in heard]
    assert shares == pytest.approx([0, 0.146, 0.5, 0.854, 1], abs=0.001)
    assert np.sum(heard, axis=1) == pytest.approx(2 * RATE * 0.25**2 / 2, rel=0.001)


@pytest.mark.parametrize(
    ("volumes", "music", "effects"),
    [(Volumes(1, 0.5, 0), 0.25, 0), (Volumes(1, 0, 0.4), 0, 0.2), (Volumes(0.5, 0.4, 0.6), 0.1, 0.15)],
)
def test_music_and_effects_have_their_own_volumes_under_the_main_one(mixer, volumes, music, effects):
    mixer.volumes = volumes
    mixer.set_soundscape(Soundscape("peace", ("snow_night", "snow")))
    hear(mixer, FADE_SECONDS)
    mixer.play(Cue("shot"))
    samples = hear(mixer, 1)
    heights = [height_at(samples, hertz) for hertz in (250, 300, 150)]
    assert heights == pytest.approx([music, effects, effects], abs=0.002)


def test_a_crowd_of_sounds_neither_clips_nor_distorts_and_the_level_recovers(mixer):
    for _ in range(6):
        mixer.play(Cue("shot"))
    loud = hear(mixer, 1)
    steady = loud[RATE // 10 : RATE // 2]
    assert 0.85 < np.abs(loud).max() < 0.9 and height_at(steady, 900) < 1e-4
    hear(mixer, 2.5)
    mixer.play(Cue("shot"))
    assert height_at(hear(mixer, 1), 300) == pytest.approx(0.5, abs=0.005)


def test_with_every_voice_taken_only_a_louder_sound_gets_in(tmp_path):
    for number in range(MAX_VOICES + 2):
        write_tone(tmp_path / "sounds" / f"{number}.wav", 100 + 20 * number, seconds=1)
    mixer = mixer_of(tmp_path)
    for number, gain in enumerate([0.02] * MAX_VOICES + [0.1, 0.01]):
        mixer.play(Cue(str(number), gain))
    samples = hear(mixer, 1)
    sounding = [height_at(samples, 100 + 20 * number) > 0.002 for number in range(MAX_VOICES + 2)]
    assert sum(sounding) == MAX_VOICES and sounding[-2:] == [True, False]


def test_an_answer_cuts_the_last_one_short_without_a_click(mixer):
    mixer.play(Cue("select", prefer=("robot_select", "tank_select")))
    before = hear(mixer, 0.3)
    mixer.play(Cue("order", 0.05))
    after = hear(mixer, 0.6)
    assert pitch(before) == 200 and height_at(after[2000:], 200) < 1e-4 < height_at(after, 350)
    assert sharpest_corner(np.concatenate([before, after])[2000:]) < 0.003


def test_a_delayed_sound_starts_that_much_later(mixer):
    mixer.play(Cue("shot", delay=0.2))
    assert 0.2 <= hear(mixer, 0.5).any(axis=1).argmax() / RATE < 0.225


def test_variations_all_play_and_never_twice_running(tmp_path):
    for number in (1, 2, 3):
        write_tone(tmp_path / "sounds" / f"shot.{number}.wav", 200 * number, seconds=0.1)
    mixer, pitches = mixer_of(tmp_path), []
    for _ in range(15):
        mixer.play(Cue("shot"))
        pitches.append(pitch(hear(mixer, 0.15)))
    assert set(pitches) == {200, 400, 600} and np.diff(pitches).all()


def test_music_crossfades_at_a_steady_power_and_can_turn_back_midway(mixer):
    mixer.set_soundscape(Soundscape("peace"))
    hear(mixer, FADE_SECONDS + 0.1)
    pieces = []
    for music, share in (("battle", 0.5), ("peace", 0.25), ("battle", 1)):
        mixer.set_soundscape(Soundscape(music))
        pieces.append(hear(mixer, share * FADE_SECONDS))
    assert [height_at(pieces[0][-4000:], hertz) for hertz in (250, 400)] == pytest.approx(
        [0.35] * 2, abs=0.02
    )
    assert [height_at(pieces[2][-4000:], hertz) for hertz in (250, 400)] == pytest.approx([0, 0.5], abs=0.002)
    whole = np.concatenate(pieces)
    assert [decibels(each) for each in np.array_split(whole, 20)] == pytest.approx([-9] * 20, abs=0.2)
    assert sharpest_corner(whole) < 0.003


def test_files_that_do_not_loop_are_joined_with_no_click_or_gap(tmp_path):
    write_tone(tmp_path / "music" / "menu.one.wav", 200, seconds=1.0013)
    write_tone(tmp_path / "music" / "menu.two.wav", 300, seconds=0.7007)
    mixer = mixer_of(tmp_path)
    mixer.set_soundscape(Soundscape("menu"))
    hear(mixer, FADE_SECONDS)
    samples = hear(mixer, 4)
    pieces = np.array_split(samples, 40)
    assert {200, 300} <= set(map(pitch, pieces)) and min(map(decibels, pieces)) > -10
    assert sharpest_corner(samples) < 0.003


def test_a_file_of_one_frame_loops_without_hanging(tmp_path):
    write_tone(tmp_path / "music" / "menu.wav", 200, seconds=1 / RATE)
    mixer = mixer_of(tmp_path)
    mixer.set_soundscape(Soundscape("menu"))
    assert not hear(mixer, 0.05).any()


def test_edited_music_is_taken_up_and_a_broken_file_keeps_its_last_good_version(tmp_path):
    path = tmp_path / "music" / "menu.wav"
    write_tone(path, 200, seconds=8)
    bank = Bank(tmp_path)
    mixer, found = Mixer(bank), []
    mixer.set_soundscape(Soundscape("menu"))
    for edit in (lambda: None, lambda: path.write_bytes(b"junk"), lambda: write_tone(path, 500, seconds=8)):
        edit()
        problems = bank.load()
        mixer.take_up_changes()
        found.append((len(problems), pitch(hear(mixer, FADE_SECONDS + 0.5)[-RATE // 2 :])))
    assert found == [(0, 200), (1, 200), (0, 500)]
