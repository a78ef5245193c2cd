"""Programs that follow the user docs keep working. A name may be added, and so may an optional parameter."""

import importlib
import inspect
import re
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
EVENTS = """spawned trained constructed researched fired landed damaged destroyed mined delivered worked
depleted refunded supply_blocked defeated message camera_moved"""
CHANGED = {"game.testing:Playtest.assert_picture"}
"""Those whose defaults have changed since 0.1.0, each with its upgrade step in CHANGELOG.md."""


def read_names(file):
    """Each "module:Name.member", with its parameters as text if it is called."""
    lines = [line for line in (HERE / file).read_text().splitlines() if not line.startswith("#")]
    return {name: bracket + rest for name, bracket, rest in (line.partition("(") for line in lines)}


PINNED, RELEASED = read_names("public_names.txt"), read_names("public_names_0.1.0.txt")


def faults(name, parameters, same_defaults=True):
    module, _, path = name.partition(":")
    *owners, last = path.split(".")
    owner = importlib.import_module(module)
    for each in owners:
        owner = getattr(owner, each)
    if last not in [*dir(owner), *getattr(owner, "__annotations__", ())] and not hasattr(owner, last):
        yield f"{name} is gone"
    elif parameters:
        pinned = inspect.signature(eval(f"lambda {parameters[1:-1]}: None")).parameters
        now = dict(inspect.signature(getattr(owner, last)).parameters)
        now.pop("self", None)
        for place, (key, old) in enumerate(pinned.items()):
            if key not in now:
                yield f"{name} has lost `{key}`"
            elif old.kind != old.KEYWORD_ONLY and (now[key].kind, list(now).index(key)) != (old.kind, place):
                yield f"{name} has moved `{key}`"
            elif same_defaults and old.default is not old.empty and now[key].default != old.default:
                yield f"{name} has another default for `{key}`"
        for key, new in now.items():
            if key not in pinned and new.default is new.empty and new.kind != new.VAR_KEYWORD:
                yield f"{name} now needs `{key}`"


def test_every_pinned_name_is_there_with_its_parameters():
    assert [fault for name, parameters in PINNED.items() for fault in faults(name, parameters)] == []


def test_every_name_of_the_first_release_is_still_among_them():
    assert RELEASED.keys() - PINNED.keys() == set()
    assert [fault for name in RELEASED for fault in faults(name, RELEASED[name], name not in CHANGED)] == []
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert all(name.rpartition(".")[2] in changelog for name in CHANGED)


def test_what_the_user_docs_import_or_call_is_pinned():
    pages = [
        ROOT / "README.md",
        *(ROOT / f"docs/{it}.md" for it in ("testing", "computer-player", "learning", "network")),
    ]
    text = "\n".join(each.read_text(encoding="utf-8") for each in [*pages, *ROOT.glob("docs/examples/*.py")])
    shown = {
        f"{module}:{name}"
        for module, names in re.findall(r"^from (game\S*) import (.+)", text, re.MULTILINE)
        for name in names.split(", ")
    }
    shown |= {f"game.testing:Playtest.{name}" for name in re.findall(r"\bgame\.(\w+)\(", text)}
    manual = (ROOT / "docs/testing.md").read_text(encoding="utf-8")
    first_cells = " ".join(re.findall(r"^\| (`.+?) \|", manual, re.MULTILINE))
    shown |= {f"game.testing:Playtest.{name}" for name in re.findall(r"`(\w+)\(", first_cells)}
    shown -= {"game.testing:Playtest.distance_to"}  # An entity's.

    assert len(shown) > 50
    assert shown - {*PINNED, *(name.rpartition(".")[0] for name in PINNED)} == set()


def test_the_events_keep_their_names(playtest):
    game = playtest(size=(1, 1))
    assert not any(game.events(name) for name in EVENTS.split())
