#include "import/line.h"

#include "base/text.h"
#include "import/codec.h"
#include "import/defs.h"
#include "import/syntax.h"
#include "import/values.h"

#include <string.h>

static const char *const LINE_KEYS[] = {"time", "players", "commands", "version", "start", "hash", "report", NULL};

static void clear(line_builder *builder)
{
    for (size_t i = 0; i < builder->commands.count; i++)
        command_free(builder->commands.items[i]);
    builder->commands.count = 0;
    builder->start.count = 0;
    builder->line = (tac_line){.players = builder->players};
}

void line_builder_free(line_builder *builder)
{
    clear(builder);
    array_free(&builder->known);
    array_free(&builder->commands);
    array_free(&builder->start);
    model_cache_free(&builder->models);
    asset_cache_free(&builder->assets);
}

/* The count of known players if this isn't one. */
static size_t find_known(const line_builder *builder, const char *name)
{
    size_t i = 0;
    while (i < builder->known.count && strcmp(builder->known.items[i].name, name) != 0)
        i++;
    return i;
}

static void add_player(line_builder *builder, const char *name, const input_values *values)
{
    named_input *player = &builder->named[builder->line.player_count];
    text_copy(player->name, sizeof player->name, name);
    player->values = *values;
    player->view = input_view(&player->values);
    builder->players[builder->line.player_count++] = (tac_line_player){player->name, &player->view};
}

void line_make(line_builder *builder, double time, const char *player, const input_values *values)
{
    clear(builder);
    builder->line.has_time = true;
    builder->line.time = time;
    add_player(builder, player, values);
}

/* Here and below, NULL is a key that was left out. */
static bool read_time(tac_line *line, const json_t *json, const location *at)
{
    line->has_time = json != NULL;
    return !json || (read_double(json, at, &line->time) &&
                     (line->time >= 0 || fail_at(at, "must not be negative, but is %g", line->time)));
}

static bool read_start(line_builder *builder, const json_t *json, const location *at)
{
    if (!json)
        return true;
    if (!expect_object(json, at))
        return false;
    if (!syntax_dump(json, &builder->start) || !array_push(&builder->start, '\0'))
        return fail_memory(at);
    builder->line.start = builder->start.items;
    builder->line.start_size = builder->start.count - 1;
    return true;
}

static bool read_commands(line_builder *builder, const json_t *json, const location *at)
{
    if (!json || json_is_null(json))
        return true;
    if (!expect_list(json, at, MAX_LINE_COMMANDS))
        return false;
    body_totals totals = {0};
    for (size_t i = 0, next = 0; i < json_array_size(json); i++) {
        if (!commands_read(json_array_get(json, i), &builder->models, &builder->commands, AT_INDEX(at, i)))
            return false;
        if (builder->commands.count > MAX_LINE_COMMANDS)
            return refuse_at(at, TAC_ERROR_LIMIT, "come to more than %d, with a spawn for each body of a model",
                             MAX_LINE_COMMANDS);
        for (; next < builder->commands.count; next++)
            if (!body_totals_add(&totals, builder->commands.items[next]->body_def, at))
                return false;
    }
    builder->line.commands = builder->commands.items;
    builder->line.command_count = builder->commands.count;
    return true;
}

static bool read_players(line_builder *builder, const json_t *json, const location *at)
{
    if (!json || json_is_null(json))
        return true;
    if (!json_is_object(json))
        return fail_expected(json, at, "an object with a key for each player");
    if (json_object_size(json) > TAC_MAX_PLAYERS)
        return refuse_at(at, TAC_ERROR_LIMIT, "names more than %d players", TAC_MAX_PLAYERS);

    size_t known = builder->known.count;
    for (void *it = json_object_iter((json_t *)json); it; it = json_object_iter_next((json_t *)json, it)) {
        const char *name = json_object_iter_key(it);
        size_t index = find_known(builder, name);
        input_values values = index < builder->known.count ? builder->known.items[index].values : (input_values){0};
        if (!check_text(name, TAC_NAME_SIZE, AT_KEY(at, "(a name)")) ||
            !input_read(json_object_iter_value(it), &values, AT_KEY(at, name)))
            return false;
        add_player(builder, name, &values);
        known += index == builder->known.count;
    }
    if (known > MAX_KNOWN_PLAYERS)
        return refuse_at(at, TAC_ERROR_LIMIT, "there has been input for more than %d players", MAX_KNOWN_PLAYERS);
    return array_reserve(&builder->known, known) || fail_memory(at);
}

/* Can't fail: read_players has made the room. */
static void remember(line_builder *builder)
{
    for (size_t i = 0; i < builder->line.command_count; i++) {
        const tac_command *command = builder->line.commands[i];
        size_t index = command->kind == TAC_COMMAND_LEAVE ? find_known(builder, command->player) : SIZE_MAX;
        if (index < builder->known.count)
            array_remove(&builder->known, index);
    }
    for (size_t i = 0; i < builder->line.player_count; i++) {
        size_t index = find_known(builder, builder->named[i].name);
        builder->known.count += index == builder->known.count;
        builder->known.items[index] = builder->named[i];
    }
}

bool line_read(line_builder *builder, const json_t *json, const location *root)
{
    clear(builder);
    root->in->assets = &builder->assets;
    if (!expect_object(json, root) || !check_look_paths(json, root) ||
        !expect_version(json_object_get(json, "version"), AT_KEY(root, "version"), RECORDING_VERSION))
        return false;
    warn_unknown_keys(json, root, LINE_KEYS);

    tac_line *line = &builder->line;
    const json_t *hash = json_object_get(json, "hash");
    line->has_hash = hash != NULL;
    if (!read_time(line, json_object_get(json, "time"), AT_KEY(root, "time")) ||
        (hash && !read_hash(hash, AT_KEY(root, "hash"), &line->hash)) ||
        !read_start(builder, json_object_get(json, "start"), AT_KEY(root, "start")) ||
        !read_commands(builder, json_object_get(json, "commands"), AT_KEY(root, "commands")) ||
        !read_players(builder, json_object_get(json, "players"), AT_KEY(root, "players")))
        return false;
    remember(builder);
    return true;
}
