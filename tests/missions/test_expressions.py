"""Variables and expressions: what they come to, what is refused, and what follows a new name."""

import math
import random

import pytest

from game.cli.main import main
from game.content.problems import ContentError
from game.sim.missions.progress import progress_of
from game.testing import Playtest
from tests.content.levels import entity, faults, only
from tests.missions.scripts import GROUND, failures, on, said, trigger

VARIABLES = "[variables]\nn = 3\nhalf = 0.5\nflag = true\n"
BOSS = entity("walker", (10, 10), 2, 'name = "Boss"\nhealth = 0.25')


def level(*parts):
    return f"format = 1\n{GROUND}{VARIABLES}{BOSS}{''.join(parts)}"


def number(rng, depth):
    if not depth:
        return rng.choice(["n", "half", "2", "7", "0.1", "-4"])
    a, b, test = number(rng, depth - 1), number(rng, depth - 1), truth(rng, depth - 1)
    forms = [f"({a} {sign} {b})" for sign in "+-*"] + [f"({a} {sign} n)" for sign in ("/", "//", "%")]
    return rng.choice(
        [*forms, f"min({a}, {b})", f"max({a}, {b})", f"floor({a})", f"({a} if {test} else {b})"]
    )


def truth(rng, depth):
    if not depth:
        return rng.choice(["flag", "True", "False"])
    a, b, one, other = (make(rng, depth - 1) for make in (number, number, truth, truth))
    forms = [f"({a} {sign} {b})" for sign in ("<", "<=", "==", "!=", ">", ">=", "< 2 <=")]
    return rng.choice([*forms, f"({one} and {other})", f"({one} or {other})", f"(not {one})"])


def test_expressions_come_to_what_python_makes_of_them(mission):
    rng = random.Random(1)
    texts = [make(rng, 3) for make in (number, truth) * 100]
    names = {"n": 3.0, "half": 0.5, "flag": True, "floor": math.floor}
    expected = [eval(text, names) for text in texts]
    declared = "".join(f"v{at} = {'false' if at % 2 else 0}\n" for at in range(len(texts)))
    game = mission(
        VARIABLES, declared, *(trigger(do=f'{{ set = "v{at}", to = "{it}" }}') for at, it in enumerate(texts))
    )
    game.step()
    assert [game.variable(f"v{at}") for at in range(len(texts))] == expected


def test_functions_read_the_match(mission):
    expected = {
        "health('BOSS')": 0.25,
        "count('boss') + 10 * count(player=1) + 100 * count(kind='tank', region='yard')": 121,
        "distance('boss', 'yard')": 20,
        "distance('boss', 'pair')": 13,
        "owner('boss')": 2,
        "credits(1) + time": 40.05,
        "difficulty * 10 + hard": 23,
    }
    pair = [entity("tank", at, 1, 'name = "pair"\nstance = "hold_fire"') for at in ((30, 10), (22, 15))]
    declared = "".join(f"v{at} = 0\n" for at in range(len(expected)))
    sets = ", ".join(f'{{ set = "v{at}", to = "{text}" }}' for at, text in enumerate(expected))
    game = mission(VARIABLES, declared, BOSS, *pair, trigger(do=sets))
    game.set_credits(1, 40)
    game.step()
    assert [game.variable(f"v{at}") for at in range(len(expected))] == pytest.approx(
        [*expected.values()], abs=0.02
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("flg", 'no variable is called "flg". Did you mean "flag"?'),
        ("helth('Boss') < 1", 'Did you mean "health"?'),
        ("health('Bos') < 1", 'no entity or group is called "bos"'),
        ("health(Boss) < 1", "Write it like health('Warlord')"),
        ("health('subject') < 1", "Only a trigger with `on` has a subject"),
        ("credits(7) > 1", "there is no player 7"),
        ("n + 1", "is a number, where true or false is needed"),
        ("flag + 1 > 0", "is true or false, where a number is needed"),
        ("n == flag", "where a number is needed"),
        ("n = 3", "Compare with =="),
        ("n += 1", "only the new value"),
        ("count(player=1) = 3", "Compare with =="),
        ("count(player=1 > 3", "missing quote, bracket"),
        ("n \u2265 3", ">="),
        ("health(\u2018boss\u2019) > 0", "straight quotes"),
        ("health('Madame O'Hara') > 0", "double quotes"),
        ("flag && flag", "Write and, or and not"),
        ("n / 0 > 1", "divides by zero"),
        ("9 ** 9 ** 9 > 1", "not allowed"),
        ("1 << 99 > 1", "not allowed"),
        ("1e999 > 1", "too large"),
        ("n.__class__", "not allowed"),
        ("__import__('os')", "no function is called"),
        ("(lambda: flag)()", "not allowed"),
        ("[n for n in (1, 2)]", "not allowed"),
        ("'a' * 9 == 'b'", "is text"),
        ("min(*n) > max(**n)", "wrong things"),
        ("-" * 400 + "n > 0", "nested more than"),
        ("(" * 240 + "flag" + ")" * 240, "can't be read"),
        ("n + " * 200 + "n > 0", "The limit is 500"),
        ("n\\u0000", "can't be read"),
    ],
)
def test_a_faulty_expression_is_refused_with_its_line(text, words):
    source = level(trigger(f'{{ holds = "{text}" }}'))
    problem = only(faults(source))
    assert words in str(problem) and "holds" in source.splitlines()[problem.line - 1]


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (trigger(do='{ set = "flag", to = 1 }'), "where true or false is needed"),
        (trigger(do='{ set = "m", to = 1 }'), 'no variable is called "m"'),
        (trigger(do='{ counter = "Luck", shows = "random(1, 6)" }'), "can't use chance"),
        (trigger(do="{ damage = 5 }"), "doesn't say whom it is for"),
        (trigger(do='{ status = "nitor", name = "boss" }'), 'Did you mean "nitro"?'),
        (trigger(do='{ forbid = "tnak" }'), 'Did you mean "tank"?'),
        (trigger(do='{ flight = ["yard", [70, 1]] }'), "off the map"),
        (trigger('{ expired = "dawn" }'), 'no countdown is called "dawn"'),
        (on('event = "entered"'), "needs a region"),
        (on('event = "destoryed"'), 'Did you mean "destroyed"?'),
        (on('event = "idle"', '{ objective = "x", at = "subject" }'), "the subject can't be named here"),
        (entity("depot", (5, 5), 1, "patrol = [[9, 9]]"), "can't patrol"),
    ],
)
def test_other_faults_say_what_is_wrong(part, words):
    assert words in str(only(faults(level(part))))


