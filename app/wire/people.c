#include "wire/people.h"

#include "wire/failure.h"
#include "wire/fields.h"

#include <stdio.h>

bool people_read_text(const json_t *root, typed_text *typed, tac_error *error)
{
    *typed = (typed_text){.text = ""};
    const char *key = "";
    if (!fields_copy_text(root, "text", typed->text, sizeof typed->text, error) ||
        !fields_get_text(root, "key", &key, error))
        return false;
    if ((size_t)snprintf(typed->key, sizeof typed->key, "%s", key) >= sizeof typed->key)
        return failure(error, TAC_ERROR_INVALID, "\"key\" may have at most %zu bytes", sizeof typed->key - 1);
    return typed->text[0] || failure(error, TAC_ERROR_INVALID, "\"text\" can't be empty");
}

static bool read_who(const json_t *root, people_order *given, tac_error *error)
{
    const json_t *who = json_object_get(root, "who");
    if (json_string_length(who) == 0 || json_string_length(who) >= sizeof given->who)
        return failure(error, TAC_ERROR_INVALID, "\"who\" must be a player's name");
    snprintf(given->who, sizeof given->who, "%s", json_string_value(who));
    return true;
}

bool people_read_moderation(const json_t *root, people_order *given, tac_error *error)
{
    static const char *const VERBS[] = {"mute", "unmute", "remove", "keep_out"};
    int verb = -1;
    if (!fields_get_choice(root, "do", VERBS, sizeof VERBS / sizeof *VERBS, &verb, error))
        return false;
    if (verb < 0)
        return failure(error, TAC_ERROR_INVALID, "\"do\" must be \"mute\", \"unmute\", \"remove\" or \"keep_out\"");
    given->verb = (people_verb)verb;
    return read_who(root, given, error);
}

bool people_read_ignoring(const json_t *root, people_order *given, tac_error *error)
{
    bool on = true;
    bool ok = fields_get_bool(root, "on", &on, error) && read_who(root, given, error);
    given->verb = on ? PEOPLE_IGNORE : PEOPLE_HEED;
    return ok;
}

static void open_object(jtext *text, const char *type)
{
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "type"), type);
}

static void write_entry(jtext *text, const people_entry *entry)
{
    jtext_open(text, '{');
    jtext_uint(jtext_key(text, "id"), (uint64_t)entry->id);
    jtext_string(jtext_key(text, "player"), entry->player);
    jtext_string(jtext_key(text, "name"), entry->called);
    jtext_string(jtext_key(text, "role"), entry->role);
    jtext_bool(jtext_key(text, "host"), entry->host);
    jtext_bool(jtext_key(text, "moderates"), entry->moderates);
    jtext_bool(jtext_key(text, "muted"), entry->muted);
    jtext_bool(jtext_key(text, "ignored"), entry->ignored);
    jtext_string(jtext_key(text, "avatar"), entry->avatar);
    jtext_close(text, '}');
}

void people_write_list(jtext *text, const char *title, bool accounts, const people_entry *entries, size_t count)
{
    open_object(text, "people");
    jtext_string(jtext_key(text, "title"), title);
    jtext_bool(jtext_key(text, "accounts"), accounts);
    jtext_open(jtext_key(text, "people"), '[');
    for (size_t i = 0; i < count; i++)
        write_entry(text, &entries[i]);
    jtext_close(text, ']');
    jtext_close(text, '}');
}

void people_write_text(jtext *text, const people_text *line)
{
    open_object(text, "text");
    jtext_uint(jtext_key(text, "id"), (uint64_t)line->id);
    jtext_string(jtext_key(text, "from"), line->from);
    jtext_string(jtext_key(text, "name"), line->called);
    jtext_string(jtext_key(text, "text"), line->text);
    jtext_uint(jtext_key(text, "time"), (uint64_t)line->time);
    if (line->key && line->key[0])
        jtext_string(jtext_key(text, "key"), line->key);
    if (line->earlier)
        jtext_bool(jtext_key(text, "earlier"), true);
    jtext_close(text, '}');
}

void people_write_retraction(jtext *text, const people_retraction *deleted)
{
    open_object(text, "text_deleted");
    if (deleted->from[0])
        jtext_string(jtext_key(text, "from"), deleted->from);
    else if (deleted->id)
        jtext_uint(jtext_key(text, "id"), (uint64_t)deleted->id);
    else
        jtext_uint(jtext_key(text, "through"), (uint64_t)deleted->through);
    jtext_close(text, '}');
}

void people_write_rejoined(jtext *text, double settled)
{
    open_object(text, "rejoined");
    jtext_double(jtext_key(text, "settled"), settled);
    jtext_close(text, '}');
}

void people_write_refusal(jtext *text, const char *message, const char *key, bool denied)
{
    open_object(text, "error");
    jtext_string(jtext_key(text, "message"), message);
    if (key && key[0])
        jtext_string(jtext_key(text, "key"), key);
    if (denied)
        jtext_bool(jtext_key(text, "denied"), true);
    jtext_close(text, '}');
}
