-- `key` is the SHA-256 of a public key in hex, and also the name of the player's folder.
CREATE TABLE players (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE
) STRICT;

-- Each run that is over, copied from its player's own index. `id` is what `download` takes.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    file TEXT NOT NULL,
    -- The same text for all runs that compete with each other, and null for one that is on no leaderboard.
    board TEXT,
    -- As in the run file, in JSON.
    header TEXT NOT NULL,
    seed_kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    ending TEXT NOT NULL,
    level INTEGER NOT NULL,
    time INTEGER NOT NULL,
    score INTEGER NOT NULL,
    UNIQUE (player, file)
) STRICT;

CREATE INDEX results_by_board ON results (board, seed_kind);

-- What the daily seeds are salted with.
CREATE TABLE secret (salt BLOB NOT NULL) STRICT;
INSERT INTO secret VALUES (randomblob(32));
