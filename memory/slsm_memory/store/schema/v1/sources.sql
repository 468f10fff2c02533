-- How far each source has been read. Only the source that wrote a value can make sense of it.
CREATE TABLE cursors (
    level INTEGER NOT NULL,  -- errors, warnings and the rest are read apart, so that asking for more counts nothing twice
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (level, key)
) WITHOUT ROWID;

-- How the daemon's inputs fared when it last looked.
CREATE TABLE health (
    origin TEXT PRIMARY KEY,
    lag INTEGER NOT NULL,  -- bytes not read yet
    fault TEXT,
    notice TEXT
) WITHOUT ROWID;
