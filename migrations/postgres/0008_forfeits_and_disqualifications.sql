-- The columns of the SQLite migration, which explains them.

ALTER TABLE entrants ADD COLUMN is_disqualified BIGINT NOT NULL DEFAULT 0;

ALTER TABLE pairings ADD COLUMN is_forfeit BIGINT NOT NULL DEFAULT 0;
UPDATE pairings SET is_forfeit = 1
WHERE game_id IS NULL AND set_by_organiser = 0 AND result IN (1, 2, 4);

ALTER TABLE pairings ADD COLUMN higher_seed_goes_on BIGINT NOT NULL DEFAULT 0;
UPDATE pairings SET higher_seed_goes_on = 1
WHERE result = 4 AND tournament IN (SELECT key FROM tournaments WHERE format = 3);
