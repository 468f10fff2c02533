-- The names that a shape's template hides, such as a path or a port.
ALTER TABLE shapes ADD subject TEXT NOT NULL DEFAULT '';

-- Clusters that are alike but for their subjects share this. Their counts decide whether they stay apart.
ALTER TABLE clusters ADD family INTEGER;
CREATE INDEX clusters_by_family ON clusters (family) WHERE family IS NOT NULL;
