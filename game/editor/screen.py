"""The screen on which a level is edited. It routes input to the panels, the camera or a tool, and draws."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.audio.messages import Soundscape
from game.content.levels.scenario import Scenario
from game.content.problems import UserError
from game.editor.context import EditorContext, ground_along
from game.editor.document.backup import BackgroundBackup
from game.editor.document.checker import BackgroundChecker
from game.editor.document.level_document import LevelDocument
from game.editor.kind_icons import KindIcons
from game.editor.kind_preview import KindPreview
from game.editor.panels.file_actions import FileActions
from game.editor.panels.form import Form
from game.editor.panels.host import PanelHost, usable_scale
from game.editor.panels.layout import PanelLayout, map_area
from game.editor.scene import EditorSceneBuilder
from game.editor.tools import copying
from game.editor.tools.linking import LinkTool
from game.editor.tools.picking import PickTool
from game.editor.tools.registry import OVERLAYS, TOOLS, context_commands
from game.editor.tools.tool import Tool, ToolOverlay
from game.geometry.arrays import Point
from game.render.canvas import Rect
from game.render.renderer import Renderer
from game.ui.input.camera_control import CameraControl
from game.ui.input.events import Event, KeyDown, PointerDown, PointerEvent, Scroll
from game.ui.input.gestures import Gestures
from game.ui.menus.controls import ControlsMenu
from game.ui.screen import AppContext, Screen
from game.ui.widgets import theme

PREVIEW_HINT = "The grid is in metres, blue is its size, and red its range. Grey keys come from its base."
WHILE_TYPING = ("save", "save_as", "play")
WHILE_PICKING = (*OVERLAYS, "show_all")


class EditorScreen(Screen):
    """The level editor, as one of the app's screens."""

    def __init__(self, app: AppContext, path: Path, play: Callable[[Scenario], None]) -> None:
        """A new `path` starts a new level, and `play` puts a match on top. Raises `ContentError`."""
        super().__init__(app)
        self.document, self._play = LevelDocument(path, app.assets), play
        bindings = app.read_bindings()
        self.renderer = Renderer(app.graphics.programs, self.document.meshes, app.settings.quality)
        self.context = context = EditorContext(self.document, app.size, bindings)
        self.checker = BackgroundChecker(self.document)
        self.backup = BackgroundBackup(self.document, app.user_folder)
        self.file_actions = FileActions(context, self.backup)
        self.tools = {name: tool(context) for name, tool in TOOLS.items()}
        self.link_tool, self._pick_tool, self._no_tool = LinkTool(context), PickTool(context), Tool(context)
        self.preview = KindPreview(context)
        self.controls: dict[str, Rect] = {}
        """Where the panels' controls are, by name."""
        self._camera_controls = [CameraControl(it.camera, app, bindings) for it in (context, self.preview)]
        for each in self._camera_controls:
            each.edge_scroll = False
        self._scene_builder, self._gestures, self._commands = (
            EditorSceneBuilder(context),
            Gestures(),
            self._make_commands(),
        )
        self._layout = PanelLayout(context, self.file_actions, self.checker, self.backup, self._commands)
        self._host = PanelHost(app, self._lay_out)
        self._requests: list[Callable[[], object]] = []
        self._kind_icons = KindIcons(self.renderer)
        self._meshes, self._settings = self.document.meshes, app.settings
        self._seconds, self._closed, self._leaving = 0.0, False, False
        self.show_all()
        self.file_actions.offer_recovery()
        self.refresh_panels()

    def watched_folders(self) -> set[Path]:
        return {self.document.path.parent}

    @property
    def map_area(self) -> Rect:
        return map_area(self.app.size, usable_scale(self.app), self.context.options.page)

    @property
    def camera_control(self) -> CameraControl:
        return self._camera_controls[self.preview.name is not None]

    @property
    def tool(self) -> Tool:
        options = self.context.options
        if self.context.pick:
            return self._pick_tool
        return {"map": self.tools[options.tool], "triggers": self.link_tool}.get(options.page, self._no_tool)

    def show_all(self) -> None:
        self._sync_with_document()
        area, (width, height) = self.map_area, self.app.size
        self.context.camera.show_all((area.x, area.y, width - area.right, height - area.top))

    def refresh_panels(self) -> None:
        self._host.settle()

    def on_event(self, event: Event) -> None:
        self._sync_with_document()
        self._run_reporting_errors(partial(self._route, event))
        self._run_requests()

    def advance(self, seconds: float) -> None:
        self._sync_with_document()
        self._seconds += seconds
        self.context.message_seconds -= seconds
        self._host.advance(seconds)
        self.camera_control.advance(seconds)
        if gesture := self._gestures.current:
            self._run_reporting_errors(partial(self.tool.hold, gesture, seconds))
        else:
            self.backup.advance(seconds)
            self.checker.advance(seconds)
        self._run_requests()

    def settle(self) -> None:
        self.camera_control.settle()

    def interrupt(self) -> None:
        super().interrupt()
        self._gestures.interrupt()
        self._host.interrupt()
        for each in self._camera_controls:
            each.interrupt()
        self.document.history.commit()

    def reload(self, changed: set[Path]) -> None:
        if all(path.name.startswith(".") or self.document.is_unchanged_file(path) for path in changed):
            return
        self.interrupt()
        history = self.document.history
        self._read_bindings()
        self.document.reload()
        if self.document.history is not history:
            self.context.select([])
            self.context.pick = None
            self.context.show_message("The level changed on disk, and was loaded again.")

    def draw(self) -> None:
        self.draw_backdrop()

    def draw_backdrop(self) -> None:
        self._sync_with_document()
        app, context, gesture = self.app, self.context, self._gestures.current
        pointer = (
            app.devices.pointer
            if app.devices.pointer and not self._over_panels(*app.devices.pointer)
            else None
        )
        overlay = ToolOverlay(
            context.camera.lens, app.graphics.canvas, app.scale, pointer, self.renderer.cursor, gesture
        )
        self.renderer.scale_pick_radius(app.pointer_scale)
        if kind := self.preview.name:
            self.renderer.draw(self.preview.scene(kind, self._seconds), app.graphics.target)
        else:
            self._scene_builder.annotate(overlay, self.checker.problems)
            self.tool.draw_overlay(overlay)
            overlay.paint_labels()
            self.renderer.draw(
                self._scene_builder.scene(overlay, self._seconds), app.graphics.target, pointer
            )
        if self.file_actions.dialog:
            app.graphics.canvas.box(Rect(0, 0, *app.size), theme.faded(theme.DARK, 0.6))
        app.graphics.canvas.flush(app.graphics.target)
        app.devices.cursor_shape = "arrow"
        self._host.draw()

    def save_work(self) -> None:
        self.document.history.commit()
        self.backup.write_now()

    def soundscape(self) -> Soundscape:
        return Soundscape()

    def close(self) -> None:
        self._closed = True
        self.document.history.commit()
        self.file_actions.release_offered()
        if self._leaving:
            self.backup.discard()
        else:
            self.backup.close()
        self._host.close()
        self.renderer.release()
        self._kind_icons.release()

    def _make_commands(self) -> dict[str, Callable[[], object]]:
        context, devices, file_actions = self.context, self.app.devices, self.file_actions
        return {
            **context_commands(context),
            "copy": lambda: copying.copy(context, devices.write_clipboard),
            "cut": lambda: copying.cut(context, devices.write_clipboard),
            "paste": lambda: copying.paste(context, devices.read_clipboard(), self._pointed_at()),
            "save": file_actions.save,
            "save_as": file_actions.save_as,
            "revert": file_actions.revert,
            "open": partial(file_actions.open, self._switch_to),
            "leave": partial(file_actions.leave, self._leave),
            "play": lambda: self._play(self.document.scenario()),
            "show_all": self.show_all,
            "help": lambda: self.app.screens.push(ControlsMenu(self.app, "Editor")),
        }

    def _read_bindings(self) -> None:
        self.context.bindings = self.app.read_bindings()
        for each in self._camera_controls:
            each.bindings = self.context.bindings

    def _pointed_at(self) -> Point:
        """The ground under the pointer, or else in the middle of the view."""
        context, pointer = self.context, self.app.devices.pointer
        if pointer and not self._over_panels(*pointer) and self.preview.name is None:
            ground = ground_along(
                context.camera.lens.ray(*pointer), context.terrain, context.camera.target[2]
            )
            return context.camera.target if ground is None else ground
        return context.camera.target

    def _command_for(self, event: KeyDown) -> str:
        return (self.context.bindings.action(event.key, event.modifiers, "editor") or "").removeprefix(
            "editor_"
        )

    def _route(self, event: Event) -> None:
        """Send an event to the drag under way, the panels, the camera or the tool, in that order."""
        if self._gestures.current and self._continue_gesture(event):
            return
        if isinstance(event, KeyDown):
            self._press_key(event)
            return
        starts = isinstance(event, PointerDown | Scroll)
        for_panels = starts and isinstance(event, PointerEvent) and self._over_panels(event.x, event.y)
        if for_panels and isinstance(event, PointerDown):
            self.context.pick = None
        self._host.feed(event)
        if for_panels or self.camera_control.handle(event):
            return
        if isinstance(event, PointerDown) and event.button == "right":
            self.context.pick = None
        if (
            isinstance(event, PointerDown)
            and self.camera_control.bindings.action(f"mouse_{event.button}", event.modifiers) == "select"
        ):
            self._start_gesture(replace(event, modifiers=event.modifiers - {"alt"}))

    def _start_gesture(self, press: PointerDown) -> None:
        tool = self.tool
        self._host.interrupt()
        self.document.history.commit()
        self._gestures.begin(press, tool.release, tool.drag)
        assert self._gestures.current
        if not tool.press(self._gestures.current, self.renderer.pick(press.x, press.y)):
            self._gestures.interrupt()

    def _continue_gesture(self, event: Event) -> bool:
        """Whether the event is used up. Escape or another button takes the gesture's edit back."""
        escape = isinstance(event, KeyDown) and self._command_for(event) == "cancel"
        used = self._gestures.handle(event)
        if escape or (used and isinstance(event, PointerDown)):
            self._gestures.interrupt()
            self.document.history.cancel()
        elif isinstance(event, KeyDown) and not self._command_for(event):
            self.camera_control.handle(event)
        return used or isinstance(event, KeyDown)

    def _press_key(self, event: KeyDown) -> None:
        command, dialog = self._command_for(event), self.file_actions.dialog
        if dialog and (answer := dialog.answer_for_key(event.key)):
            self._host.interrupt()
            self._requests.append(partial(self.file_actions.answer, answer))
        elif dialog or (self._host.busy and (command not in WHILE_TYPING or _types(event))):
            self._host.feed(event)
        elif command == "cancel" and (self._host.list_open or self.context.pick):
            self._host.close_lists()
            self.context.pick = None
        elif self._host.list_open and _types(event):
            self._host.feed(event)
        elif command in self._commands:
            self._host.close_lists()
            self.context.pick = self.context.pick if command in WHILE_PICKING else None
            self._host.interrupt()
            self._requests.append(self._commands[command])
        else:
            self.camera_control.handle(event)

    def _over_panels(self, x: float, y: float) -> bool:
        return bool(self.file_actions.dialog) or self._host.list_open or not self.map_area.contains(x, y)

    def _lay_out(self) -> None:
        self._sync_with_document()
        form = Form(usable_scale(self.app), self.context.reveal, self._host.search)
        self.context.reveal = set()
        hint = PREVIEW_HINT if self.preview.name else self.tool.describe()
        self._layout.build(form, self.app.size, self._kind_icons, self.renderer.cursor, hint)
        self.controls = form.controls
        self._requests += form.actions
        if form.edit_ended and not self._gestures.current:
            self.document.history.commit()

    def _run_requests(self) -> None:
        """End the undo step of a finished drag, and run the commands that keys and buttons asked for."""
        if not self._gestures.current and not self._host.busy:
            self.document.history.commit()
        requests, self._requests, size = self._requests, [], self.context.draft.size
        for request in requests:
            if not self._closed:
                self._run_reporting_errors(request)
        if requests and not self._closed:
            if self.context.draft.size != size:
                self.show_all()
            self.refresh_panels()

    def _run_reporting_errors(self, action: Callable[[], object]) -> None:
        try:
            action()
        except UserError as error:
            self.interrupt()
            self.file_actions.report(error)

    def _sync_with_document(self) -> None:
        context = self.context
        context.camera.terrain, context.camera.size = context.terrain, self.app.size
        if self._meshes is not self.document.meshes:
            self._meshes = self.document.meshes
            self.renderer.set_meshes(self._meshes)
        if self._settings is not self.app.settings:
            self._settings = self.app.settings
            self._run_reporting_errors(self._read_bindings)
        context.keep_options_valid()

    def _switch_to(self, path: Path) -> None:
        following = EditorScreen(self.app, path, self._play)
        self._leave()
        self.app.screens.push(following)

    def _leave(self) -> None:
        self._leaving = True
        self.app.screens.close_top()


def _types(event: KeyDown) -> bool:
    """Whether a text field needs the key, whatever it is bound to."""
    return "ctrl" not in event.modifiers and not re.fullmatch(r"f\d+", event.key)
