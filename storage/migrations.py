"""The database's tables. Migration n takes it from version n - 1 to n; a released one never changes."""

MIGRATIONS = [
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        guild INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        name TEXT NOT NULL,
        ended INTEGER NOT NULL DEFAULT 0,
        silent INTEGER NOT NULL DEFAULT 0,   -- whether messages in the channel matter
        wake_at INTEGER,                     -- the next deadline or reminder
        down INTEGER NOT NULL DEFAULT 0,     -- seconds that the bot was down, not yet taken off the game's clock
        moves INTEGER NOT NULL DEFAULT 0,
        status_message INTEGER,
        status_digest TEXT NOT NULL DEFAULT '',
        state BLOB NOT NULL
    );
    CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE NOT ended;
    CREATE INDEX games_by_channel ON games (channel, id);
    CREATE INDEX games_by_guild ON games (guild, id);
    CREATE INDEX games_by_deadline ON games (wake_at) WHERE wake_at IS NOT NULL;

    CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        person INTEGER NOT NULL,
        awaited INTEGER NOT NULL,
        PRIMARY KEY (game, person)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_person ON seats (person);

    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        at INTEGER NOT NULL,
        person INTEGER,
        entry TEXT NOT NULL,                 -- JSON: the seat, the news and every use of the dice
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;

    CREATE TABLE snapshots (                 -- the game as it was before each move that can be undone
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        move INTEGER NOT NULL,
        opens_round INTEGER NOT NULL,
        undoable INTEGER NOT NULL DEFAULT 1,
        state BLOB NOT NULL,                 -- zlib
        PRIMARY KEY (game, move)
    );

    CREATE TABLE heartbeat (at INTEGER);     -- one row: when the bot was last known to be running
    INSERT INTO heartbeat VALUES (NULL);

    CREATE TABLE preferences (
        person INTEGER PRIMARY KEY,
        zone TEXT NOT NULL,
        quiet_from INTEGER NOT NULL,         -- minutes after midnight; the same as quiet_until if there are none
        quiet_until INTEGER NOT NULL,
        remind_after INTEGER NOT NULL        -- seconds; 0 is never
    );

    CREATE TABLE closed_dms (person INTEGER PRIMARY KEY);   -- the last DM to them was refused

    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        lane TEXT NOT NULL,                  -- letters of one lane go out in order
        letter BLOB NOT NULL
    );
    CREATE INDEX outbox_by_lane ON outbox (lane, id);
    """,
]
