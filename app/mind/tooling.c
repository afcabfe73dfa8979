/* A round of tool calls. Each is stored as it ends, so that a turn that fails afterwards doesn't run it again. */
#include "mind/turn.h"

#include "wire/fields.h"

#include <stdlib.h>
#include <string.h>

#define MOST_CALLS 8    /* in one round */
#define KEPT_BYTES 4000 /* of arguments, in the store */

static line_status use_outside_tool(turn *self, const char *name, const char *arguments, spool *label, spool *result)
{
    static const char *const OUTCOMES[] = {
        [TOOL_DONE] = "Used %s",
        [TOOL_FAILED] = "%s failed",
        [TOOL_INVALID] = "%s couldn't be called",
        [TOOL_DENIED] = "%s wasn't allowed",
        [TOOL_TIMED_OUT] = "%s timed out",
        [TOOL_CANCELLED] = "%s was stopped",
    };
    mind *owner = self->mind;
    tool_result got = {.outcome = TOOL_INVALID};
    if (owner->all->def.tools && !self->author)
        toolbox_call(owner->all->def.tools,
                     &(tool_call){name, arguments, mind_ask_host, owner, .cancel = &owner->cancel}, &got);
    char title[sizeof got.server + sizeof got.tool + 8];
    if (got.tool[0])
        snprintf(title, sizeof title, "%s (%s)", got.tool, got.server);
    else
        excerpt_line(title, sizeof title, name);
    prose_add(label, OUTCOMES[got.outcome], title);
    spool_add_text(result, got.text ? got.text : "There is no such tool.");
    line_status status = got.outcome == TOOL_DONE ? LINE_DONE : LINE_FAILED;
    if (got.text)
        tool_result_free(&got);
    return status;
}

static void keep_call(turn *self, const json_t *function, kept_line line, const char *result)
{
    const char *arguments = fields_text_or_empty(function, "arguments");
    json_t *detail = json_pack("{sIssssss}", "to", (json_int_t)self->past.last_waiting->line->id, "name",
                               fields_text_or_empty(function, "name"), "arguments",
                               strlen(arguments) < KEPT_BYTES ? arguments : "{}", "result", result);
    char *written = json_dumps(detail, JSON_COMPACT);
    line.detail = written;
    line.author = self->author;
    tac_error error;
    if (!mind_keep_line(self->mind, self->who, &line, &error))
        minds_warn(self->mind->all, error.message);
    free(written);
    json_decref(detail);
}

/* Servers refuse a history whose arguments aren't JSON, so those are replaced once they have been answered. */
static void run_call(turn *self, json_t *call)
{
    json_t *function = json_object_get(call, "function");
    const char *name = fields_text_or_empty(function, "name"), *written = fields_text_or_empty(function, "arguments");
    json_t *arguments = json_loads(written, 0, NULL);
    spool label = {0}, result = {0}, marked = {0};
    line_status status = LINE_DONE;
    if (!abilities_use(self, name, arguments, &label, &result))
        status = use_outside_tool(self, name, written, &label, &result);
    if (!json_is_object(arguments))
        json_object_set_new(function, "arguments", json_string("{}"));
    keep_call(
        self, function,
        (kept_line){.kind = LINE_TOOL, .status = status, .speaker = self->persona.name, .text = spool_text(&label)},
        spool_text(&result));
    prose_quote(&marked, "tool_result", NULL, spool_text(&result));
    json_array_append_new(self->rounds, model_tool_message(fields_text_or_empty(call, "id"), spool_text(&marked)));
    spool_free(&label);
    spool_free(&result);
    spool_free(&marked);
    json_decref(arguments);
}

/* Nobody loses a tool's work, or an open approval, by speaking meanwhile. */
void tooling_run(turn *self, const model_answer *answer)
{
    mind *owner = self->mind;
    pthread_mutex_lock(&owner->all->lock);
    owner->voice.has_floor = false;
    mind_set_state(owner, MIND_THINKING, NULL);
    pthread_mutex_unlock(&owner->all->lock);

    json_t *calls = json_array(), *message = model_answer_message(answer);
    json_object_set_new(message, "content", json_string(spool_text(&self->said.kept) + self->said.earlier));
    json_object_set_new(message, "tool_calls", json_incref(calls));
    json_array_append_new(self->rounds, message);
    for (size_t i = 0; i < json_array_size(answer->tool_calls) && i < MOST_CALLS && !atomic_load(&owner->cancel); i++) {
        json_array_append(calls, json_array_get(answer->tool_calls, i));
        run_call(self, json_array_get(answer->tool_calls, i));
    }
    json_decref(calls);
}
