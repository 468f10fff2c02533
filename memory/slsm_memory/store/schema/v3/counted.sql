-- The latest events that state their times, as checksums, so that a text which overlaps another counts none twice.
CREATE TABLE counted (
    id INTEGER PRIMARY KEY,
    level INTEGER NOT NULL,  -- as in cursors
    text TEXT NOT NULL,      -- the key of the cursor that they were read under
    origin TEXT NOT NULL,
    repeats TEXT,            -- the origin under which some of them had been counted already
    first REAL NOT NULL,
    last REAL NOT NULL,
    times BLOB NOT NULL,     -- 8 bytes for each event
    checksums BLOB NOT NULL  -- 4 bytes for each
);
CREATE INDEX counted_by_time ON counted (level, last);
