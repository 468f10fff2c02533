ALTER TABLE runs ADD is_evening INTEGER;  -- whether the traffic had tailed off; NULL until the pause after it is overdue

-- The routine lines of the last half hour, in slots of a few seconds, which show how a log's traffic ended.
CREATE TABLE tallies (
    slot INTEGER NOT NULL,
    service TEXT NOT NULL,
    source TEXT NOT NULL,
    lines REAL NOT NULL,
    PRIMARY KEY (slot, service, source)
) WITHOUT ROWID;
