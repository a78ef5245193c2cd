"""Mines, builds one factory, and sends buggies at the far corner in packs of eight."""

from game.ai.bot import Bot
from game.sim.commands import AttackMove, Build, Gather, Train
from game.sim.seat import Seat
from game.sim.state.entities import Order


class RushBot(Bot):
    def take_turn(self, seat: Seat) -> None:
        view, me = seat.observe(), seat.player
        seen = view.entities

        def ids(kind: str, player: int = me, idle: bool = False) -> tuple[int, ...]:
            wanted = (seen.kind == view.scenario.rules.index(kind)) & (seen.player == player)
            return tuple(seen.id[wanted & ((seen.order == Order.NONE) | (not idle))].tolist())

        if not ids("hq"):
            return
        x, y = seen.position[seen.rows_of(ids("hq"))[0]].tolist()
        # `give` returns the reason when the rules refuse a command, so it is safe just to try.
        if crystals := ids("crystal", player=0):
            seat.give(Gather(me, ids("harvester", idle=True), crystals[0]))
        if not ids("factory"):
            seat.give(Build(me, ids("harvester")[:1], "factory", (x, y + 8)))
        elif not len(view.production):
            seat.give(Train(me, ids("factory")[0], "buggy"))
        if len(pack := ids("buggy", idle=True)) >= 8:
            width, height = view.scenario.terrain.size
            seat.give(AttackMove(me, pack, (width - x, height - y)))
            self.memory["packs sent"] = self.memory.get("packs sent", 0) + 1
