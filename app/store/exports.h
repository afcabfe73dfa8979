/* A persona and all that is theirs as JSON: whole, in the format of docs/memory.md, and item by item for the routes. */
#ifndef APP_STORE_EXPORTS_H
#define APP_STORE_EXPORTS_H

#include "store/animations.h"
#include "store/conversation.h"
#include "store/habits.h"
#include "store/memories.h"
#include "wire/jtext.h"

#include <jansson.h>

#define EXPORT_FORMAT "tactus-persona"
#define EXPORT_VERSION 1

/* "memories", "facts" and "journal". */
extern const char *const memory_list_names[MEMORY_KIND_COUNT];

/* Each writes keys into an object that is open. */
void export_write_persona(jtext *text, const kept_persona *persona);
void export_write_memory(jtext *text, const kept_memory *memory);
void export_write_line(jtext *text, const kept_line *line);
void export_write_habit(jtext *text, const kept_habit *habit);
void export_write_animation(jtext *text, const kept_animation *animation);

/* Each sets what the object has, and leaves the rest. A memory's texts then point into it. */
bool import_read_persona(const json_t *object, kept_persona *persona, tac_error *error);
bool import_read_memory(const json_t *object, kept_memory *memory, tac_error *error);

/* Its "keyframes" as text, to be freed. NULL on failure. */
char *import_read_keyframes(const json_t *object, tac_error *error);

/* These wait for the file. The first gives indented text, to be freed, or NULL. */
char *store_export_persona(persona_ref who, tac_error *error);

/* Adds a new persona, whom no character has, or else nothing at all. What it skips goes to `warn`. */
bool store_import_persona(store *self, store_user owner, json_t *exported, kept_persona *added, tac_warning_fn warn,
                          void *user, tac_error *error);

#endif
