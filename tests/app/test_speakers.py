"""The audio process, as the game drives it."""

import ctypes.util
import sys
import time

import numpy as np
import pytest

from game.app.sound import Speakers
from game.audio.decoding import RATE
from game.audio.messages import Soundscape
from tests.audio.listening import height_at, sharpest_corner, write_tone


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def start_speakers(user):
    started = []

    def start():
        started.append(speakers := Speakers(user.app))
        wait_for(lambda: speakers.problems is not None)
        return speakers

    yield start
    for speakers in started:
        speakers.close()


def test_menus_have_their_music_and_a_match_keeps_its_own_under_a_menu(user):
    user.click("skirmish")
    assert user.app.soundscape() == Soundscape("menu")
    user.click("start")
    user.press("f10")
    assert len(user.app.screens) > 2 and user.app.soundscape().music == "peace"
    user.shell.on_deactivate()
    assert user.app.soundscape() == Soundscape()


@pytest.mark.skipif(
    sys.platform != "linux" or not ctypes.util.find_library("openal"), reason="needs OpenAL Soft"
)
def test_the_device_gets_the_mix(user, assets, start_speakers, tmp_path, monkeypatch):
    recording = tmp_path / "device.wav"
    settings = f"drivers = wave\nchannels = stereo\nfrequency = {RATE}\nsample-type = float32\n"
    (tmp_path / "alsoft.conf").write_text(f"[general]\n{settings}[wave]\nfile = {recording}\n")
    monkeypatch.setenv("ALSOFT_CONF", str(tmp_path / "alsoft.conf"))
    monkeypatch.setenv("PYGLET_AUDIO", "openal")
    write_tone(assets / "sounds" / "click.wav", 300, seconds=20)
    user.app.settings = user.app.settings.model_copy(update={"volume": 0.5, "music_volume": 0})
    speakers = start_speakers()
    speakers.update()
    speakers.play("click", 0.5, -1)

    def latest():
        content = recording.read_bytes().partition(b"data")[2][4:] if recording.exists() else b""
        return np.frombuffer(content[: len(content) // 8 * 8], "<f4").reshape(-1, 2)[-RATE // 4 :]

    wait_for(
        lambda: (
            len(heard := latest()) == RATE // 4
            and height_at(heard, 300) > 0.17
            and sharpest_corner(heard) < 0.001
        )
    )
    assert np.abs(latest()).max(axis=0) == pytest.approx([0.5**3 * 2**0.5, 0], abs=0.003)


def test_the_process_ends_when_the_game_dies(start_speakers):
    process = start_speakers().process
    process.stdin.close()
    assert process.wait(30) == 0


def test_the_game_goes_on_if_the_process_dies(start_speakers):
    speakers = start_speakers()
    speakers.process.kill()
    speakers.process.wait()
    for _ in range(10_000):  # Far more than a pipe holds.
        speakers.play("click", 1, 0)
        speakers.update()
    assert speakers.problems == ""
