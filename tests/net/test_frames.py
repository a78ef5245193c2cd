"""Observations come through whole, and a host can't harm a guest with them."""

import random
import zlib
from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

from game.match.match import Match
from game.net.codecs import ROUNDED, STEPS_A_METRE, ByteReader, TableCodec
from game.net.errors import ProtocolError
from game.net.frames import FrameReader, FrameWriter
from game.net.known_world import KnownWorld
from game.net.limits import MAX_FRAME_BYTES
from game.sim import commands
from game.sim.commands.execution import refusal
from game.sim.observation import Observation
from game.sim.state.table import Table
from game.view.camera import Camera
from game.view.scene_builder import SceneBuilder
from tests.net.wires import level

EVERYTHING = """
format = 1
fog = true
terrain.size = [64, 40]
players = [{ credits = 9000 }, { control = "none" }]
kinds.hq.supply_given = 500
upgrades.instant = { built_at = "hq", build_seconds = 0.05 }
entities = [
    { kind = "hq", player = 1, at = [6.5, 6.5], name = "Home" },
    { kind = "lifter", player = 1, at = [12, 12] },
    { kind = "buggy", player = 1, at = [12, 13] },
    { kind = "hq", player = 2, at = [58.5, 34.5] },
    ARMIES
]
[[triggers]]
do = [
    { message = "Go.", speaker = "Home" },
    { objective = "Win", at = [30, 20] },
    { countdown = "Time", seconds = 9 },
    { counter = "Luck", shows = "3", of = 4 },
    { forbid = "depot" },
    { sound = "alert", at = [3, 3] },
    { flight = [[20, 20], "Home"] },
]
""".replace(
    "ARMIES",
    ", ".join(
        f'{{ kind = "{kind}", player = {player}, at = [{x + row % 3 * 1.5}, {10 + row // 3 * 1.5}] }}'
        for player, x, kind in ((1, 20, "artillery"), (2, 30, "buggy"))
        for row in range(45)
    ),
)


@pytest.fixture(scope="module")
def observations():
    """Of a battle in which every field comes to hold something."""
    match = Match.start(level(EVERYTHING))
    base, lifter, buggy, _, *army = match.world.entities.id.tolist()
    for command in (
        commands.Train(1, base, "instant"),
        commands.Train(1, base, "harvester"),
        commands.SetRally(1, (base,), (9, 20)),
        commands.Board(1, (buggy,), lifter),
        commands.AttackMove(1, tuple(army), (40, 20)),
        commands.Move(1, tuple(army), (9, 30), queued=True),
    ):
        match.submit(command)
    seen = []
    for tick in range(90):
        if tick == 88:
            match.submit(commands.Surrender(2))
        match.step()
        seen.append(match.observe(1))
    return seen


def assert_alike(got, sent, name):
    if isinstance(sent, Table):
        for key, column in sent.columns.items():
            assert_alike(getattr(got, key), getattr(sent, key), "position" if column.is_point else key)
    elif isinstance(sent, np.ndarray):
        assert got.shape == sent.shape, name
        slack = 0.501 / ROUNDED[name] if name in ROUNDED else 0
        assert np.abs(got.astype(float) - sent).max(initial=0) <= slack, name
    elif is_dataclass(sent):
        for field in (each for each in fields(sent) if each.name not in ("scenario", "stats")):
            assert_alike(getattr(got, field.name), getattr(sent, field.name), field.name)
    elif isinstance(got, tuple):
        for mine, theirs in zip(got, sent, strict=True):
            assert_alike(mine, theirs, name)
    else:
        assert got == sent, name


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("every", [1, 7])
def test_every_field_makes_the_trip(observations, every):
    writer, reader = FrameWriter(), FrameReader(observations[0].scenario, 1)
    for seen in observations[::every]:
        got, handled = reader.read(writer.write(seen, seen.tick * 3))
        assert handled == seen.tick * 3
        assert_alike(got, seen, "")


def test_that_battle_fills_every_field(observations):
    """Or a new field could pass the test above by staying empty."""

    def filled(cls, values):
        def holds(value):
            return value.size if isinstance(value, np.ndarray) else value

        return {it.name for it in fields(cls) if any(holds(getattr(each, it.name)) for each in values)}

    events = [each for seen in observations for each in seen.events]
    directions = [seen.direction for seen in observations]
    assert {each.name for each in fields(Observation)} - filled(Observation, observations) == set()
    assert {each.name for each in fields(events[0])} - filled(events[0], events) == {"seen_by"}
    assert {each.name for each in fields(directions[0])} - filled(directions[0], directions) == {"control"}


