"""What a level may say of a trigger."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from game.content.files.documents import Name, Spec, one_of
from game.content.files.toml_positions import KeyPath
from game.content.levels.marks import Mark
from game.content.levels.trigger_actions import Action
from game.content.levels.trigger_conditions import Condition, On
from game.content.levels.trigger_fields import TriggerName


class Trigger(Spec):
    name: Annotated[Name, Mark("trigger", defines=True)] | None = None
    """For other triggers to name."""
    after: TriggerName | None = None
    """It begins to watch once that trigger has first fired, even if that one is still in a `wait`; by
    default, at the start."""
    until: TriggerName | None = None
    """It stops watching once that trigger has fired."""
    on: On | None = None
    """An event. The trigger fires once for each, if its conditions then hold."""
    repeat: bool | None = None
    """Whether it fires again: by default, only if it has `on`. Without `on`, that is at most once a
    second."""
    when: list[Annotated[Condition, one_of(Condition)]] = Field(default_factory=list, max_length=32)
    """Conditions that must all hold at once. With none, and no event, it fires as soon as it begins to
    watch."""
    do: list[Annotated[Action, one_of(Action)]] = Field(default_factory=list, max_length=64)
    """Actions, carried out in order."""

    @property
    def repeats(self) -> bool:
        return self.on is not None if self.repeat is None else self.repeat

    def parts(self) -> Iterator[tuple[KeyPath, On | Condition | Action]]:
        """Its event, conditions and actions, with their key paths."""
        if self.on is not None:
            yield ("on",), self.on
        yield from ((("when", index), each) for index, each in enumerate(self.when))
        yield from ((("do", index), each) for index, each in enumerate(self.do))
