"""Hosted matches. Only the host simulates; each guest sends commands and gets its own observations."""

from game.net.errors import ConnectionLostError, JoinError
from game.net.remote_seat import RemoteSeat, connect

__all__ = ["ConnectionLostError", "JoinError", "RemoteSeat", "connect"]
