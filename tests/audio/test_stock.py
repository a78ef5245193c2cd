"""The stock sounds and music, by measurement."""

from itertools import combinations
from typing import get_args

import numpy as np
import pytest
import soundfile

from game.content.files.sources import STOCK_ASSETS, Folder
from game.content.levels.level import Level
from game.content.rules.reading import read_rules
from game.content.rules.values import ShotName
from game.ui.feedback.sounds import BIG_METRES, PLAIN_SOUNDS
from game.view.status_looks import StatusType
from tests.audio.listening import decibels

SOUNDS, MUSIC = STOCK_ASSETS / "sounds", sorted((STOCK_ASSETS / "music").glob("*.ogg"))


def test_there_are_ten_minutes_of_music_in_under_six_megabytes():
    assert {path.name.split(".")[0] for path in MUSIC} == {"menu", "peace", "battle"}
    assert sum(soundfile.info(path).duration for path in MUSIC) > 600
    assert sum(path.stat().st_size for path in MUSIC) < 6e6


@pytest.mark.parametrize("path", MUSIC, ids=lambda path: path.stem)
def test_music_is_level_and_keeps_to_the_white_notes(path):
    samples, rate = soundfile.read(path, dtype="float32")
    assert np.abs(samples).max() < 0.9 and -25 < decibels(samples[::7]) < -19
    assert (
        np.abs(samples[[0, -1]]).max() < 0.002 and abs(np.diff([decibels(it) for it in samples[::7].T])) < 2
    )

    # One scale for every piece is what lets any two cross.
    windows = samples[: len(samples) // 2**16 * 2**16].reshape(-1, 2**16, 2)[:, : 2**14].sum(axis=2)
    power = (np.abs(np.fft.rfft(windows * np.hanning(2**14))) ** 2).sum(axis=0)
    hertz = np.fft.rfftfreq(2**14, 1 / rate)
    tuneful = (hertz > 200) & (hertz < 1200)
    classes = np.bincount((69 + 12 * np.log2(hertz[tuneful] / 440)).round().astype(int) % 12, power[tuneful])
    assert classes[[1, 3, 6, 8, 10]].sum() < 0.05 * classes.sum()


def test_effects_have_headroom_and_end_in_silence():
    for path in SOUNDS.glob("*.ogg"):
        samples = np.abs(soundfile.read(path)[0])
        assert 0.1 < samples.max() < 1 and samples[-20:].max() < 0.003, path.name


def test_every_kind_weapon_and_biome_has_its_own_sounds():
    kinds = read_rules(Folder(STOCK_ASSETS), Folder(STOCK_ASSETS))[0].kinds
    wanted = [f"{kind.voice or name}_select.1" for name, kind in kinds.items() if kind.category != "prop"]
    wanted += [f"{kind.voice or name}_order.1" for name, kind in kinds.items() if kind.speed]
    for kind in (kind for kind in kinds.values() if kind.faction == "brood"):
        wanted.append(f"{kind.voice}_{'big_' * (kind.extent >= BIG_METRES)}explosion.1")
    wanted += [f"{shot}.3" for shot in get_args(ShotName)]
    wanted += [f"{name}.1" for name in (*PLAIN_SOUNDS.values(), *(each.value.sound for each in StatusType))]
    wanted += [f"ambience/{biome}.1" for biome in get_args(Level.model_fields["biome"].annotation)]
    assert [name for name in wanted if not (SOUNDS / f"{name}.ogg").exists()] == []


def test_no_two_kinds_answer_alike():
    paths = SOUNDS.glob("*_select.1.ogg")
    spectra = {path.name: np.abs(np.fft.rfft(soundfile.read(path)[0], 2**16)) for path in paths}
    assert len(spectra) > 10
    for one, other in combinations(spectra, 2):
        assert np.corrcoef(spectra[one], spectra[other])[0, 1] < 0.85, (one, other)
