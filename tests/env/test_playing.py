"""What an agent sees and can do, against the simulation's own answers."""

import numpy as np
import pytest
import tomlkit
from gymnasium.utils.env_checker import data_equivalence

from game.env import Feature, MapLayer, Total, parallel_env
from game.env.verbs import Request
from game.sim import commands
from game.sim.state.entities import Order

RULES = {
    "kinds": {
        "ferry": {"based_on": "harvester", "seats": 2, "capacity": 0},
        "mage": {"based_on": "tank", "abilities": ["zap", "quake", "mend_self"]},
        **{name: {"build_seconds": 1} for name in ("depot", "harvester")},
    },
    "abilities": {
        "zap": {"use": "unit", "range": 30, "cooldown": 9, "effects": [{"damage": 11}]},
        "quake": {"use": "point", "range": 30, "radius": 2, "cost": 5, "effects": [{"damage": 7}]},
        "mend_self": {"use": "self", "autocast": True, "effects": [{"heal": 1}]},
    },
    "upgrades": {"polish": {"built_at": "hq", "cost": 10, "build_seconds": 1, "speed": 1.1}},
}
HQ, HARVESTER, FERRY, MAGE = range(4)


def arena(folder, more=(), fog=False, credits=300, **options):
    placed = [
        ("hq", 1, (8.5, 8.5)),
        ("harvester", 1, (13, 8)),
        ("ferry", 1, (8, 14)),
        ("mage", 1, (11, 14)),
        ("crystal", 0, (15.5, 8.5)),
        ("depot", 2, (22.5, 18.5)),
        *more,
    ]
    level = {
        "format": 1,
        "fog": fog,
        "terrain": {"size": [64, 24]},
        "players": [{"credits": credits}, {}],
        "entities": [{"kind": kind, "player": player, "at": at} for kind, player, at in placed],
        **RULES,
    }
    (folder / "arena.toml").write_text(tomlkit.dumps(level))
    return parallel_env(folder / "arena.toml", players=[1], opponent="none", **options)


class Agent:
    def __init__(self, env):
        self.env = env
        self.seen = env.reset(seed=0)[0]["player_1"]

    def slots(self, kind):
        entities = self.seen["entities"]
        wanted = entities[:, Feature.KIND] == self.env.scenario.rules.index(kind)
        return np.flatnonzero(wanted & (entities[:, Feature.PRESENT] == 1))

    def do(self, slot, verb, target=0, at=(0, 0), then=0):
        action = np.zeros(self.env.action_space("player_1").shape, int)
        action[slot] = self.env.verbs.index(verb), target, *at
        for each in (action, *[0 * action] * then):
            seen, *_, info = self.env.step({"player_1": each})
            assert info["player_1"]["refused"] == 0
        self.seen = seen["player_1"]


def test_the_economy_is_played_through_actions(tmp_path):
    agent = Agent(arena(tmp_path, credits=400, ticks_per_step=20))
    cap, polish = (
        agent.seen["player"][Total.SUPPLY_CAP],
        list(agent.env.scenario.rules.upgrades).index("polish"),
    )
    agent.do(HQ, "train:harvester", then=1)
    assert len(agent.slots("harvester")) == 2
    agent.do(HQ, "research:polish", then=1)
    assert agent.seen["player"][len(Total) + polish] == 1
    assert not agent.seen["action_mask"][HQ, agent.env.verbs.index("research:polish")]
    agent.do(HARVESTER, "build:depot", at=(14, 3), then=4)
    assert agent.seen["player"][Total.SUPPLY_CAP] > cap
    assert agent.seen["map"][MapLayer.OCCUPIED, 1:6, 14].tolist() == [0, 1, 1, 1, 0]
    credits = agent.seen["player"][Total.CREDITS]
    agent.do(HARVESTER, "gather", agent.slots("crystal")[0], then=25)
    assert agent.seen["player"][Total.CREDITS] > credits


def test_abilities_and_transports_are_played_through_actions(tmp_path):
    agent = Agent(arena(tmp_path))
    (depot,) = agent.slots("depot")
    agent.do(MAGE, "stance:hold_fire")
    health = agent.seen["entities"][depot, Feature.HIT_POINTS]
    agent.do(MAGE, "use:zap", depot)
    agent.do(MAGE, "use:quake", at=(22, 18))
    assert agent.seen["entities"][depot, Feature.HIT_POINTS] == health - 11 - 7
    assert not agent.seen["action_mask"][MAGE, agent.env.verbs.index("use:zap")]
    agent.do(MAGE, "board", FERRY, then=4)
    assert len(agent.slots("mage")) == 0 < agent.seen["entities"][FERRY, Feature.SEATS_USED]
    agent.do(FERRY, "unload_at", at=(3, 20), then=10)
    assert np.hypot(*agent.seen["entities"][agent.slots("mage")[0], [Feature.X, Feature.Y]] - (3, 20)) < 4


def test_units_that_are_sent_to_one_cell_form_up_there(tmp_path):
    agent = Agent(arena(tmp_path))
    agent.do([FERRY, MAGE], "move", at=(30, 6))
    goals = agent.seen["entities"][[FERRY, MAGE]][:, [Feature.GOAL_X, Feature.GOAL_Y]]
    assert 1 < np.hypot(*goals[0] - goals[1]) < 3 and np.hypot(*goals.mean(axis=0) - (30.5, 6.5)) < 1
    x = agent.seen["entities"][HARVESTER, Feature.X]
    agent.do(HARVESTER, "east")
    assert agent.seen["entities"][HARVESTER, Feature.GOAL_X] == pytest.approx(x + 4)


