"""Places buildings: one by a click, or a line of them by a drag."""

from dataclasses import dataclass

import numpy as np

from game.content.kinds import Kind
from game.render.passes.picking import Xyz
from game.sim.commands import Build, Gather, Place, Repair, Stop
from game.sim.shapes import snap
from game.ui.cockpit import Cockpit
from game.ui.control.chores import chores_of
from game.ui.events import PointerDown
from game.ui.gestures import Gesture
from game.ui.widgets import theme

LONGEST_LINE = 64


@dataclass(frozen=True, slots=True)
class Site:
    at: Place
    refusal: str | None


class Placing:
    def __init__(self, cockpit: Cockpit) -> None:
        self._cockpit = cockpit
        self.name: str | None = None
        """The kind that the next click builds."""
        self._start: tuple[Gesture | None, Xyz] | None = None
        self._judged: tuple[object, list[Site]] = (None, [])

    @property
    def kind(self) -> Kind:
        return self._cockpit.rules.kinds[str(self.name)]

    def sites(self, ground: Xyz | None) -> list[Site]:
        """What would be built with the pointer over `ground`."""
        if self.name is None or ground is None:
            return []
        dragging = self._start is not None and self._start[0] is self._cockpit.gestures.current
        return self._judge(self._places(self._start[1] if self._start and dragging else ground, ground))

    def press(self, event: PointerDown) -> None:
        cockpit = self._cockpit
        start = cockpit.renderer.pick(event.x, event.y).ground
        if start is None:
            cockpit.refuse("Choose a place on the map.")
            return

        def release(gesture: Gesture) -> None:
            end = cockpit.renderer.pick(*gesture.at).ground if gesture.dragged else start
            if self.name and end:
                self._build(self._places(start, end), "shift" in event.modifiers)

        cockpit.gestures.begin(event, release)
        self._start = cockpit.gestures.current, start

    def _build(self, places: list[Place], queued: bool) -> None:
        cockpit, sites = self._cockpit, self._judge(places)
        places = [site.at for site in sites if site.refusal is None]
        if not places:
            cockpit.refuse(str(sites[0].refusal))
            return
        seat, crews = cockpit.seat, chores_of(cockpit.seen, cockpit.selected.focused)
        # Mining comes last, and earlier sites come before the new ones only when these are queued.
        for chores, crew in crews.items():
            if queued and chores.resource:
                seat.give(Stop(seat.player, tuple(crew)))
                self._resume(crew, chores.sites)
        cockpit.give(
            *[self._order(at, queued or index > 0) for index, at in enumerate(places)], sound="place"
        )
        for chores, crew in crews.items():
            self._resume(crew, () if queued else chores.sites, chores.resource)
        cockpit.markers.mark(np.array(places), theme.CHALK, 1.4 * self.kind.extent)
        self.name = self.name if queued else None

    def _resume(self, crew: list[int], sites: tuple[int, ...], resource: int | None = None) -> None:
        seat = self._cockpit.seat
        for site in sites:
            seat.give(Repair(seat.player, tuple(crew), site, queued=True))
        if resource:
            seat.give(Gather(seat.player, tuple(crew), resource, queued=True))

    def _places(self, start: Xyz, end: Xyz) -> list[Place]:
        side = self.kind.footprint
        first, last = snap(side, np.array([start[:2], end[:2]]))
        if not self.kind.in_lines:
            first = last
        steps = np.round((last - first) / side)
        count = int(np.abs(steps).max()) + 1
        places = first + side * np.round(np.linspace(0, steps, count))[:LONGEST_LINE]
        return [(x, y) for x, y in places.tolist()]

    def _judge(self, places: list[Place]) -> list[Site]:
        cockpit = self._cockpit
        question = (self.name, places, cockpit.selected)
        if self._judged[0] != question:
            sites, credits = [], cockpit.seen.credits
            for at in places:
                reason = cockpit.seat.refusal(self._order(at, False))
                if reason is None:
                    credits -= self.kind.cost
                    reason = "Not enough credits for the whole line." if credits < 0 else None
                sites.append(Site(at, reason))
            self._judged = question, sites
        return self._judged[1]

    def _order(self, at: Place, queued: bool) -> Build:
        cockpit = self._cockpit
        builders = cockpit.ids(cockpit.selected.focused)
        return Build(cockpit.seat.player, builders, str(self.name), at, queued)
