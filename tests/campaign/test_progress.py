"""Progress is never lost, and a mission begins with what the earlier ones left."""

import shutil
from pathlib import Path

import pytest

from game.content.campaigns.campaign import campaign_path, read_campaign
from game.content.campaigns.carrying import carried_overrides, is_open
from game.content.campaigns.progress import NO_PROGRESS, Ending, MissionResult, Veteran
from game.content.campaigns.progress_file import ProgressFile
from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.content.problems import ContentError
from game.match.match import Match
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay, write_replay
from game.match.saving.saves import load_match, save_match

FIXTURE = Path(__file__).parent.parent / "formats" / "progress_1"
ELITE, SCOUT, GUN = (
    Veteran(kind="tank", rank=2),
    Veteran(kind="buggy", rank=1),
    Veteran(kind="artillery", rank=1),
)


def result(level="first", difficulty="normal", won=True, seconds=60.0, objectives=(), **ending):
    return MissionResult(
        level=level,
        difficulty=difficulty,
        won=won,
        seconds=seconds,
        objectives=list(objectives),
        ending=Ending(**ending),
    )


def opened(assets, progress, index, name="trek"):
    campaign = read_campaign(campaign_path(name, assets))[0]
    mission = campaign.missions[index]
    overrides = carried_overrides(open_scenario(mission.level, assets), name, campaign, progress, mission)
    return open_scenario(mission.level, assets, overrides)


def joined(scenario):
    return [(each.kind, each.rank) for each in scenario.overrides.veterans]


@pytest.fixture
def file(tmp_path):
    file = ProgressFile(tmp_path, "trek")
    file.change(lambda it: it.plus(result(objectives=["extra"], variables={"loot": 3}, survivors=[ELITE])))
    return file


def test_progress_in_format_1_opens_whole(tmp_path):
    shutil.copytree(FIXTURE, tmp_path / "progress")
    progress, trouble = ProgressFile(tmp_path, "small_print").read()
    assert not trouble
    record = progress.record("salt_road")
    assert (record.fastest, record.objectives) == ({"normal": 201.5}, ["convoy", "prospectors"])
    assert progress.record("overtime").scores == {"hard": 7}
    scenario = opened(STOCK_ASSETS, progress, 1, "small_print")
    assert (scenario.overrides.difficulty, scenario.level.variables["haulers"]) == ("hard", 1)
    assert joined(scenario) == [("tank", 2), ("buggy", 1)]


def test_a_worse_play_takes_away_no_win_medal_or_best(file):
    plays = [result(won=False, variables={"score": 8}), result(seconds=90.0, variables={"score": 2})]
    for play in [*plays, result(difficulty="easy", seconds=5.0, variables={"loot": 1})]:
        file.change(lambda it, play=play: it.plus(play))
    file.change(lambda it: it.plus(result(variables={"loot": 7}), latest=False))
    record = file.read()[0].record("first")
    assert (record.fastest, record.hardest) == ({"normal": 60, "easy": 5}, "normal")
    assert (record.objectives, record.scores) == (["extra"], {"normal": 8})
    assert record.ending.variables == {"loot": 1}


@pytest.mark.parametrize("junk", [b"", b"\0" * 90, b"format = 1\nlevels = 3\n", b"format = 1\n[levels.fir"])
def test_a_damaged_file_is_reported_and_kept_and_its_spare_is_used(file, junk):
    before = file.read()[0]
    file.path.write_bytes(junk)
    progress, trouble = file.read()
    assert progress == before
    assert "damaged" in trouble and str(file.path) in trouble
    file.change(lambda it: it.plus(result("second")))
    progress, trouble = file.read()
    assert progress.won("first") and progress.won("second") and not trouble
    assert file.path.with_name("trek.toml.damaged-1").read_bytes() == junk


def test_a_newer_releases_file_is_reported_and_never_written(file):
    file.path.write_text("format = 2\nwonders = 7\n")
    assert "newer release" in file.read()[1]
    with pytest.raises(ContentError, match="Update Isofront"):
        file.change(lambda it: it.plus(result("second")))
    assert file.path.read_text() == "format = 2\nwonders = 7\n"


def test_a_write_that_fails_leaves_the_old_progress(file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = file.read()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ContentError, match="No space"):
        file.change(lambda it: it.plus(result("second")))
    assert file.read() == before


def test_a_win_opens_the_next_mission_and_a_later_one_shuts_none(assets):
    campaign = read_campaign(campaign_path("trek", assets))[0]

    def reached(progress):
        return [is_open(campaign, progress, each) for each in (*campaign.missions, *campaign.challenges)]

    assert reached(NO_PROGRESS.plus(result(won=False))) == [True, False, False, True]
    assert reached(NO_PROGRESS.plus(result())) == [True, True, False, True]
    assert reached(NO_PROGRESS.plus(result("third"))) == [True] * 4


def test_the_best_veterans_join_the_dead_stay_dead_and_the_rest_wait(assets):
    strangers = [Veteran(kind="gone", rank=3), Veteran(kind="skitter", rank=3)]
    progress = NO_PROGRESS.plus(result(survivors=[SCOUT, *strangers, ELITE, GUN]))
    assert joined(opened(assets, progress, 1)) == [("tank", 2), ("artillery", 1)]
    progress = progress.plus(result("second", joined=[ELITE, GUN], survivors=[GUN]))
    assert joined(opened(assets, progress, 2)) == [("artillery", 1), ("buggy", 1)]
    assert joined(opened(assets, progress, 1)) == [("tank", 2), ("artillery", 1)]


def test_veterans_do_not_join_a_hand_placed_force_of_another_faction(assets):
    level = assets / "levels" / "second.toml"
    level.write_text(level.read_text().replace('kind = "tank"', 'kind = "ramhorn"'))
    assert joined(opened(assets, NO_PROGRESS.plus(result(survivors=[ELITE])), 1)) == []


def test_what_is_carried_lasts_through_a_save_and_into_the_replay(assets, tmp_path):
    progress = NO_PROGRESS.plus(result(variables={"loot": 5, "private": 9}, survivors=[ELITE]))
    scenario = opened(assets, progress.model_copy(update={"difficulty": "hard"}), 1)
    assert scenario.level.variables == {"loot": 5, "private": 0, "score": 0}
    match = Match.start(scenario)
    entities, elite = match.world.entities, list(match.world.rules.statuses).index("elite_crew")
    assert (entities.rank[-1], entities.statuses[-1, 0]) == (2, elite)
    assert abs(entities.position[-1] - (6, 18)).max() < 2
    for _ in range(10):
        match.step()
    save_match(match, tmp_path / "mid.isosave")
    shutil.rmtree(assets)
    loaded = load_match(tmp_path / "mid.isosave")
    assert loaded.world.scenario.overrides == scenario.overrides
    for each in (match, loaded):
        for _ in range(200):
            each.step()
    write_replay(match, tmp_path / "whole.isoreplay")
    playback = Playback(read_replay(tmp_path / "whole.isoreplay"))
    for _ in range(210):
        playback.step()
    for world in (match.world, loaded.world, playback.world):
        assert (world.players.won[1], world.variables.value[0]) == (True, 8)
        assert world.entities.rank[-1] == 2
