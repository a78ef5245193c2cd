"""Chooses the clip and frame of every entity, from what a player observes of it."""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, kernel
from game.content.models.mesh import CLIP, Action, Mesh
from game.content.rules.abilities import Ability
from game.geometry.arrays import Array, Flags, Ints, Mask, Numbers, Record, Records
from game.geometry.exact import wrapped
from game.render.scene import Instances
from game.sim.observation import EVERYONE, Observation, Sightings
from game.sim.state.events import Events, EventType
from game.sim.state.ids import IdIndex, row_of
from game.sim.state.world import TICK_SECONDS

BLEND_SECONDS, ATTACK_BLEND_SECONDS = 0.2, 0.05
MIN_SPEED = 0.2
"""Metres a second. A unit that is only jostled does not walk."""
STOP_SECONDS, WORK_SECONDS = 0.12, 0.7
"""For how long a step, and a report of work, keep their clips playing."""
BUILDER_REACH = 1.5
"""Metres between the edges of a builder and its site."""
IDLE, MOVE, ATTACK, WORK, DEATH, BUILD, MOVING_ATTACK = map(int, Action)
LONG_AGO = -1e6
BANK_PER_ACCELERATION, MAX_BANK, BANK_EASING = 0.045, 0.6, 0.18
"""An aircraft's slope for each m/s² of its turn; the most; and the share of a change that one tick makes."""

PLAYBACK = np.dtype(
    [
        ("action", np.int32),
        ("previous", np.int32),  # The action that is fading out.
        ("switched", np.float64),  # Seconds, as are the next three.
        ("fired", np.float64),
        ("moved", np.float64),
        ("worked", np.float64),
        ("loops", np.float64),  # Of the move clip, so far.
        ("step", np.float64),  # The loops of the last tick.
        ("bank", np.float64, 2),  # The rise per metre to an aircraft's right: now, and a tick before.
        ("offset", np.float64),  # From 0 to 1, so that neighbours are out of step.
    ]
)

Playbacks = Annotated[Array, PLAYBACK]
Clips = Annotated[Array, CLIP, 2]
SightingRecords = Annotated[Records, Sightings.record_type]


class Animator:
    """Keeps a `PLAYBACK` for each row of the latest observation's entities."""

    def __init__(self, observation: Observation, meshes: Sequence[Mesh]) -> None:
        """Kinds past the end of `meshes` play no clips."""
        kinds = len(observation.rules.kinds)
        self.clips, self._strides = np.zeros((kinds, len(Action)), CLIP), np.ones(kinds)
        for kind, mesh in enumerate(meshes[:kinds]):
            if mesh.poses:
                self.clips[kind], self._strides[kind] = mesh.poses.clips, mesh.poses.stride or 1
        self._flies, self._playback = observation.stats.flies, np.zeros(0, PLAYBACK)
        self.add_tick(observation, observation)

    def add_tick(self, before: Observation, now: Observation) -> None:
        entities = now.entities
        fired, working = np.zeros((2, len(entities)), bool)
        working[entities.living_rows(now.production.building[~now.production.held_up])] = True
        for events in now.events if now is not before else ():
            if events.what in (EventType.FIRED, EventType.USED):
                fired[entities.living_rows(events.id[_seen_to_act(now, events)])] = True
            elif events.what == EventType.MINED:
                working[entities.living_rows(events.id)] = True
            elif events.what == EventType.WORKED:
                working[_builders(now, events)] = True
        self.carry_over(before, now)
        _choose_actions(self._playback, entities.records, fired, working, self.clips, now.tick * TICK_SECONDS)

    def carry_over(self, before: Observation, now: Observation) -> None:
        """Follow the entities to their new rows, at the next tick or within the same one."""
        earlier, self._playback = self._playback, np.zeros(len(now.entities), PLAYBACK)
        old, seconds = before.entities, now.tick * TICK_SECONDS
        strides = self._strides[: None if now.tick > before.tick else 0]
        _follow(
            self._playback,
            now.entities.records,
            earlier,
            old.records,
            old.index,
            strides,
            self._flies,
            seconds,
        )

    def set_frames(self, instances: Array, now: Observation, blend: float, rows: Ints | None = None) -> None:
        """For all the entities, or those in `rows`. `blend` is 0 at the tick before, and 1 at `now`."""
        playback = self._playback if rows is None else self._playback.take(rows)
        entities = now.entities if rows is None else now.entities.take(rows)
        seconds = (now.tick + blend) * TICK_SECONDS
        _set_frames(instances, playback, entities.records, self.clips, seconds, 1.0 - blend)


def _seen_to_act(now: Observation, events: Events) -> Mask:
    """Whether the attack clip plays: for a first weapon, or for an ability that is aimed or has a shot."""
    assert events.slot is not None
    if events.what == EventType.FIRED:
        return np.asarray(events.slot == 0)
    keys, which = np.unique(events.kind.astype(int) * 256 + events.slot, return_inverse=True)
    specs = [now.stats.payload_spec(*divmod(key, 256)) for key in keys.tolist()]
    return np.array([isinstance(it, Ability) and (it.aimed or bool(it.shot)) for it in specs], bool)[which]


