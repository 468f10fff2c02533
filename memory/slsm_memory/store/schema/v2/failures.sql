-- The last failure that `slsm run` or the hook saw in each folder, for `slsm learn`. All text is redacted.

CREATE TABLE last_failures (
    folder BLOB PRIMARY KEY,
    message TEXT NOT NULL,  -- the cause
    text TEXT NOT NULL,     -- the cause with its trace
    time REAL NOT NULL
);
