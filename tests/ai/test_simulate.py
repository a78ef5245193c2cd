import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main
from tests.ai.arena import AWAY, base, squad, thing, write_level

RUSH_BOT = Path(__file__).parents[2] / "docs" / "examples" / "rush_bot.py"


@pytest.fixture
def level(tmp_path):
    return write_level(tmp_path, base() + base(2, AWAY), ("human", "easy"), kinds={"hq": {"health": 300}})


@pytest.fixture
def simulate(capsys):
    def run(*arguments):
        status = main(["simulate", "--matches", "1", "--jobs", "1", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.long
def test_hard_wins_a_whole_match_against_easy(simulate):
    status, out, _ = simulate("two_fords", "--difficulty", "easy", "--difficulty", "2=hard", "--json")
    report = json.loads(out)
    (match,) = report["matches"]

    assert status == 0
    assert report["seats"] == {"1": "easy", "2": "hard"}
    assert (match["seed"], match["winner"]) == (0, 2)
    assert report["win_rates"] == {"1": 0, "2": 1}
    assert report["seconds"]["median"] == match["seconds"] < 600
    assert match["built"]["2"]["harvester"] > match["built"]["1"]["harvester"]


@pytest.mark.long
def test_results_do_not_depend_on_the_jobs_and_need_no_gl(simulate, level):
    arguments = [str(level), "--matches", "2", "--seed", "7", "--minutes", "1", "--json"]
    script = (
        "import sys; from game.cli.main import main; main(sys.argv[1:]); assert 'pyglet' not in sys.modules"
    )
    command = [sys.executable, "-c", script, "simulate", *arguments, "--jobs", "2"]
    parallel = subprocess.run(command, capture_output=True, text=True, check=True)
    matches = json.loads(parallel.stdout)["matches"]

    assert parallel.stdout == simulate(*arguments)[1]
    assert "/2" in parallel.stderr
    assert [(each["seed"], each["winner"], each["seconds"]) for each in matches] == [
        (7, None, 60),
        (8, None, 60),
    ]


def test_allies_win_together(simulate, tmp_path):
    players = [{"control": "none", "team": team} for team in (1, 2, 1, 2)]
    homes = [thing("hq", (10.5 + 20 * seat, 20.5), seat + 1) for seat in (0, 1, 2, 3)]
    armies = squad("tank", (9, 25), 2, 6) + squad("tank", (49, 25), 4, 6)
    level = write_level(tmp_path, homes + armies, players=players, kinds={"hq": {"health": 100}})

    (match,) = json.loads(simulate(level, "--json")[1])["matches"]

    assert (match["winner"], match["winners"]) == (2, [2, 4])


@pytest.mark.parametrize(("action", "outcome"), [("win", "won"), ("lose", "lost")])
def test_a_mission_has_its_own_result_and_its_scripted_seats_are_left_alone(
    simulate, tmp_path, action, outcome
):
    players = [{"control": control, "credits": 500} for control in ("human", "none", "none")]
    ending = [{"objective": "Hold on", "status": "done"}, {action: 1}]
    script = {"victory": "triggers", "triggers": [{"when": [{"time": 20}], "do": ending}]}
    level = write_level(tmp_path, base() + base(2, AWAY), players=players, **script)

    report = json.loads(simulate(level, "--difficulty", "hard", "--json")[1])
    (match,) = report["matches"]

    assert report["seats"] == {"1": "hard", "2": "none", "3": "none"}
    assert (match["mission"], match["seconds"], match["objectives"]) == (outcome, 20, {"Hold on": "done"})
    assert (report["draw_rate"], report["mission"][outcome]) == (0, 1)
    assert match["built"]["2"] == {}
    assert match["built"]["1"]["harvester"] > match["built"]["1"]["walker"] == 0


def test_swapped_players_take_each_seat_in_turn_and_keep_their_figures(simulate, tmp_path):
    homes = [thing("hq", (9.5, 9.5), 1), thing("hq", AWAY, 2)]
    level = write_level(
        tmp_path, homes + squad("tank", (9, 15), 2, 6), ("human", "easy"), kinds={"hq": {"health": 100}}
    )

    matches = json.loads(simulate(level, "--matches", "2", "--swap", "--json")[1])["matches"]

    assert [each["sat_in"] for each in matches] == [{"1": 1, "2": 2}, {"1": 2, "2": 1}]
    assert [each["winner"] for each in matches] == [2, 1]


def test_styles_go_with_their_players_and_their_wins_are_summed(simulate, tmp_path):
    homes = [thing("hq", (9.5, 9.5), 1), thing("hq", AWAY, 2)]
    level = write_level(
        tmp_path, homes + squad("tank", (9, 15), 2, 6), ("human", "brutal"), kinds={"hq": {"health": 100}}
    )
    arguments = (level, "--style", "boom", "--style", "2=Raid", "--swap", "--matches", "3")

    report = json.loads(simulate(*arguments, "--json")[1])

    assert [each["styles"] for each in report["matches"]] == [{"1": "boom", "2": "raid"}] * 3
    assert report["style_win_rates"] == pytest.approx({"boom": 1 / 3, "raid": 2 / 3})
    assert "Wins by style: boom 33%, raid 67%" in simulate(*arguments)[1]


def test_factions_go_with_their_players_and_their_wins_are_summed(simulate, tmp_path, playtest):
    factions = {"hawks": {"starts_with": {"hq": 1, "tank": 6}}, "doves": {"starts_with": {"hq": 1}}}
    players = [{"start": [x, 20.5]} for x in (30.5, 46.5)]
    level = write_level(tmp_path, [], players=players, factions=factions, kinds={"hq": {"health": 100}})
    arguments = (level, "--faction", "doves", "--faction", "2=Hawks", "--swap", "--matches", "2")

    report = json.loads(simulate(*arguments, "--json")[1])

    assert [each["factions"] for each in report["matches"]] == [{"1": "doves", "2": "hawks"}] * 2
    assert (report["win_rates"], report["faction_win_rates"]) == ({"1": 0, "2": 1}, {"doves": 0, "hawks": 1})
    assert "Wins by faction: doves 0%, hawks 100%" in simulate(*arguments)[1]
    assert 'Did you mean "hawks"' in simulate(level, "--faction", "hwaks")[2]
    assert [each.player for each in playtest(level, factions={1: "doves", 2: "hawks"}).entities("tank")] == [
        2
    ] * 6


def test_the_example_bot_takes_a_seat_and_wins(simulate, level):
    _, out, _ = simulate(level, "--bot", f"1={RUSH_BOT}:RushBot", "--difficulty", "2=none", "--minutes", "3")
    rows = {line.split()[0]: line.split()[1:] for line in out.splitlines() if line}

    assert rows["Played"] == ["by", "RushBot", "none"]
    assert rows["Wins"] == ["100%", "0%"]
    assert float(rows["buggy"][0]) >= 8


@pytest.mark.parametrize("hides_errors", [False, True], ids=["before 3.14", "from 3.14"])
def test_a_bot_in_a_closed_folder_is_not_called_missing(simulate, level, tmp_path, monkeypatch, hides_errors):
    bot, stat = tmp_path / "bot.py", Path.stat

    def denied(path, **options):
        if path == bot:
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(path, **options)

    monkeypatch.setattr(Path, "stat", denied)
    if hides_errors:
        monkeypatch.setattr(Path, "is_file", lambda path: os.path.isfile(path))  # noqa: PTH113

    status, _, err = simulate(level, "--bot", f"1={bot}")
    assert status and "bot.py: it can't be read: Permission denied" in err


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (None, "bot.py: there is no such file"),
        ("def (", "SyntaxError"),
        ("", "it has no bot"),
        ("class A(Bot): pass\nclass B(Bot): pass", "as FILE.py:Class: A, B"),
        ("class A(Bot):\n  def take_turn(self, seat):\n    1 / 0", "bot.py:4: ZeroDivisionError"),
    ],
)
def test_a_fault_in_a_bot_is_named(simulate, level, tmp_path, source, said):
    if source is not None:
        (tmp_path / "bot.py").write_text(f"from game.ai.bot import Bot\n{source}")

    status, out, err = simulate(level, "--bot", f"1={tmp_path / 'bot.py'}")

    assert (status, out) == (1, "")
    assert said in err


def test_a_bots_prints_stay_out_of_the_json(simulate, tmp_path):
    level = write_level(tmp_path, [thing("hq", AWAY, 2), thing("hq", (9.5, 9.5), 1)])
    (tmp_path / "bot.py").write_text(
        "from game.ai.bot import Bot\nfrom game.sim.commands import Surrender\n"
        "class A(Bot):\n  def take_turn(self, seat):\n    print('farewell')\n    seat.give(Surrender(1))"
    )

    _, out, err = simulate(level, "--bot", f"1={tmp_path / 'bot.py'}", "--json")

    assert json.loads(out)["matches"][0]["winner"] == 2
    assert "farewell" in err


def test_a_missing_level_or_seat_is_named(simulate, level):
    assert 'Did you mean "two_fords"' in simulate("two_frods")[2]
    assert "has no seat 3" in simulate(level, "--difficulty", "3=hard")[2]


@pytest.mark.parametrize(
    "option",
    ["--matches=0", "--jobs=-1", "--seed=x", "--difficulty=savage", "--style=2=sneaky", "--bot=a.py"],
)
def test_wrong_usage_exits_with_two(simulate, option):
    with pytest.raises(SystemExit) as stopped:
        simulate("two_fords", option)

    assert stopped.value.code == 2
