"""Gives and takes an entity's statuses. Its stats follow at the next `refresh_stats`."""

from game.compiled import kernel
from game.geometry.arrays import Record, Records
from game.sim.state.entities import MAX_STATUSES
from game.sim.state.time import FOREVER


@kernel
def slot_of_status(entity: Record, status: int) -> int:
    """-1 if it doesn't have it. Status -1 finds the first empty slot."""
    for slot in range(MAX_STATUSES):
        if entity.statuses[slot] == status:
            return slot
    return -1


@kernel
def give_status(entity: Record, statuses: Records, status: int, tick: int) -> None:
    slot = slot_of_status(entity, status)
    if slot < 0:
        slot = slot_of_status(entity, -1)
        if slot < 0:
            slot = 0
            for other in range(MAX_STATUSES):
                slot = other if entity.status_ends[other] < entity.status_ends[slot] else slot
        entity.statuses[slot], entity.statuses_changed = status, True
    entity.status_ends[slot] = tick + statuses[status].ticks if statuses[status].ticks else FOREVER
    # What brought the status on doesn't also end it.
    entity.interruptions &= ~statuses[status].until


@kernel
def take_status(entity: Record, status: int) -> None:
    """The rest close up, so that the first slot tells whether it has any."""
    slot = slot_of_status(entity, status)
    if slot >= 0:
        for later in range(slot + 1, MAX_STATUSES):
            entity.statuses[later - 1], entity.status_ends[later - 1] = (
                entity.statuses[later],
                entity.status_ends[later],
            )
        entity.statuses[-1], entity.status_ends[-1], entity.statuses_changed = -1, 0, True


@kernel
def expire_statuses(entity: Record, statuses: Records, tick: int) -> None:
    for slot in range(MAX_STATUSES - 1, -1, -1):
        status = entity.statuses[slot]
        if status >= 0 and (
            tick >= entity.status_ends[slot] or statuses[status].until & entity.interruptions
        ):
            take_status(entity, status)
