"""The drills beside SMAX, in one process on one core, by CPU time."""

import os
import time

import gymnasium
import numpy as np

from tests.benchmarks.timing import compare

STEPS, ROUNDS = 250, 15


def drill_steps(level, ticks_per_step=8):
    env = gymnasium.make(
        "game.env:Isofront-v0", level=level, opponent="normal", ticks_per_step=ticks_per_step
    )
    env.action_space.seed(0)
    env.reset(seed=0)

    def run():
        for _ in range(STEPS):
            if any(env.step(env.action_space.sample())[2:4]):
                env.reset()

    return run


def smax_steps(name):
    """Drawing the actions, the step, the observations and the reset are all one jitted call."""
    import jax
    from jaxmarl.environments.smax import HeuristicEnemySMAX, map_name_to_scenario

    env = HeuristicEnemySMAX(scenario=map_name_to_scenario(name))

    @jax.jit
    def step(key, state):
        key, acting, stepping = jax.random.split(key, 3)
        actions = jax.random.randint(acting, (len(env.agents),), 0, env.action_spaces[env.agents[0]].n)
        seen, state, rewards, ended, _ = env.step(
            stepping, state, dict(zip(env.agents, actions, strict=True))
        )
        return key, state, (seen, rewards, ended)

    key = jax.random.PRNGKey(0)
    state = env.reset(key)[1]

    def run():
        nonlocal key, state
        for _ in range(STEPS):
            key, state, results = step(key, state)
            jax.block_until_ready(results)

    return run


def milliseconds_a_step(run):
    start = time.process_time()
    run()
    return (time.process_time() - start) * 1000 / STEPS


def drills():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})  # The threads that JAX starts inherit this.
    try:
        for level, name, target in (("drill_5v6", "5m_vs_6m", 1), ("drill_27v30", "27m_vs_30m", 0.5)):
            runs = drill_steps(level), smax_steps(name)
            ours, theirs = np.array([list(map(milliseconds_a_step, runs)) for _ in range(1 + ROUNDS)])[1:].T
            compare(f"A step of `{level}`, of 8 ticks", ours, f"SMAX `{name}`", theirs, target)
    finally:
        os.sched_setaffinity(0, cores)
