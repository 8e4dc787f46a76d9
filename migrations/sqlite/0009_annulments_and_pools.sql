-- A custom game's pool leaves out its version, so the server works it out again for those that wait.
INSERT INTO counters (name, value) SELECT 'refiled up to', 0 FROM seekers WHERE kind < 0 LIMIT 1
ON CONFLICT DO NOTHING;
