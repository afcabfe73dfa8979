/* Builds each tac_line, and remembers every player's last values from one line to the next. */
#ifndef TAC_IMPORT_LINE_H
#define TAC_IMPORT_LINE_H

#include "base/array.h"
#include "import/assets.h"
#include "import/bodies.h"
#include "import/input.h"
#include "tactus/recording.h"

enum {
    MAX_LINE_COMMANDS = 2 * TAC_MAX_BODIES, /* enough to replace every body */
    MAX_KNOWN_PLAYERS = 1024,
};

typedef struct named_input {
    char name[TAC_NAME_SIZE];
    input_values values;
    tac_input view;
} named_input;

/* A zeroed one is ready. */
typedef struct line_builder {
    tac_line line;
    ARRAY(named_input) known; /* changed only by a line that succeeds */
    named_input named[TAC_MAX_PLAYERS];
    tac_line_player players[TAC_MAX_PLAYERS];
    command_list commands;
    model_cache models;
    asset_cache assets;
    byte_array start;
} line_builder;

/* Each replaces `builder->line`, all but its number. */
bool line_read(line_builder *builder, const json_t *json, const location *root);
void line_make(line_builder *builder, double time, const char *player, const input_values *values);

void line_builder_free(line_builder *builder);

#endif
