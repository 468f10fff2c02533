-- The new columns of old rows are filled in by `rederivation`, which knows the user's rules.

CREATE TABLE new_clusters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    template TEXT NOT NULL,
    signals TEXT NOT NULL,
    place TEXT NOT NULL DEFAULT '',     -- in the user's code, for a fault of the code
    status TEXT NOT NULL DEFAULT 'quiet'
        CHECK (status IN ('quiet', 'pending', 'snoozed', 'accepted', 'rejected', 'resolved', 'merged')),
    merged_into INTEGER,
    pinned INTEGER NOT NULL DEFAULT 0,
    title TEXT,
    proposed_at REAL,
    resolved_at REAL,                   -- stays when the problem returns
    parent INTEGER                      -- new rules divided it from that cluster, whose decision it shares
);
INSERT INTO new_clusters (id, template, signals, status, merged_into, pinned, title, proposed_at) SELECT * FROM clusters;
DELETE FROM sqlite_sequence WHERE name = 'new_clusters';
UPDATE sqlite_sequence SET name = 'new_clusters' WHERE name = 'clusters';  -- ids are never reused
DROP TABLE clusters;
ALTER TABLE new_clusters RENAME TO clusters;
CREATE INDEX clusters_by_status ON clusters (status) WHERE status != 'quiet';
CREATE INDEX clusters_by_title ON clusters (title) WHERE title IS NOT NULL;

ALTER TABLE shapes ADD place TEXT NOT NULL DEFAULT '';
ALTER TABLE shapes ADD service TEXT NOT NULL DEFAULT '';
ALTER TABLE shapes ADD source TEXT NOT NULL DEFAULT '';  -- the first to have it, whose share it counts towards
ALTER TABLE shapes ADD repo TEXT;                        -- it came from this repository, and is seen only there
ALTER TABLE shapes ADD ends_program INTEGER NOT NULL DEFAULT 0;

-- shapes.pattern_id is about the playbooks that hold everywhere. This is about those of untrusted repositories.
CREATE TABLE repo_coverage (
    repo TEXT NOT NULL,
    shape_id INTEGER NOT NULL,
    pattern_id TEXT NOT NULL,
    PRIMARY KEY (repo, shape_id)
) WITHOUT ROWID;

-- Runs of one shape's events, which keep time more finely than counts do, but not for ever.
CREATE TABLE spans (
    first REAL NOT NULL,
    shape_id INTEGER NOT NULL,
    last REAL NOT NULL,
    events INTEGER NOT NULL,
    PRIMARY KEY (first, shape_id)
) WITHOUT ROWID;
