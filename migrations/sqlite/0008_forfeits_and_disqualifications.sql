ALTER TABLE entrants ADD COLUMN is_disqualified INTEGER NOT NULL DEFAULT 0;

-- A loser never moved. Of the stored pairings, only those without a game are known to be such.
ALTER TABLE pairings ADD COLUMN is_forfeit INTEGER NOT NULL DEFAULT 0;
UPDATE pairings SET is_forfeit = 1
WHERE game_id IS NULL AND set_by_organiser = 0 AND result IN (1, 2, 4);

-- Up to release 0.2.0, a knockout's higher seed went on where both lost. Those results stand.
ALTER TABLE pairings ADD COLUMN higher_seed_goes_on INTEGER NOT NULL DEFAULT 0;
UPDATE pairings SET higher_seed_goes_on = 1
WHERE result = 4 AND tournament IN (SELECT key FROM tournaments WHERE format = 3);
