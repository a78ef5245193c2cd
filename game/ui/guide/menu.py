"""The field guide's screen: a list by faction on the left, and the chosen one's page beside it."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.content.levels.level import Player
from game.content.models.kind_meshes import read_meshes
from game.content.rules.ruleset import Rules
from game.render.renderer import Renderer
from game.sim.state.stats import stats_for
from game.ui import descriptions as words
from game.ui.graphics.effect_symbols import Icon, product_icon
from game.ui.guide import pages
from game.ui.guide.column import BlockColumn
from game.ui.guide.counters import counters
from game.ui.guide.tree import SECTIONS, TechTree
from game.ui.hud.icons import IconCache
from game.ui.hud.tooltips import tooltip
from game.ui.hud.widgets import IconButton
from game.ui.input.events import Event, PointerUp, Scroll
from game.ui.menus.inputs import ScrollList, choice
from game.ui.menus.menu import INSET, Menu, line
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label, Picture
from game.ui.widgets.layout import HBox, Overlay, VBox

LIST_WIDTH, PAGE_WIDTH, PORTRAIT, COLUMNS_HEIGHT = 246, 780, 150, 334
TILE, TILES_IN_A_ROW, HEADING_WIDTH = 52, 5, 72
MAX_FACTION_TABS = 5


class FieldGuide(Menu):
    opened_by = "guide"

    def __init__(
        self,
        app: AppContext,
        rules: Rules,
        first: str | None = None,
        players: Sequence[Player] = (),
        player: int = 1,
    ) -> None:
        """`first` is the kind to open at. The pictures have the colour of one of the `players`."""
        super().__init__(app)
        self._rules, self._player, self._stats = rules, player, stats_for(rules)
        self._tree = TechTree(rules, self._stats)
        self._renderer = Renderer(app.graphics.programs, read_meshes(rules), app.settings.quality)
        self._icons, self._portraits = (
            IconCache(self._renderer, players=players),
            IconCache(self._renderer, 2 * PORTRAIT, players),
        )
        self._sections = self._group_names()
        self._list = ScrollList("guide", rows=13, row_height=32)
        self._columns = BlockColumn("guide_details", 384), BlockColumn("guide_tree", 358)
        self._faction: str | None = None
        self._section, self._shown = SECTIONS[0], ""
        if names := [name for group in self._sections.values() for each in group.values() for name in each]:
            self._open(first if first and first in names else names[0])

    def handle(self, event: Event) -> None:
        for column in self._columns:
            placed = self.widgets.placed.get(column.name)
            if isinstance(event, Scroll) and placed and placed[1].contains(event.x, event.y):
                column.scroll(event.steps)
                return
        super().handle(event)

    def on_key(self, key: str) -> None:
        groups = [(faction, section) for faction, group in self._sections.items() for section in group]
        if groups and (step := {"left": -1, "right": 1}.get(key)):
            faction, section = groups[(groups.index((self._faction, self._section)) + step) % len(groups)]
            self._open(self._sections[faction][section][0])
        self._list.on_key(key)
        super().on_key(key)

    def build_widgets(self) -> Widget:
        back = self.button("back", "Back", self.back)
        if not self._sections:
            return self.page("Field guide", Label("These rules have no units or buildings."), [back])
        for icons in (self._icons, self._portraits):
            icons.fit(self.scale)
        group = self._sections[self._faction]
        names = group[self._section]
        if self._shown != names[self._list.chosen]:
            self._shown = names[self._list.chosen]
            for column in self._columns:
                column.scroll_to(0)
        sections = {section: section for section in group}
        index = [
            choice("section", sections, self._section, lambda section: self._open(group[section][0]), 80, 28),
            self._list.widget(lambda row: (names[row], self._row(names[row])), lambda: None, LIST_WIDTH),
        ]
        body = HBox([VBox(index, width=LIST_WIDTH), self._page(self._shown)], gap=18)
        faction = self._rules.factions.get(self._faction or "")
        about = Label(faction.description if faction else "", 12, theme.MUTED, max_lines=2, width=420)
        buttons = [
            back,
            Widget(grow=True),
            about,
            *([self._faction_tabs()] if len(self._sections) > 1 else []),
        ]
        return self.page("Field guide", body, buttons, "Click any picture to open its page.")

    def close(self) -> None:
        for part in (self._icons, self._portraits, self._renderer):
            part.release()

    def _group_names(self) -> dict[str | None, dict[str, list[str]]]:
        """The names by faction and section, in order of tier. The default faction is first."""
        tree, rules = self._tree, self._rules
        factions = dict.fromkeys([rules.default_faction, *rules.factions, None])
        groups: dict[str | None, dict[str, list[str]]] = {faction: {} for faction in factions}
        for name in sorted(tree.names, key=lambda it: (SECTIONS.index(tree.section_of(it)), tree.tiers[it])):
            groups[tree.faction_of(name)].setdefault(tree.section_of(name), []).append(name)
        return {faction: group for faction, group in groups.items() if group}

    def _open(self, name: str) -> None:
        self._faction, self._section = self._tree.faction_of(name), self._tree.section_of(name)
        names = self._sections[self._faction][self._section]
        self._list.resize(len(names))
        self._list.choose(names.index(name))

    def _faction_tabs(self) -> Widget:
        """With many factions, those around the open one."""
        factions = list(self._sections)
        start = min(factions.index(self._faction) - MAX_FACTION_TABS // 2, len(factions) - MAX_FACTION_TABS)
        tabs = {
            self._rules.factions[name].title[:12] if name else "Other": name
            for name in factions[max(start, 0) :][:MAX_FACTION_TABS]
        }

        def turn_to(faction: str | None) -> None:
            group = self._sections[faction]
            self._open((group.get(self._section) or next(iter(group.values())))[0])

        return choice("faction", tabs, self._faction, turn_to, 84, 38)

    def _picture(self, icon: Icon, size: float, icons: IconCache | None = None) -> Widget:
        side = size if isinstance(icon.picture, int) else 0.75 * size
        texture = (icons or self._icons).of(icon, self._player, side)
        return Overlay([Picture(texture, icon.colour, width=side, height=side)], width=size, height=size)

    def _row(self, name: str) -> Widget:
        title = line(self._rules.product(name).title, LIST_WIDTH - 110, 13)
        tier = Label(f"Tier {self._tree.tiers[name]}" if self._faction else "", 11, theme.MUTED)
        return HBox([self._picture(product_icon(name, self._rules), 28), title, Widget(grow=True), tier])

    def _page(self, name: str) -> Widget:
        rules, room = self._rules, PAGE_WIDTH - PORTRAIT - 16
        product, picture = rules.product(name), product_icon(name, rules)
        portrait = self._picture(picture, PORTRAIT - 12, self._portraits)
        figures = [
            VBox([Label(title.upper(), 10, theme.MUTED, bold=True), line(text, 92, 16, bold=True)], gap=0)
            for title, text in (pages.numbers(rules.kinds[name]) if name in rules.kinds else {}).items()
        ]
        head = [
            Label(product.title, 22, bold=True, max_lines=1, width=room, name="guide_title"),
            line(words.price_words(product) if product.built_at else "", room, 13, theme.ACCENT),
            Label(product.description, 13, max_lines=2, width=room),
            Widget(grow=True),
            HBox(figures),
        ]
        details, tree = self._columns
        blocks = {
            details: [self._entry(entry, details.width) for entry in pages.entries(name, rules)],
            tree: [row for each in self._links(name).items() for row in self._tile_rows(*each)],
        }
        frame = Overlay([portrait], background=INSET, width=PORTRAIT, height=PORTRAIT)
        columns = [column.of(each, COLUMNS_HEIGHT, self.scale) for column, each in blocks.items()]
        return VBox(
            [HBox([frame, VBox(head, gap=2)], gap=16), HBox(columns, gap=10)], gap=14, width=PAGE_WIDTH
        )

    def _links(self, name: str) -> dict[str, list[str]]:
        beats, loses_to = counters(name, self._rules, self._stats) if name in self._rules.kinds else ([], [])
        return {
            "Beats": beats[:TILES_IN_A_ROW],
            "Loses to": loses_to[:TILES_IN_A_ROW],
            **self._tree.links(name),
        }

    def _entry(self, entry: pages.Entry, width: float) -> Widget:
        room = width - 40
        lines = [line(entry.title, room, 13, bold=True)]
        lines += [Label(entry.facts, 11.5, theme.ACCENT, max_lines=2, width=room)] if entry.facts else []
        lines += [Label(entry.text, 11.5, theme.MUTED, max_lines=16, width=room)] if entry.text else []
        return HBox([VBox([self._picture(entry.icon, 32)]), VBox(lines, gap=0)], gap=8)

    def _tile_rows(self, heading: str, names: Sequence[str]) -> Iterator[Widget]:
        for start in range(0, len(names), TILES_IN_A_ROW):
            label = Label("" if start else heading, 11.5, theme.MUTED, True, max_lines=2, width=HEADING_WIDTH)
            yield HBox(
                [label, *(self._tile(heading, name) for name in names[start:][:TILES_IN_A_ROW])], gap=4
            )

    def _tile(self, heading: str, name: str) -> Widget:
        product, icon = self._rules.product(name), product_icon(name, self._rules)
        size = 36 if isinstance(icon.picture, int) else 24
        return IconButton(
            self._icons.of(icon, self._player, size),
            size,
            partial(self._follow, name),
            tint=icon.colour,
            caption=product.title,
            name=f"{heading.casefold().replace(' ', '_')}.{name}",
            tooltip=partial(tooltip, product.title, "", (product.description, theme.TEXT)),
            width=TILE,
            height=TILE - 2,
        )

    def _follow(self, name: str, _: PointerUp) -> None:
        self.act(partial(self._open, name))()
