-- An entry's key is a hash of its pattern, so an edit to a playbook replaces only the entries that it changed.
CREATE TABLE entries (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    starter INTEGER NOT NULL,
    general INTEGER NOT NULL,
    position INTEGER NOT NULL
);
CREATE INDEX entries_by_id ON entries (id);

CREATE TABLE bodies (entry INTEGER PRIMARY KEY, pattern TEXT NOT NULL, profile TEXT NOT NULL);

CREATE TABLE anchors (anchor TEXT, entry INTEGER, literals TEXT, PRIMARY KEY (anchor, entry, literals)) WITHOUT ROWID;

CREATE TABLE postings (
    starter INTEGER,
    term TEXT,
    entry INTEGER,
    weight REAL NOT NULL,
    PRIMARY KEY (starter, term, entry)
) WITHOUT ROWID;

-- The user's pattern `entry` is about the same problem as `starter`, for errors that have all it `needs`.
CREATE TABLE bridges (starter INTEGER, entry INTEGER, needs TEXT NOT NULL, PRIMARY KEY (starter, entry)) WITHOUT ROWID;
CREATE INDEX bridges_by_entry ON bridges (entry);

CREATE TABLE shapes (shape TEXT, entry INTEGER, PRIMARY KEY (shape, entry)) WITHOUT ROWID;

-- Measured on the starters alone, so that a score does not drift as a playbook grows.
CREATE TABLE rarities (term TEXT PRIMARY KEY, rarity REAL NOT NULL) WITHOUT ROWID;

CREATE TABLE facts (json TEXT NOT NULL);
