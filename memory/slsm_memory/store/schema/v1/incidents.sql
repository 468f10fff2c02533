-- Digests of the incidents that proposals already account for. Never pruned, or a log would be counted again.

CREATE TABLE incident_marks (digest BLOB PRIMARY KEY) WITHOUT ROWID;
