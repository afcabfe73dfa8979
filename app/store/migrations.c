/* The database's schema. A step that has been released never changes: add another. */
#include "store/database.h"
#include "store/schema/schema.h"

static const char *const steps[] = {
    /* 1 */
    "CREATE TABLE users (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);"
    "INSERT INTO users VALUES (1, 'local');"
    "CREATE TABLE settings ("
    "  owner INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,"
    "  key TEXT NOT NULL,"
    "  value TEXT NOT NULL,"
    "  PRIMARY KEY (owner, key));",

    /* 2. The content comes last, since SQLite reads a row from its start. */
    "CREATE TABLE places ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  owner INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,"
    "  kind TEXT NOT NULL,"
    "  name TEXT NOT NULL,"
    "  saved TEXT NOT NULL,"
    "  summary TEXT NOT NULL,"
    "  content TEXT NOT NULL);"
    "CREATE TABLE edits ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  place INTEGER NOT NULL UNIQUE REFERENCES places ON DELETE CASCADE,"
    "  environment TEXT NOT NULL);"
    "CREATE TABLE files (hash TEXT PRIMARY KEY NOT NULL, bytes BLOB NOT NULL);"
    "CREATE TABLE place_files ("
    "  place INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,"
    "  hash TEXT NOT NULL REFERENCES files,"
    "  PRIMARY KEY (place, hash));",

    /* 3. What was said or remembered is in no index, and no query looks into it. */
    "CREATE TABLE personas ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  owner INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,"
    "  character TEXT,"
    "  name TEXT NOT NULL,"
    "  pronouns TEXT NOT NULL,"
    "  voice TEXT NOT NULL,"
    "  personality TEXT NOT NULL,"
    "  UNIQUE (owner, character));"
    "CREATE TABLE moods (persona INTEGER PRIMARY KEY REFERENCES personas ON DELETE CASCADE, mood TEXT NOT NULL);"
    "CREATE TABLE lines ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  persona INTEGER NOT NULL REFERENCES personas ON DELETE CASCADE,"
    "  kind INTEGER NOT NULL,"
    "  status INTEGER NOT NULL,"
    "  time INTEGER NOT NULL,"
    "  speaker TEXT NOT NULL,"
    "  text TEXT NOT NULL,"
    "  detail TEXT NOT NULL);"
    "CREATE INDEX lines_by_persona ON lines (persona);"
    "CREATE TABLE memories ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  persona INTEGER NOT NULL REFERENCES personas ON DELETE CASCADE,"
    "  kind INTEGER NOT NULL,"
    "  locked INTEGER NOT NULL,"
    "  uses INTEGER NOT NULL,"
    "  time INTEGER NOT NULL,"
    "  used INTEGER NOT NULL,"
    "  about TEXT NOT NULL,"
    "  text TEXT NOT NULL);"
    "CREATE INDEX memories_by_persona ON memories (persona, kind);"
    "CREATE TABLE habits ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  persona INTEGER NOT NULL REFERENCES personas ON DELETE CASCADE,"
    "  name TEXT NOT NULL,"
    "  weight INTEGER NOT NULL,"
    "  UNIQUE (persona, name));"
    "CREATE TABLE animations ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  persona INTEGER NOT NULL REFERENCES personas ON DELETE CASCADE,"
    "  time INTEGER NOT NULL,"
    "  name TEXT NOT NULL COLLATE NOCASE,"
    "  keyframes TEXT NOT NULL,"
    "  UNIQUE (persona, name));",

    /* 4 */
    "CREATE TABLE experiences ("
    "  persona INTEGER PRIMARY KEY REFERENCES personas ON DELETE CASCADE,"
    "  first INTEGER NOT NULL,"
    "  second INTEGER NOT NULL);",

    accounts_schema,   /* 5 */
    rooms_schema,      /* 6 */
    vault_schema,      /* 7 */
    history_schema,    /* 8 */
    belongings_schema, /* 9 */
    boards_schema,     /* 10 */
    ledger_schema,     /* 11 */
};

const migrations store_migrations = {steps, sizeof steps / sizeof *steps};
