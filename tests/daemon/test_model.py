"""Random writes, rotations and restarts, against the model that each error written is counted once."""

import gzip
import os
import re
import shutil
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from slsm_daemon.service.tailer import Tailer
from slsm_daemon.sources.files.chunks import ChunkReader
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings
from slsm_memory.home import Home
from slsm_memory.store.database import open_state

BANNER = "INFO shop 1.0 is starting\n"
RECORDS = (
    "INFO order {} is paid\n",
    "ERROR order {} failed\n",
    'ERROR order {} failed\nTraceback (most recent call last):\n  File "a.py", line 1, in pay\n    pay()\nKeyError: 1\n',
)


class Tailing(RuleBasedStateMachine):
    """Records are `dated`, or state no time and are `numbered`, or are one line that is `repeated` word for word."""

    @initialize(
        pattern=st.sampled_from(["app.log", "*.log", "app.log*"]),
        banner=st.sampled_from(["", BANNER]),
        records=st.sampled_from(["dated", "numbered", "repeated"]),
    )
    def start(self, pattern, banner, records="numbered"):
        self.records = records
        self.stack = ExitStack()
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.home, self.log, self.banner = Home(folder / "home"), folder / "app.log", banner
        self.settings = Settings(sources=(FileSettings(str(folder / pattern)),))
        self.db = self.stack.enter_context(open_state(self.home))
        self.now, self.orders, self.rotations = 1.8e9, 0, 0
        self.written, self.counted = Counter(), Counter()
        self.append(self.log, banner)
        self.tailer = Tailer(self.home, self.db, self.settings)
        self.turn(1)

    def append(self, path, text):
        if text or not path.exists():
            with path.open("a") as file:
                file.write(text)
            self.touch(path)

    def touch(self, path):
        self.now += 0.01
        os.utime(path, (self.now, self.now))

    def empty(self):
        os.truncate(self.log, 0)
        self.touch(self.log)

    def record(self, kind):
        self.orders += 1
        text = RECORDS[1].format(0) if self.records == "repeated" else RECORDS[kind].format(self.orders)
        self.expect(text)
        return time.strftime("%FT%TZ ", time.gmtime(self.now - 1)) + text if self.records == "dated" else text

    def expect(self, text):
        self.written.update(record.strip() for record in re.findall(r"(?ms)^ERROR (.*?)(?=^ERROR|^INFO|\Z)", text))

    def glance(self):
        """The daemon is woken by a change, and looks before the last record has settled."""
        self.tailer.files.wake(self.now)
        self.turn(0.3)

    def settle(self, seconds=(3, 3, 3)):
        for each in seconds:
            self.turn(each)

    def rotated(self, number):
        return self.log.with_name(f"app.log.{number}")

    def make_room(self):
        """Logs rotate minutes apart at the least."""
        self.turn(0)
        if self.records == "repeated":  # nothing but having been seen tells such a log from the next
            self.settle((3, 70, 3))
        self.now += 120
        for number in range(self.rotations, 0, -1):
            for suffix in ("", ".gz"):
                if (old := self.rotated(f"{number}{suffix}")).exists():
                    old.rename(self.rotated(f"{number + 1}{suffix}"))
        self.rotations += 1

    @rule(kinds=st.lists(st.integers(0, 2), min_size=1, max_size=4))
    def write(self, kinds):
        self.append(self.log, "".join(map(self.record, kinds)))

    @rule(kind=st.integers(0, 2), share=st.floats(0, 1))
    def write_in_two(self, kind, share):
        text = self.record(kind)
        cut = int(len(text) * share)
        self.append(self.log, text[:cut])
        self.glance()
        self.append(self.log, text[cut:])

    @rule(seconds=st.sampled_from([0.1, 1, 2.5, 15, 400]), batches=st.sampled_from([None, 1]))
    def turn(self, seconds, batches=None):
        self.now += seconds
        for stored in islice(self.tailer.turn(self.now), batches):
            self.counted.update(event.message for event in stored.batch.events)

    @rule()
    def restart(self):
        self.tailer.close()
        self.tailer = Tailer(self.home, self.db, self.settings)

    @rule(late=st.booleans())
    def rename(self, late):
        self.make_room()
        self.log.rename(self.rotated(1))
        self.append(self.log, self.banner)
        if late:
            self.turn(2.5)
            self.append(self.rotated(1), self.record(1))

    @rule(seen_halfway=st.booleans(), unread=st.booleans())
    def copytruncate(self, seen_halfway, unread):
        self.make_room()
        self.append(self.log, self.record(1) if unread else "")
        shutil.copy(self.log, self.rotated(1))
        self.touch(self.rotated(1))
        if seen_halfway:
            self.turn(2.5)
        self.empty()
        self.append(self.log, self.banner)

    @precondition(lambda self: self.rotated(1).exists())
    @rule(seen_halfway=st.booleans())
    def compress(self, seen_halfway):
        plain, packed = self.rotated(1), self.rotated("1.gz")
        packed.write_bytes(gzip.compress(plain.read_bytes()))
        os.utime(packed, (self.now, plain.stat().st_mtime))
        if seen_halfway:
            self.turn(2.5)
        plain.unlink()

    @precondition(lambda self: self.rotations)
    @rule()
    def expire(self):
        """The oldest file is deleted, and its inode is free for another."""
        self.settle((3, 70, 3, 3))
        for suffix in ("", ".gz"):
            self.rotated(f"{self.rotations}{suffix}").unlink(missing_ok=True)
        self.rotations -= 1

    @rule(kind=st.integers(1, 2))
    def copytruncate_into_olddir(self, kind):
        self.settle((3, 70, 3))
        self.write([kind])
        self.glance()
        self.empty()
        self.append(self.log, self.banner)
        self.glance()
        self.settle()  # a restart within these seconds would forget the record

    @rule(alike=st.booleans(), seen_empty=st.booleans(), kinds=st.lists(st.integers(0, 2), max_size=3))
    def run_again(self, alike, seen_empty, kinds):
        """As `make > app.log` does. Unless it is seen empty, more of the same text looks like an append."""
        self.settle((3, 70, 3))
        before = self.log.read_text()
        self.empty()
        if seen_empty or (self.records == "repeated" and not alike):
            self.glance()
        if alike and self.records != "dated":
            self.expect(before)
            self.append(self.log, before)
        else:
            self.append(self.log, self.banner + "".join(map(self.record, kinds)))
        self.settle()

    @rule(kind=st.integers(0, 2), draft=st.sampled_from([".app.log.x7", "app.log.tmp"]), seen_halfway=st.booleans())
    def replace_with_longer_copy(self, kind, draft, seen_halfway):
        """As rsync and editors do."""
        if self.records == "repeated":
            self.settle((3, 70, 3))
        self.append(self.log.with_name(draft), self.log.read_text() + self.record(kind))
        if seen_halfway:
            self.glance()
        self.log.with_name(draft).rename(self.log)

    @precondition(lambda self: self.records == "dated")
    @rule(share=st.floats(0, 1), kind=st.integers(0, 2))
    def overwrite_with_longer_copy(self, share, kind):
        """As scp does."""
        text = self.log.read_text() + self.record(kind)
        cut = int(len(text) * share)
        self.empty()
        self.append(self.log, text[:cut])
        self.glance()
        self.append(self.log, text[cut:])

    def teardown(self):
        if not hasattr(self, "tailer"):
            return
        with self.stack:
            self.settle((3, 3, 3, 70, 3, 3, 400, 3, 3, 3, 3))
            self.tailer.close()
            assert self.counted == self.written
            assert self.db.execute("SELECT total(events) FROM counts").fetchone()[0] == self.written.total()


