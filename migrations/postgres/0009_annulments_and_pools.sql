-- The SQLite migration explains these changes.

INSERT INTO counters (name, value) SELECT 'refiled up to', 0 FROM seekers WHERE kind < 0 LIMIT 1
ON CONFLICT DO NOTHING;

ALTER TABLE games ADD COLUMN annulled BIGINT NOT NULL DEFAULT 0, ADD COLUMN precision_gains BYTEA;
