"""Routes each input event to the camera, the selection, an order or building placement."""

from collections.abc import Callable

from game.render.passes.picking import Hit
from game.ui.control.card import CommandCard
from game.ui.control.casting import CastingController
from game.ui.control.jumping import next_base, use_bookmark
from game.ui.control.ordering import OrderController
from game.ui.control.placing import PlacementController
from game.ui.control.selecting import SelectionController
from game.ui.input.actions import ORDER_ACTIONS
from game.ui.input.events import Event, KeyDown, KeyUp, PointerDown
from game.ui.input.prompts import with_controls
from game.ui.player.context import PlayerContext
from game.ui.player.entities import selectable_row


class InputController:
    def __init__(self, context: PlayerContext, on_action: Callable[[str], None]) -> None:
        """`on_action` gets the bound actions that are not about the camera, the selection or orders."""
        self._context, self._on_action = context, on_action
        self.selecting, self.placing = SelectionController(context), PlacementController(context)
        self.casting = CastingController(context)
        self.ordering = OrderController(context, self.casting)
        self.card = CommandCard(context, self.ordering, self.placing, self.casting)
        self._aimed_with: tuple[int, int | None] = (0, None)
        self._repeating = self._pressed_aiming = False

    @property
    def aiming(self) -> bool:
        """Whether the next click gives a chosen order, aims an ability or places a building."""
        return bool(self.ordering.armed or self.placing.name or self.casting.name)

    def handle(self, event: Event) -> bool:
        """Whether the event meant anything here."""
        context = self._context
        self.sync_with_selection()
        followed = context.gestures.handle(event)
        if followed and isinstance(event, PointerDown):
            return True
        if context.camera_control.handle(event):
            # Where a drag is the camera's, a click with the same button may still be ours.
            if isinstance(event, PointerDown) and context.bindings.action(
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
        """The name of the cursor that shows what a click on `hit` would do."""
        if self.placing.name:
            return "forbidden" if all(site.refusal for site in self.placing.sites(hit.ground)) else "arrow"
        if self.casting.name:
            return "forbidden" if self.casting.aim(hit, self.casting.name).refusal else "ability"
        if self.selecting.box:
            return "arrow"
        shape, selectable = (
            self.ordering.cursor(hit),
            selectable_row(self._context.seen, hit) is not None,
        )
        return "select" if selectable and shape in (None, "move") else shape or "arrow"

    def sync_with_selection(self) -> None:
        """Cancel what is being aimed if the selection has changed."""
        selection = self._context.selection
        aimed_with = selection.changes, self._context.selected.focus
        if aimed_with != self._aimed_with or not self._context.in_command:
            self.stop_aiming()
        self._aimed_with = aimed_with

    def stop_aiming(self) -> None:
        self.card.stop_aiming()
        self._repeating = False

    def _press(self, event: PointerDown, may_drag: bool) -> bool:
        action = self._context.bindings.action_of(event.button, event.modifiers)
        was_aiming, self._pressed_aiming = self._pressed_aiming, self.aiming
        if event.double and was_aiming and not self.aiming:
            return True  # The first half of a double click has given the order.
        if action == "order" and self.aiming:
            self.stop_aiming()
        elif action == "select" and not self.aiming:
            self.selecting.press(event)
        elif action in ("select", "order"):
            self._repeating = self.aiming and "shift" in event.modifiers
            (
                self.placing if self.placing.name else self.casting if self.casting.name else self.ordering
            ).press(event)
        else:
            return False
        if gesture := self._context.gestures.current:
            gesture.may_drag = may_drag
        return True

    def _key(self, event: KeyDown) -> bool:
        context, selecting, modifiers = self._context, self.selecting, event.modifiers
        action = context.bindings.action(event.key, modifiers)
        if self.card.press(event.key, action, modifiers):
            return True
        match action:
            case "cancel" if context.gestures.current or self.aiming:
                context.gestures.interrupt()
                self.stop_aiming()
            case "cancel" if len(context.selected.rows):
                selecting.choose(context.selected.rows[:0])
            case "select_army":
                selecting.choose(selecting.army(), modifiers - {"ctrl"})
            case "next_kind":
                selecting.next_kind(backwards="shift" in modifiers)
            case "idle_harvester":
                selecting.next_idle_harvester(modifiers)
            case "last_alert":
                if context.feedback.notices.last_alert:
                    context.camera_control.jump_to(context.feedback.notices.last_alert)
            case "base":
                next_base(context)
            case str() if action.startswith("bookmark_"):
                use_bookmark(context, action.removeprefix("bookmark_"), modifiers)
            case str() if action.startswith("group_"):
                selecting.group(action.removeprefix("group_"), modifiers, again=event.repeat)
            case str() if action not in ORDER_ACTIONS:
                self._on_action(action)
            case str() if context.playing and not context.in_command:
                text = "Select something of yours first. {select_army} selects your army."
                context.feedback.refuse(with_controls(text, context.bindings))
        return action is not None
