/* A simulation as JSON: definitions and named fields, which every later version reads, and the engine's own bytes,
 * which make the continuation exact where they still fit and are left out where they don't. */
#include "base/error.h"
#include "base/hash.h"

#include "import/codec.h"
#include "import/defs.h"
#include "import/environment_file.h"
#include "import/values.h"
#include "world/snapshot.h"

#include <string.h>

#define SAVE_FORMAT "tactus world"
#define SAVE_VERSION 1

/* Every tick up to this is exact in a double. */
#define LAST_TICK 9e15

static const field counter_fields[] = {
    FIELD(world_counters, tick, FIELD_DOUBLE),           FIELD(world_counters, clock, FIELD_DOUBLE),
    FIELD(world_counters, bodies_made, FIELD_UINTS),     FIELD(world_counters, players_made, FIELD_UINTS),
    FIELD(world_counters, characters_made, FIELD_UINTS), {0},
};

/* Of the engine's bytes and the text that they belong with. The engine trusts its bytes, so it gets none that were
 * damaged, or whose world was edited. */
static uint64_t seal_of(const char *contents, size_t size, const byte_array *engine_state)
{
    return hash_bytes(hash_bytes(HASH_START, contents, size), engine_state->items, engine_state->count);
}

/* ---- Saving ---- */

static json_t *write_thing(json_t *def, const field *fields, const void *state)
{
    return json_pack("{so so}", "def", def, "state", codec_write_fields(fields, state));
}

static json_t *write_people(const json_t *defs, const field *fields, const void *states, size_t state_size)
{
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(defs); i++)
        list = with_item(
            list, write_thing(json_incref(json_array_get(defs, i)), fields, (const char *)states + i * state_size));
    return list;
}

#define WRITE_LIST(fields, array) codec_write_list((fields), (array).items, (array).count, sizeof *(array).items)
#define WRITE_PEOPLE(defs, fields, array) write_people((defs), (fields), (array).items, sizeof *(array).items)

static json_t *write_bodies(const snapshot *self)
{
    json_t *list = json_array();
    for (const snapped_prop *each = self->bodies.items; each < self->bodies.items + self->bodies.count; each++)
        list = with_item(list, write_thing(codec_write_body_def(each->shared->def), prop_fields, &each->state));
    return list;
}

static json_t *write_premises(const snapshot *self)
{
    json_t *bodies = json_array();
    for (size_t i = 0; i < self->premises.count; i++)
        bodies = with_item(bodies, json_integer(self->premises.items[i]));
    return json_pack("{so so}", "cuts", WRITE_LIST(doorway_fields, self->cuts), "bodies", bodies);
}

static json_t *write_contents(const snapshot *self)
{
    json_t *json = with_key(json_object(), "def", codec_write_world_def(&self->def));
    json = with_key(json, "counters", codec_write_fields(counter_fields, &self->counters));
    json = with_key(json, "bodies", write_bodies(self));
    json = with_key(json, "players", WRITE_PEOPLE(self->player_defs, player_fields, self->players));
    json = with_key(json, "characters", WRITE_PEOPLE(self->character_defs, character_fields, self->characters));
    json = with_key(json, "joints", WRITE_LIST(joint_fields, self->joints));
    json = with_key(json, "passes", WRITE_LIST(pass_fields, self->passes));
    json = with_key(json, "impacts", WRITE_LIST(impact_fields, self->impacts));
    json = with_key(json, "commands", json_incref(self->commands));
    json = with_key(json, "environment", environment_write(&self->setting, ENVIRONMENT_EXACT));
    json = with_key(json, "premises", write_premises(self));
    return with_key(json, "near", WRITE_LIST(nearness_fields, self->near));
}

static json_t *write_engine(const snapshot *self, uint64_t seal)
{
    return json_pack("{ss so so}", "format", physics_state_format(), "seal", codec_write_hash(seal), "state",
                     codec_write_bytes(self->engine.items, self->engine.count));
}

static bool put_word(byte_array *text, const char *word)
{
    return bytes_append(text, word, strlen(word));
}

/* Takes over `json`, which may be NULL. */
static bool put_json(byte_array *text, json_t *json)
{
    bool ok = codec_dump(json, text);
    json_decref(json);
    return ok;
}