def _builders(now: Observation, sites: Events) -> Ints:
    """Those who work on the sites. Another side's orders can't be seen, so there it is whoever stands by."""
    entities, stats, teams = now.entities, now.stats, now.players.side
    rows = np.flatnonzero(stats.works[entities.kind])
    gaps = np.abs(entities.position[rows, None] - sites.position).max(axis=2)
    near = gaps < stats.radius[entities.kind[rows], None] + stats.radius[sites.kind] + BUILDER_REACH
    known = (teams[entities.player[rows]] == teams[now.player]) | (now.player == EVERYONE)
    assigned = np.where(
        known[:, None],
        entities.order_target[rows, None] == sites.id,
        entities.player[rows, None] == sites.player,
    )
    return rows.compress((near & assigned).any(axis=1))


@entry_kernel
def _follow(
    playback: Playbacks,
    now: SightingRecords,
    earlier: Playbacks,
    before: SightingRecords,
    index: IdIndex,
    strides: Numbers,
    flies: Flags,
    seconds: float,
) -> None:
    """Carry each entity's playback over and, given `strides`, add the distance that it has gone."""
    for row, entity in enumerate(now):
        found = row_of(index, entity.id) if len(earlier) else -1
        if found < 0 or before[found].kind != entity.kind:
            one = playback[row]
            one["switched"] = one["fired"] = one["moved"] = one["worked"] = LONG_AGO
            one["offset"] = one["loops"] = entity.id * 0.618034 % 1
            continue
        playback[row] = earlier[found]
        if len(strides) == 0:
            continue
        one, old = playback[row], before[found]
        east, north = entity.position.x - old.position.x, entity.position.y - old.position.y
        one["step"], ahead = 0, 0.0
        if east * east + north * north > (MIN_SPEED * TICK_SECONDS) ** 2:
            ahead = east * math.cos(entity.heading) + north * math.sin(entity.heading)
            one["moved"], one["step"] = seconds, ahead / strides[entity.kind]
            one["loops"] += one["step"]
        if flies[entity.kind]:
            swerve = wrapped(entity.heading - old.heading) * ahead / TICK_SECONDS**2
            wanted, one["bank"][1] = (
                min(max(BANK_PER_ACCELERATION * swerve, -MAX_BANK), MAX_BANK),
                one["bank"][0],
            )
            one["bank"][0] += BANK_EASING * (wanted - one["bank"][0])


@entry_kernel
def _choose_actions(
    playback: Playbacks, entities: SightingRecords, fired: Flags, working: Flags, clips: Clips, seconds: float
) -> None:
    for row, entity in enumerate(entities):
        one, own = playback[row], clips[entity.kind]
        if fired[row]:
            one["fired"] = seconds
        if working[row]:
            one["worked"] = seconds
        moving = own[MOVE]["steps"] > 0 and seconds - one["moved"] < STOP_SECONDS
        attacking = seconds - one["fired"] < own[ATTACK]["seconds"]
        if entity.progress < 1:
            action = BUILD
        elif moving:
            action = MOVE
        elif attacking:
            action = ATTACK
        elif own[WORK]["steps"] > 0 and seconds - one["worked"] < WORK_SECONDS:
            action = WORK
        else:
            action = IDLE
        if action != one["action"]:
            # Going back in the middle of a fade takes it up from where it has got to.
            left = 1 - _faded_in(one, seconds) if action == one["previous"] else 0.0
            one["previous"], one["action"] = one["action"], action
            one["switched"] = LONG_AGO if action == BUILD else seconds - left * _blend_seconds(action)


@kernel
def _blend_seconds(action: int) -> float:
    return ATTACK_BLEND_SECONDS if action == ATTACK else BLEND_SECONDS


@kernel
def _faded_in(one: Record, seconds: float) -> float:
    return float(min((seconds - one["switched"]) / _blend_seconds(one["action"]), 1.0))


@entry_kernel
def _set_frames(
    instances: Instances,
    playback: Playbacks,
    entities: SightingRecords,
    clips: Clips,
    seconds: float,
    behind: float,
) -> None:
    for row, entity in enumerate(entities):
        one, own, frames = playback[row], clips[entity.kind], instances[row]["frames"]
        # What is only remembered stands still.
        clock = 0.0 if entity.remembered else seconds
        walked = (one["loops"] - one["step"] * behind) % 1
        if instances[row]["altitude"] > 0:
            # Wings and rotors push no ground back, so they keep their own time.
            walked = (clock / max(own[MOVE]["seconds"], 1e-6) + one["offset"]) % 1
            bank, heading = (
                one["bank"][0] * (1 - behind) + one["bank"][1] * behind,
                instances[row]["angles"][0],
            )
            instances[row]["slope"][0], instances[row]["slope"][1] = (
                bank * math.sin(heading),
                -bank * math.cos(heading),
            )
        shot = (seconds - one["fired"]) / max(own[ATTACK]["seconds"], 1e-6)
        for slot in range(2):
            action = one["previous"] if slot else one["action"]
            clip = own[action]
            if action == MOVE:
                phase = walked
            elif action == ATTACK:
                phase = min(shot, 1.0)
            elif action == BUILD:
                phase = entity.progress
            else:
                phase = (clock / max(clip["seconds"], 1e-6) + one["offset"]) % 1
            frames[slot] = clip["first"] + phase * clip["steps"]
        frames[2] = 1 - _faded_in(one, seconds)
        layers = own[MOVING_ATTACK]
        if one["action"] == MOVE and shot < 1 and layers["steps"] > 0:
            moment, steps = shot * layers["steps"], own[MOVE]["steps"]
            frames[0] = layers["first"] + int(moment) * (steps + 1) + walked * steps
            frames[1], frames[2] = frames[0] + steps + 1, moment % 1
