import pytest

from game.cli.main import main
from tests.campaign.conftest import CAMPAIGN


def check(assets, capsys, *names):
    return main(["check", *names, "--assets", str(assets)]), capsys.readouterr().out


def test_check_takes_a_campaign_by_name_or_path_or_with_all_the_assets(assets, capsys, tmp_path):
    code, said = check(assets, capsys, "trek")
    assert code == 0 and "Checked 4 levels" in said
    for path in (tmp_path / "loose.toml", assets / "campaigns" / "trek.toml"):
        path.write_text(CAMPAIGN.replace('"second"', '"secnod"'))
    for names in (["trek"], [str(tmp_path / "loose.toml")], []):
        code, said = check(assets, capsys, *names)
        assert code == 1
        assert '.toml:13: missions[1].level: no level is called "secnod". Did you mean "second"?' in said


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("campaigns/trek", "format = 1", "format = 2", ":1: format"),
        ("campaigns/trek", '["loot"]', '["lot"]', ':3: carry[0]: no variable of any mission is called "lot"'),
        ("campaigns/trek", '"tank"', '"tnak"', ":4: cast.Boss.portrait"),
        ("campaigns/trek", '"extra"', '"extras"', ":10: warning: missions[0].medals[0].objective"),
        ("campaigns/trek", '"second"', '"First"', ':13: missions[1].level: "first" is listed twice'),
        ("campaigns/trek", '"second"', '"../second"', ":13: missions[1].level: this must be the name"),
        ("campaigns/trek", "veterans = 2", "veterns = 2", 'Did you mean "veterans"?'),
        (
            "levels/second",
            '"veterans"',
            '"yard"',
            ':14: warning: missions[1].veterans: "second" has no place',
        ),
        ("levels/second", '"triggers"', '"none"', "can't be won"),
        ("levels/endless", "score", "points", '"endless" keeps no score'),
    ],
)
def test_a_fault_is_named_with_its_line(assets, capsys, file, old, new, words):
    path = assets / f"{file}.toml"
    path.write_text(path.read_text().replace(old, new))
    code, said = check(assets, capsys, "trek")
    assert code == ("warning" not in words)
    assert words in said


def test_an_empty_campaign_is_one_problem(assets, capsys):
    (path := assets / "campaigns" / "blank.toml").write_text("\n")

    assert main(["check", str(path), "--assets", str(assets)]) == 1
    assert (report := capsys.readouterr().out).count("blank.toml") == 1 and "the file is empty" in report


def test_a_suffix_in_capitals_hides_no_campaign_or_level(assets, capsys):
    before = check(assets, capsys, "trek")
    for path in (assets / "campaigns/trek.toml", assets / "levels/second.toml"):
        path.rename(path.with_suffix(".TOML"))
    assert check(assets, capsys, "trek") == before
