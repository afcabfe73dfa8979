/* One server of mcp.json. */
#include "mind/tools/mcp_file.h"

#include "net/excerpt.h"
#include "net/providers.h"
#include "wire/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CALL_SECONDS = 60,
    LONGEST_CALL = 3600,
    VARIABLE_SIZE = 128,
};

uint64_t mcp_hash(uint64_t hash, const char *text)
{
    hash ^= 0xCBF29CE484222325;
    do
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3;
    while (*text++);
    return hash;
}

static const char *keep(mcp_entry *self, const char *text)
{
    json_t *string = json_string_nocheck(text);
    return json_array_append_new(self->strings, string) == 0 ? json_string_value(string) : "";
}

static bool add(mcp_entry *self, mcp_list *list, const char *text)
{
    if (list->count + 1 == sizeof list->items / sizeof list->items[0])
        return failure(&self->problem, TAC_ERROR_LIMIT, "it has too many variables");
    list->items[list->count++] = keep(self, text);
    return true;
}

/* A path isn't one, and results would be no use without theirs. */
static bool add_secret(mcp_entry *self, const char *value)
{
    return !*value || *value == '/' || add(self, &self->secrets, value);
}

/* `inside` is what is between the braces: NAME, env:NAME or NAME:-default. */
static bool add_variable(mcp_entry *self, const char *inside, size_t size, spool *into)
{
    static const char PREFIX[] = "env:";
    size_t skipped = strncmp(inside, PREFIX, strlen(PREFIX)) == 0 ? strlen(PREFIX) : 0;
    char name[VARIABLE_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(size - skipped), inside + skipped);
    const char *mark = strstr(name, ":-");
    size_t length = mark ? (size_t)(mark - name) : strlen(name);
    name[length] = '\0';
    if (provider_owns_variable(name))
        return failure(&self->problem, TAC_ERROR_INVALID, "%s is a model's, and goes to no other program", name);
    const char *value = getenv(name);
    if (mark && (!value || !*value)) {
        spool_add(into, inside + skipped + length + 2, size - skipped - length - 2);
        return true;
    }
    spool_add_text(into, value);
    return value ? add_secret(self, value)
                 : failure(&self->problem, TAC_ERROR_NOT_FOUND, "the variable %s isn't set", name);
}

