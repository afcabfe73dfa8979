/* The servers that the file lists, and what the user has chosen for them. */
#include "mind/tools/toolbox_parts.h"

#include "mind/tools/mcp_content.h"
#include "net/fetch.h"
#include "wire/failure.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SETTING_KEY_SIZE 256
#define PAUSE_SECONDS 0.01

typedef struct kept_server {
    struct kept_server *next;
    mcp_server *server;
} kept_server;

/* Choices. Each is kept with what the file said at the time, so that whichever was changed last wins. */

static bool get_choice(toolbox *self, const char *key, bool in_file)
{
    char value[4];
    bool chosen = store_get_setting(self->kept, self->owner, key, value, sizeof value) && strlen(value) == 2;
    if (chosen && (value[1] == '1') != in_file)
        store_set_setting(self->kept, self->owner, key, "");
    return chosen && (value[1] == '1') == in_file ? value[0] == '1' : in_file;
}

static void set_choice(toolbox *self, const char *key, bool in_file, bool chosen)
{
    store_set_setting(self->kept, self->owner, key, (char[]){chosen ? '1' : '0', in_file ? '1' : '0', '\0'});
}

static void name_switch(const mcp_entry *entry, char *key)
{
    snprintf(key, SETTING_KEY_SIZE, "tools.on.%s", entry->name);
}

/* Gives whether the file allows it. */
static bool name_allowance(const mcp_entry *entry, const char *tool_name, char *key)
{
    snprintf(key, SETTING_KEY_SIZE, "tools.allowed.%016" PRIx64 ".%s", entry->identity, tool_name);
    for (size_t i = 0; i < json_array_size(entry->allowed); i++) {
        const char *name = json_string_value(json_array_get(entry->allowed, i));
        if (name && strcmp(name, tool_name) == 0)
            return true;
    }
    return false;
}

bool toolbox_is_allowed(toolbox *self, const mcp_entry *entry, const char *tool_name)
{
    char key[SETTING_KEY_SIZE];
    bool in_file = name_allowance(entry, tool_name, key);
    return get_choice(self, key, in_file);
}

void toolbox_set_allowed(toolbox *self, const mcp_entry *entry, const char *tool_name, bool allowed)
{
    char key[SETTING_KEY_SIZE];
    bool in_file = name_allowance(entry, tool_name, key);
    set_choice(self, key, in_file, allowed);
}

/* The file. */

static mcp_server *find_server(const mcp_servers *servers, const char *name)
{
    for (size_t i = 0; i < servers->count; i++)
        if (strcmp(mcp_server_entry(servers->items[i])->name, name) == 0)
            return servers->items[i];
    return NULL;
}

static mcp_server *add_server(toolbox *self, const char *name, json_t *source)
{
    kept_server *node = malloc(sizeof *node);
    mcp_server *added = node ? mcp_server_create(name, source) : NULL;
    if (!added) {
        free(node);
        return NULL;
    }
    *node = (kept_server){self->all, added};
    self->all = node;

    const mcp_entry *entry = mcp_server_entry(added);
    char key[SETTING_KEY_SIZE], chosen[4] = "";
    name_switch(entry, key);
    bool on = get_choice(self, key, entry->enabled);
    store_get_setting(self->kept, self->owner, key, chosen, sizeof chosen);
    if (entry->problem.code)
        fprintf(stderr, "tactus: warning: %s: \"%s\": %s\n", self->path, name, entry->problem.message);
    else if (!on && !*chosen && !json_object_get(source, "enabled") && !json_object_get(source, "disabled"))
        fprintf(stderr,
                "tactus: the MCP server \"%s\" is off. Switch it on in the page, or give it \"enabled\": true in %s\n",
                name, self->path);
    mcp_server_switch(added, on);
    return added;
}

