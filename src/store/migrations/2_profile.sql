-- What the player has ever come across or earned: an ingredient, enemy, brew, challenge or lesson, by its id.
CREATE TABLE discoveries (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;

-- What they have chosen in the hub: `start` and `cape`.
CREATE TABLE choices (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
