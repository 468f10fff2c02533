"""Coding agents' transcripts as a source: failed commands are events, and what ended a failure is its draft fix."""

from slsm_daemon.sources.transcripts.source import TranscriptSource

__all__ = ["TranscriptSource"]
