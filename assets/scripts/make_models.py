"""Makes the stock models: `uv run assets/scripts/make_models.py`."""

from functools import partial

from modelling import brood, colony, nature, neutral_buildings
from modelling.gltf import glb
from output import run

MAKERS = (*colony.MAKERS, *brood.MAKERS, *neutral_buildings.MAKERS, *nature.MAKERS)


def model_file(make):
    return {f"{make.__name__}.glb": glb(make())}


if __name__ == "__main__":
    run("models", {make.__name__: partial(model_file, make) for make in MAKERS})