TestTailing = Tailing.TestCase
TestTailing.settings = settings(max_examples=60, stateful_step_count=20)


def test_a_new_log_with_the_same_banner_does_not_take_the_cursor_of_a_copy():
    story = Tailing()
    story.start("app.log", BANNER)
    story.write([1])
    story.copytruncate(seen_halfway=True, unread=True)
    story.rename(late=False)
    story.restart()
    story.teardown()


def test_an_earlier_shorter_copy_leaves_the_cursor_for_the_later_one():
    story = Tailing()
    story.start("*.log", BANNER)
    story.copytruncate(seen_halfway=False, unread=False)
    story.write([1, 2, 2])
    story.copytruncate(seen_halfway=True, unread=True)
    story.copytruncate(seen_halfway=True, unread=True)
    story.teardown()


def test_an_archive_waits_for_its_own_original_among_logs_that_held_only_a_banner():
    story = Tailing()
    story.start("app.log", BANNER)
    for late in (False, False, False, False, True):
        story.rename(late)
        story.compress(seen_halfway=False)
    story.teardown()


def test_a_log_that_is_empty_when_recognised_and_filled_when_read_counts_once(monkeypatch):
    story, read = Tailing(), ChunkReader.next

    def write_first(*arguments, **options):
        monkeypatch.undo()
        story.write([1, 1, 1])
        return read(*arguments, **options)

    story.start("app.log", "")
    story.touch(story.log)
    story.restart()
    monkeypatch.setattr(ChunkReader, "next", write_first)
    story.turn(0.1)
    story.teardown()


