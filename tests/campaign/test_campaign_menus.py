"""The campaign as a player meets it, by clicks alone."""

import pytest

from game.content.campaigns.progress_file import ProgressFile
from tests.app.user import User


@pytest.fixture
def start(graphics, tmp_path, assets):
    users = []

    def run():
        if users:
            users.pop().shell.close()
        users.append(User(tmp_path / "data", assets))
        return users[-1]

    yield run
    users[-1].shell.close()


def finish(user):
    user.wait_until(lambda: type(user.screen).__name__ == "ResultsMenu", within=20)


def test_wins_medals_variables_and_veterans_carry_over_also_through_a_save(start, tmp_path):
    user = start()
    user.click("campaign", "mission.second")
    assert not user.controls["briefing"][0].enabled
    user.click("mission.first", "difficulty.hard", "briefing", "start")
    finish(user)
    user.click("leave")
    assert "Tank" in user.text("veterans")
    user.click("continue", "briefing")
    assert "Tank" in user.text("veterans")
    user.click("start")
    user.wait(1)

    user = start()
    user.click("continue")
    finish(user)
    user.click("leave")
    assert user.text("standing") == "Mission 3  ·  Ready"
    progress = ProgressFile(tmp_path / "data", "trek").read()[0]
    assert progress.record("first").objectives == ["extra"]
    second = progress.record("second")
    assert (second.hardest, second.ending.variables["loot"]) == ("hard", 6)
    assert [each.kind for each in second.ending.joined] == ["tank"]


def test_a_challenge_keeps_its_best_score_however_it_is_started(start):
    user = start()
    user.click("missions", "level.endless", "start")
    finish(user)
    assert "Score 20, your best yet" in user.text("summary")
    assert "army_plot" in user.controls and "income_plot" not in user.controls  # Nobody mined.
    user.click("leave", "campaign", "mission.endless")
    assert user.text("standing") == "Challenge  ·  Best on normal: 20"


def test_a_win_that_cant_be_stored_is_reported_and_asked_about_before_leaving(start, tmp_path):
    file = ProgressFile(tmp_path / "data", "trek")
    file.path.parent.mkdir(parents=True)
    file.path.write_text("format = 99")
    user = start()
    user.click("campaign")
    assert "newer release" in user.text("message")
    user.click("ok", "briefing", "start")
    user.wait_until(lambda: type(user.screen).__name__ == "MessageBox", within=20)
    user.click("ok")
    finish(user)
    user.click("leave")
    assert "newer release" in user.text("message")
    file.path.unlink()
    user.click("retry")
    assert file.read()[0].won("first")
