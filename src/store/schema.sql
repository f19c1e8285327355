CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Facts. A column named like a tag holds an id in `texts`, where 0 is the empty text.

CREATE TABLE texts (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE) STRICT;
INSERT INTO texts VALUES (0, '');

-- `start` is a FEN, or empty for the standard start; `moves` has two bytes a move.
CREATE TABLE lines (key INTEGER PRIMARY KEY, start TEXT NOT NULL, moves BLOB NOT NULL) STRICT;

-- A file, an archive or one batch of standard input. `stamp` changes when the file does; `encoding` is
-- the one that the user asked for.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    stamp INTEGER,
    encoding TEXT,
    records INTEGER NOT NULL DEFAULT 0,
    rejects INTEGER NOT NULL DEFAULT 0
) STRICT;

-- `member` is the path inside an archive. `played_on` and the `stated_` columns are what the date and title say.
CREATE TABLE records (
    source INTEGER NOT NULL,
    member INTEGER NOT NULL,
    number INTEGER NOT NULL,
    id INTEGER NOT NULL,
    line INTEGER NOT NULL,
    result INTEGER NOT NULL,
    stated_result INTEGER NOT NULL,
    played_on INTEGER,
    red INTEGER NOT NULL,
    black INTEGER NOT NULL,
    red_team INTEGER NOT NULL,
    black_team INTEGER NOT NULL,
    stated_red INTEGER NOT NULL,
    stated_black INTEGER NOT NULL,
    shorter_red INTEGER NOT NULL,
    title INTEGER NOT NULL,
    event INTEGER NOT NULL,
    round INTEGER NOT NULL,
    site INTEGER NOT NULL,
    date INTEGER NOT NULL
) STRICT;
CREATE INDEX records_by_source ON records (source);

CREATE TABLE rejects (
    source INTEGER NOT NULL,
    member INTEGER NOT NULL,
    number INTEGER,
    ply INTEGER,
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX rejects_by_source ON rejects (source);

-- Derived from the facts, in the same transaction that changes them.

-- `red` and `black` are ids in `players`; `played_on` is YYYYMMDD with 00 for an unknown part.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    line INTEGER NOT NULL,
    plies INTEGER NOT NULL,
    red INTEGER,
    black INTEGER,
    result INTEGER NOT NULL,
    played_on INTEGER,
    status INTEGER NOT NULL,
    copies INTEGER NOT NULL,
    event INTEGER NOT NULL,
    round INTEGER NOT NULL,
    site INTEGER NOT NULL,
    red_raw INTEGER NOT NULL,
    black_raw INTEGER NOT NULL,
    source INTEGER NOT NULL,
    member INTEGER NOT NULL
) STRICT;

-- The id of every record that was merged into a game of another id.
CREATE TABLE merged_ids (id INTEGER PRIMARY KEY, game INTEGER NOT NULL) STRICT;

-- `details` is JSON.
CREATE TABLE players (id INTEGER PRIMARY KEY, details TEXT NOT NULL) STRICT;