def test_numbers_stop_growing_and_a_division_by_zero_is_reported_once(mission):
    game = mission(
        VARIABLES,
        trigger(do=", ".join(['{ set = "n", to = "n * n * n" }'] * 20)),
        trigger('{ holds = "1 / (half - 0.5) > 0" }'),
        trigger(do='{ set = "half", to = "1 % (n - n)" }, { grant = 2 }'),
    )
    game.step(5)
    assert (game.variable("n"), game.variable("half"), game.credits(1)) == (10**15, 0.5, 2)
    assert ["divided by zero" in each for each in failures(game)] == [True, True]


def test_chance_follows_the_seed_is_fair_and_is_saved(mission, tmp_path):
    rolls = trigger(do=", ".join(['{ grant = "random(1, 6)" }'] * 50), more="repeat = true")
    tosses = trigger(
        do=", ".join(['{ set = "n", to = "n + (1 if chance(0.2) else 0)" }'] * 50), more="repeat = true"
    )
    game, again, other = (mission(VARIABLES, rolls, tosses, seed=seed) for seed in (1, 1, 2))
    game.run(4)
    game.save(tmp_path / "dice.save")
    loaded = Playtest.load(tmp_path / "dice.save")
    for each in (game, again, other, loaded):
        each.run(10 - each.seconds)
    assert game.state_hash() == again.state_hash() == loaded.state_hash()
    assert game.credits(1) != other.credits(1)
    assert game.credits(1) == pytest.approx(500 * 3.5, abs=120) and game.variable("n") == pytest.approx(
        103, abs=30
    )


def test_variables_go_into_text_and_other_braces_stay(mission):
    words = "{N} of {half}, {flag}; {stop} {n.real} {0} {{n}} %s"
    game = mission(
        VARIABLES,
        trigger(do=f'{{ message = "{words}" }}, {{ objective = "{{n}} left" }}, {{ set = "n", to = 2 }}'),
    )
    game.step()
    assert (
        said(game)
        == [game.match.observe(1).messages[0].text]
        == ["3 of 0.5, true; {stop} {n.real} {0} {3} %s"]
    )
    assert game.objectives() == {"2 left": "open"}


def test_variables_and_the_difficulty_can_be_set_from_outside_and_are_saved(mission, tmp_path):
    harder = trigger('{ holds = "difficulty == hard" }', '{ set = "n", to = "n + 1" }')
    mission(VARIABLES, harder, variables={"N": 9}, difficulty="hard").save(tmp_path / "hard.save")
    game = Playtest.load(tmp_path / "hard.save")
    game.step()
    assert (game.variable("n"), game.variable("half"), game.variable("flag")) == (10, 0.5, True)
    for values, words in (({"m": 1}, "no variable"), ({"flag": 1}, "another type")):
        with pytest.raises(ContentError, match=words):
            mission(VARIABLES, variables=values)


def test_check_warns_of_missing_sounds_and_misspelt_variables(tmp_path, capsys):
    do = '{ sound = "alrt" }, { sound = "alert" }, { music = "none" }, '
    do += '{ message = "{hlaf} {half} {hold} {odd}" }'
    (tmp_path / "level.toml").write_text(level(trigger(do=do)))
    main(["check", str(tmp_path / "level.toml")])
    warnings = [line for line in capsys.readouterr().out.splitlines() if ": warning: " in line]
    assert [line.rpartition("Did you mean ")[2] for line in warnings] == ['"alert"?', "{half}?"]


def test_fog_hides_the_variables(mission):
    game = mission(
        VARIABLES, trigger(do='{ counter = "N", shows = "n" }, { message = "Psst" }'), top="fog = true"
    )
    game.step()
    seen = game.match.observe(2)
    assert not (seen.scenario.level.variables or seen.direction.counters or seen.messages)


def test_progress_tells_what_each_trigger_waits_for_and_changes_nothing(mission):
    game = mission(
        VARIABLES,
        trigger('{ holds = "flag" }, { credits = 5 }', more='name = "rich"'),
        trigger(more='after = "rich"'),
        trigger(do="{ wait = 3 }"),
        on('event = "idle"', when='{ holds = "chance(0.5)" }'),
    )
    game.step(21)
    state, progress = game.state_hash(), progress_of(game.world)
    assert [each.text for each in progress.triggers] == [
        "waits for { credits = 5 }",
        'waits for "rich"',
        "fired at 0.05 s, and goes on in 2 s",
        'waits for { event = "idle" } and { holds = "chance(0.5)" }',
    ]
    assert (progress.triggers[0].unmet, progress.variables["n"], game.state_hash()) == ((1,), 3, state)
