#include "import/defs.h"

#include "import/tables.h"

#include <stdlib.h>
#include <string.h>

static void *copy_as(const char *noun, const schema *type, const void *given, tac_error *error)
{
    document in = {.error = error};
    const location *root = AT_ROOT(&in);
    return schema_copy(type, given, AT_KEY(root, noun));
}

tac_body_def *body_def_copy(const tac_body_def *def, tac_error *error)
{
    return copy_as("body", &BODY_SCHEMA, def, error);
}

tac_player_def *player_def_copy(const tac_player_def *def, tac_error *error)
{
    return copy_as("player", &PLAYER_SCHEMA, def, error);
}

tac_character_def *character_def_copy(const tac_character_def *def, tac_error *error)
{
    return copy_as("character", &CHARACTER_SCHEMA, def, error);
}

bool world_def_copy(tac_world_def *copy, const tac_world_def *def, tac_error *error)
{
    tac_world_def *whole = copy_as("world", &WORLD_SCHEMA, def, error);
    if (!whole)
        return false;
    *copy = *whole;
    free(whole);
    return true;
}

tac_command *command_copy(const tac_command *command, tac_error *error)
{
    return copy_as("command", &COMMAND_SCHEMA, command, error);
}

void player_def_free(const tac_player_def *def)
{
    schema_free(&PLAYER_SCHEMA, def);
}

void character_def_free(const tac_character_def *def)
{
    schema_free(&CHARACTER_SCHEMA, def);
}

void command_free(const tac_command *command)
{
    schema_free(&COMMAND_SCHEMA, command);
}

const char *command_verb(const tac_command *command)
{
    const schema_kind *kind = schema_kind_of(&COMMAND_SCHEMA, command);
    return kind && kind->name ? kind->name : command->verb;
}

void tuning_merge(tac_tuning *tuning, const tac_tuning *changes)
{
    /* Floats, whole numbers and enums are all this size. */
    for (const schema_key *key = TUNING_SCHEMA.keys; key->name; key++)
        if (member_uint(changes, key->offset) != 0)
            memcpy((char *)tuning + key->offset, (const char *)changes + key->offset, sizeof(uint32_t));
    document in = {0};
    TUNING_SCHEMA.finish(tuning, AT_ROOT(&in));
}
