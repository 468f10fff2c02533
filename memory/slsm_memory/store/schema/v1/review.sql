-- What people decided in `slsm review`. Never pruned.

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    batch INTEGER NOT NULL,  -- the decisions of one command, which are undone together
    undone INTEGER NOT NULL DEFAULT 0,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,   -- the id of a proposal or of a pattern
    title TEXT NOT NULL,
    time REAL NOT NULL,
    target TEXT,             -- the pattern or proposal that the subject went into, or came out of
    repo TEXT,               -- set when that pattern is in a team playbook
    reason TEXT,
    until REAL,              -- when a snooze ends, or how far the person had seen the errors
    threshold INTEGER,       -- the events in one hour that end a snooze
    trail TEXT NOT NULL      -- JSON: what undoing it has to put back
);
CREATE INDEX decisions_by_subject ON decisions (subject);
