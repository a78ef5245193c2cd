"""Lays out the HUD's panels for each frame."""

from collections.abc import Callable

from game.render.passes.picking import Hit
from game.ui.control.controller import InputController
from game.ui.feedback.hints import Hints
from game.ui.hud import command_card, messages, minimap, selection_buttons, selection_panel, top_bar
from game.ui.hud.debug_view import DebugView
from game.ui.hud.icons import IconCache
from game.ui.hud.mission_panels import BAR_SHARE, READOUT_WIDTH, MissionPanels
from game.ui.hud.widgets import Anchored
from game.ui.player.context import PlayerContext
from game.ui.widgets.base import Widget
from game.ui.widgets.layout import Overlay, VBox

MARGIN = 8
BOTTOM = minimap.SIDE + 2 * MARGIN
TOP = top_bar.HEIGHT + 2 * MARGIN
LEFT_OF_SPEECH, RIGHT_OF_SPEECH = (each + 20 + 2 * MARGIN for each in (messages.SIDE_WIDTH, READOUT_WIDTH))


def margins(scale: float) -> tuple[float, float, float, float]:
    """The pixels that the panels may cover: at the left, bottom, right and top."""
    return MARGIN * scale, BOTTOM * scale, MARGIN * scale, TOP * scale


class Hud:
    def __init__(
        self, context: PlayerContext, controller: InputController, on_menu: Callable[[], object]
    ) -> None:
        self._context, self._controller, self._on_menu = context, controller, on_menu
        self.visible = True
        self.hints, self.debug = Hints(context), DebugView(context)
        self._icons = IconCache(context.renderer, players=context.seen.scenario.level.players)
        self.mission = MissionPanels(context, self._icons)
        self._minimap = minimap.Minimap(context, controller)
        self._selection = selection_panel.SelectionPanel(context, controller.selecting, self._icons)

    def build(self, hit: Hit, flying: bool = False) -> Widget:
        """While the camera is `flying`, only what is said shows."""
        self._icons.fit(self._context.app.scale)
        if flying and self.visible:
            bar = BAR_SHARE * self._context.app.size[1] / self._context.app.scale
            return Overlay([self.mission.flight_bars(), *self._speech(bar + MARGIN)])
        anchored = [*self._messages(), *self._panels(), *self._speech(TOP - MARGIN)] if self.visible else []
        if self.debug.visible:
            anchored.append(Anchored(self.debug.build(hit), (1, 1), (0, MARGIN - TOP)))
        return Overlay(anchored, padding=MARGIN)

    def release(self) -> None:
        self._icons.release()
        self._minimap.picture.release()

    def _panels(self) -> list[Anchored]:
        context, controller, icons = self._context, self._controller, self._icons
        beside_map = minimap.SIDE + 6
        anchored = [
            Anchored(self._minimap, (0, 0)),
            Anchored(top_bar.top_bar(context, icons, self._on_menu), (1, 1)),
        ]
        # The selection is centred, unless the window is so narrow that it would reach the card.
        room = context.app.size[0] / context.app.scale - 2 * MARGIN
        shift = min((room - selection_panel.WIDTH) / 2 - command_card.WIDTH - 6, 0)
        selection = self._selection.build()
        if selection:
            anchored.append(Anchored(selection, (0.5, 0), (shift, 0)))
        if context.selection.groups:
            lift = selection_panel.HEIGHT + 4 if selection else 0
            anchored.append(
                Anchored(
                    selection_buttons.group_buttons(context, controller.selecting, icons),
                    (0.5, 0),
                    (shift, lift),
                )
            )
        if context.playing:
            anchored.append(
                Anchored(
                    selection_buttons.army_buttons(context, controller.selecting, icons),
                    (0, 0),
                    (beside_map, 0),
                )
            )
        hinted = self.hints.current.control if self.hints.current else ""
        if card := command_card.command_card(context, controller.card, icons, hinted):
            anchored.append(Anchored(card, (1, 0)))
        return anchored

    def _speech(self, down: float) -> list[Anchored]:
        """Centred, unless the window is so narrow that it would reach the objectives."""
        app, mission = self._context.app, self.mission
        width, height = (side / app.scale for side in app.size)
        if mission.log_open:
            panel = mission.log(height - TOP - BOTTOM)
        elif message := mission.message(width - LEFT_OF_SPEECH - RIGHT_OF_SPEECH):
            panel = message
        else:
            return []
        shift = max(LEFT_OF_SPEECH - (width - panel.measure(app.scale)[0] / app.scale) / 2, 0)
        return [Anchored(panel, (0.5, 1), (shift, -down))]

    def _messages(self) -> list[Anchored]:
        context, notices, scale = self._context, self._context.feedback.notices, self._context.app.scale
        lists = (
            (notices.reports, 13, messages.SIDE_WIDTH, (0, 0), (0, BOTTOM - MARGIN)),
            (notices.refusals, 14, messages.MESSAGE_WIDTH, (0.5, 0), (0, BOTTOM)),
        )
        anchored = [
            Anchored(messages.notice_list(each, size, widest, scale, anchor[0]), anchor, offset)
            for each, size, widest, anchor, offset in lists
            if each
        ]
        corner = None
        if context.seen.objectives:
            corner = messages.objective_list(self.mission.objectives(), context.bindings, self._icons)
        elif self.hints.current:
            corner = messages.hint_note(self.hints.current, self._icons, self.hints.dismiss)
        if notes := [each for each in (corner, self.mission.log_button()) if each]:
            anchored.append(Anchored(VBox(notes, gap=4), (0, 1)))
        if readouts := self.mission.readouts():
            anchored.append(Anchored(readouts, (1, 1), (0, MARGIN - TOP)))
        return anchored
