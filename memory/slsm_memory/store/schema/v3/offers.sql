-- The cause and fix that an agent has attached to a proposal, and that no person has confirmed. All text is redacted.
CREATE TABLE offers (
    cluster_id INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- 0 for the cause
    text TEXT NOT NULL,
    command TEXT,
    destructive INTEGER NOT NULL,
    PRIMARY KEY (cluster_id, position)
) WITHOUT ROWID;
