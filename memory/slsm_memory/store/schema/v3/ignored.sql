-- What an `ignore` rule hides is counted under shapes whose `repo` names that rule, so that no repository sees them.
ALTER TABLE shapes ADD hidden_from INTEGER;  -- the cluster that it was in until then
CREATE INDEX shapes_by_repo ON shapes (repo) WHERE repo IS NOT NULL;
