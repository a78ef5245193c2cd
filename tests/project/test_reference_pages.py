"""docs/seat.md and docs/learning.md list what the code has, no more and no less."""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest

from game.env import Feature, MapLayer, Total, parallel_env
from game.env.options import EnvOptions
from game.sim.commands import PlayerCommand
from game.sim.commands.execution import COMMANDS
from game.sim.observation import Observation, Sightings

DOCS = Path(__file__).parents[2] / "docs"
SEAT, LEARNING = ((DOCS / name).read_text("utf-8") for name in ("seat.md", "learning.md"))


def table(page, heading):
    """The cells of each row, in the table whose first heading is given."""
    rows = re.search(rf"^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)[1]
    return [row.split("|")[1:-1] for row in rows.splitlines()]


def names(cells, pattern=r"`(\w+)"):
    return {name for cell in cells for name in re.findall(pattern, cell)}


def listed(page, heading, pattern=r"`(\w+)"):
    return names((row[0] for row in table(page, heading)), pattern)


def test_every_field_of_an_observation_is_listed(playtest):
    members = {*Observation.__annotations__, *(name for name in vars(Observation) if name[0] != "_")}
    assert listed(SEAT, "Field") == members
    assert listed(SEAT, "Column") == set(Sightings.columns)
    view = playtest(size=(1, 1)).seat(1).observe()
    tables = {name for name in members if hasattr(getattr(view, name), "columns")}
    assert listed(SEAT, "Table") == tables - {"entities", "passengers"}
    for name, _, columns in table(SEAT, "Table"):
        assert names([columns]) == set(getattr(view, name.strip(" `")).columns)


def test_every_command_is_listed_with_its_fields():
    def call(command):
        fields = inspect.signature(command).parameters.values()
        return f"{command.__name__}({', '.join(str(each.replace(annotation=each.empty)) for each in fields)})"

    commands = {call(each) for each in COMMANDS.values() if issubclass(each, PlayerCommand)}
    assert listed(SEAT, "Command", r"`(.*?)`") == commands


def test_every_option_feature_and_verb_of_the_environments_is_listed():
    options = {each.name for each in dataclasses.fields(EnvOptions)} | {
        "level",
        "player",
        "players",
        "opponent",
    }
    assert listed(LEARNING, "Option") == options
    assert listed(LEARNING, "`Feature`") == set(Feature.__members__)
    assert listed(LEARNING, "`MapLayer`") == set(MapLayer.__members__)
    assert names([LEARNING]) >= set(Total.__members__)
    assert listed(LEARNING, "Verb") == {verb.partition(":")[0] for verb in parallel_env("two_fords").verbs}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}

    links = [
        (page.name, page.parent / (file or page.name), anchor)
        for page in (*DOCS.parent.glob("*.md"), *DOCS.glob("*.md"))
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 50
    assert [it for it in links if not it[1].exists() or (it[2] and it[2] not in anchors(it[1]))] == []


@pytest.mark.parametrize("number", range(3))
def test_the_examples_run(number, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.findall(r"```python\n(.*?)```", LEARNING, re.DOTALL)[number], scope := {})
    assert scope["env"].reset(seed=0)
