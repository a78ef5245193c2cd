"""Makes the stock models: `uv run assets/scripts/make_models.py`."""

from functools import partial

from modelling import aircraft, brood, buildings, installations, landmarks, nature, specialists, vehicles
from modelling.bastion import bastion
from modelling.gltf import glb
from modelling.walker import walker
from output import run

MAKERS = (
    *vehicles.MAKERS,
    walker,
    *specialists.MAKERS,
    bastion,
    *aircraft.MAKERS,
    *buildings.MAKERS,
    *installations.MAKERS,
    *landmarks.MAKERS,
    *nature.MAKERS,
    *brood.MAKERS,
)


def model_file(make):
    return {f"{make.__name__}.glb": glb(make())}


if __name__ == "__main__":
    run("models", {make.__name__: partial(model_file, make) for make in MAKERS})
