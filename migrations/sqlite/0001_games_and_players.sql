-- Times are milliseconds since 1970. Kinds and statuses are the API's enum numbers.

CREATE TABLE games (
    key INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, and ascending with age
    id TEXT NOT NULL UNIQUE,
    status INTEGER NOT NULL,
    created INTEGER NOT NULL,
    pool BLOB, -- a hash of the settings, where matchmaking may pick this game
    rematch TEXT,
    names BLOB, -- of an imported game: a GameRecord that holds only names
    summary BLOB NOT NULL -- a Game without its state, as of the last change of seats or status
) STRICT;
CREATE INDEX games_by_pool ON games (pool, key) WHERE status = 1;
CREATE INDEX games_waiting ON games (created, key) WHERE status = 1;

-- The log. A command's first event also holds its receipt.
CREATE TABLE events (
    game INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    format INTEGER NOT NULL,
    to_move INTEGER NOT NULL, -- bit n stands for seat n
    request INTEGER, -- a hash of the caller and the request id
    fingerprint INTEGER, -- a hash of the request
    checksum INTEGER NOT NULL,
    body BLOB NOT NULL, -- an Event, secrets included
    PRIMARY KEY (game, sequence)
) STRICT, WITHOUT ROWID;

-- Receipts of the calls that create or find a game.
CREATE TABLE receipts (
    player TEXT NOT NULL,
    request INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    game_id TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    PRIMARY KEY (player, request)
) STRICT, WITHOUT ROWID;

-- A game has a row under the empty tag, one for each of its players and labels, and one for
-- each player paired with each of those.
CREATE TABLE listings (
    tag TEXT NOT NULL,
    shelf INTEGER NOT NULL, -- kind * 8 + status * 2 + 1 if public
    game INTEGER NOT NULL,
    seats INTEGER NOT NULL, -- a player's seats as bits, and 256 for the creator
    PRIMARY KEY (tag, shelf, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX listings_by_game ON listings (game);

-- Games that go on by themselves.
CREATE TABLE alarms (
    game INTEGER PRIMARY KEY,
    deadline INTEGER,
    bot_turn INTEGER -- the sequence after which a bot is to move
) STRICT;
CREATE INDEX alarms_by_deadline ON alarms (deadline, game) WHERE deadline IS NOT NULL;
CREATE INDEX alarms_for_bots ON alarms (game) WHERE bot_turn IS NOT NULL;

-- The widest gap in rating that a player in a waiting game accepts.
CREATE TABLE seekers (
    game INTEGER NOT NULL,
    player TEXT NOT NULL,
    gap INTEGER NOT NULL,
    PRIMARY KEY (game, player)
) STRICT, WITHOUT ROWID;

-- Spans in which no server could commit.
CREATE TABLE outages (began INTEGER PRIMARY KEY, ended INTEGER NOT NULL) STRICT;

-- 'alive' is when a server last committed its pulse. 'pool N' counts pairings.
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL, age INTEGER) STRICT, WITHOUT ROWID;

CREATE TABLE credentials (
    hash BLOB PRIMARY KEY, -- of a token, or of a JWT's issuer and subject
    player TEXT NOT NULL,
    pending INTEGER NOT NULL -- 1 for a rotated token until its first use
) STRICT, WITHOUT ROWID;
CREATE INDEX credentials_by_player ON credentials (player);

CREATE TABLE ratings (
    player TEXT NOT NULL,
    kind INTEGER NOT NULL,
    rating REAL NOT NULL,
    uncertainty REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    standing REAL NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_standing ON ratings (kind, standing, player);
