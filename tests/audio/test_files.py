"""Designers' own sound files."""

import json
import shutil

import numpy as np
import pytest
import soundfile

from game.audio.decoding import RATE, decode
from game.audio.messages import Cue, Soundscape
from game.cli.main import main
from game.content.files.sources import MAX_FILE_BYTES, STOCK_ASSETS, Folder
from game.content.sounds import read_sound, sound_problems
from tests.audio.listening import decibels, hear, height_at, mixer_of, pitch, write_tone


def decoded(path):
    return np.concatenate(list(decode(read_sound(Folder(path.parent), path.name))))


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "noise_floor"),
    [
        ("a.wav", "PCM_U8", 8000, -40),
        ("a.wav", "ULAW", 11_025, -35),
        ("a.wav", "PCM_16", 22_050, -65),
        ("a.wav", "PCM_16", 44_100, -90),
        ("a.wav", "PCM_24", 48_000, -65),
        ("a.wav", "PCM_32", 96_000, -65),
        ("a.wav", "FLOAT", 192_000, -65),
        ("a.ogg", "VORBIS", 48_000, -35),
        ("a.ogg", "OPUS", 48_000, -30),
    ],
)
@pytest.mark.parametrize("channels", [1, 2])
def test_any_usual_format_gives_the_same_wave(tmp_path, name, subtype, rate, noise_floor, channels):
    write_tone(tmp_path / name, 1000, 0.4, rate, channels, subtype)
    samples = decoded(tmp_path / name)
    wanted = 0.5 * np.sin(2 * np.pi * 1000 * np.arange(len(samples)) / RATE)
    assert abs(len(samples) - 0.4 * RATE) <= 1
    assert decibels((samples - wanted[:, None])[500:-500]) < noise_floor


def test_what_is_too_high_to_hear_does_not_fold_down(tmp_path):
    write_tone(tmp_path / "a.wav", 30_000, rate=96_000)
    assert decibels(decoded(tmp_path / "a.wav")[500:-500]) < -65


def test_stereo_keeps_its_sides_and_surround_loses_no_channel(tmp_path):
    hertz = np.arange(200, 800, 100)
    waves = 0.1 * np.sin(2 * np.pi * hertz * np.arange(24_000)[:, None] / 48_000)
    soundfile.write(tmp_path / "two.wav", waves[:, :2], 48_000)
    soundfile.write(tmp_path / "six.wav", waves, 48_000, format="WAVEX")
    two, six = decoded(tmp_path / "two.wav"), decoded(tmp_path / "six.wav")
    assert (pitch(two), pitch(two[:, ::-1])) == (200, 300)
    assert all(height_at(six, each) > 0.03 for each in hertz)


def test_a_file_that_holds_no_numbers_does_not_spoil_the_mix(tmp_path):
    write_tone(tmp_path / "sounds" / "good.wav", 300)
    soundfile.write(tmp_path / "sounds" / "bad.wav", np.array([np.nan, np.inf, -1e30]), RATE, "FLOAT")
    mixer = mixer_of(tmp_path)
    mixer.play(Cue("bad"))
    mixer.play(Cue("good"))
    samples = hear(mixer, 0.5)
    assert np.abs(samples).max() < 1 and pitch(samples) == 300


def test_one_plain_file_replaces_all_the_variations(tmp_path):
    shutil.copytree(STOCK_ASSETS / "sounds", tmp_path / "sounds")
    write_tone(tmp_path / "sounds" / "Shell.WAV", 1230, seconds=0.2)
    mixer = mixer_of(tmp_path)
    for _ in range(5):
        mixer.play(Cue("shell"))
        assert pitch(hear(mixer, 0.25)) == 1230


def test_assets_from_before_music_keep_their_effects_and_get_the_stock_music_and_ambience(tmp_path):
    write_tone(tmp_path / "sounds" / "select.wav", 660, rate=22_050)
    mixer = mixer_of(tmp_path)
    mixer.play(Cue("select", prefer=("tank_select",)))
    assert pitch(hear(mixer, 0.6)) == 660
    for soundscape in (Soundscape("battle"), Soundscape(ambience=("snow",))):
        mixer.set_soundscape(soundscape)
        assert decibels(hear(mixer, 4)[-RATE // 2 :]) > -50

    (tmp_path / "music").mkdir()
    mixer = mixer_of(tmp_path)
    mixer.set_soundscape(Soundscape("battle"))
    assert not hear(mixer, 1).any()


def too_large(path):
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)


def cut_short(path):
    path.write_bytes((STOCK_ASSETS / "music" / "menu.isofront.ogg").read_bytes()[:1000])


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("sounds/a.wav", lambda path: path.write_text("junk"), "not a sound that can be played"),
        ("sounds/a.wav", lambda path: path.touch(), "the file is empty"),
        ("sounds/a.wav", lambda path: write_tone(path, 1, seconds=0), "holds no sound"),
        (
            "sounds/a.wav",
            lambda path: write_tone(path, 1, rate=10),
            "10 Hz is not within 1,000 to 384,000 Hz",
        ),
        (
            "sounds/ambience/a.wav",
            lambda path: write_tone(path, 1, channels=9),
            "9 channels, and the limit is 8",
        ),
        ("music/a.ogg", cut_short, "not a sound that can be played"),
        ("music/a.wav", too_large, "limit of 64 MB"),
        ("music/a.mp3", lambda path: path.touch(), "warning: .mp3 files are not played"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, make, words):
    (tmp_path / name).parent.mkdir(parents=True)
    make(tmp_path / name)
    (problem,) = sound_problems(tmp_path)
    assert problem.file == str(tmp_path / name) and words in str(problem)


def test_check_warns_of_a_voice_that_has_no_sounds(tmp_path, capsys):
    kinds = '[kinds.a]\nbased_on = "tank"\nvoice = "Walker"\n[kinds.b]\nbased_on = "tank"\nvoice = "wlaker"\n'
    (tmp_path / "level.toml").write_text(f"format = 1\n[terrain]\nsize = [16, 16]\n{kinds}")
    assert main(["check", "--json", str(tmp_path / "level.toml")]) == 0
    problems = json.loads(capsys.readouterr().out)["problems"]
    assert [(each["field"], each["line"]) for each in problems] == [("kinds.b.voice", 9)]
