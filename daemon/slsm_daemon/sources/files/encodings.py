"""Finding the lines in a log's bytes, and turning them into the UTF-8 that the reader takes.

Offsets are always the file's own, so a bookmark means the same whatever the encoding.
"""

from contextlib import suppress

from slsm_reflect.decoding import STRAY_BYTES, marked_encoding


class Encoding:
    def __init__(self, codec: str) -> None:
        self.codec = codec
        self._newline = "\n".encode(codec)
        self.width = len(self._newline)

    def to_utf_8(self, text: bytes, *, has_strays: bool = False) -> bytes:
        """It has the same lines, without NULs."""
        if self.width > 1:
            return text.decode(self.codec, "replace").replace("\0", "").replace("\ufeff", "").encode()
        if b"\0" in text:
            text = text.translate(None, b"\0")
        if self.codec != "utf-8":
            return text.decode(self.codec, "replace").encode(errors="replace")
        return text.decode(errors=STRAY_BYTES).encode() if has_strays else text

    def was_misread(self, message: str) -> bool:
        """Whether it would have come out otherwise if no encoding had been stated."""
        with suppress(UnicodeError):
            return message.encode(self.codec).decode(errors=STRAY_BYTES) != message
        return False

    def ends_line(self, before: bytes) -> bool:
        """Whether a line starts after these bytes, as it does after a hole."""
        return before[-self.width :] in (b"", self._newline, bytes(self.width))

    def first_line(self, text: bytes) -> int:
        """Its length with its newline, or 0 if it has none."""
        place = text.find(self._newline)
        while place > 0 and place % self.width:  # the halves of two other characters
            place = text.find(self._newline, place + 1)
        return place + self.width if place >= 0 else 0

    def whole_lines(self, text: bytes, but: int = 0) -> int:
        """The length of all the whole lines, but for so many at the end."""
        place = len(text)
        for _ in range(but + 1):
            place = text.rfind(self._newline, 0, place)
            while place > 0 and place % self.width:
                place = text.rfind(self._newline, 0, place + self.width - 1)
            if place < 0:
                return 0
        return place + self.width

    def hole_at(self, block: bytes) -> int:
        """The length of the NULs that it starts with."""
        return (len(block) - len(block.lstrip(b"\0"))) // self.width * self.width

    def written_part(self, block: bytes) -> bytes:
        """Without half a character or NULs at its end. These may yet be filled in, as they are on network shares."""
        whole = block[: len(block) - len(block) % self.width]
        length = len(whole.rstrip(b"\0"))
        return whole[: length + -length % self.width]


def encoding_of(sample: bytes, stated: str | None) -> Encoding:
    """A byte order mark outranks what was stated, which may be for a whole folder."""
    if marked := marked_encoding(sample):
        return Encoding(marked)
    unmarked = _unmarked_utf_16(sample)
    if stated in ("utf-16", "utf-32"):
        return Encoding(f"{stated}-{'be' if unmarked == 'utf-16-be' else 'le'}")
    return Encoding(stated or unmarked or "utf-8")


def _unmarked_utf_16(sample: bytes) -> str | None:
    """A program whose log is truncated under it writes no new mark."""
    sample = sample[Encoding("utf-16-le").hole_at(sample) :]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) * 0.4 + 1 and not min(even, odd):
        return "utf-16-le" if odd else "utf-16-be"
    return None
