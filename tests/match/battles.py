"""A small match in which much is going on, and ways to tamper with its files."""

import io
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from game.content.files.sources import DATA_ROOT
from game.match.storage.records import SIGNATURE, pack_record, read_records
from game.testing import Playtest


def busy_game(**options) -> Playtest:
    """With a half-built building, queued orders, a loaded harvester, a jam and shots in the air."""
    rows = ["." * 20 + ("." if 18 <= y < 21 else "#") + "." * 27 for y in range(40)]
    game = Playtest(rows=rows, fog=True, seed=3, **options)
    game.set_credits(1, 5000)
    hq = game.spawn("hq", (6.5, 6.5))
    miner, builder = game.spawn_many("harvester", [(11, 6), (6, 12)])
    game.gather(miner, game.spawn("crystal", (13.5, 5.5)))
    game.run_until(lambda: miner.cargo > 0, within=10)
    crowd = game.spawn_many("buggy", [(12 + x, 16 + y) for x in range(5) for y in range(8)])
    game.move(crowd, (30, 20))
    game.move(crowd, (8, 30), queue=True)
    game.build(builder, "depot", (6.5, 14.5))
    game.train(hq, "harvester")
    game.spawn_many("artillery", [(33, 4), (33, 6)])
    game.spawn_many("walker", [(44, 4), (44, 8)], player=2)
    game.spawn("buggy", (38, 10))
    game.run(1)
    game.run_until(lambda: len(game.world.shots) and 0 < game.world.entities.progress.min() < 1, within=5)
    assert len(game.world.queued_orders) and len(game.world.production)
    return game


def in_new_process(code: str, *arguments: object) -> str:
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(
        command, cwd=DATA_ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout.strip()


def tamper(
    path: Path, place: int, change: Callable[[object, dict[str, bytes]], object], tick: int | None = None
) -> None:
    """Edit one record's JSON and bytes in place, and leave every checksum right."""
    data = path.read_bytes()
    records = [
        (each.tag, each.tick, *each.unpack()) for each in read_records(io.BytesIO(data[SIGNATURE.size :]))
    ]
    tag, old_tick, value, runs = records[place]
    change(value, runs)
    records[place] = tag, old_tick if tick is None else tick, value, runs
    path.write_bytes(data[: SIGNATURE.size] + b"".join(pack_record(*each) for each in records))


def with_column(name: str, array) -> Callable[[dict, dict[str, bytes]], None]:
    def change(value, runs):
        value["columns"][name], runs[name] = [array.dtype.str, *array.shape], array.tobytes()

    return change
