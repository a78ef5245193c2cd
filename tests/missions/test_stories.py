"""An escort, a commando raid and a boss fight, each written with triggers alone, won and lost."""

from game.checks.playable import find_problems
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from tests.missions.scripts import failures, said

ESCORT = """
format = 1
victory = "triggers"
terrain.size = [80, 30]
players = [{ team = 1 }, { control = "none" }, { control = "none", team = 1 }]
regions = [{ name = "pass", at = [30, 15], size = [4, 30] }, { name = "gate", at = [66, 15], size = [6, 10] }]
entities = [
    { kind = "harvester", player = 3, at = [8, 14], name = "Convoy" },
    { kind = "harvester", player = 3, at = [8, 16], name = "Convoy" },
    { kind = "tank", player = 1, at = [4, 12] },
    { kind = "tank", player = 1, at = [4, 18] },
]
variables = { saved = 0, rolling = false }

[[triggers]]
do = [
    { objective = "Bring the convoy to the gate", at = "gate" },
    { objective = "Lose no truck", optional = true },
    { counter = "Trucks home", shows = "saved", of = 2 },
    { countdown = "Nightfall", seconds = 60 },
]

[[triggers]]
repeat = true
when = [{ holds = "not rolling" }, { near = "Convoy", within = 4 }]
do = [{ set = "rolling", to = true }, { order = "move", name = "Convoy", to = "gate" }]

[[triggers]]
on = { event = "entered", region = "pass", name = "Convoy" }
repeat = false
do = [
    { message = "Raiders!", speaker = "Convoy" },
    { spawn = "buggy", player = 2, count = "difficulty", at = [48, 3], group = "raiders" },
    { order = "attack", name = "raiders", to = "subject" },
]

[[triggers]]
on = { event = "entered", region = "gate", name = "Convoy" }
do = [{ set = "saved", to = "saved + 1" }, { remove = "subject" }]

[[triggers]]
when = [{ holds = "saved == 2" }]
do = [{ objective = "Lose no truck", status = "done" }]

[[triggers]]
when = [{ destroyed = "Convoy" }, { holds = "saved > 0" }]
do = [{ win = 1 }]

[[triggers]]
when = [{ expired = "Nightfall" }]
do = [{ lose = 1 }]
"""
RAID = """
format = 1
victory = "triggers"
fog = true
light = "night"
terrain.size = [70, 50]
players = [{}, { control = "none" }]
regions = [{ name = "home", at = [5, 45], size = [8, 8] }]
entities = [
    { kind = "buggy", player = 1, at = [5, 45], name = "Commando", stance = "hold_fire" },
    { kind = "tank", player = 2, at = [30, 45], name = "Sentry", hide_name = true, patrol = [[30, 35]] },
    { kind = "harvester", at = [60, 45], name = "Prisoner" },
]
variables.alarm = false
kinds.tank.sight = 8
kinds.harvester.speed = 7

[[triggers]]
do = [{ invulnerable = true, name = "Prisoner" }, { flight = ["Prisoner"] }]

[[triggers]]
on = { event = "seen", by = 2, player = 1 }
repeat = false
do = [
    { set = "alarm", to = true },
    { sound = "alert" },
    { spawn = "buggy", player = 2, count = 6, at = "subject" },
    { stance = "attack", player = 2 },
]

[[triggers]]
when = [{ near = "Prisoner", name = "Commando", within = 3 }]
do = [{ give = "Prisoner", player = 1 }, { invulnerable = false, name = "Prisoner" }]

[[triggers]]
when = [{ entered = "home", name = "Prisoner" }]
do = [{ light = "dusk" }, { win = 1 }]

[[triggers]]
on = { event = "destroyed", player = 1 }
do = [{ message = "{subject} is down." }, { lose = 1 }]
"""
BOSS = """
format = 1
victory = "triggers"
terrain.size = [50, 30]
entities = [{ kind = "warlord", player = 2, at = [30, 15], name = "Warlord" }]
variables.phase = 1
kinds.warlord = { based_on = "tank", health = 900 }
kinds.raging_warlord = { based_on = "warlord", weapon.damage = 40 }

[[triggers]]
do = [
    { spawn = "tank", count = 8, at = [8, 15] },
    { counter = "Warlord", shows = "health('Warlord')", of = 1 },
]

[[triggers]]
name = "shielded"
on = { event = "damaged", name = "Warlord" }
when = [{ health = "subject", at_most = 0.6 }]
repeat = false
do = [
    { set = "phase", to = 2 },
    { message = "You will not touch me.", speaker = "subject" },
    { invulnerable = true, name = "subject" },
    { teleport = [44, 15], name = "subject" },
    { spawn = "buggy", player = 2, count = 3, at = "subject", group = "guards" },
]

[[triggers]]
after = "shielded"
when = [{ destroyed = "guards" }]
do = [
    { set = "phase", to = 3 },
    { wait = 1 },
    { become = "raging_warlord", name = "Warlord" },
    { invulnerable = false, name = "Warlord" },
    { music = "battle" },
]

[[triggers]]
when = [{ destroyed = "Warlord" }]
do = [{ win = 1 }]
"""


def start(playtest, tmp_path, text):
    (tmp_path / "story.toml").write_text(text)
    game = playtest(tmp_path / "story.toml")
    assert find_problems(game.world.scenario) == []
    game.step()
    return game


def test_an_escort(playtest, tmp_path):
    game = start(playtest, tmp_path, ESCORT)
    idle = game.clone()
    game.guard(game.entities("tank"), game.entity("Convoy"))
    game.run_until(lambda: game.over, within=59)
    assert (game.winner, game.variable("saved"), said(game), failures(game)) == (1, 2, ["Raiders!"], [])
    assert [(it.status, it.optional) for it in game.match.observe(1).objectives] == [
        ("open", False),
        ("done", True),
    ]
    idle.run(61)
    assert (idle.winner, idle.variable("rolling")) == (2, False)


def test_a_commando_raid(playtest, tmp_path):
    game = start(playtest, tmp_path, RAID)
    brazen = game.clone()
    for way in ([(15, 20), (45, 20), (58, 45)], [(45, 20), (15, 20), (5, 45)]):
        for at, point in enumerate(way):
            game.move(game.entities(player=1), point, queue=bool(at))
        game.run_until(lambda: game.over or all(each.idle for each in game.entities(player=1)), within=40)
    assert (game.winner, game.variable("alarm"), game.match.observe(1).direction.light) == (1, False, "dusk")
    brazen.move(brazen.entity("Commando"), (30, 42))
    brazen.run_until(lambda: brazen.over, within=30)
    assert (brazen.winner, brazen.variable("alarm"), said(brazen)) == (2, True, ["Commando is down."])


def test_a_boss_fight_and_its_replay(playtest, tmp_path):
    game = start(playtest, tmp_path, BOSS)
    boss = game.entity("Warlord")
    game.attack_move(game.entities(player=1), (42, 15))
    game.run_until(lambda: game.variable("phase") == 2, within=30)
    health = boss.health
    assert game.match.observe(1).direction.counters[0].value == health / 900 <= 0.6
    game.run_until(lambda: boss.kind == "raging_warlord", within=30)
    assert boss.health == health and game.match.observe(1).messages[0].speaker == "Warlord"
    game.attack(game.entities(player=1), boss)
    game.run_until(lambda: game.over, within=30)
    game.save_replay(tmp_path / "boss.replay")
    playback = Playback(read_replay(tmp_path / "boss.replay"))
    while playback.world.tick < game.tick:
        playback.step()
    assert (game.winner, failures(game), playback.world.state_hash()) == (1, [], game.state_hash())
