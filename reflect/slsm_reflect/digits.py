"""Zeroing a text's digits. Many lines differ in nothing else, so work on one can serve for all."""

ZEROED_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)


def zeroed(text: str) -> str:
    """Bytes are translated several times as fast as a text."""
    return text.encode(errors="surrogatepass").translate(ZEROED_DIGITS).decode(errors="surrogatepass")
