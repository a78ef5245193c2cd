"""The Brood: creatures and living buildings."""

from modelling.brood import buildings, defences, fighters, flyers, small_creatures
from modelling.brood.giant import matriarch

MAKERS = (
    *small_creatures.MAKERS,
    *fighters.MAKERS,
    matriarch,
    *flyers.MAKERS,
    *buildings.MAKERS,
    *defences.MAKERS,
)
