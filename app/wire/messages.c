#include "wire/messages.h"

#include "tactus/event.h"
#include "wire/failure.h"
#include "wire/lifting.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The largest whole number that a JavaScript client can count to. */
#define MAX_SEQ 9007199254740991.0

/* From the client. Its input or command is wrapped in an input line of our making, which the library parses, so a
 * client has no way to name another player's input or a starting state. */

tac_reader *message_create_reader(tac_error *error)
{
    const tac_load_options options = TAC_DEF(tac_load_options, .name = "message", .no_files = true);
    return tac_reader_create(&TAC_DEF(tac_reader_def, .options = &options), error);
}

static bool has_string(const json_t *object, const char *key, const char *expected)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, expected) == 0;
}

/* Takes over `json`, which may be NULL. */
static const tac_line *parse_line(tac_reader *reader, json_t *json, tac_error *error)
{
    const tac_line *line = NULL;
    char *text = json_dumps(json, JSON_COMPACT);
    if (!text)
        failure(error, TAC_ERROR_MEMORY, "out of memory");
    else if (!tac_reader_parse(reader, text, strlen(text), &line, error))
        line = NULL;
    free(text);
    json_decref(json);
    return line;
}

/* `input` is the text of one object. */
static const tac_line *parse_input(tac_reader *reader, const char *player, const json_t *input, tac_error *error)
{
    const tac_line *line = NULL;
    jtext text = {0};
    jtext_open(&text, '{');
    jtext_open(jtext_key(&text, "players"), '{');
    jtext_raw(jtext_key(&text, player), json_string_value(input), json_string_length(input));
    jtext_bytes(&text, "}}", 2);
    if (!jtext_finish(&text, error) || !tac_reader_parse(reader, text.data, text.size - 1, &line, error))
        line = NULL;
    jtext_free(&text);
    return line;
}

static bool read_input(tac_reader *reader, const char *player, json_t *root, input_sample *sample, tac_error *error)
{
    json_t *seq = json_object_get(root, "seq"), *time = json_object_get(root, "time");
    json_t *input = json_object_get(root, "input");
    double count = json_number_value(seq);
    if (!json_is_number(seq) || count < 0 || count > MAX_SEQ || count != floor(count))
        return failure(error, TAC_ERROR_INVALID, "\"seq\" must be a whole number, zero or more");
    if (!json_is_number(time))
        return failure(error, TAC_ERROR_INVALID, "\"time\" must be a number of seconds");
    if (!json_is_object(input) && !json_is_string(input))
        return failure(error, TAC_ERROR_INVALID, "\"input\" must be an object");

    const tac_line *line = json_is_string(input)
                               ? parse_input(reader, player, input, error)
                               : parse_line(reader, json_pack("{s:{s:O}}", "players", player, input), error);
    if (!line)
        return false;
    sample->seq = (int64_t)count;
    sample->time = json_number_value(time);
    sample_set_input(sample, line->players[0].input);
    return true;
}

static bool check_command(const tac_command *command, const char *player, tac_error *error)
{
    if (command->player && strcmp(command->player, player) != 0)
        return failure(error, TAC_ERROR_INVALID, "a command may act only for your own player, \"%s\"", player);
    return true;
}

/* Of a command, or of a definition in it. What is spelt out, as in a recording, could claim any hash. */
static bool take_out_avatar(json_t *object, bool *names_builtin, tac_error *error)
{
    const json_t *avatar = json_object_get(object, "avatar"), *clip = json_object_get(object, "clip");
    if (clip && !json_is_null(clip))
        return failure(error, TAC_ERROR_INVALID, "a command may name no file, and so no clip");
    if (!avatar)
        return true;
    *names_builtin = has_string(object, "avatar", "builtin");
    if (!*names_builtin && !json_is_null(avatar))
        return failure(error, TAC_ERROR_INVALID,
                       "a command may name no file, and no avatar but \"builtin\": send an \"avatar\" message");
    json_object_del(object, "avatar");
    return true;
}

