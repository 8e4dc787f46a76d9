-- The SQLite migration explains these changes.

INSERT INTO counters (name, value) SELECT 'refiled up to', 0 FROM seekers WHERE kind < 0 LIMIT 1
ON CONFLICT DO NOTHING;
