-- The outages that the daemon has alerted on. Problems are given by a shape each, which outlasts merging and accepting.
CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    state TEXT NOT NULL CHECK (state IN ('muted', 'firing', 'over')),
    first REAL NOT NULL,
    last REAL NOT NULL,
    over_at REAL NOT NULL,
    leaders TEXT NOT NULL,  -- JSON: what the alert was about, and then its causes
    members TEXT NOT NULL   -- JSON: all that it named
);

-- Errors of a service, or of a pattern, from before the daemon watched the one or knew the other.
CREATE TABLE backlogs (
    kind TEXT NOT NULL CHECK (kind IN ('service', 'pattern')),
    name TEXT NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (kind, name)
) WITHOUT ROWID;

-- The alerts that some receiver has yet to take.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    made REAL NOT NULL,
    alert TEXT NOT NULL  -- JSON
);

CREATE TABLE receivers (
    key TEXT PRIMARY KEY,    -- a digest of the command or the URL, which may hold a token
    name TEXT NOT NULL,
    taken INTEGER NOT NULL,  -- the id of the last alert that it has taken
    allowance REAL NOT NULL, -- how many messages the limit on the rate left it
    allowed_at REAL NOT NULL,
    failures INTEGER NOT NULL,  -- in a row
    fault TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE mutes (
    service TEXT PRIMARY KEY,  -- empty for all of them
    until REAL NOT NULL
) WITHOUT ROWID;

-- The logs that the daemon has said it cannot read. Those of one alert share their time.
CREATE TABLE blind_spots (
    source TEXT PRIMARY KEY,
    since REAL NOT NULL
) WITHOUT ROWID;
