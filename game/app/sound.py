"""Starts the audio process and tells it what to play.

Kernels, compiling and collecting garbage all hold Python's lock for longer than a short buffer lasts, so
a mixer on a thread of this process would stutter.
"""

import json
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

from game.audio.messages import Cue, Message, Reload, Volumes
from game.ui.screen import AppContext

MAX_WAITING_CUES = 64


class Speakers:
    def __init__(self, app: AppContext) -> None:
        self.problems: str | None = None
        """What is wrong with the files; None until they have been read."""
        self._app = app
        self._told: dict[type, Message] = {}
        self._outbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "game.audio.service", str(app.assets)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "ABOVE_NORMAL_PRIORITY_CLASS", 0),
        )
        for job in (self._send, self._listen):
            threading.Thread(target=job, daemon=True).start()

    def play(self, name: str, gain: float, pan: float, prefer: Sequence[str] = (), delay: float = 0) -> None:
        # What the process is not ready for would only be heard late.
        if self.problems is not None and self._outbox.qsize() < MAX_WAITING_CUES:
            self._outbox.put(Cue(name, gain, pan, tuple(prefer), delay))

    def update(self) -> None:
        """Call once a frame, to follow the settings and the screens."""
        settings = self._app.settings
        volumes = Volumes(settings.volume, settings.music_volume, settings.effects_volume)
        for state in (volumes, self._app.soundscape()):
            if self._told.get(type(state)) != state:
                self._told[type(state)] = state
                self._outbox.put(state)

    def reload(self) -> None:
        self._outbox.put(Reload())

    def close(self) -> None:
        self._outbox.put(None)
        self.process.kill()
        self.process.wait()

    def _send(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:  # If the process dies, the game goes on unheard.
            while message := self._outbox.get():
                pipe.write(pickle.dumps(message))
                pipe.flush()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            for line in pipe:
                with suppress(ValueError):  # A driver may print too.
                    self.problems = json.loads(line)
