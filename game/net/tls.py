"""TLS 1.3 with no authority: a host makes its own certificate, and its invite holds the fingerprint."""

import hashlib
import secrets
import ssl
import tempfile
from datetime import datetime
from pathlib import Path

from game.content.problems import UserError
from game.net.invites import FINGERPRINT_LETTERS, base32


class WrongCertificateError(ssl.SSLCertVerificationError):
    """The other end is not the host that made the invite."""


def fingerprint_of(certificate: bytes) -> str:
    return base32(hashlib.sha256(certificate).digest())[:FINGERPRINT_LETTERS]


def guest_context(fingerprint: str) -> ssl.SSLContext:
    """For asyncio. With any other certificate the handshake itself fails, so nothing can be sent."""

    class PinnedObject(ssl.SSLObject):
        def do_handshake(self) -> None:
            super().do_handshake()
            if fingerprint_of(self.getpeercert(binary_form=True) or b"") != fingerprint:
                raise WrongCertificateError

    context = _context(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # The fingerprint stands for both.
    context.sslobject_class = PinnedObject
    return context


def host_context() -> tuple[ssl.SSLContext, str]:
    """With a new key, and its certificate's fingerprint."""
    context, password = _context(ssl.PROTOCOL_TLS_SERVER), secrets.token_hex(32).encode()
    context.num_tickets = 0  # No session is resumed.
    key, certificate = _self_signed(password)
    # `ssl` reads a key only from a file. Without the password, whatever a disk keeps of that is useless.
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "host.pem")
            path.write_bytes(key + ssl.DER_cert_to_PEM_cert(certificate).encode())
            context.load_cert_chain(path, password=password)
    except OSError as error:
        raise UserError(f"The host can't write a temporary file for its certificate: {error}.") from error
    return context, fingerprint_of(certificate)


def _context(side: ssl._SSLMethod) -> ssl.SSLContext:
    context = ssl.SSLContext(side)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


def _self_signed(password: bytes) -> tuple[bytes, bytes]:
    """A key as encrypted PEM, and its certificate as DER. No guest reads the name or the dates."""
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, PrivateFormat

    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Isofront")
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime(2000, 1, 1))
        .not_valid_after(datetime(9999, 12, 31))
        .sign(key, SHA256())
    )
    return (
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, BestAvailableEncryption(password)),
        certificate.public_bytes(Encoding.DER),
    )
