"""Puts the panels in their places."""

from collections.abc import Callable

from game.render.passes.picking import Hit
from game.ui.cockpit import Cockpit
from game.ui.control.hands import Hands
from game.ui.feedback.hints import Hints
from game.ui.hud import bulletins, command_card, minimap, selection_panel, shortcuts, top_bar
from game.ui.hud.art import Art
from game.ui.hud.debug_view import DebugView
from game.ui.hud.parts import Pinned
from game.ui.widgets.base import Widget
from game.ui.widgets.layout import Overlay

MARGIN = 8
BOTTOM = minimap.SIDE + 2 * MARGIN
TOP = top_bar.HEIGHT + 2 * MARGIN
MESSAGES_DOWN = 110
PANELS = ("minimap", "selection", "card", "resources")


def margins(scale: float) -> tuple[float, float, float, float]:
    """The pixels that the panels may cover: at the left, bottom, right and top."""
    return MARGIN * scale, BOTTOM * scale, MARGIN * scale, TOP * scale


class Hud:
    def __init__(self, cockpit: Cockpit, hands: Hands, on_menu: Callable[[], object]) -> None:
        self._cockpit, self._hands, self._on_menu = cockpit, hands, on_menu
        self.visible = True
        self.hints, self.debug = Hints(cockpit), DebugView(cockpit)
        self._art = Art(cockpit.renderer)
        self._minimap = minimap.Minimap(cockpit, hands)
        self._selection = selection_panel.SelectionPanel(cockpit, hands.selecting, self._art)

    def build(self, hit: Hit) -> Widget:
        self._art.fit(self._cockpit.desktop.scale)
        pins = [*self._bulletins(), *self._panels()] if self.visible else []
        if self.debug.visible:
            pins.append(Pinned(self.debug.build(hit), (1, 1), (0, MARGIN - TOP)))
        return Overlay(pins, padding=MARGIN)

    def release(self) -> None:
        self._art.release()
        self._minimap.picture.release()

    def _panels(self) -> list[Pinned]:
        cockpit, hands, art = self._cockpit, self._hands, self._art
        beside_map = minimap.SIDE + 6
        pins = [Pinned(self._minimap, (0, 0)), Pinned(top_bar.top_bar(cockpit, art, self._on_menu), (1, 1))]
        # The selection is centred, unless the window is so narrow that it would reach the card.
        room = cockpit.desktop.size[0] / cockpit.desktop.scale - 2 * MARGIN
        shift = min((room - selection_panel.WIDTH) / 2 - command_card.WIDTH - 6, 0)
        selection = self._selection.build()
        if selection:
            pins.append(Pinned(selection, (0.5, 0), (shift, 0)))
        if cockpit.selection.groups:
            lift = selection_panel.HEIGHT + 4 if selection else 0
            pins.append(
                Pinned(shortcuts.group_buttons(cockpit, hands.selecting, art), (0.5, 0), (shift, lift))
            )
        if cockpit.playing:
            pins.append(
                Pinned(shortcuts.force_buttons(cockpit, hands.selecting, art), (0, 0), (beside_map, 0))
            )
        hinted = self.hints.current.control if self.hints.current else ""
        if card := command_card.command_card(cockpit, hands.card, art, hinted):
            pins.append(Pinned(card, (1, 0)))
        return pins

    def _bulletins(self) -> list[Pinned]:
        cockpit, notices, scale = self._cockpit, self._cockpit.notices, self._cockpit.desktop.scale
        lists = (
            (notices.messages, 15, bulletins.MESSAGE_WIDTH, (0.5, 1), (0, -MESSAGES_DOWN)),
            (notices.news, 13, bulletins.SIDE_WIDTH, (0, 0), (0, BOTTOM - MARGIN)),
            (notices.refusals, 14, bulletins.MESSAGE_WIDTH, (0.5, 0), (0, BOTTOM)),
        )
        pins = [
            Pinned(bulletins.notice_list(each, size, widest, scale, anchor[0]), anchor, offset)
            for each, size, widest, anchor, offset in lists
            if each
        ]
        if cockpit.seen.objectives:
            objectives = bulletins.objective_list(cockpit.seen.objectives, cockpit.bindings, self._art)
            pins.append(Pinned(objectives, (0, 1)))
        elif self.hints.current:
            pins.append(
                Pinned(bulletins.hint_note(self.hints.current, self._art, self.hints.dismiss), (0, 1))
            )
        return pins
