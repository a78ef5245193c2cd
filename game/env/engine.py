"""What the two environments share: episodes of one level, by player number. Agents act only through seats."""

import copy
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded

from game.ai.bot import Bot
from game.env.decoding import checked, decode
from game.env.encoding import Encoded, Encoder, constants_of
from game.env.episode import Episode
from game.env.layout import SpaceLayout
from game.env.options import EnvOptions
from game.env.picture import OverheadView
from game.geometry.arrays import Array
from game.match.seating import Bots, check_seats, difficulties_of, seat_bots, with_controls
from game.sim.observation import Observation
from game.sim.seat import Seat
from game.sim.state.world import TICKS_PER_SECOND

DEFAULT_SECONDS = 1800
SEEDS = 2**63

Opponent = str | Bot | Callable[[], Bot] | None


class Transition(NamedTuple):
    observation: Encoded
    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, Any]


class _Agent:
    """A player's seat, and what it was last shown."""

    def __init__(self, seat: Seat, encoder: Encoder) -> None:
        self.seat, self.encoder = seat, encoder
        self.look()

    def look(self) -> None:
        self.view: Observation = self.seat.observe()
        self.shown = self.encoder.encode(self.view)


class Engine:
    def __init__(
        self, level: str | Path, players: Iterable[int] | None, opponent: Opponent, options: EnvOptions
    ) -> None:
        self.options, self.scenario = options, options.open(level)
        seats, drill = dict(enumerate(self.scenario.level.players, 1)), self.scenario.level.drill
        # A seat of nobody's is left to the level's triggers, if it has any.
        free = [
            seat for seat, it in seats.items() if it.control != "none" or not self.scenario.level.triggers
        ]
        self.players = free if players is None else sorted(set(players))
        check_seats(self.scenario, self.players)
        if not self.players:
            raise ValueError("There is no seat for an agent. Name one in `players`.")
        self._opponent, self._opposed = opponent, [seat for seat in free if seat not in self.players]
        controls: Bots = {seat: "normal" for seat in self._opposed if seats[seat].control == "human"}
        if opponent is not None:
            controls = dict.fromkeys(self._opposed, "none" if callable(opponent) else opponent)
        self._seated = with_controls(
            self.scenario, difficulties_of(self.scenario, controls) | dict.fromkeys(self.players, "none")
        )
        self._last_tick = (
            options.max_seconds or (drill.seconds if drill else DEFAULT_SECONDS)
        ) * TICKS_PER_SECOND
        self.layout = SpaceLayout(self.scenario, self.players, options)
        self._constants = constants_of(self.layout)
        self._agents: dict[int, _Agent] = {}
        """Those who are still playing."""
        self._episode: Episode | None = None
        self._overhead: OverheadView | None = None

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("Call reset() first.")
        return self._episode

    def reset(
        self, seed: int | None, random: np.random.Generator
    ) -> dict[int, tuple[Encoded, dict[str, Any]]]:
        seed = int(random.integers(SEEDS)) if seed is None else seed % SEEDS
        bots = seat_bots(self._seated, seed, dict.fromkeys(self.players))
        if isinstance(self._opponent, Bot):
            bots |= {seat: copy.deepcopy(self._opponent) for seat in self._opposed}
        elif callable(self._opponent):
            bots |= {seat: self._opponent() for seat in self._opposed}
        episode = self._episode = self._episode or Episode(self.scenario, seed)
        episode.restart(seed, bots)
        self._agents = {
            it: _Agent(episode.seat(it), Encoder(self.layout, self._constants)) for it in self.players
        }
        return {player: (agent.shown, _info(agent, 0)) for player, agent in self._agents.items()}

    def step(self, actions: Mapping[int, Any]) -> dict[int, Transition]:
        """A player who gives no action waits. One whose episode has ended gets no more transitions."""
        episode, agents = self.episode, self._agents
        if not agents:
            raise ResetNeeded("The episode has ended. Call reset().")
        given = [
            (player, checked(self.layout, action)) for player, action in actions.items() if player in agents
        ]
        refusals = dict.fromkeys(agents, 0)
        for player, action in given:
            agent = agents[player]
            for command in decode(self.layout, player, action, agent.shown, agent.encoder.ids):
                refusals[player] += agent.seat.give(command) is not None
        episode.run(self.options.ticks_per_step)
        transitions = {}
        for player, agent in list(agents.items()):
            before = agent.view
            agent.look()
            view = agent.view
            terminated = view.over or view.players.defeated.item(player)
            truncated = not terminated and view.tick >= self._last_tick
            reward = float(self.options.reward(before, view))
            transitions[player] = Transition(
                agent.shown, reward, terminated, truncated, _info(agent, refusals[player])
            )
            if terminated or truncated:
                del agents[player]
        return transitions

    def render(self, player: int) -> Array | None:
        if self.options.render_mode is None:
            return None
        self._overhead = self._overhead or OverheadView(self.scenario)
        return self._overhead.draw(self.episode.observe(player))


def _info(agent: _Agent, refused: int) -> dict[str, Any]:
    view = agent.view
    return {"won": view.players.won.item(view.player), "refused": refused, "left_out": agent.encoder.left_out}
