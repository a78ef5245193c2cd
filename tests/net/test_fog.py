"""What a guest is sent follows only from what its side may know."""

import io
import zlib

import pytest

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.match.storage.records import read_records
from game.net import lobby
from game.net.channel import Inbox, MessageType
from game.net.lobby import Lobby
from game.net.scenarios import pack_known, shared_files, unpack_known
from game.sim.commands import Attack, Move, Surrender, Train
from tests.net.wires import FIELD, Network, level, playing, stock_files

PLOT = """
[variables]
ambushes = 77123
[[regions]]
name = "trapdoor"
at = [70, 9]
size = [4, 4]
[[triggers]]
do = [{ spawn = "buggy", player = 2, at = [90, 3] }, { message = "Lie low.", player = 2 }]
[[triggers]]
do = [{ grant = 987654, player = 2 }]
"""
SCHEMING = (
    FIELD.replace(
        "at = [80, 16] },",
        'at = [70, 28], name = "Warlord" }, { kind = "crystal", at = [80.5, 4.5] },  # Behind the hill.',
    )
    + PLOT
)


def messages(wire):
    inbox = Inbox()
    return list(filter(None, map(inbox.receive, wire.received)))


def in_the_clear(wire):
    """All that it was sent, unpacked."""
    frames, parts = zlib.decompressobj(), []
    for message_type, data in messages(wire):
        if message_type in (MessageType.MAP, MessageType.LEVEL):
            value, files = next(read_records(io.BytesIO(data))).unpack()
            parts += repr(value).encode(), *files.values()
        else:
            parts.append(frames.decompress(data) if message_type is MessageType.FRAME else data)
    return b"".join(parts)


def match_against(text, enemy_plays):
    network = Network(text)
    guest, enemy = network.join("Ann", window=True), network.join("Bo")
    network.room.members[0].loaded = True
    network.run(0.1)
    guest.give(Move(1, guest.own("tank"), (30, 16)))
    if enemy_plays:
        assert enemy.give(Train(2, enemy.own("hq")[0], "harvester")) is None
        assert enemy.give(Move(2, enemy.own("tank"), (90, 30))) is None
        network.host.advance(network.now)
    hidden = guest.give(Attack(1, guest.own("tank"), enemy.own("tank")[0] if enemy_plays else 12345))
    network.run(3)
    assert hidden == "There is no such target in sight." and guest.seen.tick > 60
    return guest


def test_twin_matches_that_differ_only_in_the_fog_send_the_same_bytes(monkeypatch):
    monkeypatch.setattr(lobby.secrets, "randbits", lambda _: 5)
    calm, busy = match_against(FIELD, False), match_against(SCHEMING, True)
    but_the_ticket = [[each for each in wire.received if b'"ticket"' not in each] for wire in (calm, busy)]
    assert but_the_ticket[0] == but_the_ticket[1]

    # The test can fail: an enemy in sight does change them.
    near = match_against(FIELD.replace("at = [80, 16]", "at = [38, 16]"), False)
    assert near.received[-5:] != calm.received[-5:]


def test_the_script_the_enemy_and_the_seed_are_not_in_the_bytes():
    guest = match_against(SCHEMING, True)
    world, sent = guest.network.match.world, in_the_clear(guest)
    seed = int(world.clock.seed[0])
    assert seed > 2**32
    for secret in (
        "Warlord",
        "987654",
        "77123",
        "trapdoor",
        "Lie low",
        "Behind the hill",
        "80.5",
        "88.5",
        seed,
    ):
        assert str(secret).encode() not in sent
    assert seed.to_bytes(8, "little") not in sent
    assert b"6.5" in sent and b"Field" in sent


def test_drawn_starts_stay_hidden_even_in_the_lobby_of_a_saved_match():
    text = (
        FIELD[: FIELD.index("players")]
        + "players = [{start = [9.5, 9.5]}, {start = [49.5, 9.5]}, {start = [85.5, 9.5]}]"
    )
    views = []
    for places in ((1, 2), (2, 1)):
        first = Network(text)
        for index, place in enumerate(places, 1):
            first.room.lobby.seating.change(index, place=place)
        first.room.start()
        again = Network(first.match)
        guest = again.join("Ann", window=True)
        again.join("Bo"), again.join("Cy")
        views.append(
            [data for message_type, data in messages(guest) if message_type is not MessageType.FRAME][1:]
        )
        assert [seat.start for seat in guest.seen.scenario.level.players] == [[9.5, 9.5], None, None]
    assert views[0] == views[1]


def test_the_replay_comes_only_when_the_match_is_over():
    network, ann, bo = playing()
    network.run(1)
    assert MessageType.REPLAY not in dict(messages(ann))
    bo.give(Surrender(2))
    network.run(3)
    assert ann.session.replay and ann.session.replay == bo.session.replay and network.host.finished


@pytest.mark.parametrize("name", ["two_fords", "last_light"])
def test_a_guest_with_no_files_gets_the_level_that_its_observation_holds(name):
    whole = open_scenario(name, STOCK_ASSETS)
    known = Lobby(whole).begin([]).observe(1).scenario
    packed = pack_known(known, shared_files(whole), ())
    got = unpack_known(packed, {})

    assert [vars(it) | {"cramped": 0} for it in got.level.entities] == [
        vars(it) | {"cramped": 0} for it in known.level.entities
    ]
    but = {"entities", "triggers", "regions", "variables"}
    assert got.level.model_dump(exclude=but) == known.level.model_dump(exclude=but)
    assert (got.terrain.heights == whole.terrain.heights).all() and got.start_places == whole.start_places
    for section in ("kinds", "upgrades", "statuses", "abilities", "factions"):
        assert list(getattr(got.rules, section).items()) == list(getattr(whole.rules, section).items())
    assert all(got.rules.model_sources[key].read(it.model) for key, it in got.rules.kinds.items())
    assert len(pack_known(known, shared_files(whole), stock_files())) < len(packed) / 4


def test_a_levels_own_rules_and_models_travel_with_it():
    text = (
        FIELD + '[kinds."odd one"]\nbased_on = "tank"\nmodel = "odd.obj"\ntitle = "\\"Odd\\"\\u007f\\\\ é"\n'
    )
    scenario = level(text, **{"odd.obj": b"v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"})
    rules = playing(scenario)[1].seen.rules
    assert rules.kinds["odd one"] == scenario.rules.kinds["odd one"]
    assert rules.model_sources["odd one"].read("odd.obj").startswith(b"v 0 0 0")
