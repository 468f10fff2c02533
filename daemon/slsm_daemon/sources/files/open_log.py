"""The bytes of an open log, compressed or not, and the checksums by which it is recognised."""

import io
import os
import re
import struct
import sys
import zlib
from importlib import import_module

from slsm_daemon.sources.files.bookmarks import Bookmark
from slsm_daemon.sources.files.encodings import Encoding, encoding_of
from slsm_memory.config.habits import codec_named
from slsm_memory.errors import SlsmError
from slsm_reflect.compiling import built_in
from slsm_reflect.tuples import NamedTuple

ANCHOR_BYTES = 32 << 10
START_BYTES = 1 << 20
MAX_EXPANSION = 500  # logs expand 5 to 50 times
MAGIC_BYTES = 10  # show whether a file is compressed

_HEAD_BYTES = 256
_SAMPLE_BYTES = 4096
_OPENING_LINES = 8
_CHUNK_BYTES = 1 << 20
_ALWAYS_UNPACKED_BYTES = 8 << 20
_CONTROL_BYTES = bytes([*range(7), *range(14, 27), *range(28, 32), 127])
_HOLE = built_in(rb"\0{16,}")
_JSON_ARRAY = built_in(rb'\s*\[\s*\{\s*"')
_ZIP = b"PK\x03\x04"
_AT_EMPTY_PATH, _STATX_BTIME, _STATX_BYTES = 0x1000, 0x800, 256


class _Packing(NamedTuple):
    name: str
    magic: re.Pattern[bytes]
    module: str  # with the standard library's `open`, and imported when it is needed
    error: str = ""  # its own exception


_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_PACKINGS = (
    _Packing("gzip", re.compile(rb"\x1f\x8b\x08"), "gzip"),
    _Packing("xz", re.compile(rb"\xfd7zXZ\0"), "lzma", "LZMAError"),
    _Packing("bzip2", re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)"), "bz2"),
    _Packing("zstd", re.compile(rb"\x28\xb5\x2f\xfd|[P-_]\*M\x18"), _ZSTD, "ZstdError"),
)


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

    def birth(self) -> float | None:
        """When the file was made, if its file system says. `os.stat` does not ask for that on Linux."""
        import ctypes

        answer = ctypes.create_string_buffer(_STATX_BYTES)
        statx = getattr(ctypes.CDLL(None), "statx", None)
        if not statx or statx(self.descriptor, b"", _AT_EMPTY_PATH, _STATX_BTIME, answer):
            return None
        given, seconds, nanoseconds = struct.unpack_from("I76xqI", answer)
        return seconds + nanoseconds / 1e9 if given & _STATX_BTIME else None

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

    def encoding(self, stated: str | None) -> Encoding:
        return encoding_of(self.read(0, _SAMPLE_BYTES), stated and codec_named(stated))

    def why_not_text(self, stated: str | None) -> str | None:
        sample, encoding = self.read(0, _SAMPLE_BYTES), self.encoding(stated)
        if sample.startswith(_ZIP):
            return "A zip archive. Use `unzip -p FILE | slsm reflect -`."
        sample = encoding.to_utf_8(sample) if encoding.width > 1 else _HOLE.sub(b"", sample)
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
    """A compressed file. Reading on from within the last read is cheap; going further back unpacks it again."""

    packed = True

    def __init__(self, descriptor: int, packing: _Packing) -> None:
        super().__init__(descriptor)
        self._packing, self._module = packing, import_module(packing.module)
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
        self._unpacked = self._module.open(self._file, "rb")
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
        name, own_error = self._packing.name, getattr(self._module, self._packing.error, EOFError)
        if self._reached > max(MAX_EXPANSION * self._file.position, _ALWAYS_UNPACKED_BYTES):
            raise SlsmError(f"Expands more than {MAX_EXPANSION} times, like a {name} bomb. If it is a log, unpack it.")
        try:
            chunk: bytes = self._unpacked.read1(min(wanted, _CHUNK_BYTES))
        except (EOFError, OSError, MemoryError, zlib.error, own_error) as error:
            if getattr(error, "errno", None):  # the disk's, and not the decompressor's
                raise
            if isinstance(error, MemoryError) or "too much memory" in str(error):
                raise SlsmError(f"Packed with a window that takes too much memory. Unpack it with {name}.") from error
            chunk, self.damage = b"", f"A damaged or incomplete {name} file. It was read as far as it goes."
        if not chunk:
            self._length = self._reached
        return chunk


def open_log(descriptor: int) -> OpenLog:
    """Takes over the descriptor, even if it fails."""
    try:
        start = os.pread(descriptor, MAGIC_BYTES, 0)
        packing = next((packing for packing in _PACKINGS if packing.magic.match(start)), None)
        return OpenArchive(descriptor, packing) if packing else OpenLog(descriptor)
    except OSError:
        os.close(descriptor)
        raise