def test_every_column_of_every_table_makes_the_trip(observations):
    """With random values, and rows that come, go, change and change places."""
    luck = np.random.default_rng(1)
    for cls in {type(each) for each in vars(observations[0]).values() if isinstance(each, Table)}:
        pool, writer, reader = cls(200), TableCodec(cls), TableCodec(cls)
        for size in (3, 150, 150, 160, 0, 120, 2, 2):
            for name, column in cls.columns.items():
                values, some = getattr(pool, name), luck.random(200) < 0.02 + (size == 3)
                noise = luck.uniform(-100, 100, values.shape) if column.dtype.kind == "f" else None
                values[some] = (
                    luck.integers(0, 2**40, values.shape) % 2**31 if noise is None else noise
                ).astype(column.dtype)[some]
            if "id" in cls.columns:
                pool.id[:] = np.arange(1, 201) * 7919
            table, parts = pool.take(np.arange(size) if size == 150 else luck.permutation(200)[:size]), []
            writer.write(table, parts)
            assert_alike(reader.read(source := ByteReader(b"".join(parts))), table, cls.__name__)
            assert source.finished


def test_a_moving_unit_costs_a_few_bytes_a_tick(observations):
    writer = FrameWriter()
    sizes = [len(writer.write(seen, 0)) for seen in observations]
    assert np.mean(sizes[1:]) < 10 * len(observations[0].entities)
    assert STEPS_A_METRE >= 200


def with_column(seen, table, name, value):
    changed = getattr(seen, table).copy()
    getattr(changed, name)[-1] = value
    return replace(seen, **{table: changed})


@pytest.mark.parametrize(
    "spoil",
    [
        lambda seen: with_column(seen, "entities", "kind", 999),
        lambda seen: with_column(seen, "entities", "player", -1),
        lambda seen: with_column(seen, "entities", "statuses", 999),
        lambda seen: with_column(seen, "entities", "position", (-50, 3)),
        lambda seen: with_column(seen, "entities", "health", np.nan),
        lambda seen: with_column(seen, "entities", "id", seen.entities.id[0]),
        lambda seen: with_column(seen, "production", "kind", -1),
        lambda seen: with_column(seen, "rallies", "building", 5),
        lambda seen: replace(seen, player=2),
        lambda seen: replace(seen, players=seen.players.take(np.arange(2))),
        lambda seen: replace(seen, sight=seen.sight[1:]),
        lambda seen: replace(seen, sight=None),
        lambda seen: replace(seen, upgrades=frozenset({"cheese"})),
        lambda seen: replace(seen, messages=(replace(seen.messages[0], portrait=999),)),
        lambda seen: replace(seen, messages=(replace(seen.messages[0], colour="mauve"),)),
        lambda seen: replace(seen, events=(replace(seen.events[0], kind=seen.events[0].kind + 999),)),
        lambda seen: replace(seen, events=(replace(seen.events[0], player=seen.events[0].player[:0]),)),
    ],
)
def test_an_impossible_observation_is_refused(observations, spoil):
    seen = observations[0]
    with pytest.raises(ProtocolError):
        FrameReader(seen.scenario, 1).read(FrameWriter().write(spoil(seen), 0))


def test_a_frame_is_not_unpacked_past_the_limit(observations):
    stream = zlib.compressobj(1)
    first = zlib.decompressobj().decompress(FrameWriter().write(observations[0], 0))
    bomb = stream.compress(first + bytes(MAX_FRAME_BYTES)) + stream.flush(zlib.Z_SYNC_FLUSH)
    with pytest.raises(ProtocolError, match="longer"):
        FrameReader(observations[0].scenario, 1).read(bomb)


@pytest.mark.parametrize("rounds", [40, pytest.param(2000, marks=pytest.mark.long)])
def test_a_mangled_frame_is_refused_or_safe_to_show(observations, rounds):
    luck, scenario, outcomes = random.Random(rounds), observations[0].scenario, set()
    lens = Camera(scenario.terrain, (16, 9)).lens
    for _ in range(rounds):
        first, writer, plain = luck.choice([0, luck.randrange(80)]), FrameWriter(), zlib.decompressobj()
        frames = [
            bytearray(plain.decompress(writer.write(each, 0))) for each in observations[first : first + 2]
        ]
        victim = luck.choice(frames)
        for _ in range(luck.choice([1, 1, 4])):
            at = luck.randrange(len(victim))
            victim[at : at + luck.choice([1, 1, 1, 9])] = luck.randbytes(luck.choice([1, 1, 1, 0]))
        reader, stream = FrameReader(scenario, 1), zlib.compressobj(0)
        try:
            got = [reader.read(stream.compress(each) + stream.flush(zlib.Z_SYNC_FLUSH))[0] for each in frames]
        except ProtocolError:
            outcomes.add("refused")
            continue
        outcomes.add("shown")
        builder, world = SceneBuilder(got[0]), KnownWorld(scenario)
        builder.update(got[1])
        builder.build(lens, 0.5)
        world.fill_from(got[1])
        refusal(world, commands.Move(1, tuple(got[1].entities.id.tolist()), (5, 5)))
    assert outcomes == {"refused", "shown"}
