-- A custom game's pool leaves out its version, so the server works it out again for those that wait.
INSERT INTO counters (name, value) SELECT 'refiled up to', 0 FROM seekers WHERE kind < 0 LIMIT 1
ON CONFLICT DO NOTHING;

ALTER TABLE games ADD COLUMN annulled INTEGER NOT NULL DEFAULT 0; -- 1 once AnnulGame has undone it
-- What a rated game added to 1 / uncertainty^2, so that it can be undone: a big-endian double for
-- each seat. Null where a release before this migration rated the game.
ALTER TABLE games ADD COLUMN precision_gains BLOB;
