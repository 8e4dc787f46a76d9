-- A player has a row in `credentials` for each device. `pending` gains the value 2: the row works
-- as no token. A first credential that is signed out stays as such, since it may be a JWT's subject.
ALTER TABLE credentials ADD COLUMN signed_in INTEGER; -- by a code; null for a first credential
ALTER TABLE credentials ADD COLUMN replaces BLOB; -- the token that a rotated one ends
UPDATE credentials
SET replaces = (SELECT hash FROM credentials o WHERE o.player = credentials.player AND o.pending = 0)
WHERE pending = 1;

-- A player's latest code.
CREATE TABLE sign_in_codes (
    player TEXT PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The name without its letter case, as UTF-8. The server fills in the nulls before it serves.
ALTER TABLE players ADD COLUMN folded_name BLOB;
CREATE INDEX players_by_name ON players (folded_name, id);

CREATE TABLE blocks (
    player TEXT NOT NULL,
    blocked TEXT NOT NULL,
    PRIMARY KEY (player, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Goes up with each message and each deletion. A message's number is its value then.
ALTER TABLE games ADD COLUMN chat_revision INTEGER NOT NULL DEFAULT 0;

-- An erased message keeps its row, so that open streams hear of it.
CREATE TABLE messages (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    changed INTEGER NOT NULL, -- the chat's revision when it was sent, or erased
    player TEXT NOT NULL, -- empty once the author is erased
    seat INTEGER, -- null in the spectators' channel
    sent INTEGER NOT NULL,
    request INTEGER, -- with `fingerprint`, its receipt
    fingerprint INTEGER,
    body TEXT, -- null once it is erased
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX messages_by_change ON messages (game, changed, number);
CREATE INDEX messages_by_player ON messages (player, game, number);

-- When a seeker asked for `while_watching`.
ALTER TABLE seekers ADD COLUMN while_watching INTEGER;
CREATE INDEX seekers_while_watching ON seekers (while_watching) WHERE while_watching IS NOT NULL;

CREATE TABLE ladders (
    name TEXT PRIMARY KEY,
    number INTEGER NOT NULL UNIQUE, -- from 1, and ascending with age
    closed INTEGER NOT NULL,
    body BLOB NOT NULL -- a Ladder, as it was created
) STRICT, WITHOUT ROWID;

-- Where `ladder` is not empty, `kind` is a hash of it, and `game_kind` is the API's number.
ALTER TABLE ratings ADD COLUMN ladder TEXT NOT NULL DEFAULT '';
ALTER TABLE ratings ADD COLUMN game_kind INTEGER NOT NULL DEFAULT 0;
