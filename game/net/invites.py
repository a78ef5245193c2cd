"""Invites and tickets, which are an address, a secret and a fingerprint; and this machine's addresses."""

import base64
import hashlib
import ipaddress
import re
import secrets
import unicodedata
from dataclasses import dataclass

import ifaddr

from game.net.errors import JoinError

DEFAULT_PORT = 47615
LOOPBACK = "127.0.0.1"
SECRET_LETTERS, FINGERPRINT_LETTERS, CHECK_LETTERS = 16, 26, 4
"""The parts of an invite's code, at five bits a letter."""
CODE_LETTERS = SECRET_LETTERS + FINGERPRINT_LETTERS + CHECK_LETTERS
_INVITE = re.compile(
    r"(?:[^/]{0,200}(?::|\bjoin)\s+|(?:invite|ticket|watch):)?(?u:[\W_]{0,8}?)(?:https?://)?"
    r"(?:\[([0-9a-f:.]{2,45})\]|([a-z0-9][a-z0-9._-]{0,252})):([0-9]{1,5})/([a-z0-9]{1,200})(?u:[\W_]*)",
    re.IGNORECASE | re.ASCII,
)
"""With any label, quotes, link or full stop from a chat. Other words may be a part that broke off."""


@dataclass(frozen=True)
class Invite:
    address: str
    port: int
    secret: str
    fingerprint: str
    """Of the host's certificate."""

    @classmethod
    def parse(cls, text: str) -> "Invite":
        found = _INVITE.fullmatch("".join(it for it in text if unicodedata.category(it) != "Cf").strip())
        if not found or not 0 < int(found[3]) < 2**16:
            raise JoinError(
                f"That is not an invite. One is like 192.168.1.5:{DEFAULT_PORT}/ "
                f"followed by {CODE_LETTERS} letters and digits."
            )
        code = found[4].lower()
        if len(code) != CODE_LETTERS:
            fault = "cut short" if len(code) < CODE_LETTERS else "too long"
            raise JoinError(
                f"The invite is {fault}: it has {len(code)} letters and digits after the slash, "
                f"and should have {CODE_LETTERS}. Copy it again."
            )
        secret, fingerprint = code[:SECRET_LETTERS], code[SECRET_LETTERS:-CHECK_LETTERS]
        invite = cls(found[1] or found[2], int(found[3]), secret, fingerprint)
        if invite.code != code:
            raise JoinError("The invite is mistyped, somewhere after the slash. Copy it again.")
        return invite

    @property
    def code(self) -> str:
        """It ends in a checksum, so that a slip is not taken for another host. That leaves out the address,
        which a user may have to change."""
        text = self.secret + self.fingerprint
        return text + base32(hashlib.sha256(text.encode()).digest())[:CHECK_LETTERS]

    @property
    def place(self) -> str:
        return f"[{self.address}]:{self.port}" if ":" in self.address else f"{self.address}:{self.port}"

    def __str__(self) -> str:
        return f"{self.place}/{self.code}"


def base32(data: bytes) -> str:
    return base64.b32encode(data).decode().lower()


def new_secret() -> str:
    return base32(secrets.token_bytes(SECRET_LETTERS))[:SECRET_LETTERS]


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
