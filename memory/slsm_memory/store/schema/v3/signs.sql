-- Warnings, services' lines and silences are shapes too, with their kind of sign as a level below all others.
CREATE INDEX shapes_of_signs ON shapes (source) WHERE level < 10;

-- When each log was written. The pauses are what lies between.
CREATE TABLE runs (
    service TEXT NOT NULL,
    first REAL NOT NULL,
    source TEXT NOT NULL,
    last REAL NOT NULL,
    lines INTEGER NOT NULL,
    blur REAL NOT NULL,
    due REAL,  -- when the pause after it becomes a silence; 0 until that is worked out, and NULL once it is settled
    PRIMARY KEY (service, first, source)
) WITHOUT ROWID;
CREATE INDEX runs_by_time ON runs (last);
CREATE INDEX runs_unsettled ON runs (due) WHERE due IS NOT NULL;

-- The last line before a silence that a daemon was awake to see. Such a silence needs no other log to go on.
CREATE TABLE stops (
    service TEXT PRIMARY KEY,
    source TEXT NOT NULL,
    at REAL NOT NULL
) WITHOUT ROWID;
