"""Sends each press to the part that it is meant for."""

from collections.abc import Callable

from game.render.passes.picking import Hit
from game.ui.cockpit import Cockpit
from game.ui.control.card import CARD_ACTIONS, Card
from game.ui.control.ordering import Ordering
from game.ui.control.placing import Placing
from game.ui.control.selecting import Selecting
from game.ui.events import Event, KeyDown, KeyUp, PointerDown


class Hands:
    def __init__(self, cockpit: Cockpit, on_action: Callable[[str], None]) -> None:
        """`on_action` gets the bound actions that are not about the camera, the selection or orders."""
        self._cockpit, self._on_action = cockpit, on_action
        self.selecting, self.ordering, self.placing = Selecting(cockpit), Ordering(cockpit), Placing(cockpit)
        self.card = Card(cockpit, self.ordering, self.placing)
        self._aimed_with: tuple[int, int | None] = (0, None)
        self._repeating = self._pressed_aiming = False

    @property
    def aiming(self) -> bool:
        """Whether the next click gives a chosen order, or places a building."""
        return bool(self.ordering.armed or self.placing.name)

    def handle(self, event: Event) -> bool:
        """Whether the event meant anything here."""
        cockpit = self._cockpit
        self.keep_up()
        followed = cockpit.gestures.handle(event)
        if followed and isinstance(event, PointerDown):
            return True
        if cockpit.camera_control.handle(event):
            # Where a drag is the camera's, a click with the same button may still be ours.
            if isinstance(event, PointerDown) and cockpit.bindings.action(
                f"click_{event.button}", event.modifiers
            ):
                self._press(event, may_drag=False)
            return True
        match event:
            case PointerDown():
                return self._press(event, may_drag=True)
            case KeyDown():
                return self._key(event)
            case KeyUp(key="shift") if self._repeating:
                self.stop_aiming()
        return followed

    def cursor_shape(self, hit: Hit) -> str:
        """It shows what a click on `hit` would do."""
        if self.placing.name:
            return "forbidden" if all(site.refusal for site in self.placing.sites(hit.ground)) else "arrow"
        if self.selecting.box:
            return "arrow"
        shape, selectable = self.ordering.cursor(hit), self._cockpit.selectable_row(hit) is not None
        return "select" if selectable and shape in (None, "move") else shape or "arrow"

    def keep_up(self) -> None:
        """An order that was chosen for one selection is not for another."""
        selection = self._cockpit.selection
        aimed_with = selection.changes, self._cockpit.selected.focus
        if aimed_with != self._aimed_with or not self._cockpit.in_command:
            self.stop_aiming()
        self._aimed_with = aimed_with

    def stop_aiming(self) -> None:
        self.ordering.armed = self.placing.name = None
        self._repeating = False

    def _press(self, event: PointerDown, may_drag: bool) -> bool:
        action = self._cockpit.bindings.action_of(event.button, event.modifiers)
        was_aiming, self._pressed_aiming = self._pressed_aiming, self.aiming
        if event.double and was_aiming and not self.aiming:
            return True  # The first half of a double click has given the order.
        if action == "order" and self.aiming:
            self.stop_aiming()
        elif action == "select" and not self.aiming:
            self.selecting.press(event)
        elif action in ("select", "order"):
            self._repeating = self.aiming and "shift" in event.modifiers
            (self.placing if self.placing.name else self.ordering).press(event)
        else:
            return False
        if gesture := self._cockpit.gestures.current:
            gesture.may_drag = may_drag
        return True

    def _key(self, event: KeyDown) -> bool:
        cockpit, selecting, modifiers = self._cockpit, self.selecting, event.modifiers
        action = cockpit.bindings.action(event.key, modifiers)
        if self.card.press(event.key, action, modifiers):
            return True
        match action:
            case "cancel" if cockpit.gestures.current or self.aiming:
                cockpit.gestures.interrupt()
                self.stop_aiming()
            case "cancel" if len(cockpit.selected.rows):
                selecting.choose(cockpit.selected.rows[:0])
            case "select_army":
                selecting.choose(selecting.army(), modifiers - {"ctrl"})
            case "next_kind":
                selecting.next_kind(backwards="shift" in modifiers)
            case "idle_harvester":
                selecting.next_idler(modifiers)
            case "last_alert":
                if cockpit.notices.last_alert:
                    cockpit.camera_control.jump_to(cockpit.notices.last_alert)
            case str() if action.startswith("group_"):
                selecting.group(action.removeprefix("group_"), modifiers, again=event.repeat)
            case str() if action not in CARD_ACTIONS:
                self._on_action(action)
        return action is not None
