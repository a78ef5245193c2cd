"""The pytest plugin. It imports the game only when a test asks for the `playtest` fixture."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from game.testing.playtest import Playtest


@pytest.fixture
def playtest() -> "Iterator[Callable[..., Playtest]]":
    """Builds `Playtest`s, with the same arguments, and closes them after the test."""
    from game.testing.playtest import Playtest

    with ExitStack() as games:

        def build(*arguments: Any, **options: Any) -> Playtest:
            return games.enter_context(Playtest(*arguments, **options))

        yield build