static void follow_file(toolbox *self, json_t *sources)
{
    mcp_servers before = toolbox_servers(self), after = {0};
    for (void *at = json_object_iter(sources); at; at = json_object_iter_next(sources, at)) {
        mcp_server *each = find_server(&before, json_object_iter_key(at));
        if (!each || !json_equal(mcp_server_entry(each)->source, json_object_iter_value(at)))
            each = add_server(self, json_object_iter_key(at), json_object_iter_value(at));
        if (each)
            after.items[after.count++] = each;
    }
    pthread_mutex_lock(&self->lock);
    self->listed = after;
    pthread_mutex_unlock(&self->lock);
    for (size_t i = 0; i < before.count; i++)
        if (find_server(&after, mcp_server_entry(before.items[i])->name) != before.items[i])
            mcp_server_switch(before.items[i], false);
}

/* A missing one is empty. */
static bool read_file(const char *path, spool *text, tac_error *error)
{
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return failure(error, TAC_ERROR_IO, "it isn't a file");
    FILE *file = fopen(path, "rbe");
    if (!file)
        return errno == ENOENT || errno == ENOTDIR || failure(error, TAC_ERROR_IO, "%s", strerror(errno));
    char bytes[4096];
    for (size_t size; text->size <= MCP_FILE_LIMIT && (size = fread(bytes, 1, sizeof bytes, file)) > 0;)
        spool_add(text, bytes, size);
    bool ok = !ferror(file) && !text->failed;
    fclose(file);
    return ok || failure(error, TAC_ERROR_IO, "it can't be read");
}

static void note_problem(toolbox *self, const tac_error *cause)
{
    tac_error problem = {0};
    if (cause->code)
        failure(&problem, cause->code, "%s: %s", self->path, cause->message);
    pthread_mutex_lock(&self->lock);
    bool fresh = cause->code && strcmp(problem.message, self->problem.message) != 0;
    self->problem = problem;
    pthread_mutex_unlock(&self->lock);
    if (fresh)
        fprintf(stderr, "tactus: warning: %s\n", problem.message);
}

/* A file that has gone wrong, as in the middle of an edit, leaves the servers as they were. */
void toolbox_refresh(toolbox *self)
{
    if (!self->path)
        return;
    pthread_mutex_lock(&self->file_lock);
    spool text = {0};
    tac_error cause = {0};
    json_t *sources =
        read_file(self->path, &text, &cause) ? mcp_file_parse(spool_text(&text), text.size, &cause) : NULL;
    if (sources)
        follow_file(self, sources);
    note_problem(self, &cause);
    json_decref(sources);
    spool_free(&text);
    pthread_mutex_unlock(&self->file_lock);
}

