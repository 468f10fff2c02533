-- The transcripts that it was read from; empty if the hook saw it.
ALTER TABLE rescues ADD source TEXT NOT NULL DEFAULT '';
