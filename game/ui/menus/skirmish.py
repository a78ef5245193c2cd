"""The skirmish set-up menu: the map, or a random one, and its seats."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from game.content.generator.generate import MAX_SEED
from game.content.generator.random_map import CELLS_A_PLAYER, SYMMETRIES_BY_PLAYERS
from game.content.levels.level import BiomeName
from game.content.levels.scenario import Scenario
from game.match.seat_choices import Seating, SetUpChoices
from game.ui.menus.drop_down import Item, drop_down
from game.ui.menus.inputs import Option
from game.ui.menus.level_preview import LevelFile, RandomLevel
from game.ui.menus.levels import DETAIL_WIDTH, LevelMenu
from game.ui.menus.seat_rows import SeatTable, start_pins
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox

RANDOM_KEYS: dict[str, dict[Any, Item]] = {
    "players": {count: Item(str(count)) for count in SYMMETRIES_BY_PLAYERS},
    "size": {name: Item(name.title()) for name in CELLS_A_PLAYER},
    "biome": {name: Item(name.title()) for name in get_args(BiomeName)},
}


class SkirmishMenu(LevelMenu):
    def __init__(self, app: AppContext, play: Callable[[Scenario], object]) -> None:
        self._play, self._choices = play, SetUpChoices.read(app.user_folder)
        self._seating: Seating | None = None
        self._typed_seed: str | None = None
        """The digits so far, while the seed is being typed."""
        super().__init__(app, self._choices.level)

    def offered(self, found: list[LevelFile]) -> list[LevelFile]:
        random_level = RandomLevel(self._choices.random_map, self.app.assets)
        levels = [each for each in found if each.victory != "triggers"]
        return [*levels[:1], random_level, *levels[1:]]

    @property
    def seating(self) -> Seating | None:
        if self.level is None or self.level.scenario is None:
            return None
        if self._seating is None or self._seating.scenario is not self.level.scenario:
            self._seating = Seating(self.level.name, self.level.scenario, self._choices)
        return self._seating

    def open_level(self) -> None:
        self._take_typed_seed()
        if self.level and self.seating:
            scenario = self.level.open(self.seating.overrides(random.Random()))
            self._remember()
            self._play(scenario)

    def back(self) -> None:
        self._remember()
        super().back()

    def on_key(self, key: str) -> None:
        if self._typed_seed is None or not isinstance(self.level, RandomLevel):
            super().on_key(key)
        elif (digit := key.removeprefix("num_")).isdecimal():
            self._typed_seed = (self._typed_seed + digit)[: len(str(MAX_SEED))]
        elif key == "backspace":
            self._typed_seed = self._typed_seed[:-1]
        elif key == "escape":
            self._typed_seed = None
        else:
            self._take_typed_seed()

    def build_widgets(self) -> Widget:
        seating = self.seating
        buttons = [
            self.button("back", "Back", self.back),
            Widget(grow=True),
            self.button("start", "Start", self.open_level, primary=True, enabled=seating is not None),
        ]
        if seating is None:
            return self.page("Skirmish", self.browser(), buttons)
        if seating.person is None:
            buttons.insert(2, Label("No seat is yours, so you will watch.", 13, theme.WARNING))
        elif not (own := seating.seats[seating.person]).random_faction and own.player.faction:
            faction = seating.scenario.rules.factions[own.player.faction]
            text = ": ".join(filter(None, (faction.title, faction.description)))
            buttons.insert(1, Label(text, 12, theme.MUTED, max_lines=2, width=720, name="faction"))
        seats = SeatTable(seating, self._change_seat).build(self, DETAIL_WIDTH)
        about = self._random_map_choices() if isinstance(self.level, RandomLevel) else None
        players = [seat.player for seat in seating.seats]
        assert self.level
        pins = start_pins(self, self.level, seating, seating.person, self._change_seat)
        return self.page("Skirmish", self.browser(seats, about, pins, players), buttons)

    def _random_map_choices(self) -> Widget:
        chosen, typed = self._choices.random_map, self._typed_seed
        boxes = {
            key: drop_down(self, key, items, getattr(chosen, key), partial(self._change_map, key), (200, 26))
            for key, items in RANDOM_KEYS.items()
        }
        seed, another = (
            Option([Label(text, 13)], name=name, on_click=self.act(action), width=97, height=26)
            for name, text, action in (
                ("seed", str(chosen.seed) if typed is None else f"{typed}_", self._type_seed),
                ("new_seed", "Another", lambda: self._change_map("seed", random.randrange(MAX_SEED + 1))),
            )
        )
        seed.chosen, boxes["seed"] = typed is not None, HBox([seed, another])
        rows = [HBox([Label(key.title(), 13, theme.MUTED, width=64), box]) for key, box in boxes.items()]
        return VBox(rows, gap=4)

    def _type_seed(self) -> None:
        self._typed_seed = ""

    def _take_typed_seed(self) -> None:
        typed, self._typed_seed = self._typed_seed, None
        if typed:
            self._change_map("seed", int(typed))

    def _change_map(self, key: str, value: object) -> None:
        self._take_typed_seed()
        random_map = self._choices.random_map.model_copy(update={key: value})
        self._remember(random_map=random_map)
        for row, level in enumerate(self.levels):
            if isinstance(level, RandomLevel):
                level.release()
                self.levels[row] = RandomLevel(random_map, self.app.assets)

    def _change_seat(self, index: int, keys: dict[str, object]) -> None:
        assert self._seating
        seating, changes = self._seating, dict[str, object]()
        seating.change(index, **keys)
        if seating.person is not None:
            own = seating.seats[seating.person].player
            changes = {"colour": own.colour, "faction": own.faction if own.start else self._choices.faction}
        self._remember(seats=self._choices.seats | {seating.key: list(seating.seats)}, **changes)

    def _remember(self, **changes: object) -> None:
        chosen = self._choices.model_copy(update={"level": self.level.name if self.level else "", **changes})
        if chosen != self._choices:
            self._choices = chosen
            chosen.write(self.app.user_folder)
