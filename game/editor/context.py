"""What the tools and the panels share: the document, the selection, the options and the view."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from game.content.generator.generate import GeneratorSettings
from game.content.levels.level import Region
from game.content.levels.symmetry import Symmetry
from game.content.levels.terrain import Surface, Terrain
from game.content.problems import UserError
from game.content.rules.kinds import Kind
from game.editor.document.draft import START, Draft
from game.editor.document.entity_edits import SymmetricGroup
from game.editor.document.entity_index import EntityIndex, main_kind
from game.editor.document.level_document import LevelDocument
from game.editor.document.map_edits import symmetry_of
from game.editor.document.trees import Table
from game.geometry.arrays import Floats, Ints, Point, Size
from game.geometry.heightfield import hit_heightfield, on_ground
from game.geometry.rays import Ray, hit_plane
from game.ui.input.bindings import Bindings
from game.view.camera import UP, Camera

MIN_RADIUS, MAX_RADIUS = 0.5, 64.0
SNAP_DEGREES = 15
MESSAGE_SECONDS = 6.0
PAGES = ("map", "triggers", "rules")


@dataclass(frozen=True)
class FieldPick:
    """A field that waits for a click on the map."""

    sort: str
    """"entity", "region", "point" or, for any of them, "place"."""
    field: str
    give: Callable[[Draft, Any], Draft]
    repeats: bool = False


@dataclass
class EditorOptions:
    """The choices in the panels that are not part of the level, such as the tool and its size."""

    page: str = "map"
    trigger: int = 0
    table: tuple[str, int] = ("kinds", 0)
    """A section of the level's own rules, and an index into it."""
    tool: str = "select"
    radius: float = 6.0
    strength: float = 0.5
    surface: Surface = Surface.ROCK
    placed_kind: str = ""
    scattered_kind: str = ""
    player: int = 1
    symmetry: str = "None"
    snap: float = 0.0
    """Metres; 0 for none."""
    grid: bool = False
    ranges: bool = False
    overlay: str = "none"
    """Or "passable" or "buildable"."""
    passing_kind: str = ""
    """The unit whose size the passable overlay is for."""
    tab: str = "inspect"
    new_size: Size | None = None
    """What has been typed for the map's size, but not applied."""
    shift: Size = (0, 0)
    generator: GeneratorSettings = field(default_factory=GeneratorSettings)

    @property
    def kind(self) -> str:
        """Each of the two tools that add entities remembers its own."""
        return self.scattered_kind if self.tool == "scatter" else self.placed_kind

    @kind.setter
    def kind(self, name: str) -> None:
        setattr(self, "scattered_kind" if self.tool == "scatter" else "placed_kind", name)


