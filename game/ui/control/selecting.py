"""Selects entities by click, box, control group and key."""

import numpy as np

from game.geometry.arrays import Ints
from game.render.canvas import Rect
from game.sim.state.entities import Order
from game.ui.input.events import NO_MODIFIERS, Modifiers, PointerDown
from game.ui.input.gestures import Gesture, combined, in_box
from game.ui.player.context import PlayerContext
from game.ui.player.entities import find_row, target_row
from game.ui.player.relations import owned
from game.ui.player.screen_points import centres_of
from game.ui.player.selection import NOBODY, selection_priorities

ICON_SHARE = 0.7
"""How much of its square an icon fills, across."""


class SelectionController:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self._box: Gesture | None = None
        self._last_clicked: int | None = None
        self._last_idle_harvester = 0

    @property
    def box(self) -> Gesture | None:
        """The box being dragged."""
        return self._box if self._box is self._context.gestures.current else None

    def press(self, event: PointerDown) -> None:
        """A click takes what was under the press, wherever that has gone by the release."""
        context = self._context
        self._last_clicked = self._last_clicked if event.double else None
        row = target_row(context.seen, context.renderer.pick(event.x, event.y))
        pressed = None if row is None else int(context.seen.entities.id[row])

        def release(gesture: Gesture) -> None:
            if not gesture.dragged:
                self._click(pressed, event)
            else:
                self.choose(self.boxed(gesture), event.modifiers)

        def drag(gesture: Gesture) -> None:
            self._box = gesture

        context.gestures.begin(event, release, drag)

    def boxed(self, gesture: Gesture) -> Ints:
        """The rows that releasing now would take."""
        rows = self._showing_in(gesture.box) if gesture.box.width or gesture.box.height else NOBODY
        if not len(rows):
            rows = self._showing_in(gesture.box, touching=True)
        if "ctrl" in gesture.press.modifiers or not len(rows):
            return rows
        priority = selection_priorities(self._context.seen.stats)[self._context.seen.entities.kind[rows]]
        return np.asarray(rows[priority == priority.min()])

    def choose(self, rows: Ints, modifiers: Modifiers = NO_MODIFIERS) -> None:
        """What is not the player's own can be looked at, but only by itself."""
        context, entities = self._context, self._context.seen.entities
        ids = combined(entities.id[context.selected.rows], entities.id[rows], modifiers)
        own = ids[owned(context.seen)[entities.rows_of(ids)]]
        context.selection.set(own if len(own) else ids if len(ids) < 2 else entities.id[rows[:1]])
        if len(rows):
            context.answer("select")

    def army(self) -> Ints:
        seen = self._context.seen
        return np.flatnonzero(owned(seen) & (seen.stats.army & seen.stats.drives)[seen.entities.kind])

    def idle_harvesters(self) -> Ints:
        context, entities = self._context, self._context.seen.entities
        return np.flatnonzero(
            owned(context.seen) & context.seen.stats.gathers[entities.kind] & (entities.order == Order.NONE)
        )

    def next_idle_harvester(self, modifiers: Modifiers) -> None:
        """Go to each idle harvester in turn; with Shift or Ctrl, take them all."""
        rows, ids = self.idle_harvesters(), self._context.seen.entities.id
        if not len(rows):
            self._context.feedback.refuse("Nobody is idle.")
        elif modifiers:
            self.choose(rows)
        else:
            last = find_row(self._context.seen, self._last_idle_harvester)
            rows = np.roll(rows, -rows.searchsorted(-1 if last is None else last, "right"))[:1]
            self._last_idle_harvester = int(ids[rows[0]])
            self.choose(rows)
            self.look_at(rows)

    def next_kind(self, backwards: bool) -> None:
        selected = self._context.selected
        if selected.focus is not None:
            place = selected.kinds.index(selected.focus) + (-1 if backwards else 1)
            self._context.selection.focus_on(selected.kinds[place % len(selected.kinds)])

    def group(self, digit: str, modifiers: Modifiers, again: bool) -> None:
        """Ctrl sets the group, and Shift adds to it; Alt also takes the selection out of every other.

        With none of those, recall it and, the second time, go there.
        """
        context, entities = self._context, self._context.seen.entities
        groups, chosen = context.selection.groups, context.selected.rows
        if modifiers:
            chosen = entities.id[chosen[owned(context.seen)[chosen]]]
            if "alt" in modifiers:
                groups.update({name: np.setdiff1d(ids, chosen) for name, ids in groups.items()})
            groups[digit] = np.union1d(groups.get(digit, NOBODY) if "shift" in modifiers else NOBODY, chosen)
            context.feedback.sound("click")
        elif len(rows := entities.living_rows(groups.get(digit, NOBODY))):
            self.choose(rows)
            if again:
                self.look_at(rows)

    def drop(self, rows: Ints) -> None:
        context = self._context
        context.selection.set(context.seen.entities.id[np.setdiff1d(context.selected.rows, rows)])

    def alike(self, row: int) -> Ints:
        """That entity and, if it is the player's, all others of its kind on screen."""
        context, kinds = self._context, self._context.seen.entities.kind
        rows = self._showing_in(Rect(0, 0, *context.camera.size)) if owned(context.seen)[row] else NOBODY
        return np.union1d(rows[kinds[rows] == kinds[row]], [row])

    def look_at(self, rows: Ints) -> None:
        """Centre the camera on the most central of them: the middle of a scattered group may be empty."""
        points = self._context.seen.entities.position[rows]
        self._context.camera_control.jump_to(points[np.hypot(*(points - points.mean(axis=0)).T).argmin()])

    def _click(self, entity: int | None, press: PointerDown) -> None:
        """Ctrl or a second click takes the whole kind. Shift adds, or drops what was selected."""
        context, modifiers = self._context, press.modifiers
        first, self._last_clicked = find_row(context.seen, self._last_clicked), entity
        twice = press.double and first is not None and owned(context.seen)[first]
        row = first if twice else find_row(context.seen, entity)
        if row is None:
            self.choose(NOBODY, modifiers)
            return
        rows = self.alike(row) if twice or "ctrl" in modifiers else np.array([row])
        # The first half of a double click has already turned this one over.
        if "shift" in modifiers and (row in context.selected.rows) != twice:
            self.drop(rows)
        else:
            self.choose(rows, modifiers - {"ctrl"})

    def _showing_in(self, box: Rect, touching: bool = False) -> Ints:
        """The player's own entities, by where the last picture has them."""
        context, shown = self._context, self._context.renderer.shown
        if shown is None:
            return NOBODY
        instances = shown.scene.instances
        radii = context.seen.stats.radius[instances["model"]] if touching else 0.0
        inside = in_box(shown.scene.lens, centres_of(instances, context.heights), box, radii)
        ids = instances["id"][inside]
        if touching and len(icons := shown.scene.icons):
            lens = shown.scene.lens
            metres = ICON_SHARE * icons["radius"] * lens.project(icons["position"])[1] / lens.pixels_per_metre
            ids = np.append(ids, icons["id"][in_box(lens, icons["position"], box, metres)])
        rows = context.seen.entities.living_rows(np.unique(ids))
        return np.asarray(rows[owned(context.seen)[rows]])
