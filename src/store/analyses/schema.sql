-- `profile`, `calibration` and `engine` are JSON. `engine` says how the engine was last started on this machine.
CREATE TABLE profiles (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    profile TEXT NOT NULL,
    calibration TEXT NOT NULL,
    engine TEXT NOT NULL,
    seconds_per_ply REAL
) STRICT;

-- Rows are only appended, so pages stay full, and the index alone says which lines are done.
CREATE TABLE analyses (
    id INTEGER PRIMARY KEY,
    profile INTEGER NOT NULL,
    line INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (profile, line)
) STRICT;

CREATE TABLE failures (
    profile INTEGER NOT NULL,
    line INTEGER NOT NULL,
    runs INTEGER NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (profile, line)
) STRICT, WITHOUT ROWID;

-- The store's revision when a line that waits for analysis was first seen, so that new games can go first.
CREATE TABLE arrivals (line INTEGER PRIMARY KEY, revision INTEGER NOT NULL) STRICT;
