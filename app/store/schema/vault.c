#include "store/schema/schema.h"

/* `proof` opens only with the right key. `unscrubbed` is set while clear copies may be left in unused space. */
const char vault_schema[] =
    "CREATE TABLE vault (proof BLOB NOT NULL, unscrubbed INTEGER NOT NULL);"
    "INSERT INTO vault VALUES (seal(''),"
    "  EXISTS (SELECT 1 FROM settings) OR EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'personas'));"
    "UPDATE settings SET value = seal(value, 'settings.value', owner, key);"
    "UPDATE personas SET personality = seal(personality, 'personas.personality', id);"
    "UPDATE lines SET speaker = seal(speaker, 'lines.speaker', id, persona),"
    "  text = seal(text, 'lines.text', id, persona), detail = seal(detail, 'lines.detail', id, persona);"
    "UPDATE memories SET about = seal(about, 'memories.about', id, persona),"
    "  text = seal(text, 'memories.text', id, persona);";