/* NULL, with the problem, unless it is a string, a number or a boolean whose variables are set. */
static const char *expand(mcp_entry *self, const char *key, const json_t *value)
{
    if (json_is_number(value) || json_is_boolean(value)) {
        char word[32] = "";
        json_dumpb(value, word, sizeof word - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        return keep(self, word);
    }
    const char *text = json_string_value(value), *open, *close;
    if (!text) {
        failure(&self->problem, TAC_ERROR_INVALID, "\"%s\" has something other than a string", key);
        return NULL;
    }
    spool whole = {0};
    if (strncmp(text, "~/", 2) == 0 && getenv("HOME")) {
        spool_add_text(&whole, getenv("HOME"));
        text++;
    }
    bool ok = true;
    for (; ok && (open = strstr(text, "${")) && (close = strchr(open, '}')); text = close + 1) {
        spool_add(&whole, text, (size_t)(open - text));
        ok = add_variable(self, open + 2, (size_t)(close - open - 2), &whole);
    }
    spool_add_text(&whole, text);
    text = ok ? keep(self, spool_text(&whole)) : NULL;
    spool_free(&whole);
    return text;
}

/* The first of the keys that it has, and that isn't null. */
static json_t *find(const mcp_entry *self, const char *key, const char *second, const char *third)
{
    const char *keys[] = {key, second, third};
    for (size_t i = 0; i < 3 && keys[i]; i++) {
        json_t *value = json_object_get(self->source, keys[i]);
        if (value && !json_is_null(value))
            return value;
    }
    return NULL;
}

/* A line break would start another header, and a no-break space comes with a token that is copied from a page. */
static bool is_one_line(const char *value)
{
    return !strpbrk(value, "\r\n") && !strstr(value, "\xC2\xA0");
}

static bool read_pair(mcp_entry *self, const char *key, const char *name, const json_t *given, mcp_list *list)
{
    bool header = list == &self->headers;
    const char *value = expand(self, key, given);
    if (!value)
        return false;
    if (!*name || strpbrk(name, header ? ": \t\r\n" : "="))
        return failure(&self->problem, TAC_ERROR_INVALID, "\"%s\" has a name that isn't allowed", key);
    if (header && !is_one_line(value))
        return failure(&self->problem, TAC_ERROR_INVALID, "the header %.64s has a line break or a no-break space",
                       name);
    spool pair = {0};
    spool_add_text(&pair, name);
    spool_add_text(&pair, header ? ": " : "=");
    spool_add_text(&pair, value);
    /* A server would quote the token without its "Bearer". */
    const char *token = header && strchr(value, ' ') ? strchr(value, ' ') + 1 : value;
    bool ok = add(self, list, spool_text(&pair)) && add_secret(self, token);
    spool_free(&pair);
    return ok;
}

static bool read_pairs(mcp_entry *self, const char *key, mcp_list *list)
{
    json_t *pairs = find(self, key, NULL, NULL);
    if ((pairs && !json_is_object(pairs)) || json_object_size(pairs) > MCP_LIST_LIMIT)
        return failure(&self->problem, TAC_ERROR_INVALID, "\"%s\" must be an object of at most %d strings", key,
                       MCP_LIST_LIMIT);
    for (void *at = json_object_iter(pairs); at; at = json_object_iter_next(pairs, at))
        if (!read_pair(self, key, json_object_iter_key(at), json_object_iter_value(at), list))
            return false;
    return true;
}

static bool read_program(mcp_entry *self, const json_t *command)
{
    const json_t *arguments = find(self, "args", NULL, NULL), *folder = find(self, "cwd", NULL, NULL);
    if ((arguments && !json_is_array(arguments)) || json_array_size(arguments) > MCP_LIST_LIMIT)
        return failure(&self->problem, TAC_ERROR_INVALID, "\"args\" must be an array of at most %d strings",
                       MCP_LIST_LIMIT);
    for (size_t i = 0; i <= json_array_size(arguments); i++) {
        const char *word =
            i == 0 ? expand(self, "command", command) : expand(self, "args", json_array_get(arguments, i - 1));
        if (!word || !add(self, &self->arguments, word))
            return false;
        self->identity = mcp_hash(self->identity, word);
    }
    const char *program = self->arguments.items[0];
    if (!*program || (strchr(program, ' ') && (strcspn(program, " ") < strcspn(program, "/") || strstr(program, " -"))))
        return failure(&self->problem, TAC_ERROR_INVALID,
                       "\"command\" must be only a program, with no stray spaces. Put the rest in \"args\"");
    excerpt_line(self->target, sizeof self->target, json_string_value(command));
    if (folder && !(self->folder = expand(self, "cwd", folder)))
        return false;
    self->identity = mcp_hash(self->identity, self->folder ? self->folder : "");
    return read_pairs(self, "env", &self->environment);
}

static bool read_address(mcp_entry *self, const json_t *address)
{
    const char *typed = expand(self, "url", address);
    if (!typed || !url_read(typed, self->url, &self->problem))
        return false;
    /* Only the origin, since some hosts put the key in the path. */
    url_origin(self->url, self->target);
    char shown[URL_SIZE], path[URL_SIZE], *rest;
    url_show(self->url, shown);
    self->identity = mcp_hash(self->identity, shown);
    url_path(self->url, path);
    for (char *part = strtok_r(path, "/", &rest); part; part = strtok_r(NULL, "/", &rest))
        if (excerpt_is_secret(part) && !add_secret(self, part))
            return false;
    return read_pairs(self, "headers", &self->headers);
}

static bool read_options(mcp_entry *self)
{
    const json_t *enabled = find(self, "enabled", NULL, NULL), *disabled = find(self, "disabled", NULL, NULL);
    const json_t *timeout = find(self, "timeout", NULL, NULL);
    if ((enabled && !json_is_boolean(enabled)) || (disabled && !json_is_boolean(disabled)))
        return failure(&self->problem, TAC_ERROR_INVALID, "\"enabled\" and \"disabled\" must be true or false");
    self->enabled = (enabled || disabled) && !json_is_false(enabled) && !json_is_true(disabled);
    self->timeout = timeout ? json_number_value(timeout) : CALL_SECONDS;
    if (self->timeout <= 0 || self->timeout > LONGEST_CALL)
        return failure(&self->problem, TAC_ERROR_INVALID,
                       "\"timeout\" must be a number of seconds, without quotes, up to %d", LONGEST_CALL);
    self->allowed = find(self, "allow", "alwaysAllow", "autoApprove");
    bool names = !self->allowed || json_is_array(self->allowed);
    for (size_t i = 0; i < json_array_size(self->allowed); i++)
        names = names && json_is_string(json_array_get(self->allowed, i));
    return names || failure(&self->problem, TAC_ERROR_INVALID, "\"allow\" must be an array of tools' names");
}

static bool read_transport(mcp_entry *self)
{
    const json_t *command = find(self, "command", NULL, NULL), *address = find(self, "url", "serverUrl", "httpUrl");
    const char *type = json_string_value(find(self, "type", "transport", NULL));
    self->remote = address;
    self->legacy = type && strcmp(type, "sse") == 0;
    if (!command == !address || !json_is_string(command ? command : address))
        return failure(&self->problem, TAC_ERROR_INVALID, "it must have one string, either \"command\" or \"url\"");
    return command ? read_program(self, command) : read_address(self, address);
}

void mcp_entry_read(mcp_entry *self, const char *name, json_t *source)
{
    *self = (mcp_entry){.source = json_incref(source), .strings = json_array(), .identity = mcp_hash(0, name)};
    snprintf(self->name, sizeof self->name, "%s", name);
    if (read_options(self))
        read_transport(self);
}

void mcp_entry_free(mcp_entry *self)
{
    json_decref(self->source);
    json_decref(self->strings);
}

void mcp_entry_scrub(const mcp_entry *self, spool *text)
{
    for (size_t i = 0; i < self->secrets.count; i++)
        excerpt_scrub(text, self->secrets.items[i]);
    url_scrub(self->url, text);
}

void mcp_entry_hide(const mcp_entry *self, spool *text)
{
    for (size_t i = 0; i < self->secrets.count; i++)
        excerpt_hide(text, self->secrets.items[i]);
}
