"""What can go wrong between a host and a guest."""

from game.content.problems import UserError


class JoinError(UserError):
    """The invite is wrong, or the host can't be reached or won't have this guest."""


class ConnectionLostError(JoinError):
    """The connection has ended since the guest joined."""


class ProtocolError(ValueError):
    """The other end sent what it must not. The text is a clause, such as "a message is too long"."""
