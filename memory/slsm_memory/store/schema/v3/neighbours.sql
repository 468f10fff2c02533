-- How often an error of one shape was the very next record after one of another, in one log.
CREATE TABLE neighbours (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (first, second)
) WITHOUT ROWID;
