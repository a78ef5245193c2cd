"""Makes the stock models: `uv run assets/scripts/make_models.py`."""

from functools import partial

from modelling import nature
from modelling.gltf import glb
from output import run


def model_file(make):
    return {f"{make.__name__}.glb": glb(make())}


if __name__ == "__main__":
    makers = (*nature.MAKERS,)
    run("models", {make.__name__: partial(model_file, make) for make in makers})
