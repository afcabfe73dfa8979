#include "store/schema/schema.h"

const char rooms_schema[] = "CREATE TABLE rooms ("
                            "  id TEXT NOT NULL PRIMARY KEY,"
                            "  owner INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,"
                            "  title TEXT NOT NULL,"
                            "  open INTEGER NOT NULL," /* to every member */
                            "  made INTEGER NOT NULL DEFAULT (unixepoch()));"
                            "CREATE INDEX rooms_by_owner ON rooms (owner);"
                            "INSERT INTO rooms (id, owner, title, open) VALUES ('main', 1, 'Main room', 1);"
                            "CREATE TABLE room_marks ("
                            "  room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,"
                            "  user INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,"
                            "  marks INTEGER NOT NULL," /* room_mark's bits */
                            "  PRIMARY KEY (room, user));"
                            "CREATE INDEX room_marks_by_user ON room_marks (user);";
