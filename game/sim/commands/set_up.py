"""The commands with which a test sets up a match. No seat may give them."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from game.content.levels.level import MAX_ENTITIES
from game.sim.economy.sites import shut_in_refusal
from game.sim.health import set_health
from game.sim.lifecycle import remove, spawn
from game.sim.movement.exits import standing_places
from game.sim.navigation.grid import true_grid
from game.sim.schema import (
    Command,
    EntityId,
    EntityIds,
    Expected,
    KindName,
    Locations,
    Number,
    Owner,
    PlayerNumber,
)
from game.sim.shapes import cells_of, on_map, snap
from game.sim.state.world import World
from game.sim.vision.fog import update_sight

MAX_CREDITS = 10**9


@dataclass(frozen=True)
class Spawn(Command):
    """Add finished entities, free of cost and supply."""

    player: Owner
    kind: KindName
    points: Locations
    facing: Annotated[
        Number, Field(ge=-1e6, le=1e6), Expected("`facing` must be a finite number of degrees.")
    ] = 0.0

    def refusal(self, world: World) -> str | None:
        terrain, kind = world.terrain, world.rules.kinds[self.kind]
        if len(world.entities) + len(self.points) > MAX_ENTITIES:
            return f"A match holds at most {MAX_ENTITIES:,} entities."
        if kind.neutral and self.player:
            return f"{kind.title} belongs to nobody. Leave the player out."
        footprint = kind.cells_across
        centres = snap(footprint, np.array(self.points, float).reshape(-1, 2))
        if not (inside := on_map(terrain.size, centres, footprint / 2)).all():
            x, y = self.points[inside.argmin()]
            size = "{} x {}".format(*terrain.size)
            return f"{kind.title} at ({x:g}, {y:g}) would be off the map, which is {size} m. Spawn it inside."
        if kind.mobile:
            blocked = terrain.blocked_for(kind.moves)[centres[:, 1].astype(int), centres[:, 0].astype(int)]
        else:
            blocked = np.array(
                [terrain.blocked[cells_of(centre, footprint)].any() for centre in centres], bool
            )
        if blocked.any():
            x, y = self.points[blocked.argmax()]
            return (
                f"{kind.title} at ({x:g}, {y:g}) would be in rock, water or a cliff. Spawn it on open ground."
            )
        if not kind.mobile:
            return shut_in_refusal(world, centres, footprint / 2)
        index = world.rules.index(self.kind)
        covered = true_grid(world, world.stats.medium[index]).clearance[*centres.astype(int).T[::-1]] == 0
        if (
            covered.any()
            and not (found := standing_places(world, self.player, index, centres[covered])[1]).all()
        ):
            x, y = centres[covered][found.argmin()]
            return f"{kind.title} at ({x:g}, {y:g}) has no room to stand. Spawn it on open ground."
        return None

    def execute(self, world: World) -> None:
        points = np.array(self.points, float).reshape(-1, 2)
        rows = spawn(world, world.rules.index(self.kind), self.player, points, self.facing)
        world.entities.free_of_supply[rows] = True
        update_sight(world)


@dataclass(frozen=True)
class Remove(Command):
    """Take entities away, without a wreck."""

    entities: EntityIds

    def refusal(self, world: World) -> str | None:
        gone = np.compress(world.entities.rows_of(self.entities) < 0, self.entities)
        return f"There is no entity {gone[0]}." if len(gone) else None

    def execute(self, world: World) -> None:
        remove(world, np.isin(world.entities.id, self.entities))
        update_sight(world)


@dataclass(frozen=True)
class SetCredits(Command):
    player: PlayerNumber
    amount: Annotated[
        Number, Field(ge=0, le=MAX_CREDITS), Expected(f"Credits must be a number from 0 to {MAX_CREDITS:,}.")
    ]

    def execute(self, world: World) -> None:
        world.players.credits[self.player] = self.amount


@dataclass(frozen=True)
class SetHealth(Command):
    entity: EntityId
    health: Annotated[Number, Field(ge=0), Expected("Health must be a number, and at least 0.")]

    def refusal(self, world: World) -> str | None:
        if not len(rows := world.entities.living_rows([self.entity])):
            return f"There is no entity {self.entity}."
        title, full = (
            world.rules.kind_at(world.entities.kind[rows[0]]).title,
            world.entities.max_health[rows[0]],
        )
        return f"{title} has at most {full:g} health." if np.float32(min(self.health, 1e30)) > full else None

    def execute(self, world: World) -> None:
        set_health(world, world.entities.living_rows([self.entity]), self.health)


class Checkpoint(Command):
    """Marks in the log where a match was saved. The tables hold all of the state, so it changes nothing."""

    def execute(self, world: World) -> None:
        pass
