"""Connections that have yet to show an invite: how many there may be, and how fast they may guess."""

from collections.abc import Callable

from game.net import limits
from game.net.errors import ProtocolError
from game.net.limits import Rate, TokenBucket
from game.net.members import Peer
from game.net.messages import GREETING, HELLO, parse_message, this_release


class Admission:
    def __init__(self) -> None:
        self.unauthenticated: list[Peer] = []
        self._buckets: dict[tuple[str, Rate], TokenBucket] = {}

    def arrive(self, peer: Peer) -> None:
        alike = sum(each.address == peer.address for each in self.unauthenticated)
        if (
            len(self.unauthenticated) >= limits.MAX_UNAUTHENTICATED
            or alike >= limits.MAX_UNAUTHENTICATED_AN_ADDRESS
        ):
            peer.close("The host has too many connections just now.")
        else:
            self.unauthenticated.append(peer)

    def receive(self, peer: Peer, data: bytes) -> None:
        if peer.hello or len(data) > limits.MAX_HELLO_BYTES:
            raise ProtocolError("a guest must begin with one short greeting")
        theirs, ours = parse_message(GREETING, data), this_release()
        if theirs.release != ours.release:
            peer.close(
                f"The host has Isofront {ours.release}, and you have {theirs.release}. Use one release."
            )
        elif theirs.layout != ours.layout:
            peer.close(f"The host has another build of Isofront {ours.release} than you. Use one release.")
        else:
            peer.hello = parse_message(HELLO, data)

    def advance(self, now: float, let_in: Callable[[Peer], bool]) -> None:
        """`let_in` says whether a greeting's secret is known.

        An address that has guessed wrong too often is not refused but kept waiting, so that a guesser can't
        lock out those who share its address.
        """
        for peer in self.unauthenticated:
            if peer.hello and not peer.closed:
                guesses, arrivals = (
                    self._buckets.setdefault((peer.address, rate), TokenBucket(rate, now))
                    for rate in (limits.GUESSES, limits.ARRIVALS)
                )
                if not (guesses.holds(now) and arrivals.holds(now)):
                    continue
                if let_in(peer):
                    arrivals.take(now)
                else:
                    guesses.take(now)
                    peer.close("This invite or ticket is no longer good. Ask the host for the invite.")
            elif now - peer.opened_at > limits.HELLO_SECONDS:
                peer.close("No invite came in time.")
        self.unauthenticated = [each for each in self.unauthenticated if not (each.closed or each.member)]
        self._buckets = {key: it for key, it in self._buckets.items() if not it.holds(now, key[1].burst)}
