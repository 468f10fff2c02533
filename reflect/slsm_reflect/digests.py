"""Short names for texts, which two texts do not share by chance."""

from _blake2 import blake2b  # hashlib's own, without the 5 ms in which that loads OpenSSL


def digest(content: bytes, size: int) -> bytes:
    return blake2b(content, digest_size=size).digest()
