#include "store/schema/schema.h"

const char boards_schema[] = "CREATE TABLE drawings ("
                             "  room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,"
                             "  place INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,"
                             "  content BLOB NOT NULL," /* sealed */
                             "  PRIMARY KEY (room, place));"
                             "CREATE INDEX drawings_by_place ON drawings (place);"
                             "CREATE TABLE videos ("
                             "  id TEXT NOT NULL PRIMARY KEY," /* which is its file's name */
                             "  owner INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,"
                             "  webm INTEGER NOT NULL,"
                             "  size INTEGER NOT NULL,"
                             "  added INTEGER NOT NULL,"
                             "  name BLOB NOT NULL);" /* sealed */
                             "CREATE INDEX videos_by_owner ON videos (owner);";
