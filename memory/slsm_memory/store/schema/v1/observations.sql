-- What the logs held. Times are Unix seconds, and all text is redacted.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- A set of shapes that are one problem. Its proposal id is "p-" and its id, which is never reused.
CREATE TABLE clusters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    template TEXT NOT NULL,
    signals TEXT NOT NULL,  -- sorted, separated by spaces
    status TEXT NOT NULL DEFAULT 'quiet'
        CHECK (status IN ('quiet', 'pending', 'snoozed', 'accepted', 'rejected', 'merged')),
    merged_into INTEGER,    -- the cluster that took its shapes
    pinned INTEGER NOT NULL DEFAULT 0,  -- a person or a source chose its shapes, so it never merges by itself
    title TEXT,             -- set by a source that names its problems
    proposed_at REAL
);
CREATE INDEX clusters_by_status ON clusters (status) WHERE status != 'quiet';
CREATE INDEX clusters_by_title ON clusters (title) WHERE title IS NOT NULL;

-- Narrows the clusters that a new shape is compared with.
CREATE TABLE cluster_keys (
    key INTEGER NOT NULL,
    cluster_id INTEGER NOT NULL,
    PRIMARY KEY (key, cluster_id)
) WITHOUT ROWID;

-- A causal line with its variable parts masked.
CREATE TABLE shapes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    template TEXT NOT NULL,
    signals TEXT NOT NULL,
    level INTEGER NOT NULL,
    cluster_id INTEGER NOT NULL,
    pattern_id TEXT         -- the playbook pattern that covers it
);
CREATE INDEX shapes_by_cluster ON shapes (cluster_id);
CREATE INDEX shapes_by_pattern ON shapes (pattern_id) WHERE pattern_id IS NOT NULL;

CREATE TABLE counts (
    shape_id INTEGER NOT NULL,
    source TEXT NOT NULL,
    hour INTEGER NOT NULL,  -- event time // 3600
    events INTEGER NOT NULL,
    first_seen REAL NOT NULL,
    last_seen REAL NOT NULL,
    PRIMARY KEY (shape_id, source, hour)
) WITHOUT ROWID;

-- The first few distinct wordings of each shape.
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    shape_id INTEGER NOT NULL,
    cause TEXT NOT NULL,
    text TEXT NOT NULL,
    source TEXT NOT NULL,
    line INTEGER NOT NULL,
    time REAL NOT NULL,
    events INTEGER NOT NULL  -- how many had this very cause
);
CREATE INDEX samples_by_shape ON samples (shape_id);

-- Causes and fixes that arrived with the events, from incidents and from agents' sessions.
CREATE TABLE drafts (
    shape_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('cause', 'fix')),
    text TEXT NOT NULL,
    command TEXT NOT NULL,  -- empty when there is none
    times INTEGER NOT NULL,
    PRIMARY KEY (shape_id, kind, text, command)
) WITHOUT ROWID;