static bool read_command(const char *player, json_t *root, owned_command *result, tac_error *error)
{
    json_t *command = json_object_get(root, "command");
    if (!json_is_object(command))
        return failure(error, TAC_ERROR_INVALID, "\"command\" must be an object");

    bool names_builtin = false;
    if (!take_out_avatar(command, &names_builtin, error))
        return false;
    for (void *key = json_object_iter(command); key; key = json_object_iter_next(command, key))
        if (!take_out_avatar(json_object_iter_value(key), &names_builtin, error))
            return false;

    tac_reader *owner = message_create_reader(error);
    const tac_line *line = owner ? parse_line(owner, json_pack("{s:[O]}", "commands", command), error) : NULL;
    if (!line || !check_command(line->commands[0], player, error)) {
        tac_reader_destroy(owner);
        return false;
    }
    *result = (owned_command){line->commands[0], owner, names_builtin};
    return true;
}

static bool read_choice(const json_t *root, avatar_choice *choice, tac_error *error)
{
    const json_t *asset = json_object_get(root, "asset");
    if (!json_is_null(asset) && json_string_length(asset) != sizeof choice->asset - 1)
        return failure(error, TAC_ERROR_INVALID, "\"asset\" must be an avatar's hash, or null");
    snprintf(choice->asset, sizeof choice->asset, "%s", json_is_string(asset) ? json_string_value(asset) : "");
    return talk_read_character(root, choice->character, error);
}

bool message_copy_name(const char *text, char name[PLACE_NAME_SIZE])
{
    text += strspn(text, " ");
    size_t size = strlen(text);
    while (size > 0 && text[size - 1] == ' ')
        size--;
    return snprintf(name, PLACE_NAME_SIZE, "%.*s", (int)size, text) < PLACE_NAME_SIZE;
}

static bool read_text(const json_t *root, const char *key, char text[PLACE_NAME_SIZE], tac_error *error)
{
    const json_t *value = json_object_get(root, key);
    const char *given = !value || json_is_null(value) ? "" : json_string_value(value);
    return (given && message_copy_name(given, text)) ||
           failure(error, TAC_ERROR_INVALID, "\"%s\" must be text of at most %d bytes", key, PLACE_NAME_SIZE - 1);
}

static bool check_envelope(message_address from, const json_t *root, tac_error *error)
{
    if (!json_is_string(json_object_get(root, "type")))
        return failure(error, TAC_ERROR_INVALID, "a message must be an object with a \"type\"");
    if (json_number_value(json_object_get(root, "version")) != MESSAGE_VERSION)
        return failure(error, TAC_ERROR_UNSUPPORTED, "\"version\" must be %d", MESSAGE_VERSION);
    if (!has_string(root, "room", from.room) || !has_string(root, "player", from.player))
        return failure(error, TAC_ERROR_INVALID, "\"room\" and \"player\" must be your own, \"%s\" and \"%s\"",
                       from.room, from.player);
    return true;
}

/* Input is most of what the network's one thread reads. So only its envelope is parsed here, and "input" is left as a
 * string that holds its text. NULL for any other message, and for one that isn't written in the usual way. */
static json_t *parse_round_input(const char *text, size_t size)
{
    text_span input;
    if (!lift_object(text, size, "\"input\":", &input))
        return NULL;
    jtext rest = {0};
    jtext_bytes(&rest, text, input.start);
    jtext_bytes(&rest, "{}", 2);
    jtext_bytes(&rest, text + input.end, size - input.end);
    json_t *root = rest.failed ? NULL : json_loadb(rest.data, rest.size, JSON_DECODE_INT_AS_REAL, NULL);
    jtext_free(&rest);
    if (has_string(root, "type", "input") &&
        json_object_set_new(root, "input", json_stringn_nocheck(text + input.start, input.end - input.start)) == 0)
        return root;
    json_decref(root);
    return NULL;
}

/* A client's own string must not pass for the text of its input. */
static json_t *parse_whole(const char *text, size_t size, json_error_t *syntax)
{
    json_t *root = json_loadb(text, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, syntax);
    if (json_is_string(json_object_get(root, "input")))
        json_object_del(root, "input");
    return root;
}

