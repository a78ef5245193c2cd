"""Invites and tickets, which are an address with a secret, and the addresses that this machine has."""

import base64
import ipaddress
import re
import secrets
import unicodedata
from dataclasses import dataclass

import ifaddr

from game.net.errors import JoinError

DEFAULT_PORT = 47615
LOOPBACK = "127.0.0.1"
_INVITE = re.compile(
    r"(?:[^/]{0,200}(?::|\bjoin)\s+|(?:invite|ticket|watch):)?(?u:[\W_]{0,8}?)(?:https?://)?"
    r"(?:\[([0-9a-f:.]{2,45})\]|([a-z0-9][a-z0-9._-]{0,252})):([0-9]{1,5})/([a-z0-9]{1,64})(?u:[\W_]*)",
    re.IGNORECASE | re.ASCII,
)
"""With any label, quotes, link or full stop from a chat. Other words may be a part that broke off."""


@dataclass(frozen=True)
class Invite:
    address: str
    port: int
    secret: str

    @classmethod
    def parse(cls, text: str) -> "Invite":
        found = _INVITE.fullmatch("".join(it for it in text if unicodedata.category(it) != "Cf").strip())
        if not found or not 0 < int(found[3]) < 2**16:
            raise JoinError(f"That is not an invite. One looks like 192.168.1.5:{DEFAULT_PORT}/{'x' * 16}.")
        return cls(found[1] or found[2], int(found[3]), found[4].lower())

    @property
    def place(self) -> str:
        return f"[{self.address}]:{self.port}" if ":" in self.address else f"{self.address}:{self.port}"

    def __str__(self) -> str:
        return f"{self.place}/{self.secret}"


def new_secret() -> str:
    """Eighty random bits, in sixteen letters and digits."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def same_secret(given: str, known: str) -> bool:
    return secrets.compare_digest(given.encode(), known.encode())


def local_addresses() -> dict[str, str]:
    """Each IPv4 address with its interface's name: the likeliest for a home network first, loopback last."""
    found = {
        each.ip: str(adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith("127.")
    }

    def rank(text: str) -> tuple[bool, ...]:
        address = ipaddress.ip_address(text)
        # Containers and virtual machines mostly take 172.x.
        return address.is_global, address.is_link_local, text.startswith("172."), not text.startswith("192.")

    return {each: found[each] for each in sorted(found, key=rank)} | {LOOPBACK: "this computer only"}
