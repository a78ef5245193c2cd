"""Environments for reinforcement learning: PettingZoo's parallel API, and Gymnasium's as `Isofront-v0`."""

try:
    import gymnasium

    from game.env.features import Feature, MapLayer, Total
    from game.env.multi_agent import IsofrontParallelEnv
    from game.env.single_agent import IsofrontEnv
except ModuleNotFoundError as error:
    error.add_note('The environments need the `env` extra: pip install "isofront[env]".')
    raise

__all__ = ["Feature", "IsofrontEnv", "IsofrontParallelEnv", "MapLayer", "Total", "parallel_env"]

parallel_env = IsofrontParallelEnv
gymnasium.register("Isofront-v0", "game.env:IsofrontEnv")
