-- Errors that a rejection or a snooze was made about under earlier rules, although no sample shows them.
CREATE TABLE claims (
    cluster_id INTEGER NOT NULL,
    template TEXT NOT NULL,  -- empty for any error with a line that ends in `words`
    signals TEXT NOT NULL,
    place TEXT,           -- null for any
    subject TEXT,         -- null for any, and then the template's placeholders take any value
    words TEXT NOT NULL   -- the longest fixed part of the template
);
CREATE INDEX claims_by_signals ON claims (signals);
