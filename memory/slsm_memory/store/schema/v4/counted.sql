-- So that the index alone rules out the texts of other times.
DROP INDEX counted_by_time;
CREATE INDEX counted_by_time ON counted (level, last, first);
