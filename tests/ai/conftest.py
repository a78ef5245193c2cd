from dataclasses import replace

import pytest

from game.ai import stock
from game.ai.difficulty import DIFFICULTIES
from tests.ai.arena import write_level


@pytest.fixture
def arena(playtest, tmp_path):
    def build(entities, *, seed=0, **fields):
        return playtest(write_level(tmp_path, entities, **fields), seed=seed)

    return build


@pytest.fixture
def hard(monkeypatch):
    """Sets a plan, with no style, so that a test need not wait minutes for what it is about."""

    def change(**numbers):
        plan = replace(DIFFICULTIES["hard"], **{"first_raid_at": 1000, "fortifies_at": 0} | numbers)
        monkeypatch.setattr(stock, "styled", lambda *_: plan)

    return change