def test_a_copy_on_the_inode_of_a_log_that_held_only_a_banner_continues_its_original():
    story = Tailing()
    story.start("app.log", BANNER)
    story.rename(late=False)
    story.write([1, 0])
    story.turn(15)
    story.turn(15)
    story.restart()
    story.append(story.rotated(1), story.log.read_text().removeprefix(BANNER))
    story.empty()
    story.teardown()


def test_an_unread_copy_is_not_taken_for_the_start_of_a_later_log():
    story = Tailing()
    story.start("app.log", BANNER)
    story.copytruncate(seen_halfway=False, unread=True)
    story.write([2, 2, 0, 2])
    copy = story.rotated(1).rename(story.log.with_name("not-seen-yet"))
    story.turn(2.5)
    story.copytruncate(seen_halfway=False, unread=False)
    copy.rename(story.rotated(2))
    story.teardown()


@pytest.mark.parametrize("pattern", ["app.log", "app.log*"])
def test_a_copy_on_the_inode_of_a_banner_waits_for_the_truncation(pattern):
    story = Tailing()
    story.start(pattern, BANNER)
    story.rename(late=False)
    story.settle((3, 70, 3))
    story.write([1])
    story.append(story.rotated(1), story.log.read_text().removeprefix(BANNER))
    story.settle()
    story.empty()
    story.teardown()


@pytest.mark.parametrize("records", ["dated", "numbered", "repeated"])
@pytest.mark.parametrize(
    "moves",
    [
        lambda story: story.copytruncate_into_olddir(2),
        lambda story: (story.write([1]), story.glance(), story.copytruncate(seen_halfway=False, unread=False)),
        lambda story: (story.write([1]), story.glance(), story.replace_with_longer_copy(1, ".app.log.x7", False)),
        lambda story: (story.write([1]), story.settle(), story.replace_with_longer_copy(1, "app.log.tmp", True)),
        lambda story: (story.write([1]), story.run_again(alike=True, seen_empty=False, kinds=[1])),
    ],
    ids=["olddir", "copy beside it", "rsync", "draft", "run again"],
)
def test_the_last_record_counts_once_whatever_becomes_of_its_file(records, moves):
    story = Tailing()
    story.start("app.log*", "", records)
    for _ in range(3):
        moves(story)
        story.settle()
    story.teardown()
