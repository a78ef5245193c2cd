"""Selects by click, box and key."""

import numpy as np

from game.geometry.arrays import Ints
from game.geometry.heightfield import on_ground
from game.render.canvas import Rect
from game.render.passes.picking import MARGIN
from game.sim.state.entities import Order
from game.ui.bodies import centres_of
from game.ui.cockpit import Cockpit
from game.ui.events import NO_MODIFIERS, Modifiers, PointerDown
from game.ui.gestures import Gesture, combined, in_box
from game.ui.selection import NOBODY


class Selecting:
    def __init__(self, cockpit: Cockpit) -> None:
        self._cockpit = cockpit
        self._box: Gesture | None = None
        self._last_clicked: int | None = None
        self._last_idler = 0

    @property
    def box(self) -> Gesture | None:
        """The box being dragged."""
        return self._box if self._box is self._cockpit.gestures.current else None

    def press(self, event: PointerDown) -> None:
        """A click takes what was under the press, wherever that has gone by the release."""
        cockpit = self._cockpit
        self._last_clicked = self._last_clicked if event.double else None
        row = cockpit.row_meant(cockpit.renderer.pick(event.x, event.y))
        row = self._speck_at(event) if row is None else row
        pressed = None if row is None else int(cockpit.seen.entities.id[row])

        def release(gesture: Gesture) -> None:
            if not gesture.dragged:
                self._click(pressed, event)
            else:
                self.choose(self.boxed(gesture), event.modifiers)

        def drag(gesture: Gesture) -> None:
            self._box = gesture

        cockpit.gestures.begin(event, release, drag)

    def boxed(self, gesture: Gesture) -> Ints:
        """The rows that releasing now would take."""
        rows = self._showing_in(gesture.box) if gesture.box.width or gesture.box.height else NOBODY
        if not len(rows):
            rows = self._showing_in(gesture.box, touching=True)
        if "ctrl" in gesture.press.modifiers or not len(rows):
            return rows
        ranks = self._cockpit.roles.rank[self._cockpit.seen.entities.kind[rows]]
        return np.asarray(rows[ranks == ranks.min()])

    def choose(self, rows: Ints, modifiers: Modifiers = NO_MODIFIERS) -> None:
        """What is not the player's own can be looked at, but only by itself."""
        cockpit, entities = self._cockpit, self._cockpit.seen.entities
        ids = combined(entities.id[cockpit.selected.rows], entities.id[rows], modifiers)
        own = ids[cockpit.own[entities.rows_of(ids)]]
        cockpit.selection.set(own if len(own) else ids if len(ids) < 2 else entities.id[rows[:1]])
        if len(rows):
            cockpit.sound("select", 0.6)

    def army(self) -> Ints:
        return np.flatnonzero(self._cockpit.own & self._cockpit.roles.army[self._cockpit.seen.entities.kind])

    def idlers(self) -> Ints:
        cockpit, entities = self._cockpit, self._cockpit.seen.entities
        return np.flatnonzero(
            cockpit.own & cockpit.roles.gatherer[entities.kind] & (entities.order == Order.NONE)
        )

    def next_idler(self, modifiers: Modifiers) -> None:
        """Go to each idle harvester in turn; with Shift or Ctrl, take them all."""
        rows, ids = self.idlers(), self._cockpit.seen.entities.id
        if not len(rows):
            self._cockpit.refuse("Nobody is idle.")
        elif modifiers:
            self.choose(rows)
        else:
            rows = np.roll(rows, -ids[rows].searchsorted(self._last_idler, "right"))[:1]
            self._last_idler = int(ids[rows[0]])
            self.choose(rows)
            self.look_at(rows)

    def next_kind(self, backwards: bool) -> None:
        selected = self._cockpit.selected
        if selected.focus is not None:
            place = selected.kinds.index(selected.focus) + (-1 if backwards else 1)
            self._cockpit.selection.focus_on(selected.kinds[place % len(selected.kinds)])

    def group(self, digit: str, modifiers: Modifiers, again: bool) -> None:
        """Ctrl sets the group, and Shift adds to it. Otherwise recall it and, the second time, go there."""
        cockpit, entities = self._cockpit, self._cockpit.seen.entities
        groups, chosen = cockpit.selection.groups, cockpit.selected.rows
        chosen = entities.id[chosen[cockpit.own[chosen]]]
        if "shift" in modifiers:
            groups[digit] = np.union1d(groups.get(digit, NOBODY), chosen)
        elif "ctrl" in modifiers:
            groups[digit] = chosen
        elif len(rows := entities.living_rows(groups.get(digit, NOBODY))):
            self.choose(rows)
            if again:
                self.look_at(rows)
        if modifiers & {"shift", "ctrl"}:
            cockpit.sound("click")

    def look_at(self, rows: Ints) -> None:
        """At the one in the thick of them: the middle of a scattered group may be empty."""
        points = self._cockpit.seen.entities.position[rows]
        self._cockpit.camera_control.jump_to(points[np.hypot(*(points - points.mean(axis=0)).T).argmin()])

    def _click(self, entity: int | None, press: PointerDown) -> None:
        cockpit, kinds = self._cockpit, self._cockpit.seen.entities.kind
        first, self._last_clicked = cockpit.row_of(self._last_clicked), entity
        if press.double and first is not None and cockpit.own[first]:
            rows = self._showing_in(Rect(0, 0, *cockpit.camera.size))
            self.choose(np.union1d(rows[kinds[rows] == kinds[first]], [first]), press.modifiers)
        else:
            self.choose(cockpit.seen.entities.living_rows([entity or 0]), press.modifiers)

    def _speck_at(self, press: PointerDown) -> int | None:
        """The nearest of the player's own that are so far away that they may fall between the pixels."""
        cockpit, shown = self._cockpit, self._cockpit.renderer.shown
        rows = self._showing_in(Rect(press.x - MARGIN, press.y - MARGIN, 2 * MARGIN, 2 * MARGIN))
        if shown is None or not len(rows):
            return None
        lens, entities = shown.scene.lens, cockpit.seen.entities
        pixels, depth = lens.project(on_ground(shown.scene.terrain.heights, entities.position[rows]))
        specks = cockpit.seen.stats.radius[entities.kind[rows]] * lens.pixels_per_metre < depth
        gaps = np.hypot(*(pixels[specks] - (press.x, press.y)).T)
        return int(rows[specks][gaps.argmin()]) if specks.any() else None

    def _showing_in(self, box: Rect, touching: bool = False) -> Ints:
        """The player's own entities, by where the last picture has them."""
        cockpit, shown = self._cockpit, self._cockpit.renderer.shown
        if shown is None:
            return NOBODY
        instances = shown.scene.instances
        radii = cockpit.seen.stats.radius[instances["model"]] if touching else 0.0
        inside = in_box(shown.scene.lens, centres_of(instances, cockpit.heights), box, radii)
        rows = cockpit.seen.entities.living_rows(np.unique(instances["id"][inside]))
        return np.asarray(rows[cockpit.own[rows]])
