-- A card's key is a hash of its pattern, so an edit to a playbook replaces only the cards that it changed.
CREATE TABLE cards (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    starter INTEGER NOT NULL,
    general INTEGER NOT NULL,
    position INTEGER NOT NULL
);
CREATE INDEX cards_by_id ON cards (id);

CREATE TABLE bodies (card INTEGER PRIMARY KEY, pattern TEXT NOT NULL, profile TEXT NOT NULL, messages TEXT NOT NULL);

CREATE TABLE starter_symptoms (starter TEXT NOT NULL, symptom TEXT NOT NULL);

CREATE TABLE anchors (anchor TEXT, card INTEGER, literals TEXT, PRIMARY KEY (anchor, card, literals)) WITHOUT ROWID;

CREATE TABLE postings (
    starter INTEGER,
    term TEXT,
    card INTEGER,
    weight REAL NOT NULL,
    PRIMARY KEY (starter, term, card)
) WITHOUT ROWID;

-- The user's pattern `card` is about the same problem as `starter`, for errors that have all it `needs`.
CREATE TABLE bridges (starter INTEGER, card INTEGER, needs TEXT NOT NULL, PRIMARY KEY (starter, card)) WITHOUT ROWID;
CREATE INDEX bridges_by_card ON bridges (card);

CREATE TABLE shapes (shape TEXT, card INTEGER, PRIMARY KEY (shape, card)) WITHOUT ROWID;

-- Measured on the starters alone, so that a score does not drift as a playbook grows.
CREATE TABLE rarities (term TEXT PRIMARY KEY, rarity REAL NOT NULL) WITHOUT ROWID;

CREATE TABLE facts (json TEXT NOT NULL);
