"""All that the player's side lays on the world before it is drawn, and over it afterwards."""

from collections.abc import Sequence

import numpy as np

from game.geometry.arrays import Ints
from game.geometry.heightfield import on_ground
from game.render.canvas import Colour, Rect
from game.render.passes.picking import Hit
from game.render.scene import Scene
from game.sim.commands import Place
from game.ui.bodies import rows_in_view
from game.ui.cockpit import Cockpit
from game.ui.control.hands import Hands
from game.ui.control.placing import Site
from game.ui.gestures import paint_box
from game.ui.overlay.arrows import draw_arrows
from game.ui.overlay.ground import add_ghosts, add_highlights
from game.ui.overlay.labels import Labels
from game.ui.overlay.routes import draw_flags, line_decals, route_decals
from game.ui.selection import NOBODY
from game.ui.widgets import theme
from game.ui.widgets.base import Brush
from game.ui.widgets.controls import Label


class WorldOverlay:
    def __init__(self, cockpit: Cockpit, hands: Hands) -> None:
        self._cockpit, self._hands = cockpit, hands
        self.labels = Labels(cockpit)
        self._showing = self._lit = NOBODY
        self._sites: list[Site] = []

    def lay_on(self, scene: Scene, hit: Hit) -> None:
        """Add routes, rings, highlights and ghosts to the scene. `hit` is what the player points at."""
        cockpit, hands, selected = self._cockpit, self._hands, self._cockpit.selected.rows
        self._showing, self._lit = rows_in_view(scene, selected), self._about_to_select(hit)
        self._sites = hands.placing.sites(hit.ground)
        if len(selected) and (lines := route_decals(scene, cockpit)):
            scene.decals = np.concatenate([scene.decals, *lines])
        if line := hands.ordering.line:
            scene.decals = np.concatenate([scene.decals, *line_decals(cockpit, *line)])
        add_highlights(scene, cockpit, self._showing, self._lit)
        if self._sites:
            add_ghosts(scene, cockpit, str(hands.placing.name), self._sites)

    def paint_over(self, scene: Scene, panels: Sequence[Rect], detailed: bool) -> None:
        """Labels, flags, arrows and the box, for the same scene. Unless `detailed`, only the selection's."""
        cockpit, hands, desktop = self._cockpit, self._hands, self._cockpit.desktop
        selected, showing = cockpit.selected.rows, self._showing
        self.labels.draw(scene, showing, self._lit, detailed)
        if len(selected):
            draw_flags(scene, cockpit)
        if len(showing) < len(selected):
            elsewhere = np.delete(selected, selected.searchsorted(showing))
            draw_arrows(
                desktop, scene.lens, scene.instances["position"].take(elsewhere, axis=0), theme.GOOD, panels
            )
        if detailed:
            goals = [each.at for each in cockpit.seen.objectives if each.at]
            alarms = [each.at for each in cockpit.notices.news if each.at and each.urgent]
            self._point_to(scene, goals, theme.WARNING, panels, 12)
            self._point_to(scene, alarms, theme.BAD, panels, 11 + 3 * cockpit.pulse)
        if hands.selecting.box:
            paint_box(desktop.canvas, hands.selecting.box.box)
        if self._sites:
            self._explain(self._sites)

    def _about_to_select(self, hit: Hit) -> Ints:
        """What a click or the box would take."""
        cockpit, hands = self._cockpit, self._hands
        if hands.selecting.box:
            return hands.selecting.boxed(hands.selecting.box)
        row = None if hands.placing.name else cockpit.selectable_row(hit)
        return NOBODY if row is None else np.array([row])

    def _point_to(
        self, scene: Scene, places: list[Place], colour: Colour, panels: Sequence[Rect], size: float
    ) -> None:
        if places:
            points = on_ground(scene.terrain.heights, np.array(places, float))
            hidden = points[~scene.lens.on_screen(*scene.lens.project(points))]
            draw_arrows(self._cockpit.desktop, scene.lens, hidden, colour, panels, size)

    def _explain(self, sites: list[Site]) -> None:
        """Beside the pointer: why a site is refused, or what a line will cost."""
        desktop, kind = self._cockpit.desktop, self._hands.placing.kind
        reason = next((site.refusal for site in reversed(sites) if site.refusal), None)
        if desktop.pointer is None or not (reason or len(sites) > 1):
            return
        text = reason or f"{len(sites)} for {len(sites) * kind.cost} credits"
        label = Label(
            text[:80], size=13, colour=theme.BAD if reason else theme.TEXT, bold=True, align="centre"
        )
        (width, height), gap = label.measure(desktop.scale), 8 * desktop.scale
        x = max(min(desktop.pointer[0] + 3 * gap, desktop.size[0] - width - 2 * gap), 0)
        rect = Rect(x, max(desktop.pointer[1] - 3 * gap - height, 0), width + 2 * gap, height + gap)
        desktop.canvas.box(rect, theme.PANEL, theme.CORNER * desktop.scale)
        label.paint(Brush(desktop.canvas, desktop.scale, False, False), rect)
