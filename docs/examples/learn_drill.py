"""Learns to win 27 against 30, by the cross-entropy method. It needs only numpy and the `env` extra.

Every trooper runs one small linear policy, which chooses between shooting, pulling back and holding on.
"""

import gymnasium
import numpy as np

from game.env import Feature

ENV = gymnasium.make(
    "game.env:Isofront-v0", level="drill_27v30", opponent="normal", ticks_per_step=4, max_seconds=30
)
VERB = {name: number for number, name in enumerate(ENV.unwrapped.verbs)}
OWN_SLOTS = ENV.action_space.shape[0]
LAST_CELL = ENV.action_space.nvec[0, 2:] - 1
PLACE = [Feature.X, Feature.Y]
SENSES, CHOICES, TASTES = 6, 3, 3
UNSEEN_SEEDS = range(1_000_000, 1_000_100)


def attack_move(entities):
    """The baseline: whoever has no order attack-moves to the middle of the enemy."""
    action = np.zeros((OWN_SLOTS, 4), int)
    action[entities[:OWN_SLOTS, Feature.ORDER] == 0, 0] = VERB["attack_move"]
    action[:, 2:] = entities[entities[:, Feature.ENEMY] == 1][:, PLACE].mean(axis=0)
    return action


def policy(weights):
    choosing, aiming = weights[:-TASTES].reshape(SENSES, CHOICES), weights[-TASTES:]

    def act(entities):
        own, slots = entities[:OWN_SLOTS], entities[:, Feature.ENEMY].nonzero()[0]
        foes, alive = entities[slots], own[:, Feature.PRESENT] == 1
        away = own[:, None, PLACE] - foes[:, PLACE]
        metres = np.linalg.norm(away, axis=2)
        nearest, health = metres.min(axis=1), own[:, Feature.HEALTH]
        senses = [
            np.ones(OWN_SLOTS),
            2 * health - 1,
            3 * (health - health[alive].mean()),
            3 * own[:, Feature.RELOADING],
            np.minimum(nearest, 10) / 2 - 3,
            nearest - nearest[alive].mean(),
        ]
        appeal = aiming[0] * foes[:, Feature.HEALTH] + aiming[1] * metres / 3 + aiming[2] * (metres < 5.9)
        retreat = 4 * away[np.arange(OWN_SLOTS), metres.argmin(axis=1)] / (nearest[:, None] + 1e-6)

        action = np.empty((OWN_SLOTS, 4), int)
        choice = (np.transpose(senses) @ choosing).argmax(axis=1)
        action[:, 0] = np.array([VERB["attack"], VERB["move"], VERB["hold"]])[choice]
        action[:, 1] = slots[appeal.argmax(axis=1)]
        action[:, 2:] = np.clip(own[:, PLACE] + retreat, 0, LAST_CELL)
        return action

    return act


def play(act, seed):
    """Whether it won, and a score that also counts the health that is left."""
    seen, info = ENV.reset(seed=seed)
    ended = False
    while not ended:
        seen, _, terminated, truncated, info = ENV.step(act(seen["entities"]))
        ended = terminated or truncated
    health, own, foes = seen["entities"][:, [Feature.HEALTH, Feature.OWN, Feature.ENEMY]].T
    return info["won"], health @ (own * info["won"] - foes)


def learn(generations=16, population=32, elite=6, episodes=2):
    random = np.random.default_rng(0)
    mean, spread = np.zeros(SENSES * CHOICES + TASTES), 1.0
    for generation in range(generations):
        candidates = random.normal(mean, spread, (population, len(mean)))
        seeds = range(generation * episodes, (generation + 1) * episodes)
        scores = np.array([np.mean([play(policy(each), seed)[1] for seed in seeds]) for each in candidates])
        best = candidates[scores.argsort()[-elite:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.3 * (1 - generation / generations)
        print(f"Generation {generation + 1}: mean score {scores.mean():.2f}", flush=True)
    return mean


def win_rate(act, seeds=UNSEEN_SEEDS):
    return np.mean([play(act, seed)[0] for seed in seeds])


if __name__ == "__main__":
    learned = policy(learn())
    print(f"Of {len(UNSEEN_SEEDS)} unseen starts, attack-move wins {win_rate(attack_move):.0%},", end=" ")
    print(f"and the learned policy {win_rate(learned):.0%}.")
