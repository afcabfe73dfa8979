#include "server/mind_routes.h"

#include "server/mind_call.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_BODY_KIB 256
#define MAX_CALLS 128 /* that hold memory, imports apart */
#define MAX_QUERY_PARTS 32
#define TRIERS 3
#define USUAL_LIMIT 100
#define MAX_LIMIT 1000

/* An endpoint may take long to answer a try, so each has a worker to itself. */
struct mind_desk {
    worker *keeping, *triers[TRIERS];
    task *tries[TRIERS]; /* the last that each was given */
    size_t last_trier;
};

/* '#' is an id: the persona's, and then an item's. '*' is any of `names`. */
static const struct mind_route {
    const char *pattern, *names;
    call_answer *get, *post, *remove;
} mind_routes[] = {
    {"/person", NULL, call_get_person, call_set_person, NULL},
    {"/personas", NULL, call_list_personas, call_put_persona, call_remove_personas},
    {"/personas/import", NULL, NULL, call_import_persona, NULL},
    {"/personas/#", NULL, call_get_persona, call_put_persona, call_remove_persona},
    {"/personas/#/export", NULL, call_export_persona, NULL, NULL},
    {"/personas/#/everything", NULL, NULL, NULL, call_clear_persona},
    {"/personas/#/*", "/memories/facts/journal/", call_list_memories, call_add_memory, call_remove_memories},
    {"/personas/#/*/#", "/memories/facts/journal/", NULL, call_change_memory, call_remove_memories},
    {"/personas/#/habits", NULL, call_list_habits, call_put_habit, call_remove_habits},
    {"/personas/#/habits/#", NULL, NULL, call_put_habit, call_remove_habits},
    {"/personas/#/animations", NULL, call_list_animations, call_add_animation, call_remove_animations},
    {"/personas/#/animations/#", NULL, NULL, call_rename_animation, call_remove_animations},
    {"/personas/#/conversation", NULL, call_list_lines, NULL, call_remove_lines},
    {"/personas/#/conversation/#", NULL, NULL, call_correct_line, call_remove_lines},
    {"/providers", NULL, call_list_providers, NULL, NULL},
    {"/providers/passive", NULL, NULL, call_set_manners, NULL},
    {"/providers/voices", NULL, call_list_voices, NULL, NULL},
    {"/providers/voices/try", NULL, NULL, call_try_voice, NULL},
    {"/providers/*", "/main/fast/speech/transcription/", NULL, call_set_provider, NULL},
    {"/providers/*/try", "/main/fast/speech/transcription/", NULL, call_try_provider, NULL},
    {"/tools", NULL, call_list_tools, call_set_tools, NULL},
};

mind_desk *mind_desk_create(tac_error *error)
{
    mind_desk *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    bool ok = (self->keeping = worker_create(error)) != NULL;
    for (size_t i = 0; ok && i < TRIERS; i++)
        ok = (self->triers[i] = worker_create(error)) != NULL;
    if (!ok)
        mind_desk_destroy(self);
    return ok ? self : NULL;
}

void mind_desk_destroy(mind_desk *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < TRIERS; i++) {
        task_abandon(self->tries[i]);
        worker_destroy(self->triers[i]);
    }
    worker_destroy(self->keeping);
    free(self);
}

/* One that is free, or else the next in turn, whose try is ended. */
static worker *choose_trier(mind_desk *self, task *work)
{
    size_t at = (self->last_trier + 1) % TRIERS;
    for (size_t i = 0; i < TRIERS; i++)
        if (!self->tries[i] || self->tries[i]->done)
            at = i;
    task_abandon(self->tries[at]);
    work->owners++;
    self->tries[at] = work;
    self->last_trier = at;
    return self->triers[at];
}

/* On the worker. */

static int status_of(const mind_call *self)
{
    switch (self->error.code) {
    case TAC_ERROR_INVALID:
        return 400;
    case TAC_ERROR_NOT_FOUND:
        return 404;
    case TAC_ERROR_UNSUPPORTED:
        return 422;
    case TAC_ERROR_LIMIT:
        return 507;
    default:
        return 500;
    }
}

static void run_call(task *work)
{
    mind_call *self = (mind_call *)work;
    parcel *sent = &self->sent;
    self->reply = &sent->answer;
    self->body = sent->received > 0 ? fields_parse(sent->file, sent->received, &self->error) : json_object();
    jtext_open(self->reply, '{');
    bool ok = self->body && self->answer(self);
    json_decref(self->body);
    if (!ok) {
        jtext_clear(self->reply);
        task_reply_pair(work, status_of(self), self->reply, "error", self->error.message);
    } else if (self->download) {
        jtext_clear(self->reply);
        jtext_raw(self->reply, self->download, strlen(self->download));
        free(self->download);
        task_reply_json(work, 200, self->reply);
        work->head.headers = "Content-Disposition: attachment\r\n";
    } else if (self->answer == call_import_persona) {
        parcel_reply(sent, self->status);
    } else {
        jtext_close(self->reply, '}');
        task_reply_json(work, self->status, self->reply);
    }
}

/* On the network's thread. */

/* Returns what follows it, or NULL if it isn't one of `names`. */
static const char *read_name(const char *path, const char *names, char name[CALL_NAME_SIZE])
{
    char slashed[CALL_NAME_SIZE + 2];
    size_t size = strcspn(path, "/");
    snprintf(name, CALL_NAME_SIZE, "%.*s", (int)size, path);
    snprintf(slashed, sizeof slashed, "/%s/", name);
    return strstr(names, slashed) ? path + size : NULL;
}

