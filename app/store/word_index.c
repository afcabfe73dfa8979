#include "store/word_index.h"

bool word_index_put(dossier *self, words_kind kind, int64_t id, const char *scope, const char *text)
{
    return dossier_run(self, "INSERT OR REPLACE INTO words (rowid, hashes) VALUES (?2 * 4 + ?3, blind(?5, ?3, ?4))",
                       SQL_VALUES(SQL_NUMBER(id), SQL_NUMBER(kind), SQL_TEXT(scope), SQL_TEXT(text)), NULL, NULL);
}