def test_the_masks_agree_with_the_refusals(tmp_path):
    """Through random play. A point is left aside, since no mask covers it."""
    env = arena(tmp_path, [("tank", 2, (30, 12))], credits=260, own_slots=8, other_slots=4)
    seen, space, engine = env.reset(seed=0)[0]["player_1"], env.action_space("player_1"), env._engine
    space.seed(0)
    answers = set()
    for _ in range(6):
        ids, seat = engine._agents[1].encoder.ids.tolist(), env.seat(1)
        for number, verb in enumerate(engine.layout.verbs):
            for slot in np.flatnonzero(ids[:8]) if verb.name != "wait" and not verb.step else ():
                targets = [each for each in ids if each] if verb.aim == "entity" else [0]
                requests = {it: verb.commands(Request(1, (ids[slot],), it, (40.5, 6.5)))[0] for it in targets}
                legal = [target for target, command in requests.items() if seat.refusal(command) is None]
                assert all(seen["target_mask"][number, ids.index(each)] for each in legal if each), verb.name
                allowed = seen["action_mask"][slot, number]
                assert allowed >= bool(legal) if verb.aim == "entity" else allowed == bool(legal), verb.name
                answers.add((verb.aim, bool(allowed)))
        seen = env.step({"player_1": space.sample(seen)})[0]["player_1"]
    assert len(answers) == 6


def test_what_fog_hides_changes_no_array(tmp_path):
    def first_steps(x):
        agent = Agent(arena(tmp_path, [("tank", 2, (x, 4))], fog=True))
        agent.do(MAGE, "hold", then=2)
        return agent.seen

    assert data_equivalence(first_steps(50), first_steps(60), exact=True)
    assert (
        first_steps(50)["map"][MapLayer.ENEMIES, 4].sum()
        == 0
        < first_steps(22)["map"][MapLayer.ENEMIES].sum()
    )
    assert first_steps(50)["map"][MapLayer.SIGHT, 8, [8, 60]].tolist() == [2, 0]


def test_an_entity_keeps_its_slot_and_those_without_one_are_counted(tmp_path):
    agent = Agent(arena(tmp_path, own_slots=4, ticks_per_step=30))
    before = agent.seen["entities"][:, Feature.KIND].copy()
    agent.do(HQ, "train:harvester")
    assert agent.env.step({})[4]["player_1"]["left_out"] == 1
    agent.do(HARVESTER, "board", FERRY, then=3)
    assert agent.slots("harvester").tolist() == [HARVESTER]
    assert np.array_equal(agent.seen["entities"][:, Feature.KIND], before)


@pytest.mark.parametrize("faction", ["colony", "brood"])
def test_any_faction_plays_by_the_masks(faction):
    env = parallel_env("two_fords", factions={1: faction}, players=[1])
    seen = env.reset(seed=0)[0]["player_1"]
    offered = [name.partition(":") for name in np.compress(seen["action_mask"].any(axis=0), env.verbs)]
    assert {
        env.scenario.rules.kinds[kind].faction for verb, _, kind in offered if verb in ("build", "train")
    } == {faction}


def test_a_trigger_wakes_the_computer_in_an_episode(tmp_path):
    (tmp_path / "a.toml").write_text("""format = 1
terrain.size = [32, 16]
players = [{}, { control = "none", credits = 500 }]
entities = [{ kind = "hq", player = 2, at = [20.5, 8.5] }]
triggers = [{ when = [{ time = 2 }], do = [{ wake = 2 }] }]
""")
    env = parallel_env(tmp_path / "a.toml", ticks_per_step=35)
    env.reset(seed=0)
    queues = [env.step({}) and len(env._engine.episode.world.production) for _ in range(2)]
    assert queues[0] == 0 < queues[1]


def test_order_each_does_what_single_commands_do(playtest):
    game = playtest(size=(64, 16), fog=True)
    own = [*game.spawn_many("tank", [(4, 2 + 3 * row) for row in range(4)]), game.spawn("harvester", (2, 8))]
    own.append(game.spawn("turret", (9, 9)))
    scout = game.spawn("harvester", (56, 8))
    others = [game.spawn("depot", (x, 4.5), 2) for x in (14.5, 60.5, 36.5)] + [
        game.spawn("crystal", (6.5, 14.5))
    ]
    game.step(4)
    game.remove(scout)
    game.move(own[:2], (9, 3))
    game.move(own[:2], (3, 3), queue=True)
    game.step(4)
    single = {Order.NONE: commands.Stop, Order.HOLD: commands.Hold, Order.ATTACK: commands.Attack}
    single |= {Order.MOVE: commands.Move, Order.ATTACK_MOVE: commands.AttackMove}
    random, ids = np.random.default_rng(0), [each.id for each in (*own, *others)] + [scout.id]
    for _ in range(20):
        one, other = game.clone(), game.clone()
        orders = random.choice([0, 1, 2, 3, 3, 3, 4], len(ids))
        rows = [
            (unit, order, random.choice(ids), *random.uniform(-9, 70, 2))
            for unit, order in zip(ids, orders, strict=True)
        ]
        assert one.seat(1).give(commands.OrderEach(1, rows)) is None
        for unit, order, target, *at in rows:
            aim = [at] if order in (Order.MOVE, Order.ATTACK_MOVE) else [target] * int(order == Order.ATTACK)
            other.seat(1).give(single[order](1, [unit], *aim))
        assert one.state_hash() == other.state_hash() != game.state_hash()
    assert "rows of" in game.seat(1).give(commands.OrderEach(1, [(ids[0], Order.BUILD, 0, 0, 0)]))
