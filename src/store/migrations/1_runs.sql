-- One row for each run that was begun here. Times are in milliseconds, and `started` in seconds since 1970.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    file TEXT NOT NULL UNIQUE,
    started INTEGER NOT NULL,
    origin TEXT NOT NULL,
    ranked INTEGER NOT NULL,

    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    clock TEXT NOT NULL,
    tempo INTEGER NOT NULL,
    first_ingredient TEXT NOT NULL,
    second_ingredient TEXT NOT NULL,
    rules TEXT NOT NULL,
    seed_kind TEXT NOT NULL,
    seed TEXT NOT NULL,
    -- Runs compete only with those of the same category. All random seeds are one.
    category TEXT GENERATED ALWAYS AS (json_array(
        mode, difficulty, clock, tempo, first_ingredient, second_ingredient, rules, seed_kind,
        iif(seed_kind = 'random', '', seed)
    )),

    -- escaped, conquered, died, retreated, abandoned or unfinished
    ending TEXT NOT NULL,
    level INTEGER NOT NULL,
    ticks INTEGER NOT NULL,
    time INTEGER NOT NULL,
    wall INTEGER NOT NULL,
    score INTEGER NOT NULL
) STRICT;

CREATE INDEX runs_by_category ON runs (category);
CREATE INDEX runs_by_seed ON runs (seed);

CREATE TABLE splits (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    level INTEGER NOT NULL,
    -- From the start of the run, and from the start of the level.
    time INTEGER NOT NULL,
    segment INTEGER NOT NULL,
    PRIMARY KEY (run, level)
) STRICT, WITHOUT ROWID;
