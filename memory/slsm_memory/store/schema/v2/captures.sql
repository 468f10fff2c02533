-- What ended a failure in an agent's session. Whether a person has confirmed or discarded it is in `decisions`.

CREATE TABLE captures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    repo BLOB NOT NULL,     -- the only repository that sees it
    pattern TEXT NOT NULL,  -- the regex of its cause
    fixes TEXT NOT NULL,    -- JSON: objects with `step` and `command`
    title TEXT NOT NULL,
    category TEXT NOT NULL,
    place TEXT NOT NULL,
    cause TEXT NOT NULL,
    text TEXT NOT NULL,     -- the cause with its trace
    UNIQUE (repo, pattern, place, fixes)
);

CREATE TABLE rescues (
    capture_id INTEGER NOT NULL,
    session TEXT NOT NULL,
    time REAL NOT NULL,
    PRIMARY KEY (capture_id, session)
) WITHOUT ROWID;