toolbox *toolbox_create(const char *data_folder, store *kept, store_user owner, tac_error *error)
{
    toolbox *self = calloc(1, sizeof *self);
    spool path = {0};
    spool_add_text(&path, data_folder);
    spool_add_text(&path, data_folder ? "/" TOOLBOX_FILE : NULL);
    if (!self || path.failed) {
        free(self);
        spool_free(&path);
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *self = (toolbox){kept, owner, .path = path.data};
    pthread_mutex_init(&self->file_lock, NULL);
    pthread_mutex_init(&self->lock, NULL);
    toolbox_refresh(self);
    return self;
}

void toolbox_destroy(toolbox *self)
{
    if (!self)
        return;
    /* So that they all end at once. */
    for (kept_server *node = self->all; node; node = node->next)
        mcp_server_switch(node->server, false);
    for (kept_server *node = self->all, *next; node; node = next) {
        next = node->next;
        mcp_server_destroy(node->server);
        free(node);
    }
    pthread_mutex_destroy(&self->lock);
    pthread_mutex_destroy(&self->file_lock);
    free(self->path);
    free(self);
}

/* Listing. */

mcp_servers toolbox_servers(toolbox *self)
{
    pthread_mutex_lock(&self->lock);
    mcp_servers servers = self->listed;
    pthread_mutex_unlock(&self->lock);
    return servers;
}

json_t *toolbox_list(toolbox *self, const atomic_bool *cancel)
{
    toolbox_refresh(self);
    mcp_servers servers = toolbox_servers(self);
    for (size_t i = 0; i < servers.count; i++)
        mcp_server_wake(servers.items[i]);
    json_t *offered = json_array();
    for (size_t i = 0; i < servers.count; i++) {
        mcp_status status = mcp_server_status(servers.items[i]);
        while (status.due && fetch_pause(PAUSE_SECONDS, cancel)) {
            json_decref(status.tools);
            mcp_server_wake(servers.items[i]);
            status = mcp_server_status(servers.items[i]);
        }
        for (void *at = json_object_iter(status.tools); at; at = json_object_iter_next(status.tools, at))
            if (status.state == MCP_READY && json_array_size(offered) < MCP_TOOL_LIMIT)
                json_array_append_new(offered, json_pack("{ss so}", "type", "function", "function",
                                                         json_deep_copy(json_object_iter_value(at))));
        json_decref(status.tools);
    }
    return offered;
}

static void write_server(toolbox *self, mcp_server *listed, jtext *text)
{
    static const char *const STATES[] = {"off", "starting", "ready", "failed"};
    const mcp_entry *entry = mcp_server_entry(listed);
    mcp_status status = mcp_server_status(listed);
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "name"), entry->name);
    jtext_string(jtext_key(text, "transport"), entry->remote ? "http" : "stdio");
    jtext_string(jtext_key(text, "target"), entry->target);
    jtext_bool(jtext_key(text, "on"), status.state != MCP_OFF);
    jtext_string(jtext_key(text, "state"), STATES[status.state]);
    jtext_string(jtext_key(text, "error"), status.error.code ? status.error.message : NULL);
    jtext_open(jtext_key(text, "tools"), '[');
    for (void *at = json_object_iter(status.tools); at; at = json_object_iter_next(status.tools, at)) {
        const json_t *description = json_object_get(json_object_iter_value(at), "description");
        jtext_open(text, '{');
        jtext_string(jtext_key(text, "name"), json_object_iter_key(at));
        jtext_string(jtext_key(text, "description"), json_string_value(description));
        jtext_bool(jtext_key(text, "allowed"), toolbox_is_allowed(self, entry, json_object_iter_key(at)));
        jtext_close(text, '}');
    }
    jtext_close(text, ']');
    jtext_close(text, '}');
    json_decref(status.tools);
}

void toolbox_write(toolbox *self, jtext *text)
{
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "file"), self->path);
    pthread_mutex_lock(&self->lock);
    jtext_string(jtext_key(text, "error"), self->problem.code ? self->problem.message : NULL);
    jtext_open(jtext_key(text, "servers"), '[');
    for (size_t i = 0; i < self->listed.count; i++)
        write_server(self, self->listed.items[i], text);
    pthread_mutex_unlock(&self->lock);
    jtext_close(text, ']');
    jtext_close(text, '}');
}

bool toolbox_switch(toolbox *self, const char *server_name, bool on, tac_error *error)
{
    /* Held throughout, so that one that is just leaving the file isn't switched on behind it. */
    pthread_mutex_lock(&self->lock);
    mcp_server *found = find_server(&self->listed, server_name);
    if (found) {
        char key[SETTING_KEY_SIZE];
        name_switch(mcp_server_entry(found), key);
        set_choice(self, key, mcp_server_entry(found)->enabled, on);
        mcp_server_switch(found, on);
    }
    pthread_mutex_unlock(&self->lock);
    return found || failure(error, TAC_ERROR_NOT_FOUND, TOOLBOX_FILE " has no such server");
}

bool toolbox_allow(toolbox *self, const char *server_name, const char *tool_name, bool allowed, tac_error *error)
{
    mcp_servers servers = toolbox_servers(self);
    mcp_server *found = find_server(&servers, server_name);
    if (!found)
        return failure(error, TAC_ERROR_NOT_FOUND, TOOLBOX_FILE " has no such server");
    const mcp_entry *entry = mcp_server_entry(found);
    json_t *tools = mcp_server_status(found).tools;
    /* Leave can be taken back while the server is off. */
    bool known = json_object_get(tools, tool_name) ||
                 (strlen(tool_name) <= MCP_TOOL_NAME_LIMIT && toolbox_is_allowed(self, entry, tool_name));
    json_decref(tools);
    if (known)
        toolbox_set_allowed(self, entry, tool_name, allowed);
    return known || failure(error, TAC_ERROR_NOT_FOUND, "the server has no such tool");
}
