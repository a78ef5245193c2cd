import subprocess
import sys

import pytest

from game.app.platform.keys import key_name, key_symbol
from game.content.files.sources import STOCK_ASSETS, Folder, MemorySource
from game.content.problems import ContentError
from game.content.settings import Settings
from game.ui.input.actions import ACTIONS
from game.ui.input.bindings import Bindings, controls_problems, preset_names
from game.ui.input.chords import KEYS, parse_chord
from tests.ui.fields import select, use_controls

STANDARD = (STOCK_ASSETS / "controls/standard.toml").read_bytes()


def read(text: str, **others: str) -> Bindings:
    files = {
        f"controls/{name}.toml": f"format = 1\n{each}".encode()
        for name, each in {"mine": text, **others}.items()
    }
    return Bindings.read(
        MemorySource({"controls/standard.toml": STANDARD, **files}), Settings(controls="mine")
    )


def test_the_stock_presets_are_sound_and_bind_every_action():
    assets = Folder(STOCK_ASSETS)
    assert preset_names(assets) == ["inspect", "standard", "trackpad"] and controls_problems(assets) == []
    for name in preset_names(assets):
        assert all(Bindings.read(assets, Settings(controls=name)).describe(action) for action in ACTIONS)
    assert "middle" not in str(Bindings.read(assets, Settings(controls="trackpad")).chords)


def test_presets_are_checked_where_there_is_no_display():
    script = "import sys, game.ui.input.bindings; sys.exit('pyglet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_every_key_that_may_be_bound_arrives_under_its_name():
    assert [name for name in KEYS if key_symbol(name) is None or key_name(key_symbol(name)) != name] == []


@pytest.mark.parametrize(
    ("text", "chord"),
    [
        ("Ctrl + A", "ctrl+a"),
        ("cmd+1", "ctrl+1"),
        ("Esc", "escape"),
        ("ctrl++", "ctrl+plus"),
        (".", "period"),
    ],
)
def test_chords_read_as_people_type_them(text, chord):
    assert parse_chord(text) == parse_chord(chord)


@pytest.mark.parametrize("base", ['based_on = "Standard"', ""])
def test_a_preset_takes_keys_from_its_base(base):
    bindings = read(f'{base}\n[bindings]\nPan_Left = "A"')
    assert bindings.action("a", ["shift"]) == "pan_left" and bindings.action("a", ["ctrl"]) == "select_army"
    assert bindings.describe("attack_move") == "" and bindings.action("left", []) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[bindings]\nsotp = ["s"]', ["mine.toml:3", "bindings.sotp", 'Did you mean "stop"']),
        ('[bindings]\nstop = ["spcae"]', ["mine.toml:3", "spcae", 'Did you mean "space"']),
        ('[bindings]\nstop = ["crtl+s"]', ["modifier", 'Did you mean "ctrl"']),
        ('[bindings]\nstop = [""]', ["no key or button"]),
        ('[bindings]\nzoom = ["z"]', ["the wheel"]),
        ('[bindings]\nstop = ["k"]\nhold = ["K"]', ["mine.toml:4", '"stop" too']),
        ("[bindings]\nstop = 5", ["bindings.stop"]),
        ('based_on = "standrad"', ["mine.toml:2", 'Did you mean "standard"']),
        ('based_on = "../rules/units"', ["no preset"]),
        ('based_on = "other"', ["other.toml:2", "mine -> other -> mine"]),
    ],
)
def test_a_bad_file_says_where_and_what(text, words):
    with pytest.raises(ContentError) as error:
        read(text, other='based_on = "mine"')
    assert all(word in str(error.value) for word in words), error.value


def test_rebinding_takes_effect_in_play_and_a_bad_one_changes_nothing(game):
    tank = game.spawn("tank", (20, 20))
    select(game, tank)
    use_controls(game, hold=["k"], select=["mouse_right"], order=["mouse_left"])
    with pytest.raises(ContentError):
        use_controls(game, hold=["nokey"])
    game.window.app.settings = game.window.app.screens[-1]._settings
    game.press("h")
    assert tank.idle
    game.press("k")
    assert tank.order == "hold"
    game.click(300, 200)
    assert tank.order == "move"


@pytest.mark.parametrize(("own_keys", "guard"), [({}, "G"), ({"stop": ["g"]}, "")])
def test_a_project_whose_standard_preset_lacks_an_action_gets_the_stock_key_if_it_is_free(own_keys, guard):
    older = STANDARD.replace(b'guard = ["g"]', b"").replace(b'patrol = ["p"]', b"")
    assets = MemorySource({"controls/standard.toml": older.replace(b'hold = ["h"]', b'hold = ["p"]')})
    bindings = Bindings.read(assets, Settings(keys=own_keys))
    assert [bindings.describe(each) for each in ("guard", "patrol", "hold")] == [guard, "", "P"]


def test_a_players_own_keys_win_over_newer_defaults_with_their_modifiers_too():
    bindings = read('[bindings]\ngroup_1 = ["["]\nstop = ["alt+2"]\nhold = ["`"]')
    assert [bindings.action("bracketleft", held) for held in ((), ["ctrl"], ["alt"])] == ["group_1"] * 3
    assert bindings.action("2", ["alt"]) == "stop" and bindings.action("grave", []) == "hold"
    assert bindings.action("h", ["alt"]) is None and bindings.describe("base") == "End"
