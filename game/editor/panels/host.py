"""Runs a Dear ImGui context on the game's own input events.

Each press and key is laid out at once, with no picture. So whatever the frame rate, it has had its effect
before the next event arrives, and that event meets the panels as they now are.
"""

from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from game.editor.panels.renderer import PanelRenderer
from game.editor.panels.style import apply_style, load_fonts
from game.ui.input import events
from game.ui.screen import AppContext

BUTTONS = {"left": 0, "right": 1, "middle": 2}
KEYS = {
    **{name: getattr(imgui.Key, f"{name}_arrow") for name in ("left", "right", "up", "down")},
    **{name: getattr(imgui.Key, name) for name in ("tab", "home", "end", "delete", "backspace", *"acvxyz")},
    "enter": imgui.Key.enter,
    "escape": imgui.Key.escape,
}
MODIFIERS = {"ctrl": imgui.Key.mod_ctrl, "shift": imgui.Key.mod_shift}
IMGUI_SLACK_PIXELS = 6
"""Dear ImGui's own drag threshold and double-click distance, at a scale of 1."""
NOWHERE = -imgui.FLT_MAX


class PanelHost:
    """Owns the Dear ImGui context: feeds it events, runs its frames and draws them."""

    def __init__(self, app: AppContext, lay_out: Callable[[], None]) -> None:
        self._app, self._lay_out = app, lay_out
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._io = io = imgui.get_io()
        io.set_ini_filename(None)
        io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
        io.config_input_trickle_event_queue = False
        io.config_drag_click_to_input_text = True
        io.config_mac_osx_behaviors = False  # Cmd already arrives as Ctrl.
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: app.devices.read_clipboard()
        platform.platform_set_clipboard_text_fn = lambda _, text: app.devices.write_clipboard(text)
        load_fonts()
        self._renderer = PanelRenderer(app.graphics.programs)
        self._seconds, self._scale = 0.0, 0.0
        self.busy = False
        """Whether a control is being dragged or typed in."""
        self.list_open = False
        self.search = ""
        """What has been typed since a list was opened."""

    def feed(self, event: events.Event) -> None:
        io = self._current()
        if isinstance(event, events.PointerEvent | events.KeyDown | events.KeyUp):
            for name, key in MODIFIERS.items():
                io.add_key_event(key, name in event.modifiers)
        if isinstance(event, events.PointerEvent):
            io.add_mouse_pos_event(event.x, self._app.size[1] - 1 - event.y)
        searching = self.list_open and not self.busy
        match event:
            case events.TextTyped(text) if searching and text.isprintable():
                self.search += text
            case events.KeyDown("backspace") if searching:
                self.search = self.search[:-1]
            case events.PointerMove():
                return
            case events.PointerDown(button=button, double=double):
                self.run_frame()
                io.mouse_double_click_time = 0.9 * io.mouse_single_click_delay if double else 0.0
                io.add_mouse_button_event(BUTTONS[button], True)
            case events.PointerUp(button=button):
                self.run_frame()
                io.add_mouse_button_event(BUTTONS[button], False)
            case events.Scroll(steps=steps):
                io.add_mouse_wheel_event(0, steps)
            case events.KeyDown(name) | events.KeyUp(name) if name in KEYS:
                io.add_key_event(KEYS[name], isinstance(event, events.KeyDown))
            case events.TextTyped(text) if text.isprintable():
                io.add_key_event(MODIFIERS["ctrl"], False)  # On Windows, AltGr holds it down.
                io.add_input_characters_utf8(text)
            case events.PointerLeft() if not self.busy:
                io.add_mouse_pos_event(NOWHERE, NOWHERE)
        # What a control does shows in the frame after it.
        self.run_frame()
        self.run_frame()

    def advance(self, seconds: float) -> None:
        self._seconds += seconds

    def interrupt(self) -> None:
        io = self._current()
        io.clear_events_queue()
        io.clear_input_keys()
        io.clear_input_mouse()
        imgui.internal.clear_active_id()
        self.busy = False

    def close_lists(self) -> None:
        self._current()
        imgui.internal.close_popups_except_modals()
        self.list_open = False

    def run_frame(self) -> None:
        io, app = self._current(), self._app
        if app.scale != self._scale:
            self._scale = app.scale
            apply_style(usable_scale(app))
        io.mouse_drag_threshold = io.mouse_double_click_max_dist = IMGUI_SLACK_PIXELS * app.pointer_scale
        io.display_size, io.delta_time, self._seconds = ImVec2(*app.size), max(self._seconds, 1e-5), 0.0
        imgui.new_frame()
        self._lay_out()
        self.busy = imgui.is_any_item_active()
        self.list_open = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
        self.search = self.search if self.list_open else ""
        imgui.render()

    def settle(self) -> None:
        """Run the frames that a new dialog needs to find its size and take the keyboard."""
        for _ in range(3):
            self.run_frame()

    def draw(self) -> None:
        self.run_frame()
        self._renderer.paint(self._app.graphics.target)

    def close(self) -> None:
        self._renderer.release()
        imgui.destroy_context(self._context)

    def _current(self) -> imgui.IO:
        imgui.set_current_context(self._context)
        return self._io


def usable_scale(app: AppContext) -> float:
    """The UI scale, but no smaller than Dear ImGui's fonts allow."""
    return max(app.scale, 0.4)
