"""The audio process: `python -m game.audio.service ASSETS`.

It takes pickled messages on its standard input, and ends with it. After each reading of the files it
prints their problems, as one JSON string on a line.
"""

import json
import pickle
import queue
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pyglet

from game.audio import device
from game.audio.bank import Bank
from game.audio.messages import Cue, Message, Reload, Soundscape, Volumes
from game.audio.mixer import Mixer
from game.content.problems import ContentError

POLL_SECONDS = 0.25


def serve(assets: Path) -> None:
    bank, messages = Bank(assets), queue.SimpleQueue[Message | None]()
    mixer = Mixer(bank)
    _load(bank)
    player = device.play(mixer)
    threading.Thread(target=_receive, args=(messages,), daemon=True).start()
    while True:
        pyglet.clock.tick()  # On Windows, this follows a change of device.
        with suppress(queue.Empty):
            match message := messages.get(timeout=POLL_SECONDS):
                case Cue():
                    mixer.play(message)
                case Soundscape():
                    mixer.set_soundscape(message)
                case Volumes():
                    mixer.volumes = message
                case Reload():
                    _load(bank)
                    mixer.take_up_changes()
                case None:
                    player.delete()
                    return


def _load(bank: Bank) -> None:
    problems = bank.load()
    print(json.dumps(str(ContentError(*problems)) if problems else ""), flush=True)


def _receive(messages: "queue.SimpleQueue[Message | None]") -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(sys.stdin.buffer))
    messages.put(None)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl+C to the whole console.
    sys.setswitchinterval(0.0002)  # Or the mixing would wait 5 ms after each call while files are read.
    with suppress(BrokenPipeError):
        serve(Path(sys.argv[1]))