/* In pieces, so that the text which is sealed is made only once. */
bool snapshot_write(const snapshot *self, byte_array *text)
{
    if (!put_word(text, "{\"format\":\"" SAVE_FORMAT "\",\"version\":") ||
        !put_json(text, json_integer(SAVE_VERSION)) || !put_word(text, ",\"world\":"))
        return false;
    size_t start = text->count;
    if (!put_json(text, write_contents(self)))
        return false;
    uint64_t seal = seal_of(text->items + start, text->count - start, &self->engine);
    return put_word(text, ",\"engine\":") && put_json(text, write_engine(self, seal)) && put_word(text, "}");
}

/* ---- Loading ---- */

static bool read_body(simulation *sim, const json_t *json, tac_error *error)
{
    prop_state state = {0};
    tac_body_def *def = codec_read_body_def(json_object_get(json, "def"), "def", error);
    bool ok = def && codec_read_fields(json_object_get(json, "state"), "state", prop_fields, &state, error) &&
              props_add(&sim->scenery, def, &state, error);
    free(def);
    return ok;
}

static bool read_player(simulation *sim, const json_t *json, tac_error *error)
{
    player_state state = {0};
    tac_player_def *def = codec_read_player_def(json_object_get(json, "def"), "def", error);
    bool ok = def && codec_read_fields(json_object_get(json, "state"), "state", player_fields, &state, error) &&
              players_add(&sim->people, def, &state, error);
    player_def_free(def);
    return ok;
}

static bool read_character(simulation *sim, const json_t *json, tac_error *error)
{
    character_state state = {0};
    tac_character_def *def = codec_read_character_def(json_object_get(json, "def"), "def", error);
    bool ok = def && codec_read_fields(json_object_get(json, "state"), "state", character_fields, &state, error) &&
              cast_add(&sim->troupe, def, &state, error);
    character_def_free(def);
    return ok;
}

static bool read_joint(simulation *sim, const json_t *json, tac_error *error)
{
    joint saved = {0};
    return codec_read_fields(json, "joint", joint_fields, &saved, error) && joints_restore(&sim->hinges, saved, error);
}

static bool read_pass(simulation *sim, const json_t *json, tac_error *error)
{
    pass pair = {0};
    if (!codec_read_fields(json, "pair", pass_fields, &pair, error))
        return false;
    if (!physics_body_exists(sim->engine, pair.a) || !physics_body_exists(sim->engine, pair.b))
        return error_set(error, TAC_ERROR_INVALID, "it names a body that isn't there");
    return passes_add(&sim->open, pair) || error_memory(error);
}

static bool read_impact(simulation *sim, const json_t *json, tac_error *error)
{
    if (sim->blows.count == MAX_IMPACTS)
        return true;
    impact *blow = &sim->blows.items[sim->blows.count++];
    return codec_read_fields(json, "impact", impact_fields, blow, error) &&
           (blow->age >= 0 || error_set(error, TAC_ERROR_INVALID, "its age is negative"));
}

static bool read_nearness(simulation *sim, const json_t *json, tac_error *error)
{
    nearness pair = {0};
    return codec_read_fields(json, "nearness", nearness_fields, &pair, error) &&
           (array_push(&sim->people.together.near, pair) || error_memory(error));
}

static bool read_command(simulation *sim, const json_t *json, tac_error *error)
{
    tac_command *command = codec_read_command(json, "command", error);
    if (!command)
        return false;
    if (array_push(&sim->queue, command))
        return true;
    command_free(command);
    return error_memory(error);
}

typedef bool item_reader(simulation *sim, const json_t *json, tac_error *error);

static bool read_list(simulation *sim, const json_t *contents, const char *key, item_reader *read, tac_error *error)
{
    const json_t *list = json_object_get(contents, key);
    if (list && !json_is_array(list))
        return error_set(error, TAC_ERROR_INVALID, "%s: must be a list", key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read(sim, json_array_get(list, i), error))
            return error_prefix(error, "%s[%zu]", key, i);
    return true;
}

static bool read_cut(simulation *sim, const json_t *json, tac_error *error)
{
    doorways *cuts = &sim->site.cuts;
    if (cuts->count == TAC_MAX_CUTS)
        return error_set(error, TAC_ERROR_LIMIT, "a room has at most %d", TAC_MAX_CUTS);
    doorway *cut = &cuts->items[cuts->count++];
    return codec_read_fields(json, "cut", doorway_fields, cut, error) &&
           (doorway_is_sound(cut) || error_set(error, TAC_ERROR_INVALID, "its place or size is out of range"));
}

static bool read_premises_body(simulation *sim, const json_t *json, tac_error *error)
{
    double id = json_number_value(json);
    if (!json_is_number(json) || !(id >= 0 && id <= UINT32_MAX))
        return error_set(error, TAC_ERROR_INVALID, "must be a body's id");
    return array_push(&sim->site.bodies, (physics_body)id) || error_memory(error);
}

