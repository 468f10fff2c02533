-- The latest events that state their times, as checksums, so that a text which overlaps another counts none twice.
CREATE TABLE counted (
    id INTEGER PRIMARY KEY,
    level INTEGER NOT NULL,  -- as in cursors
    text TEXT NOT NULL,      -- names one file, pipe or view of the journal
    is_excerpt INTEGER NOT NULL,
    origin TEXT NOT NULL,
    repeats TEXT,            -- the origin under which some of them had been counted already
    begins REAL NOT NULL,    -- the first time in that text
    first_written REAL NOT NULL,
    written REAL NOT NULL,   -- its file's time, when it was first read and now
    first REAL NOT NULL,
    last REAL NOT NULL,
    times BLOB NOT NULL,     -- 8 bytes for each event
    checksums BLOB NOT NULL  -- 4 bytes for each
);
CREATE INDEX counted_by_time ON counted (level, last);
CREATE INDEX counted_repeats ON counted (origin, repeats) WHERE repeats IS NOT NULL;
