"""Draws the player's aids on the world: ground decals in the scene, then labels over it."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.geometry.arrays import Array, Ints, Place
from game.geometry.heightfield import on_ground
from game.render.canvas import Colour, Rect
from game.render.passes.picking import Hit
from game.render.scene import Scene
from game.ui.control.buttons import ABILITY
from game.ui.control.casting import AbilityAim
from game.ui.control.controller import InputController
from game.ui.control.placing import Site
from game.ui.input.gestures import paint_box
from game.ui.overlay.aloft import draw_rings_aloft
from game.ui.overlay.arrows import draw_arrows
from game.ui.overlay.ground import add_blueprints, add_ghosts, add_highlights
from game.ui.overlay.labels import Labels
from game.ui.overlay.ranges import (
    ability_rings,
    affected_rows,
    aim_decals,
    area_decals,
    build_area_decals,
    selection_rings,
    shown_radii,
    widest_blast,
)
from game.ui.overlay.role_icons import RoleIcons
from game.ui.overlay.routes import draw_flags, line_decals, route_decals
from game.ui.player.context import PlayerContext
from game.ui.player.entities import selectable_row
from game.ui.player.screen_points import rows_in_view
from game.ui.player.selection import NOBODY
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext
from game.ui.widgets.controls import Label


class WorldOverlay:
    def __init__(self, context: PlayerContext, controller: InputController) -> None:
        self._context, self._controller = context, controller
        self.labels, self.icons = Labels(context), RoleIcons(context)
        self._showing = self._lit = NOBODY
        self._sites: list[Site] = []
        self._aim = AbilityAim()

    def add_to_scene(self, scene: Scene, hit: Hit, hovered: str) -> None:
        """Add routes, icons, rings and ghosts. The player points at `hit`, or at the widget `hovered`."""
        context, controller, selected = self._context, self._controller, self._context.selected.rows
        self._sites, name = controller.placing.sites(hit.ground), controller.casting.name
        self._aim = controller.casting.aim(hit, name) if name and (hit.ground or hit.entity) else AbilityAim()
        self._showing = rows_in_view(scene, selected)
        self._lit = affected_rows(context.seen, name, self._aim) if name else self._about_to_select(hit)
        decals = shown_radii(scene, context)
        decals += self._selection_decals(scene, hit, hovered) if len(selected) else []
        if decals:
            scene.decals = np.concatenate([scene.decals, *decals])
        scene.unit_models = context.seen.stats.mobile
        self.icons.add_to_scene(scene, self._showing, self._lit)
        add_highlights(
            scene, context, *(rows[self.icons.radii[rows] == 0] for rows in (self._showing, self._lit))
        )
        add_blueprints(scene, context)
        if self._sites:
            add_ghosts(scene, context, str(controller.placing.name), self._sites)

    def paint_on_canvas(self, scene: Scene, panels: Sequence[Rect], detailed: bool) -> None:
        """Labels, flags, arrows and the box, for the same scene. Unless `detailed`, only the selection's."""
        context, controller, app = self._context, self._controller, self._context.app
        selected, showing = context.selected.rows, self._showing
        for rows, opacity in ((showing, 255), (self._lit, 130)):
            draw_rings_aloft(scene, context, rows[self.icons.radii[rows] == 0], opacity)
        self.labels.draw(scene, showing, self._lit, self.icons.radii, detailed)
        if len(selected):
            draw_flags(scene, context)
        if len(showing) < len(selected):
            elsewhere = np.delete(selected, selected.searchsorted(showing))
            draw_arrows(
                app, scene.lens, scene.instances["position"].take(elsewhere, axis=0), theme.GOOD, panels
            )
        if detailed:
            goals = [each.at for each in context.seen.objectives if each.at]
            alarms = [each.at for each in context.feedback.notices.reports if each.at and each.urgent]
            self._point_to(scene, goals, theme.WARNING, panels, 12)
            self._point_to(scene, alarms, theme.BAD, panels, 11 + 3 * context.feedback.pulse)
        if controller.selecting.box:
            paint_box(app.graphics.canvas, controller.selecting.box.box)
        if self._sites:
            self._explain_sites(self._sites)
        elif self._aim.refusal and self._aim.at:
            self._explain(self._aim.refusal, theme.BAD)

    def _selection_decals(self, scene: Scene, hit: Hit, hovered: str) -> Iterator[Array]:
        context, controller, casting = self._context, self._controller, self._controller.casting
        yield from route_decals(scene, context)
        if line := controller.ordering.line:
            yield from line_decals(context, *line)
        if casting.name:
            yield from aim_decals(scene, context, casting, self._aim)
        elif (name := hovered.removeprefix(f"card.{ABILITY}")) != hovered and name in context.rules.abilities:
            yield from ability_rings(scene, context, name, casting.users(name).rows)
        elif controller.placing.name and controller.placing.kind.built_near:
            yield from build_area_decals(context)
        else:
            yield from selection_rings(
                scene, context, controller.ordering.armed in ("attack_move", "attack_ground")
            )
        if controller.ordering.armed == "attack_ground" and hit.ground:
            yield from area_decals(np.array(hit.ground[:2]), widest_blast(context), theme.BAD)

    def _about_to_select(self, hit: Hit) -> Ints:
        """What a click or the box would take."""
        context, controller = self._context, self._controller
        if controller.selecting.box:
            return controller.selecting.boxed(controller.selecting.box)
        row = None if controller.placing.name else selectable_row(context.seen, hit)
        return NOBODY if row is None else np.array([row])

    def _point_to(
        self, scene: Scene, places: list[Place], colour: Colour, panels: Sequence[Rect], size: float
    ) -> None:
        if places:
            points = on_ground(scene.terrain.heights, np.array(places, float))
            hidden = points[~scene.lens.on_screen(*scene.lens.project(points))]
            draw_arrows(self._context.app, scene.lens, hidden, colour, panels, size)

    def _explain_sites(self, sites: list[Site]) -> None:
        """Why a site is refused, or what a line will cost."""
        if reason := next((site.refusal for site in reversed(sites) if site.refusal), None):
            self._explain(reason, theme.BAD)
        elif len(sites) > 1:
            self._explain(
                f"{len(sites)} for {len(sites) * self._controller.placing.kind.cost} credits", theme.TEXT
            )

    def _explain(self, text: str, colour: Colour) -> None:
        """Write beside the pointer."""
        app, label = self._context.app, Label(text[:80], size=13, colour=colour, bold=True, align="centre")
        if app.devices.pointer is None:
            return
        (width, height), gap = label.measure(app.scale), 8 * app.scale
        x = max(min(app.devices.pointer[0] + 3 * gap, app.size[0] - width - 2 * gap), 0)
        rect = Rect(x, max(app.devices.pointer[1] - 3 * gap - height, 0), width + 2 * gap, height + gap)
        app.graphics.canvas.box(rect, theme.PANEL, theme.CORNER * app.scale)
        label.paint(PaintContext(app.graphics.canvas, app.scale, False, False), rect)
