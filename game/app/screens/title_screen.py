"""The title menu, from which all else is reached."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from game.app.screens.editing import open_editor
from game.app.screens.play_screen import new_match, play
from game.app.screens.replay_screen import ReplayScreen
from game.app.screens.title_backdrop import TitleBackdrop
from game.app.warm_up import WARM_UP
from game.content.campaigns.campaign import campaign_names
from game.content.files.sources import Folder
from game.content.levels.level import Player
from game.content.levels.paths import level_names
from game.content.levels.scenario import Overrides, Scenario, open_scenario
from game.content.problems import ContentError
from game.content.rules.reading import read_rules
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.match.saving.library import Library
from game.match.saving.saves import load_match
from game.render.canvas import Rect
from game.render.gl.objects import Texture
from game.ui.guide.menu import FieldGuide
from game.ui.menus.campaign import CampaignMenu
from game.ui.menus.editor_menu import EditorMenu
from game.ui.menus.emblem import Logo, emblem_texture
from game.ui.menus.inputs import TextButton
from game.ui.menus.levels import FIRST_LEVEL, TUTORIAL
from game.ui.menus.menu import Menu, attempt
from game.ui.menus.missions import MissionMenu
from game.ui.menus.options import OptionsMenu
from game.ui.menus.skirmish import SkirmishMenu
from game.ui.menus.stored import LoadMenu, ReplayMenu
from game.ui.screen import AppContext, Screen
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Picture
from game.ui.widgets.layout import HBox, Overlay, VBox

DEMO_SEATS = Overrides(fog=False, players=[Player(control="hard", credits=3000)] * 2)
FADE_SECONDS = 0.8
MENU_HEIGHT = 440


class TitleScreen(Menu):
    """The first screen of the game."""

    see_through = False

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._emblem = emblem_texture()
        fade = np.cos(np.clip(np.linspace(-1.0, np.pi / 2, 256), 0, None)) ** 2
        self._shade = Texture(np.array([[(*theme.DARK[:3], 225 * each) for each in fade]], np.uint8))
        self._backdrop: TitleBackdrop | None = None
        self._stale, self._darkness = True, 1.0
        self._list_files()

    def advance(self, seconds: float) -> None:
        if self._backdrop:
            self._backdrop.advance(seconds)
            self._darkness = max(self._darkness - min(seconds, 0.1) / FADE_SECONDS, 0)

    def settle(self) -> None:
        self._darkness = 0 if self._backdrop else 1

    def back(self) -> None:
        """There is nothing behind the title, and a stray Escape should not quit."""

    def reload(self, changed: set[Path]) -> None:
        self._stale = True

    def interrupt(self) -> None:
        super().interrupt()
        self._listed = False

    def draw_backdrop(self) -> None:
        app = self.app
        if self._stale and WARM_UP.finished(patience=0.03):
            self._stale = False
            # The menus say what is wrong with a level; here it is only scenery.
            with suppress(ContentError):
                scenario = open_scenario(FIRST_LEVEL, app.assets, DEMO_SEATS)
                old, self._backdrop = self._backdrop, TitleBackdrop(app, scenario)
                if old:
                    old.release()
        if self._backdrop:
            self._backdrop.draw()
        app.graphics.canvas.box(Rect(0, 0, *app.size), theme.faded(theme.DARK, self._darkness))

    def build_widgets(self) -> Widget:
        app = self.app
        if not self._listed:
            self._list_files()
        entries: dict[str, tuple[str, str, Callable[[], object]]] = {}
        if latest := self._latest_save:
            entries["continue"] = "Continue", "Your last match", lambda: self._load(latest.path)
        if self._has_campaign:
            entries["campaign"] = (
                "Campaign",
                "A story in missions",
                lambda: CampaignMenu(app, self._start).show(),
            )
        entries["skirmish"] = (
            "Skirmish",
            "Against the computer",
            self._opens(lambda: SkirmishMenu(app, self._start)),
        )
        if self._has_tutorial:
            entries["tutorial"] = (
                "Tutorial",
                "Learn the controls",
                lambda: self._start(open_scenario(TUTORIAL, app.assets)),
            )
        entries |= {
            "missions": (
                "Missions",
                "Scripted battles",
                self._opens(lambda: MissionMenu(app, self._start)),
            ),
            "host": ("Host", "A match for friends", lambda: self._enter(self._host_menu)),
            "join": ("Join", "With an invite", lambda: self._enter(self._join_menu)),
            "load": ("Load game", "", self._opens(lambda: LoadMenu(app, self._load))),
            "replays": (
                "Replays",
                "Watch past matches",
                self._opens(lambda: ReplayMenu(app, self._watch)),
            ),
            "guide": ("Field guide", "Every unit and building", lambda: self._enter(self._guide)),
            "editor": ("Editor", "Make your own maps", self._opens(lambda: EditorMenu(app, self._edit))),
            "options": ("Options", "", self._opens(lambda: OptionsMenu(app))),
            "quit": ("Quit", "", app.screens.close_top),
        }
        height = min(42, MENU_HEIGHT / len(entries))
        captions = [
            TextButton(
                text,
                self.act(action),
                True,
                name == "skirmish",
                19,
                about,
                name=name,
                width=330,
                height=height,
            )
            for name, (text, about, action) in entries.items()
        ]
        menu = HBox([VBox(captions, gap=2), Widget(grow=True)])
        return Overlay(
            [
                Picture(self._shade, width=760, height=4000, anchor=(0, 0.5)),
                VBox([Logo(self._emblem), menu], gap=36, padding=56, anchor=(0, 0.5)),
            ]
        )

    def close(self) -> None:
        for part in (self._emblem, self._shade, self._backdrop):
            if part:
                part.release()

    def return_to_campaign(self, name: str, level: str, won: bool) -> None:
        attempt(self.app, lambda: CampaignMenu(self.app, self._start, name).show_after(level, won))

    def _list_files(self) -> None:
        self._has_campaign = bool(campaign_names(self.app.assets))
        folder = self.app.user_folder
        self._latest_save = Library(folder).to_continue() if folder else None
        self._has_tutorial, self._listed = TUTORIAL in level_names(self.app.assets), True

    def _opens(self, menu: Callable[[], Screen]) -> Callable[[], None]:
        return lambda: self.app.screens.push(menu())

    def _enter(self, make_screen: Callable[[], Screen]) -> None:
        """Leaving it will lead back here, and not to the menu that chose it."""

        def enter() -> None:
            screen = make_screen()
            self.app.screens.close_above(self)
            self.app.screens.push(screen)

        WARM_UP.then(self.app, lambda: attempt(self.app, enter))

    def _guide(self) -> Screen:
        assets = Folder(self.app.assets)
        rules, problems = read_rules(assets, assets)
        if problems:
            raise ContentError(*problems)
        return FieldGuide(self.app, rules)

    def _start(self, scenario: Scenario) -> None:
        self._enter(lambda: play(self.app, new_match(scenario)))

    def _host_menu(self) -> Screen:
        # The network's libraries are slow to import, and most runs need none of them.
        from game.app.screens.lobby_screen import host_lobby
        from game.ui.menus.hosting import HostMenu

        return HostMenu(self.app, lambda *chosen: self._enter(lambda: host_lobby(self.app, *chosen)))

    def _join_menu(self) -> Screen:
        from game.app.screens.lobby_screen import join_lobby
        from game.ui.menus.joining import JoinMenu

        return JoinMenu(self.app, lambda *chosen: self.app.screens.push(join_lobby(self.app, *chosen)))

    def _load(self, path: Path) -> None:
        self._enter(lambda: play(self.app, load_match(path), loaded_from=path))

    def _watch(self, path: Path) -> None:
        self._enter(lambda: ReplayScreen(self.app, Playback(read_replay(path))))

    def _edit(self, path: Path) -> None:
        self._enter(lambda: open_editor(self.app, path))