json_t *message_parse(message_address from, const char *text, size_t size, tac_error *error)
{
    json_error_t syntax;
    json_t *root = parse_round_input(text, size);
    root = root ? root : parse_whole(text, size, &syntax);
    if (!root)
        failure(error, TAC_ERROR_INVALID, "a message must be JSON: %s", syntax.text);
    else if (check_envelope(from, root, error))
        return root;
    json_decref(root);
    return NULL;
}

bool message_read(tac_reader *reader, message_address from, json_t *root, client_message *message, tac_error *error)
{
    if (has_string(root, "type", "input")) {
        message->type = MESSAGE_INPUT;
        return read_input(reader, from.player, root, &message->sample, error);
    }
    if (has_string(root, "type", "command")) {
        message->type = MESSAGE_COMMAND;
        return read_command(from.player, root, &message->command, error);
    }
    if (has_string(root, "type", "avatar")) {
        message->type = MESSAGE_AVATAR;
        return read_choice(root, &message->choice, error);
    }
    if (has_string(root, "type", "open")) {
        message->type = MESSAGE_OPEN;
        return read_text(root, "place", message->text, error);
    }
    if (has_string(root, "type", "save")) {
        message->type = MESSAGE_SAVE;
        return read_text(root, "name", message->text, error);
    }
    if (has_string(root, "type", "display")) {
        message->type = MESSAGE_DISPLAY;
        return display_read(root, &message->display, error);
    }
    if (has_string(root, "type", "approve") || has_string(root, "type", "chat")) {
        message->type = MESSAGE_TALK;
        return (has_string(root, "type", "chat") ? talk_read_chat : talk_read_approval)(root, &message->talk, error);
    }
    if (has_string(root, "type", "microphone")) {
        message->type = MESSAGE_MICROPHONE;
        return talk_read_microphone(root, &message->setting, error);
    }
    if (has_string(root, "type", "text")) {
        message->type = MESSAGE_TEXT;
        return people_read_text(root, &message->typed, error);
    }
    if (has_string(root, "type", "moderate")) {
        message->type = MESSAGE_MODERATE;
        return people_read_moderation(root, &message->order, error);
    }
    if (has_string(root, "type", "ignore")) {
        message->type = MESSAGE_IGNORE;
        return people_read_ignoring(root, &message->order, error);
    }
    message->type = has_string(root, "type", "reset") ? MESSAGE_RESET : MESSAGE_UNKNOWN;
    return true;
}

/* From the server. */

static void write_envelope(jtext *text, message_address to)
{
    jtext_uint(jtext_key(text, "version"), MESSAGE_VERSION);
    jtext_string(jtext_key(text, "room"), to.room);
    jtext_string(jtext_key(text, "player"), to.player);
}

static void begin_message(jtext *text, const char *type, message_address to)
{
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "type"), type);
    write_envelope(text, to);
}

static void end_message(jtext *text)
{
    jtext_close(text, '}');
    jtext_newline(text);
}

/* A handle is never used again, and neither is this. It stays within the 53 bits that JavaScript keeps exact. */
static uint64_t entity_id(tac_body body)
{
    _Static_assert(TAC_MAX_BODIES <= 1 << 20, "an index must fit below the generation");
    return (uint64_t)body.generation << 20 | body.index;
}

/* Writes nothing for a body that is already gone. */
static void write_entity(jtext *text, const tac_world *world, tac_body body)
{
    tac_body_state state = TAC_DEF(tac_body_state);
    if (!tac_body_get_state(world, body, &state))
        return;
    tac_body_def made = *tac_body_get_def(world, body);
    tac_look look;
    if (made.look) {
        look = *made.look;
        look.path = NULL;
        made.look = &look;
    }
    tac_body_def now = made;
    now.pose = state.pose;
    now.velocity = state.velocity;
    now.spin = state.spin;

    /* A body may have gone further or faster than a scene can say. Frames give its pose all the same. */
    tac_buffer json;
    if (!tac_body_def_to_json(&now, &json, NULL) && !tac_body_def_to_json(&made, &json, NULL)) {
        text->failed = true;
        return;
    }
    jtext_open(text, '{');
    jtext_uint(jtext_key(text, "id"), entity_id(body));
    jtext_raw(jtext_key(text, "body"), json.data, json.size);
    jtext_close(text, '}');
    tac_buffer_free(&json);
}

