#include "store/schema/schema.h"

const char belongings_schema[] =
    /* Both are NULL for the persona's owner, and name a visitor, whose deletion takes the row. */
    "ALTER TABLE lines ADD COLUMN author INTEGER REFERENCES users ON DELETE CASCADE;"
    "ALTER TABLE memories ADD COLUMN subject INTEGER REFERENCES users ON DELETE CASCADE;"
    "ALTER TABLE lines ADD COLUMN room TEXT NOT NULL DEFAULT 'main';"
    "CREATE INDEX lines_by_author ON lines (author) WHERE author IS NOT NULL;"
    "CREATE INDEX memories_by_subject ON memories (subject) WHERE subject IS NOT NULL;"

    /* An avatar is a file in its holder's folder. No `user` is everybody. */
    "CREATE TABLE avatar_shares ("
    "  holder INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,"
    "  asset TEXT NOT NULL,"
    "  user INTEGER REFERENCES users ON DELETE CASCADE);"
    "CREATE TABLE catalogue ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  name TEXT NOT NULL,"
    "  pronouns TEXT NOT NULL,"
    "  voice TEXT NOT NULL,"
    "  personality TEXT NOT NULL);"
    "CREATE TABLE catalogue_avatars ("
    "  entry INTEGER PRIMARY KEY REFERENCES catalogue ON DELETE CASCADE,"
    "  holder INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,"
    "  asset TEXT NOT NULL);"
    "CREATE TABLE adoptions ("
    "  persona INTEGER PRIMARY KEY REFERENCES personas ON DELETE CASCADE,"
    "  entry INTEGER NOT NULL REFERENCES catalogue ON DELETE CASCADE);"

    /* Accounts whose deletion has begun. A row outlasts its user, until their files have gone too. */
    "CREATE TABLE erasures (user INTEGER PRIMARY KEY);";
