-- Fixes that were shown after a command failed, and whether that command then succeeded. These are not votes.

CREATE TABLE deliveries (
    session TEXT NOT NULL,     -- an agent's session, or one day of `slsm run` in one folder
    pattern_id TEXT NOT NULL,
    command INTEGER NOT NULL,  -- a checksum, since a command line may hold secrets
    shown_at REAL NOT NULL,
    succeeded_at REAL,
    PRIMARY KEY (session, pattern_id)
) WITHOUT ROWID;
CREATE INDEX deliveries_by_pattern ON deliveries (pattern_id);
