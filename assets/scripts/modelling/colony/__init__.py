"""The Colony: machines and their buildings."""

from modelling.colony import aircraft, buildings, installations, specialists, vehicles
from modelling.colony.bastion import bastion
from modelling.colony.walker import walker

MAKERS = (
    *vehicles.MAKERS,
    walker,
    *specialists.MAKERS,
    bastion,
    *aircraft.MAKERS,
    *buildings.MAKERS,
    *installations.MAKERS,
)
