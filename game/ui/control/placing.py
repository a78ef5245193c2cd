"""Places buildings: one by a click, or a line of them by a drag."""

from dataclasses import dataclass

import numpy as np

from game.content.rules.kinds import Kind
from game.geometry.arrays import Place
from game.render.passes.picking import Xyz
from game.sim.commands import Build, Gather, Repair, Stop
from game.sim.shapes import snap
from game.ui.control.work_orders import group_by_work_orders
from game.ui.input.events import PointerDown
from game.ui.input.gestures import Gesture
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ids_of
from game.ui.widgets import theme

MAX_SITES_IN_LINE = 64


@dataclass(frozen=True, slots=True)
class Site:
    at: Place
    refusal: str | None


class PlacementController:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self.name: str | None = None
        """The kind that the next click builds."""
        self._start: tuple[Gesture | None, Xyz] | None = None
        self._checked_sites: tuple[object, list[Site]] = (None, [])

    @property
    def kind(self) -> Kind:
        return self._context.rules.kinds[str(self.name)]

    def sites(self, ground: Xyz | None) -> list[Site]:
        """What would be built with the pointer over `ground`."""
        if self.name is None or ground is None:
            return []
        dragging = self._start is not None and self._start[0] is self._context.gestures.current
        return self._check_sites(self._places(self._start[1] if self._start and dragging else ground, ground))

    def press(self, event: PointerDown) -> None:
        context = self._context
        start = context.renderer.pick(event.x, event.y).ground
        if start is None:
            context.feedback.refuse("Choose a place on the map.")
            return

        def release(gesture: Gesture) -> None:
            end = context.renderer.pick(*gesture.at).ground if gesture.dragged else start
            if self.name and end:
                self._build(self._places(start, end), "shift" in event.modifiers)

        context.gestures.begin(event, release)
        self._start = context.gestures.current, start

    def _build(self, places: list[Place], queued: bool) -> None:
        context, sites = self._context, self._check_sites(places)
        places = [site.at for site in sites if site.refusal is None]
        if not places:
            context.feedback.refuse(str(sites[0].refusal))
            return
        seat, groups = context.seat, group_by_work_orders(context.seen, context.selected.focused)
        # Mining comes last, and earlier sites come before the new ones only when these are queued.
        for work, builders in groups.items():
            if queued and work.resource:
                seat.give(Stop(seat.player, tuple(builders)))
                self._resume(builders, work.sites)
        context.give(
            *[self._order(at, queued or index > 0) for index, at in enumerate(places)], sound="place"
        )
        for work, builders in groups.items():
            self._resume(builders, () if queued else work.sites, work.resource)
        context.feedback.markers.mark(np.array(places), theme.MARKER, 1.4 * self.kind.extent)
        self.name = self.name if queued else None

    def _resume(self, builders: list[int], sites: tuple[int, ...], resource: int | None = None) -> None:
        seat = self._context.seat
        for site in sites:
            seat.give(Repair(seat.player, tuple(builders), site, queued=True))
        if resource:
            seat.give(Gather(seat.player, tuple(builders), resource, queued=True))

    def _places(self, start: Xyz, end: Xyz) -> list[Place]:
        side = self.kind.footprint
        first, last = snap(side, np.array([start[:2], end[:2]]))
        if not self.kind.in_lines:
            first = last
        steps = np.round((last - first) / side)
        count = int(np.abs(steps).max()) + 1
        places = first + side * np.round(np.linspace(0, steps, count))[:MAX_SITES_IN_LINE]
        return [(x, y) for x, y in places.tolist()]

    def _check_sites(self, places: list[Place]) -> list[Site]:
        context = self._context
        cache_key = (self.name, places, context.selected)
        if self._checked_sites[0] != cache_key:
            sites, credits = [], context.seen.credits
            for at in places:
                reason = context.seat.refusal(self._order(at, False))
                if reason is None:
                    credits -= self.kind.cost
                    reason = "Not enough credits for the whole line." if credits < 0 else None
                sites.append(Site(at, reason))
            self._checked_sites = cache_key, sites
        return self._checked_sites[1]

    def _order(self, at: Place, queued: bool) -> Build:
        context = self._context
        builders = ids_of(context.seen, context.selected.focused)
        return Build(context.seat.player, builders, str(self.name), at, queued)
