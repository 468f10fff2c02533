-- How a shape's place was reached. Names that vary at one site are data.
ALTER TABLE shapes ADD site TEXT NOT NULL DEFAULT '';
CREATE INDEX shapes_by_site ON shapes (place, site) WHERE site != '';