void message_write_welcome(jtext *text, message_address to, const tac_world *world, tac_player player)
{
    tac_player_state state = TAC_DEF(tac_player_state);
    tac_player_get_state(world, player, &state);

    begin_message(text, "welcome", to);
    jtext_uint(jtext_key(text, "tick_rate"), tac_world_get_def(world)->tick_rate);
    jtext_bool(jtext_key(text, "floor"), !tac_world_get_def(world)->no_floor);
    jtext_pose(jtext_key(text, "origin"), state.origin);
    jtext_open(jtext_key(text, "bodies"), '[');
    for (tac_body body = tac_body_next(world, (tac_body){0}); body.generation; body = tac_body_next(world, body))
        write_entity(text, world, body);
    jtext_close(text, ']');
    end_message(text);
}

void message_write_entities(jtext *text, message_address to, const tac_world *world)
{
    tac_events events = tac_world_get_events(world);
    bool changed = false;
    for (size_t i = 0; i < events.count; i++)
        changed |= events.items[i]->type == TAC_EVENT_SPAWNED || events.items[i]->type == TAC_EVENT_REMOVED;
    if (!changed)
        return;

    begin_message(text, "entities", to);
    jtext_open(jtext_key(text, "removed"), '[');
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i]->type == TAC_EVENT_REMOVED)
            jtext_uint(text, entity_id(events.items[i]->body));
    jtext_close(text, ']');
    jtext_open(jtext_key(text, "added"), '[');
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i]->type == TAC_EVENT_SPAWNED)
            write_entity(text, world, events.items[i]->body);
    jtext_close(text, ']');
    end_message(text);
}

void message_write_frame(jtext *text, message_address to, int64_t seq, const jtext *frame)
{
    begin_message(text, "frame", to);
    if (seq < 0)
        jtext_null(jtext_key(text, "input"));
    else
        jtext_uint(jtext_key(text, "input"), (uint64_t)seq);
    jtext_raw(jtext_key(text, "frame"), frame->data, frame->size);
    text->failed |= frame->failed;
    end_message(text);
}

void message_write_error(jtext *text, message_address to, const char *message)
{
    begin_message(text, "error", to);
    jtext_string(jtext_key(text, "message"), message);
    end_message(text);
}

void message_write_saved(jtext *text, message_address to, const char *id, const char *name)
{
    begin_message(text, "saved", to);
    jtext_string(jtext_key(text, "id"), id);
    jtext_string(jtext_key(text, "name"), name);
    end_message(text);
}

void message_write_place(jtext *text, message_address to, const tac_world *world, const jtext *where, tac_pose spawn)
{
    begin_message(text, "place", to);
    jtext_raw(jtext_key(text, "place"), where->data, where->size);
    jtext_bool(jtext_key(text, "floor"), !tac_world_get_def(world)->no_floor);
    jtext_pose(jtext_key(text, "spawn"), spawn);
    text->failed |= where->failed;
    end_message(text);
}

void message_write_environment(jtext *text, message_address to, const jtext *environment)
{
    begin_message(text, "environment", to);
    jtext_raw(jtext_key(text, "environment"), environment->data, environment->size);
    text->failed |= environment->failed;
    end_message(text);
}

void message_write_hush(jtext *text, message_address to, hushed_voices which)
{
    begin_message(text, "hush", to);
    if (which != HUSH_ALL)
        jtext_string(jtext_key(text, "voice"), which == HUSH_COMPUTER ? "computer" : "character");
    end_message(text);
}

void message_write_microphone(jtext *text, message_address to, const microphone_status *status,
                              const player_names *passive)
{
    begin_message(text, "microphone", to);
    talk_write_microphone(text, status, passive);
    end_message(text);
}

void message_write_object(jtext *text, message_address to, const char *json, size_t size)
{
    jtext_raw(text, json, size - 1);
    write_envelope(text, to);
    end_message(text);
}
