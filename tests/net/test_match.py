"""Orders, chat, pauses, drops and saves in a hosted match."""

import pytest

from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.match.saving.library import Library
from game.match.saving.saves import load_match
from game.net import limits
from game.net.messages import Loaded, PingMap, Say, SetPaused
from game.sim.commands import Move, SetCredits, Spawn, Surrender, Train
from tests.net.wires import THREE, Network, playing


def test_an_awaited_order_is_answered_after_a_frame_that_shows_it():
    _, ann, _ = playing()
    train = Train(1, ann.own("hq")[0], "harvester")
    assert ann.give(train) is None
    assert ann.seen.credits == 1000 - ann.seen.rules.kinds["harvester"].cost and len(ann.seen.production) == 1
    assert ann.give(Train(1, ann.own("hq")[0], "tank")) == "Headquarters can't make Tank."


def test_a_guest_commands_only_its_own_seat_and_has_no_set_up_commands():
    network, ann, bo = playing()
    before = network.match.world.state_hash()
    for command in (
        Move(2, bo.own("tank"), (5, 5)),
        Surrender(2),
        SetCredits(1, 9999),
        Spawn(1, "tank", ((5, 5),)),
    ):
        assert ann.give(command) == "Player 1 can only give their own orders."
    assert ann.give(Move(1, bo.own("tank"), (5, 5))) == "None of those is yours to command."
    assert network.match.world.state_hash() == before


def test_team_chat_and_pings_reach_only_allies():
    _, ann, bo, cy = playing(THREE)
    ann.ask(
        Say(text="Go\x07 {menu}", to_all=False), PingMap(at=(3.0, 4.0)), Say(text="Good luck", to_all=True)
    )
    assert cy.heard == [("Ann", "Go  {menu}"), ("Ann", ""), ("Ann", "Good luck")]
    assert [each.at for each in cy.session.remarks if each.at] == [(3, 4)]
    assert bo.heard == [("Ann", "Good luck")] and not any(b"{menu}" in each for each in bo.received)
    ann.ask(*[Say(text="Spam", to_all=True)] * 30)
    assert len(bo.heard) < limits.CHAT_MESSAGES.burst and ann.session.remarks[-1].text == "Not so fast."


def test_a_pause_stops_everyone_and_orders_given_in_it_show():
    network, ann, bo = playing()
    ann.ask(SetPaused(paused=True))
    tick, sent_to_ann = bo.seen.tick, len(ann.received)
    bo.session.give(Train(2, bo.own("hq")[0], "harvester"), "send")
    network.run(2)
    assert (bo.seen.tick, bo.session.roster.halted, len(bo.seen.production)) == (tick, "Paused by Ann.", 1)
    assert len(ann.received) == sent_to_ann
    bo.ask(SetPaused(paused=False))
    network.run(1)
    assert ann.seen.tick - tick == pytest.approx(20, abs=1)


def test_the_match_waits_for_a_window_to_load_but_not_for_ever():
    for loads in (True, False):
        network = Network()
        ann, _ = network.join("Ann", window=True), network.join()
        network.run(5, step=1)
        assert (ann.seen.tick, ann.session.roster.halted) == (0, "Loading: Ann.")
        ann.ask(*[Loaded()] * loads)
        network.run(1 if loads else 45, step=1)
        assert ann.seen.tick > 0


def test_a_dropped_guest_comes_back_with_its_ticket_and_nobody_else_can():
    network, ann, bo = playing()
    tank = bo.own("tank")
    bo.cut()
    network.run(1)
    assert ann.seen.tick > 20 and "use your ticket" in network.join("Eve").session.ended
    back = network.join(secret=bo.ticket)
    assert back.seen.tick == ann.seen.tick and back.give(Move(2, tank, (70, 16))) is None

    # Its old connection may not have been found dead yet.
    again = network.join(secret=bo.ticket)
    assert "used from somewhere else" in back.session.ended and again.seen.player == 2


def test_the_host_can_wait_for_a_dropped_guest_or_let_the_computer_play():
    network, ann, bo = playing()
    network.room.absence, tick = "wait", ann.seen.tick
    bo.cut()
    network.run(1)
    assert (ann.seen.tick, ann.session.roster.halted) == (tick, "Waiting for Bo.")
    network.room.absence = "computer"
    network.run(3)
    assert network.match.world.players.credits[2] < 1000
    network.join(secret=bo.ticket)
    assert not network.match.bots


def test_a_stalled_guest_holds_nobody_up_queues_nothing_and_catches_up():
    network, ann, bo = playing()
    ann.give(Move(1, ann.own("tank"), (40, 16)))
    ann.stalled, tick = True, bo.seen.tick
    network.run(10)
    assert bo.seen.tick == tick + 200
    assert len(ann.down) <= limits.WINDOW_CHUNKS and ann.peer.outbox.backlog == 0
    ann.stalled = False
    network.run(0.1)
    entities = network.match.world.entities
    assert ann.seen.tick == bo.seen.tick
    assert ann.seen.entities.position[1] == pytest.approx(entities.position[1], abs=0.01)


def test_a_saved_match_is_hosted_again_and_everyone_gets_its_replay(tmp_path):
    network, ann, bo = playing(library=Library(tmp_path))
    bo.give(Train(2, bo.own("hq")[0], "harvester"))
    network.run(1)
    network.room.hosted.save_progress()
    (save,) = Library(tmp_path).stored("save")
    assert Library(tmp_path).to_continue() is None  # Alone, its other seats would stand idle.

    network = Network(load_match(save.path))
    bo, ann = network.join("Bo"), network.join("Ann")
    assert (bo.seen.player, len(bo.seen.production)) == (2, 1) and bo.seen.tick >= save.tick > 20
    ann.give(Surrender(1))
    network.run(3)
    (tmp_path / "got").write_bytes(bo.session.replay)
    playback = Playback(read_replay(tmp_path / "got"))
    while not playback.at_end:
        playback.step()
    assert playback.world.players.won[2] and not playback.strayed


def test_it_ends_once_every_person_is_out_though_computers_are_left():
    teams = "[{ team = 1 }, { team = 2 }, { team = 1 }]"
    network, ann = playing(THREE.replace(teams, '[{}, { control = "easy" }, { control = "easy" }]'))
    ann.give(Surrender(1))
    network.run(3)
    assert ann.session.replay and network.host.finished and not ann.seen.over


@pytest.mark.long
def test_autosaves_go_on_after_the_first_seat_is_out(tmp_path):
    network, ann, _, _ = playing(THREE, library=Library(tmp_path))
    ann.give(Surrender(1))
    for _ in range(1200):
        network.match.step()
    network.match.recording.wait()
    assert [each.save_type for each in Library(tmp_path).stored("save")] == ["auto"]


def test_a_host_is_not_finished_until_a_window_that_has_dropped_is_back_for_the_replay():
    network = Network()
    ann, bo = network.join("Ann"), network.join("Bo", window=True)
    bo.cut()
    ann.give(Surrender(1))
    network.run(3)
    assert ann.session.replay and not network.host.finished
    back = network.join(secret=bo.ticket, window=True)
    assert back.session.replay == ann.session.replay and network.host.finished
