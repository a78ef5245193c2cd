import numpy as np
import pytest

from game.checks.playable import check_level, find_problems
from game.content.files.sources import STOCK_ASSETS, Folder, MemorySource
from game.content.levels.level import Player
from game.content.levels.scenario import Overrides, read_scenario
from game.content.problems import ContentError
from game.match.match import Match
from game.match.saving.saves import load_match, save_match

STOCK = Folder(STOCK_ASSETS)
RAIDERS = """
[factions.raiders]
starts_with = { buggy = 5, scavenger = 3, depot = 2, den = 1 }

[kinds.den]
based_on = "hq"
faction = "raiders"
footprint = 4

[kinds.scavenger]
based_on = "harvester"
faction = "raiders"
"""
FIELD = [(6.5, 14.5), (6.5, 17.5), (8.5, 20.5)]


def level(image=lambda x, y: (64 - x, 64 - y), first="start = [14.5, 12.5]", more="", terrain=""):
    crystals = [*FIELD, *(image(*at) for at in FIELD)]
    text = f"""format = 1
fog = true
victory = "hq"
[[players]]
{first}
[[players]]
start = {list(image(14.5, 12.5))}
[terrain]
size = [64, 64]
{terrain}
{RAIDERS}{more}
"""
    text += "".join(f'[[entities]]\nkind = "crystal"\nat = {list(at)}\n' for at in crystals)
    return MemorySource({"level.toml": text.encode()})


def load(files, **overrides):
    return read_scenario("level.toml", files, STOCK, Overrides(**overrides))


def forces(scenario, player):
    return [(each.kind, tuple(each.at)) for each in scenario.level.entities if each.player == player]


@pytest.mark.parametrize(
    "image", [lambda x, y: (64 - x, 64 - y), lambda x, y: (64 - x, y), lambda x, y: (64 - y, x)]
)
@pytest.mark.parametrize("faction", ["colony", "raiders"])
def test_mirrored_starts_get_mirrored_forces(image, faction):
    scenario = load(level(image), factions={0: faction})
    one = forces(scenario, 1)
    assert [(kind, image(*at)) for kind, at in one] == forces(scenario, 2)
    wanted = scenario.rules.factions[faction].starts_with
    assert {kind: [name for name, _ in one].count(kind) for kind in wanted} == wanted
    assert scenario.rules.kinds[one[0][0]].vital and np.allclose(one[0][1], (14.5, 12.5), atol=0.5)
    assert all(at[0] < 14.5 and at[1] > 10 for kind, at in one if scenario.rules.kinds[kind].gathers)
    assert find_problems(scenario) == []


def test_only_a_starts_gatherers_begin_by_mining():
    by_hand = '[[entities]]\nkind = "harvester"\nplayer = 1\nat = [12, 20]\n'
    match = Match.start(load(level(more=by_hand)))
    for _ in range(400):
        match.step()
    assert match.world.players.earned[1:].all()
    assert match.world.entities.position[0].tolist() == [12, 20]


def test_overrides_keep_the_levels_starts_and_outlast_a_save(tmp_path):
    scenario = load(level(), players=[Player(colour="red"), Player()], factions={2: "Raiders"})
    save_match(Match.start(scenario), tmp_path / "save")
    loaded = load_match(tmp_path / "save").world.scenario
    assert [forces(loaded, player)[0][0] for player in (1, 2)] == ["hq", "den"]
    assert loaded.level.players[0].colour == "red"


def test_a_hand_placed_base_refuses_another_faction():
    files = level(first="", more='[[entities]]\nkind = "hq"\nplayer = 1\nat = [14.5, 12.5]\n')
    assert forces(load(files, factions={1: "colony"}), 1) == [("hq", (14.5, 12.5))]
    with pytest.raises(ContentError, match='player 1 can\'t play as "raiders": the seat has no start place'):
        load(files, factions={1: "raiders"})
    with pytest.raises(ContentError, match='Did you mean "raiders"'):
        load(files, factions={2: "raidres"})
    with pytest.raises(ContentError, match="no seat 3"):
        load(files, factions={3: "raiders"})


def walled(gap):
    """Rock in a square ring, `gap` cells from the first start."""
    y, x = np.mgrid[:64, :64]
    rows = np.where(np.maximum(abs(x - 14), abs(y - 12)) == gap, "#", ".")[::-1]
    return "rows = '''\n{}\n'''".format("\n".join(map("".join, rows)))


@pytest.mark.parametrize(
    ("changes", "line", "cause"),
    [
        ({"first": 'start = [14.5, 12.5]\nfaction = "colny"'}, 6, 'no faction is called "colny"'),
        ({"first": "start = [14.5, 99]"}, 5, "off the map"),
        ({"terrain": walled(0)}, 5, "start place is in rock"),
        ({"terrain": walled(2)}, 5, "for the hq of colony"),
        ({"terrain": walled(5)}, 5, "for the depot of raiders"),
        ({"terrain": walled(11)}, 7, "no unit can reach this start"),
    ],
)
def test_check_names_the_line_of_a_faulty_start(changes, line, cause):
    problems = check_level("level.toml", level(**changes), STOCK)
    assert [(it.line, it.severity) for it in problems if cause in it.cause] == [(line, "error")], problems


def test_fog_hides_who_took_which_start():
    more = "[[players]]\nstart = [14.5, 50.5]\n"
    places = load(level(more=more)).start_places

    def known(*order):
        seats = [Player(start=list(places[place])) for place in order]
        scenario = Match.start(load(level(more=more), players=seats)).observe(1).scenario
        return scenario.level, scenario.overrides, scenario.start_places

    assert known(0, 1, 2) == known(0, 2, 1) != known(1, 0, 2)
    assert [each.faction for each in known(0, 1, 2)[0].players[1:]] == ["colony", "colony"]
