"""Takes up files that change while the game runs. After a bad one, the last good version goes on."""

import queue
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from game.app.shell import Shell
from game.app.sound import Speakers
from game.content.problems import UserError
from game.content.sounds import FOLDERS
from game.render.gl.programs import SHADERS

QUIET_MILLISECONDS = 120
"""An editor's truncating, deleting and renaming is taken as one change if it pauses no longer than this."""


class FolderWatcher:
    """Reports the files that change in some folders, from a thread of its own.

    It watches folders because a watch on a file dies when an editor saves by renaming.
    """

    def __init__(
        self, folders: Iterable[Path], recursive: bool, changes: "queue.SimpleQueue[set[Path]]"
    ) -> None:
        self.folders = set(folders)
        self.ready, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._watch, args=(recursive, changes), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _watch(self, recursive: bool, changes: "queue.SimpleQueue[set[Path]]") -> None:
        import watchfiles

        try:
            if folders := [each for each in self.folders if each.is_dir()]:
                for batch in watchfiles.watch(
                    *folders,
                    watch_filter=None,
                    debounce=500,
                    step=QUIET_MILLISECONDS,
                    stop_event=self._stop,
                    rust_timeout=QUIET_MILLISECONDS,
                    yield_on_timeout=True,
                    recursive=recursive,
                    ignore_permission_denied=True,
                ):
                    self.ready.set()
                    paths = {Path(name) for _, name in batch}
                    if paths := {each for each in paths if not each.name.startswith(".")}:
                        changes.put(paths)
        except (OSError, RuntimeError) as error:
            print(f"Files will not reload as they change: {error}", file=sys.stderr)
        finally:
            self.ready.set()


class LiveReload:
    """Between frames, passes changed files to the shaders, the sound and the open screens."""

    def __init__(self, shell: Shell, speakers: Speakers) -> None:
        self._shell, self._speakers = shell, speakers
        self._changes: queue.SimpleQueue[set[Path]] = queue.SimpleQueue()
        self._roots = {shell.app.assets.resolve(), SHADERS.root.resolve()}
        self._sound_folders = [shell.app.assets.resolve() / folder for folder in FOLDERS]
        self.watchers = [
            FolderWatcher(self._roots, True, self._changes),
            FolderWatcher((), False, self._changes),
        ]
        self._failures: dict[object, tuple[str, set[Path]]] = {}
        """For a screen or the programs: its error, and the changes it has yet to take."""
        self._asked_for: set[Path] = set()

    def poll(self) -> None:
        """Call once a frame."""
        app, changed = self._shell.app, set[Path]()
        self._follow({folder for screen in app.screens for folder in screen.watched_folders()})
        while not self._changes.empty():
            changed |= self._changes.get()
        shaders = {each for each in changed if each.is_relative_to(SHADERS.root.resolve())}
        sounds = {each for each in changed if any(map(each.is_relative_to, self._sound_folders))}
        if shaders:
            self._try(app.graphics.programs, shaders, lambda _: app.graphics.programs.reload())
        if sounds:
            self._speakers.reload()
        if rest := changed - shaders - sounds:
            for screen in list(app.screens):
                if screen in app.screens:
                    self._try(screen, rest, screen.reload)
        owners = [app.graphics.programs, *app.screens]
        self._failures = {owner: each for owner, each in self._failures.items() if owner in owners}
        texts = [*(text for text, _ in self._failures.values()), self._speakers.problems]
        self._shell.banner = "\n".join(dict.fromkeys(filter(None, texts)))

    def close(self) -> None:
        for watcher in self.watchers:
            watcher.close()

    def _try(self, owner: object, changed: set[Path], reload: Callable[[set[Path]], object]) -> None:
        changed = changed | self._failures.pop(owner, ("", set()))[1]
        try:
            reload(changed)
        except UserError as error:
            self._failures[owner] = str(error), changed

    def _follow(self, folders: set[Path]) -> None:
        """A level may lie anywhere, even in the home folder, so only its own folders are watched."""
        if folders != self._asked_for:
            self._asked_for = folders
            resolved = (each.resolve() for each in folders)
            outside = {each for each in resolved if not any(map(each.is_relative_to, self._roots))}
            if outside != self.watchers[1].folders:
                self.watchers[1].close()
                self.watchers[1] = FolderWatcher(outside, False, self._changes)