static const char *read_id(const char *path, int64_t *id)
{
    char *end = NULL;
    *id = isdigit((unsigned char)*path) ? strtoll(path, &end, 10) : 0;
    return *id > 0 ? end : NULL;
}

static bool takes_path(const struct mind_route *way, const char *path, mind_call *call)
{
    call->who.id = call->item = 0;
    for (const char *at = way->pattern; *at && path; at++)
        path = *at == '#'     ? read_id(path, call->who.id ? &call->item : &call->who.id)
               : *at == '*'   ? read_name(path, way->names, call->name)
               : *at == *path ? path + 1
                              : NULL;
    return path && !*path;
}

static bool copy_value(const char *value, char *into, size_t size)
{
    return (size_t)snprintf(into, size, "%s", value) < size;
}

static bool read_number(const char *value, size_t most, size_t *number)
{
    char *end;
    *number = strtoull(value, &end, 10);
    return isdigit((unsigned char)*value) && !*end && *number <= most;
}

/* Returns what is wrong, or NULL. */
static const char *read_query(struct lws *wsi, mind_call *call)
{
    char pair[CALL_QUERY_SIZE];
    for (int i = 0; i < MAX_QUERY_PARTS; i++) {
        if (lws_hdr_fragment_length(wsi, WSI_TOKEN_HTTP_URI_ARGS, i) <= 0)
            continue;
        if (lws_hdr_copy_fragment(wsi, pair, sizeof pair, WSI_TOKEN_HTTP_URI_ARGS, i) < 0)
            return "A part of the query may have at most 1,000 bytes.";
        char *value = pair + strcspn(pair, "=");
        if (*value)
            *value++ = '\0';
        if (strcmp(pair, "q") == 0)
            copy_value(value, call->words, sizeof call->words);
        else if (strcmp(pair, "character") == 0 && !copy_value(value, call->character, sizeof call->character))
            return "A character's name may have at most 63 bytes.";
        else if (strcmp(pair, "offset") == 0 && !read_number(value, INT32_MAX, &call->offset))
            return "The offset must be a whole number.";
        else if (strcmp(pair, "limit") == 0 && !read_number(value, MAX_LIMIT, &call->limit))
            return "The limit must be a whole number, and at most 1,000.";
    }
    return NULL;
}

/* Returns the status of a refusal, with why, or zero. */
static int measure_body(const request *asked, bool is_import, parcel_def *def, char why[128])
{
    if (is_import) {
        snprintf(def->file_name, sizeof def->file_name, "persona.json");
        return request_read_parcel(asked, true, "", def, why);
    }
    char length[32];
    def->count = &asked->served->call_count;
    def->size = strtoull(header_read(asked->wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, length, sizeof length), NULL, 10);
    if (header_exists(asked->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING)) {
        snprintf(why, 128, "A body needs a Content-Length.");
        return 411;
    }
    if (def->size > (size_t)MAX_BODY_KIB << 10) {
        snprintf(why, 128, "A body may have at most %d KiB.", MAX_BODY_KIB);
        return 413;
    }
    if (!header_exists(asked->wsi, WSI_TOKEN_POST_URI))
        def->size = 0;
    snprintf(why, 128, "The server is busy. Try again in a moment.");
    return *def->count < MAX_CALLS ? 0 : 503;
}

static bool start_call(const request *asked, const mind_call *wanted)
{
    parcel_def def = {0};
    char why[128];
    int refusal = measure_body(asked, wanted->answer == call_import_persona, &def, why);
    if (refusal)
        return request_answer_text(asked, refusal, why);
    mind_call *made = parcel_create(&def, sizeof *made, run_call);
    if (!made)
        return request_await_parcel(asked, NULL, NULL);
    const parcel sent = made->sent;
    *made = *wanted;
    made->sent = sent;
    task *work = &made->sent.work;
    mind_desk *desk = asked->served->desk;
    bool may_stall = made->answer == call_try_provider || made->answer == call_try_voice;
    worker *runner = may_stall ? choose_trier(desk, work) : desk->keeping;
    return def.size > 0 ? request_await_parcel(asked, work, runner) : request_answer_later(asked, work, runner);
}

bool route_mind(const request *asked)
{
    const site *served = asked->served;
    mind_call call = {
        .tools = served->tools, .who = {served->saved, STORE_LOCAL_USER, 0}, .limit = USUAL_LIMIT, .status = 200};
    const struct mind_route *way = mind_routes, *end = way + sizeof mind_routes / sizeof *mind_routes;
    while (way < end && !takes_path(way, asked->path, &call))
        way++;
    if (way == end)
        return request_answer_text(asked, 404, "There is nothing at this address.");
    call.answer = header_exists(asked->wsi, WSI_TOKEN_POST_URI)     ? way->post
                  : header_exists(asked->wsi, WSI_TOKEN_DELETE_URI) ? way->remove
                                                                    : way->get;
    if (!call.answer)
        return request_refuse_method(asked, way->get, way->post, way->remove);
    const char *fault = read_query(asked->wsi, &call);
    return fault ? request_answer_text(asked, 400, fault) : start_call(asked, &call);
}
