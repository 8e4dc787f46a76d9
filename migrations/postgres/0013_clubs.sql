-- The SQLite migration explains these changes.

ALTER TABLE credentials ADD COLUMN signed_in BIGINT, ADD COLUMN replaces BYTEA;
UPDATE credentials
SET replaces = (SELECT hash FROM credentials o WHERE o.player = credentials.player AND o.pending = 0)
WHERE pending = 1;

CREATE TABLE sign_in_codes (
    player TEXT COLLATE "C" PRIMARY KEY,
    hash BYTEA NOT NULL UNIQUE,
    expires BIGINT NOT NULL
);

ALTER TABLE players ADD COLUMN folded_name BYTEA;
CREATE INDEX players_by_name ON players (folded_name, id);

CREATE TABLE blocks (
    player TEXT COLLATE "C" NOT NULL,
    blocked TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

ALTER TABLE games ADD COLUMN chat_revision BIGINT NOT NULL DEFAULT 0;

CREATE TABLE messages (
    game BIGINT NOT NULL REFERENCES games,
    number BIGINT NOT NULL,
    changed BIGINT NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    seat BIGINT,
    sent BIGINT NOT NULL,
    request BIGINT,
    fingerprint BIGINT,
    body TEXT COLLATE "C",
    PRIMARY KEY (game, number)
);
CREATE INDEX messages_by_change ON messages (game, changed, number);
CREATE INDEX messages_by_player ON messages (player, game, number);

ALTER TABLE seekers ADD COLUMN while_watching BIGINT;
CREATE INDEX seekers_while_watching ON seekers (while_watching) WHERE while_watching IS NOT NULL;

CREATE TABLE ladders (
    name TEXT COLLATE "C" PRIMARY KEY,
    number BIGINT NOT NULL UNIQUE,
    closed BIGINT NOT NULL,
    body BYTEA NOT NULL
);

ALTER TABLE ratings
    ADD COLUMN ladder TEXT COLLATE "C" NOT NULL DEFAULT '',
    ADD COLUMN game_kind BIGINT NOT NULL DEFAULT 0;
