"""The bytes of an open log, compressed or not, and the checksums by which it is recognised."""

import gzip
import io
import os
import re
import zlib

from slsm_daemon.sources.files.bookmarks import Bookmark
from slsm_memory.errors import SlsmError

ANCHOR_BYTES = 32 << 10
START_BYTES = 1 << 20
MAX_EXPANSION = 500  # logs expand 5 to 50 times, and gzip can reach 1,032

_HEAD_BYTES = 256
_SAMPLE_BYTES = 4096
_OPENING_LINES = 8
_GZIP_MAGIC = b"\x1f\x8b\x08"
_CHUNK_BYTES = 1 << 20
_ALWAYS_UNPACKED_BYTES = 8 << 20
_CONTROL_BYTES = bytes([*range(7), *range(14, 27), *range(28, 32), 127])
_HOLE = re.compile(rb"\0{16,}")
_JSON_ARRAY = re.compile(rb'\s*\[\s*\{\s*"')
_OTHER_PACKING = {b"\xfd7zXZ": "xzcat", b"BZh91": "bzcat", b"\x28\xb5\x2f\xfd": "zstdcat", b"PK\x03\x04": "unzip -p"}


class OpenLog:
    """A plain file. It owns its descriptor."""

    packed = False
    damage: str | None = None  # why it ends too early

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def read(self, offset: int, size: int) -> bytes:
        return os.pread(self.descriptor, size, offset)

    def length(self) -> int:
        return os.fstat(self.descriptor).st_size

    def remaining(self, offset: int) -> int:
        return max(self.length() - offset, 0)

    def close(self) -> None:
        os.close(self.descriptor)

    def head(self) -> int:
        """A checksum of the first line, which does not change as the log grows."""
        return zlib.crc32(self.read(0, _HEAD_BYTES).partition(b"\n")[0])

    def opening(self) -> tuple[int, ...]:
        """A checksum of each of the first few whole lines."""
        return tuple(map(zlib.crc32, self.read(0, _SAMPLE_BYTES).split(b"\n", _OPENING_LINES)[:-1]))

    def anchor(self, offset: int) -> int | None:
        """A checksum of what comes just before `offset`, or None if the file is not that long."""
        size = min(offset, ANCHOR_BYTES)
        before = self.read(offset - size, size)
        return zlib.crc32(before) if len(before) == size else None

    def holds(self, mark: Bookmark) -> bool:
        """Whether this is the text that was read up to the bookmark."""
        return zlib.crc32(self.read(0, mark.start_size)) == mark.start and self.anchor(mark.offset) == mark.anchor

    def begins_with(self, other: "OpenLog") -> bool:
        length = other.length()
        start = min(length, START_BYTES)
        return self.anchor(length) == other.anchor(length) and self.read(0, start) == other.read(0, start)

    def why_not_text(self) -> str | None:
        sample = self.read(0, _SAMPLE_BYTES)
        if tool := next((tool for magic, tool in _OTHER_PACKING.items() if sample.startswith(magic)), None):
            return f"Compressed, but not with gzip. Use `{tool} FILE | slsm reflect -`."
        sample = _HOLE.sub(b"", sample)
        if encoding := _wide_encoding(sample):
            return f"Written in {encoding}. Use `iconv -f {encoding} -t UTF-8 FILE | slsm reflect -`."
        if _JSON_ARRAY.match(sample):
            return "A JSON array, and not one record on each line. Use `jq -c '.[]' FILE | slsm reflect -`."
        if sample.count(b"\r") > 1 and b"\n" not in sample and b"\n" not in self.read(0, _CHUNK_BYTES):
            return "Its lines end in CR alone. Use `tr '\\r' '\\n' < FILE | slsm reflect -`."
        controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
        return "Not a text file." if controls > max(len(sample) // 20, 3) else None


class _Forwards(io.RawIOBase):
    """Reads from a position of its own, since duplicates of a descriptor share theirs."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self.position = descriptor, 0

    def read(self, size: int = -1) -> bytes:
        chunk = os.pread(self._descriptor, size, self.position)
        self.position += len(chunk)
        return chunk


class OpenArchive(OpenLog):
    """A gzip file. Reading on from within the last read is cheap; going further back unpacks it again."""

    packed = True

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor)
        self._length: int | None = None
        self._rewind()
        self._opening = self._unpack(0, _SAMPLE_BYTES)

    def read(self, offset: int, size: int) -> bytes:
        if offset + size <= _SAMPLE_BYTES:
            return self._opening[offset : offset + size]
        return self._unpack(offset, size)

    def length(self) -> int:
        while self._length is None:
            self._unpack(self._reached, _CHUNK_BYTES)
        return self._length

    def remaining(self, offset: int) -> int:
        """An estimate, from how far the file has expanded up to now."""
        return max(self._reached * super().length() // max(self._file.position, 1) - offset, 0)

    @property
    def _reached(self) -> int:
        return self._start + len(self._window)

    def _rewind(self) -> None:
        self._file = _Forwards(self.descriptor)
        self._gzip = gzip.GzipFile(fileobj=self._file, mode="rb")
        self._start, self._window = 0, bytearray()

    def _unpack(self, offset: int, size: int) -> bytes:
        if offset < self._start:
            self._rewind()
        while self._reached < offset + size and self._reached != self._length:
            self._window += self._next_chunk(offset + size - self._reached)
            passed = max(min(offset, self._reached) - ANCHOR_BYTES - self._start, 0)
            del self._window[:passed]
            self._start += passed
        return bytes(self._window[offset - self._start : offset - self._start + size])

    def _next_chunk(self, wanted: int) -> bytes:
        if self._reached > max(MAX_EXPANSION * self._file.position, _ALWAYS_UNPACKED_BYTES):
            raise SlsmError(f"Expands more than {MAX_EXPANSION} times, like a gzip bomb. If it is a log, gunzip it.")
        try:
            chunk = self._gzip.read1(min(wanted, _CHUNK_BYTES))
        except (EOFError, gzip.BadGzipFile, zlib.error):
            chunk, self.damage = b"", "A damaged or incomplete gzip file. It was read as far as it goes."
        if not chunk:
            self._length = self._reached
        return chunk


def open_log(descriptor: int) -> OpenLog:
    """Takes over the descriptor, even if it fails."""
    try:
        packed = os.pread(descriptor, len(_GZIP_MAGIC), 0) == _GZIP_MAGIC
        return OpenArchive(descriptor) if packed else OpenLog(descriptor)
    except OSError:
        os.close(descriptor)
        raise


def _wide_encoding(sample: bytes) -> str | None:
    if sample.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "UTF-32"
    if sample.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "UTF-16"
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) * 0.4 + 1 and not min(even, odd):
        return "UTF-16LE" if odd else "UTF-16BE"
    return None
