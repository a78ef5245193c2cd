"""A window answers from its own observation, and shows smooth motion however frames come."""

import numpy as np
import pytest

from game.net.guest_session import ReceivedFrame
from game.net.messages import SetPaused
from game.net.playout import Playout
from game.net.window_seat import WindowSeat
from game.sim import commands
from game.sim.state.world import TICK_SECONDS
from tests.match.battles import busy_game
from tests.net.wires import FIELD, Network, playing

FRAME = 1 / 60


def test_its_refusals_are_the_hosts():
    game = busy_game()
    game.spawn_many("skitter", [(8, 22), (9, 22)])
    truth, luck, reasons = game.seat(1), np.random.default_rng(2), set()
    seat = WindowSeat(ReceivedFrame(truth.observe(), 0, 0), lambda _: 1)
    for _ in range(4):
        game.run(1.5)
        seat.show(ReceivedFrame(seen := truth.observe(), 0, 0))
        ids, names = game.world.entities.id, [*seen.rules.kinds, *seen.rules.upgrades]
        builders = tuple(each.id for each in game.entities("harvester"))
        for _ in range(40):
            units, target = tuple(luck.choice(ids, 3).tolist()), int(luck.choice(ids))
            at = tuple(luck.uniform(0, 44, 2).tolist())
            for command in (
                commands.Attack(1, units, target),
                commands.Repair(1, builders, target),
                commands.Gather(1, builders, target),
                commands.Build(1, builders, str(luck.choice(["depot", "lab", "wall"])), at),
                commands.Train(1, game.entities("hq")[0].id, str(luck.choice(["harvester", *names[::9]]))),
                commands.Use(1, units, str(luck.choice(list(seen.rules.abilities))), target, at),
                commands.Sell(1, target),
                commands.Cancel(1, target),
            ):
                reasons.add(reason := truth.refusal(command))
                assert seat.refusal(command) == reason, command
    assert len(reasons) > 20


def test_training_shows_at_once_and_is_not_counted_twice():
    network, ann, _ = playing(FIELD + '[[triggers]]\ndo = [{ forbid = "depot" }]')
    seat = WindowSeat(ann.session.arrivals[-1], lambda command: ann.session.give(command, "send"))
    train = commands.Train(1, ann.own("hq")[0], "harvester")
    reasons = [seat.give(train) for _ in range(30)]
    taken, credits = reasons.count(None), seat.observe().credits
    assert reasons[-1].startswith("Not enough") and len(seat.observe().production) == taken > 3

    for arrival in (ann.session.arrivals[-1], network.run(0.1) or ann.session.arrivals[-1]):
        seat.show(arrival)
        assert (len(seat.observe().production), seat.observe().credits) == (taken, credits)
    assert network.match.world.players.credits[1] == credits and not ann.session.answers
    build = commands.Build(1, ann.own("harvester"), "depot", (12, 10))
    assert seat.refusal(build) == network.match.seat(1).refusal(build) is not None


class Watcher:
    """A window at sixty frames a second, over a link whose round trip is 150 ms, give or take 50."""

    def __init__(self):
        self.network = network = Network(round_trip=0.15, jitter=0.05)
        self.wire, _ = network.join(window=True), network.join()
        network.run(0.5)
        network.room.members[0].loaded = True
        self.playout = Playout(self.wire.session.arrivals.popleft())
        self.watch(3)

    def frame(self):
        """The tick that it shows."""
        session, playout = self.wire.session, self.playout
        self.network.run(FRAME, FRAME / 4)
        playout.set_pace(session.roster.speed, bool(session.roster.halted))
        while session.arrivals:
            playout.add(session.arrivals.popleft())
        playout.advance(self.network.now)
        return playout.shown.seen.tick - 1 + playout.blend

    def watch(self, seconds):
        """How fast the picture runs in each frame."""
        return np.diff([self.frame() for _ in range(round(seconds / FRAME))]) * TICK_SECONDS / FRAME


@pytest.fixture(scope="module")
def watcher():
    return Watcher()


def test_motion_is_smooth_through_jitter(watcher):
    paces = watcher.watch(8)
    assert paces.min() > 0.95 and paces.max() < 1.05


def test_units_set_off_within_the_round_trip_and_two_ticks(watcher):
    waits, tank = [], watcher.network.match.world.entities.id[1].item()

    def place():
        return watcher.playout.shown.seen.entities.position[1].tolist()

    for _ in range(7):
        start, began = place(), watcher.network.now
        watcher.wire.session.give(commands.Move(1, (tank,), (60, 16)), "send")
        while place() == start:
            watcher.frame()
        waits.append(watcher.network.now - began)
        watcher.wire.session.give(commands.Stop(1, (tank,)), "send")
        watcher.watch(1.02)
    # With the jitter against it both ways, an order's own round trip is 200 ms.
    assert np.median(waits) <= 0.15 + 2 * TICK_SECONDS and max(waits) <= 0.2 + 2 * TICK_SECONDS


@pytest.mark.long
def test_it_catches_up_after_a_stall_and_a_pause(watcher):
    session = watcher.wire.session
    for hold in (
        lambda on: setattr(watcher.wire, "stalled", on),
        lambda on: session.request(SetPaused(paused=on)),
    ):
        hold(True)
        watcher.watch(1.5)
        hold(False)
        assert watcher.watch(4.5).min() >= 0
        assert watcher.network.match.world.tick - watcher.frame() < 5
