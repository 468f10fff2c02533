"""Logs that are compressed, or not UTF-8."""

import bz2
import gzip
import lzma
import subprocess
import sys
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conftest import EXECUTABLE
from slsm_daemon.sources.files.encodings import Encoding
from slsm_reflect.words import service_name

zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
PACKERS = {"gz": gzip.compress, "xz": lzma.compress, "bz2": bz2.compress, "zst": zstd.compress}
JAM = "2026-03-02T10:00:00Z ERROR kiln jammed\n"
WIDE = "\u0100\u0a0a\u4e00 😀 Größe"  # with bytes that look like newlines and NULs

pytestmark = pytest.mark.usefixtures("indexed")


def counts(reply):
    return {row["template"]: row["occurrences"] for row in reply["patterns"]}


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_log_that_was_rotated_and_packed_is_finished_from_its_archive(slsm, tmp_path, suffix):
    log, pack = tmp_path / "app.log", PACKERS[suffix]
    log.write_text(JAM * 3)
    slsm.json("watch", "add", log)
    slsm.json("reflect")
    (tmp_path / f"app.log.1.{suffix}").write_bytes(pack(JAM.encode() * 3) + pack(JAM.encode() * 2))
    log.write_text(JAM.replace(":00Z", ":01Z"))
    assert [slsm.json("reflect", "--days", 9999)["events"] for _ in range(2)] == [6, 6]
    assert service_name(f"app.log.1.{suffix}") == "app"


@pytest.mark.parametrize("suffix", ["xz", "bz2", "zst"])
def test_bombs_and_damage_are_reported(slsm, tmp_path, suffix):
    packed = PACKERS[suffix](JAM.encode() * 9)
    files = {"bomb": PACKERS[suffix](b"\0" * (10 << 20)), "cut": packed[:-5], "spoilt": packed[:12] + b"x" * 99}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    said = dict(line.split(": ")[1:3] for line in slsm.run("reflect", *files).stderr.splitlines())
    assert "500 times" in said["~/bomb"]
    assert "damaged" in said["~/cut"]
    assert "damaged" in said["~/spoilt"]


def test_a_window_that_is_too_large_is_not_called_damage(slsm, tmp_path):
    packer = zstd.ZstdCompressor(
        options={zstd.CompressionParameter.window_log: 28, zstd.CompressionParameter.hash_log: 6}
    )
    (tmp_path / "app.log.zst").write_bytes(packer.compress(JAM.encode()) + packer.flush())
    assert "too much memory. Unpack it with zstd" in slsm.run("reflect", "app.log.zst").stderr


@pytest.mark.parametrize("bom", ["\ufeff", ""], ids=["marked", "unmarked"])
@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_a_wide_log_is_read_however_its_writes_are_cut(slsm, tmp_path, codec, bom):
    record = f"ERROR no {'size' if not bom else WIDE}\r\n    at weigh (scale.js:1:2)\r\nINFO fine\r\n"
    content, path = (bom + record * 4).encode(codec), tmp_path / "app.log"
    step = len(record.encode(codec))
    for end in (step + len(bom) * 2 - 1, 2 * step - 5, len(content)):
        with path.open("ab") as file:
            file.write(content[file.tell() : end])
        reply = slsm.json("reflect", path)
    assert counts(reply) == {record[6:].split("\r")[0]: 4}


def test_the_daemon_follows_a_wide_log_across_a_restart(daemon, slsm):
    with daemon.log.open("w", encoding="utf-16", buffering=1) as file:
        for total in (2, 4):
            daemon.start()
            file.write(f"ERROR no {WIDE}\n" * 2)
            daemon.counts(total)
            daemon.stop()
    assert counts(slsm.json("reflect")) == {f"no {WIDE}": 4}


def test_a_wide_log_may_be_long_packed_and_piped(home):
    text = f"INFO {WIDE} {'.' * 999}\n" * 600 + f"ERROR no {WIDE}\n"
    packed = gzip.compress((text * 3).encode("utf-16"), 0)
    done = subprocess.run([EXECUTABLE, "reflect", "-"], input=packed, capture_output=True, check=True)
    assert f"new p-1  no {WIDE}\n\n3 errors" in done.stdout.decode()


@given(st.text("a\n\u0100\u0a0a\u0a00\u4e00"), st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"]))
def test_lines_are_found_in_bytes_where_they_are_in_text(text, codec):
    encoding, content = Encoding(codec), text.encode(codec)
    assert encoding.first_line(content) == len(text[: text.find("\n") + 1].encode(codec))
    assert encoding.whole_lines(content) == len(text[: text.rfind("\n") + 1].encode(codec))
    assert encoding.written_part(content + b"\0" * 5) == content


def test_a_pattern_from_a_latin_1_log_matches_the_pasted_error(slsm, tmp_path):
    error = "ERROR Prüfung für Gerät fehlgeschlagen"
    (tmp_path / "app.log").write_bytes(f"{error}\n".encode("latin-1") * 3)
    slsm.json("review", "accept", slsm.json("reflect", "app.log")["patterns"][0]["id"], "--fix", "Set the size")
    assert slsm.json("context", error)["patterns"][0]["id"] == "slsm-001"


def test_a_stray_byte_leaves_a_log_utf_8(slsm, tmp_path):
    (tmp_path / "app.log").write_bytes("ERROR 窯が詰まった\n".encode() * 3 + b"ERROR bad byte \xff\n")
    assert counts(slsm.json("reflect", "app.log")) == {"窯が詰まった": 3}


def test_another_code_page_gets_a_message_and_is_read_again_once_it_is_stated(slsm, tmp_path):
    (tmp_path / "app.log").write_bytes("ERROR 窯が詰まった\nERROR kiln jammed\n".encode("shift_jis") * 3)
    slsm.json("watch", "add", "app.log")
    for _ in range(2):
        assert "source's `encoding`" in slsm.run("reflect").stderr
    slsm.json("watch", "add", "app.log", "--encoding", "Shift-JIS")
    for _ in range(2):
        reply = slsm.json("reflect", "app.log")
        assert (counts(reply)["窯が詰まった"], counts(reply)["kiln jammed"], reply["notices"]) == (3, 3, [])


def test_stating_the_code_page_that_was_assumed_counts_nothing_again(slsm, tmp_path):
    (tmp_path / "app.log").write_bytes("ERROR café is closed\n".encode("cp1252") * 3)
    slsm.json("reflect", "app.log")
    assert counts(slsm.json("reflect", "app.log", "--encoding", "latin-1")) == {"café is closed": 3}


def test_a_skipped_file_is_never_reported_as_free_of_errors(slsm, log, tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs" / "a.bin").write_bytes(bytes(range(256)))
    assert "nothing was read" in slsm.json("reflect", "logs", code=1)["error"]
    log("INFO fine", name="logs/b.log")
    assert slsm.run("reflect", "logs").stdout == "1 source could not be read in full. The rest held no error.\n"
    assert slsm.json("reflect", "logs")["notices"][0]["skipped"]
