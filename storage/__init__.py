"""SQLite, through aiosqlite. It keeps what it is given and knows no rules."""