static bool read_premises(simulation *sim, const json_t *json, tac_error *error)
{
    return (read_list(sim, json, "cuts", read_cut, error) &&
            read_list(sim, json, "bodies", read_premises_body, error) &&
            premises_build(&sim->site, !sim->def.no_floor, error)) ||
           error_prefix(error, "premises");
}

static bool read_counters(simulation *sim, const json_t *contents, tac_error *error)
{
    world_counters counts = {0};
    if (!codec_read_fields(json_object_get(contents, "counters"), "counters", counter_fields, &counts, error))
        return false;
    double ahead = counts.clock * sim->def.tick_rate - counts.tick;
    if (counts.tick < 0 || counts.tick > LAST_TICK || ahead < -1 || ahead > 2)
        return error_set(error, TAC_ERROR_INVALID, "counters: the tick and the clock don't agree");
    sim->events.tick = sim->tick = (uint64_t)counts.tick;
    sim->clock = counts.clock;
    sim->scenery.all.made = counts.bodies_made;
    sim->people.all.made = counts.players_made;
    sim->troupe.all.made = counts.characters_made;
    return true;
}

static bool read_environment(simulation *sim, const json_t *contents, tac_error *error)
{
    document in = {.options.name = "environment", .error = error};
    decor read = {0};
    bool ok = environment_read(&read, json_object_get(contents, "environment"), sim->setting.room, AT_ROOT(&in));
    if (ok)
        decor_swap(&sim->setting, &read);
    decor_free(&read);
    return ok;
}

static bool has_text(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static bool read_engine(simulation *sim, const json_t *contents, const json_t *engine, tac_error *error)
{
    if (!has_text(engine, "format", physics_state_format()))
        return true;
    byte_array state = {0}, text = {0};
    uint64_t seal = 0;
    bool ok = codec_read_bytes(json_object_get(engine, "state"), "engine.state", &state, error) &&
              codec_read_hash(json_object_get(engine, "seal"), "engine.seal", &seal, error) &&
              (codec_dump(contents, &text) || error_memory(error));
    if (ok && seal == seal_of(text.items, text.count, &state) &&
        !physics_restore(sim->engine, state.items, state.count))
        ok = error_set(error, TAC_ERROR_INVALID, "engine.state: doesn't fit the world");
    array_free(&state);
    array_free(&text);
    return ok;
}

static bool check_version(const json_t *saved, tac_error *error)
{
    double version = json_number_value(json_object_get(saved, "version"));
    if (!has_text(saved, "format", SAVE_FORMAT) || version < 1)
        return error_set(error, TAC_ERROR_INVALID, "it lacks \"format\": \"" SAVE_FORMAT "\" or a \"version\"");
    if (version > SAVE_VERSION)
        return error_set(error, TAC_ERROR_UNSUPPORTED, "its version, %g, needs a newer Tactus: this one reads up to %d",
                         version, SAVE_VERSION);
    return true;
}

static simulation *read_simulation(const json_t *saved, tac_error *error)
{
    const json_t *contents = json_object_get(saved, "world");
    tac_world_def def;
    if (!check_version(saved, error) || !codec_read_world_def(json_object_get(contents, "def"), "def", &def, error))
        return NULL;
    simulation *sim = simulation_open(&def, error);
    tac_room_release(def.room);
    if (sim && read_premises(sim, json_object_get(contents, "premises"), error) &&
        read_counters(sim, contents, error) && read_environment(sim, contents, error) &&
        read_list(sim, contents, "bodies", read_body, error) &&
        read_list(sim, contents, "characters", read_character, error) &&
        read_list(sim, contents, "players", read_player, error) &&
        read_list(sim, contents, "joints", read_joint, error) && sockets_restore(&sim->seats, error) &&
        read_list(sim, contents, "passes", read_pass, error) &&
        read_list(sim, contents, "impacts", read_impact, error) &&
        read_list(sim, contents, "near", read_nearness, error) &&
        read_list(sim, contents, "commands", read_command, error) &&
        read_engine(sim, contents, json_object_get(saved, "engine"), error))
        return sim;
    simulation_destroy(sim);
    return NULL;
}

simulation *simulation_load(const char *text, size_t size, tac_error *error)
{
    json_t *saved = codec_parse(text, size, "saved world", error);
    if (!saved)
        return NULL;
    simulation *sim = read_simulation(saved, error);
    if (!sim)
        error_prefix(error, "saved world");
    json_decref(saved);
    return sim;
}