class EditorContext:
    """The open document, with the selection, options, camera and status message."""

    def __init__(self, document: LevelDocument, window: Size, bindings: Bindings) -> None:
        self.document, self.options, self.bindings = document, EditorOptions(), bindings
        self.region_index: int | None = None
        self.pick: FieldPick | None = None
        self.reveal: set[str] = set()
        """The controls to scroll to in the next frame."""
        self.last_generated: tuple[Floats, Floats] | None = None
        """The heights before and after the generator last cut into the designer's land."""
        self.message, self.message_seconds, self.message_is_bad = "", 0.0, False
        self._selection: Ints = np.zeros(0, np.int64)
        self._terrain = Terrain(self.draft.heights, self.draft.surfaces, self.draft.water_level)
        self._entity_index = EntityIndex(self.draft.entities, document.rules)
        self.camera = Camera(self.terrain, window)
        self.options.tab = "map" if len(self.entity_index.rows) else "generate"
        self.options.symmetry = symmetry_of(self.draft, self.entity_index)

    def keep_options_valid(self) -> None:
        """Replace any chosen kind that a reload has taken out of the rules."""
        options, kinds = self.options, self.document.rules.kinds
        rules = self.document.rules
        options.trigger = max(min(options.trigger, len(self.draft.triggers) - 1), 0)
        section, index = options.table
        options.table = section, max(min(index, len(getattr(self.draft, section)) - 1), 0)
        if options.placed_kind not in kinds and not (options.placed_kind == START and main_kind(rules)):
            options.placed_kind = min(kinds, key=lambda name: not kinds[name].vital)
        if options.scattered_kind not in kinds:
            options.scattered_kind = min(
                kinds, key=lambda name: (kinds[name].category != "prop", kinds[name].extent)
            )
        if options.passing_kind not in kinds:
            options.passing_kind = max(kinds, key=lambda name: kinds[name].mobile * kinds[name].radius)

    @property
    def draft(self) -> Draft:
        return self.document.draft

    @property
    def chosen_kind(self) -> Kind:
        """The one that the tool adds; for a start place, its main building."""
        rules, name = self.document.rules, self.options.kind
        return rules.kinds[main_kind(rules) if name == START else name]

    @property
    def terrain(self) -> Terrain:
        """The draft's ground. It stays the same object until the ground changes, so it can key caches."""
        draft, old = self.draft, self._terrain
        same = draft.heights is old.heights and draft.surfaces is old.surfaces
        if not same or draft.water_level != old.water_level:
            self._terrain = Terrain(draft.heights, draft.surfaces, draft.water_level)
        return self._terrain

    @property
    def entity_index(self) -> EntityIndex:
        if (
            self._entity_index.entities is not self.draft.entities
            or self._entity_index.rules is not self.document.rules
        ):
            self._entity_index = EntityIndex(self.draft.entities, self.document.rules)
        return self._entity_index

    @property
    def symmetry(self) -> Symmetry:
        chosen = Symmetry(self.options.symmetry, self.draft.size)
        return chosen if chosen.fits else Symmetry("None", self.draft.size)

    @property
    def selection(self) -> Ints:
        """Rows of the draft's entities. Any that an undo has taken away are left out."""
        shown = self.entity_index.shown
        rows = self._selection[self._selection < len(shown)]
        return rows[shown[rows]]

    def select(self, rows: Ints | list[int]) -> None:
        self._selection, self.region_index = np.asarray(rows, np.int64), None
        if len(rows):
            self.options.tab = "inspect"

    def select_region(self, index: int) -> None:
        self.select([])
        self.region_index, self.options.tab = index, "inspect"

    @property
    def region(self) -> Region | None:
        return dict(enumerate(self.draft.regions)).get(-1 if self.region_index is None else self.region_index)

    @property
    def trigger(self) -> Table | None:
        return next(iter(self.draft.triggers[self.options.trigger :]), None)

    @property
    def table(self) -> tuple[str, str] | None:
        """The section and the name of the chosen table of the level's own rules."""
        section, index = self.options.table
        return next(((section, name) for name in list(getattr(self.draft, section))[index:]), None)

    @property
    def pivot(self) -> Floats:
        """The ground at the middle of the selection, which must not be empty."""
        return self.on_ground(self.entity_index.points[self.selection].mean(axis=0)).ravel()

    def group(self, near: Point | None = None) -> SymmetricGroup:
        """The selection with its twins. By default, those nearest to the middle of the view lead."""
        near = self.camera.target[:2] if near is None else near
        return SymmetricGroup(self.draft, self.entity_index, self.selection, self.symmetry, near)

    def preview(self, label: str, draft: Draft) -> None:
        self.document.history.preview(label, draft)

    def edit(self, label: str, draft: Draft) -> None:
        self.document.history.edit(label, draft)

    def rename(self, renamed: Callable[[Draft], Draft]) -> None:
        """For each letter typed. It starts from the name before the typing, so a half-typed one is safe."""
        before = self.document.history.committed
        try:
            self.preview("Rename", renamed(before))
            self.message_seconds = 0
        except UserError as error:
            self.preview("Rename", before)
            self.show_message(str(error), bad=True)

    def keys(self, command: str, limit: int | None = None) -> str:
        """Such as "Ctrl+Z"; empty for a command that has none."""
        return self.bindings.describe(f"editor_{command}", limit)

    def with_key(self, label: str, command: str) -> str:
        return f"{label} ({key})" if (key := self.keys(command, 1)) else label

    def show_message(self, message: str, bad: bool = False) -> None:
        self.message, self.message_seconds, self.message_is_bad = message, MESSAGE_SECONDS, bad

    def snapped(self, point: Point, finest: float = 0.001) -> Floats:
        step = self.options.snap or finest
        return np.asarray(np.round(np.divide(point, step)) * step)

    def snapped_turn(self, degrees: float) -> float:
        return round(degrees / SNAP_DEGREES) * SNAP_DEGREES if self.options.snap else degrees

    def on_ground(self, points: ArrayLike) -> Floats:
        return on_ground(self.draft.heights, np.array(points, float).reshape(-1, 2))


def ground_along(ray: Ray, terrain: Terrain, height: float) -> Floats | None:
    """Where a ray meets the ground or, off the map, the level `height`."""
    distance = hit_heightfield(ray, terrain.heights, *terrain.height_range)
    if distance is None:
        distance = hit_plane(ray, (0, 0, height), UP)
    return None if distance is None else ray.at(distance)
