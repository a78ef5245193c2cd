"""Hosting and joining from the title, in offscreen windows."""

import shutil
import sys

import pytest

from game.content.files.sources import STOCK_ASSETS
from game.net import connect, invites
from game.ui.menus.network_choices import NetworkChoices
from game.ui.menus.results import ResultsMenu
from tests.net.people import Person
from tests.net.relay import Relay
from tests.net.wires import FIELD


@pytest.fixture
def people(graphics, tmp_path, monkeypatch):
    """A host, whose level the guest lacks."""
    monkeypatch.setattr(invites, "local_addresses", lambda: {invites.LOOPBACK: "loopback"})
    assets = tmp_path / "assets"
    for name in ("rules", "models", "controls"):
        shutil.copytree(STOCK_ASSETS / name, assets / name)
    both = [Person(tmp_path / name, assets=assets, size=(480, 270)) for name in ("host", "guest")]
    (assets / "levels").mkdir()
    (assets / "levels" / "field.toml").write_text(FIELD)
    yield both
    for each in both:
        each.shell.close()


def begin(host, guest):
    guest.until_shown("ready")
    guest.click("ready")
    host.until(lambda: host.controls["start"][0].enabled)
    host.click("start")
    for each in (host, guest):
        each.until_shown("minimap")
    guest.until(lambda: seen(guest).tick > 0)


def seen(person):
    return next(each for each in person.app.screens if hasattr(each, "match_view")).match_view.context.seen


def test_from_the_title_through_the_lobby_to_an_order(people):
    host, guest = people
    guest.join("Bo", host.host("Ann", "field"))
    assert host.controls["copy"][0].text == "Copied"
    guest.until_shown("ready")
    assert {"credits1", "credits2"} <= set(guest.controls)
    guest.choose("colour2.green")
    guest.type("Hi")
    guest.press("enter")
    host.until(lambda: host.screen.connection.remarks and host.screen.connection.remarks[-1].text == "Hi")
    begin(host, guest)
    assert NetworkChoices.read(guest.app.user_folder).ticket == str(guest.screen.connection.link.ticket)
    assert sys.platform == "win32" or not (guest.app.user_folder / "network.json").stat().st_mode & 0o077
    assert [(it.name, it.colour) for it in seen(host).scenario.level.players] == [
        ("Ann", "blue"),
        ("Bo", "green"),
    ]

    # With the host held still, nothing can come back before the marker shows.
    with host.screen.connection.server.room():
        guest.press("ctrl+a")
        guest.click_at(240, 180, "right")
        assert len(guest.screen.match_view.context.feedback.markers) == 1
    guest.until(lambda: seen(guest).entities.position[1].tolist() != [80, 16])

    guest.press("enter", "s")  # Typing gives no order.
    guest.type("gl hf")
    guest.press("enter")
    host.until(lambda: host.screen.connection.remarks[-1].text == "gl hf")
    assert [type(it).__name__ for _, it in host.screen.connection.server._session.room.hosted.match.log] == [
        "Move"
    ]
    for each in people:
        each.press("f10")
    assert "speed.2x" in host.controls and "speed.2x" not in guest.controls


@pytest.mark.long
def test_a_wrong_invite_is_explained_and_can_be_mended(people):
    host, guest = people
    guest.join("Bo", host.host("Ann", "field") + "x")
    assert "too long" in guest.text("message")
    guest.click("ok", "invite")
    guest.press("backspace", "enter")
    guest.until_shown("ready")
    host.until(lambda: "sit2" not in host.controls)
    host.click("back", "ok")
    guest.until(lambda: "message" in guest.controls and guest.text("message") == "The host has left.")


@pytest.mark.long
def test_a_cut_a_spectator_a_rejoining_and_the_results(people, tmp_path):
    host, guest = people
    invite = host.host("Ann", "field")
    with Relay(invite) as relay:
        guest.join("Bo", relay.invite)
        begin(host, guest)
        guest.press("ctrl+a")
        selection, link = guest.screen.match_view.selection, guest.screen.connection.link
        relay.cut()
        host.until_shown("away.wait")
        host.click("away.wait")
        host.until(lambda: host.screen.roster.halted == "Waiting for Bo.")
        tick = seen(host).tick
        guest.until(lambda: seen(guest).tick > tick + 20)
        assert guest.screen.connection.link is not link and guest.screen.match_view.selection == selection

        with connect(invite, "Cy", watch=True) as watcher:
            host.until_shown("admit3")
            host.click("admit3")
            assert len(watcher.observe().entities) == 5

        guest.press("f10")
        guest.click("leave", "join", "rejoin")
        guest.until_shown("minimap")
        guest.window.move(240, 150)
        guest.frame()
        guest.press("alt+g")
        guest.until(lambda: guest.screen.match_view.context.feedback.notices.last_alert)
        guest.press("f10")
        guest.click("surrender", "ok")
        for person, verdict in ((host, "VICTORY"), (guest, "DEFEAT")):
            person.until(lambda person=person: isinstance(person.screen, ResultsMenu))
            assert person.text("verdict") == verdict
            person.click("leave")
    assert [len(list(tmp_path.glob(f"{each}/replays/*"))) for each in ("host", "guest")] == [1, 1]
    guest.click("join")
    assert "rejoin" not in guest.controls


@pytest.mark.long
def test_the_host_saves_leaves_and_hosts_the_save(people):
    host, guest = people
    guest.join("Bo", host.host("Ann", "field"))
    begin(host, guest)
    host.press("f10")
    host.click("leave", "ok")
    guest.until(lambda: guest.screen.connection.ended == "The host has left.")
    tick = seen(guest).tick
    guest.press("f10")
    guest.click("leave")

    host.click("host", "next", "saves", "open")
    host.until_shown("copy")
    host.click("copy")
    guest.join("", host.clipboard)
    begin(host, guest)
    assert seen(guest).tick >= tick and seen(guest).player == 2
