from dataclasses import replace

import pytest

from game.ai.difficulty import DIFFICULTIES
from tests.ai.arena import write_level


@pytest.fixture
def arena(playtest, tmp_path):
    def build(entities, *, seed=0, **fields):
        return playtest(write_level(tmp_path, entities, **fields), seed=seed)

    return build


@pytest.fixture
def hard(monkeypatch):
    """Changes the hard player's numbers, so that a test need not wait minutes for what it is about."""

    def change(**numbers):
        monkeypatch.setitem(DIFFICULTIES, "hard", replace(DIFFICULTIES["hard"], **numbers))

    return change
