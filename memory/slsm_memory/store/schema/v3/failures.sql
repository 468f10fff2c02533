-- JSON: the message and text of each other error that may have been the cause.
ALTER TABLE last_failures ADD rivals TEXT NOT NULL DEFAULT '[]';
