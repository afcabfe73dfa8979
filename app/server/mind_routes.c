#include "server/mind_routes.h"

#include "server/belongings/persona_call.h"
#include "wire/failure.h"

#include <stdlib.h>

#define TRIERS 3

/* An endpoint may take long to answer a try, so each has a worker to itself. */
struct mind_desk {
    worker *triers[TRIERS];
    task *tries[TRIERS]; /* the last that each was given */
    size_t last_trier;
};

mind_desk *mind_desk_create(tac_error *error)
{
    mind_desk *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    bool ok = true;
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
    free(self);
}

/* On a worker that is free, or else on the next in turn, whose try is ended. */
static bool begin_try(const request *asked)
{
    mind_desk *self = asked->served->desk;
    size_t at = (self->last_trier + 1) % TRIERS;
    for (size_t i = 0; i < TRIERS; i++)
        if (!self->tries[i] || self->tries[i]->done)
            at = i;
    api_handler *handler = asked->address.words[0][0] ? call_try_provider : call_try_voice;
    bool goes_on = request_call(asked, &(api_def){.handler = handler, .runner = self->triers[at]});
    task *work = asked->state->work;
    if (work) {
        task_abandon(self->tries[at]);
        work->owners++;
        self->tries[at] = work;
        self->last_trier = at;
    }
    return goes_on;
}

static bool begin_import(const request *asked)
{
    return request_file_call(asked, &(file_call){call_import_persona, NULL, true, "", "persona.json"});
}

#define READS(path, handler)                                                                                           \
    {                                                                                                                  \
        METHOD_GET, path, ROLE_MEMBER, .call = (handler)                                                               \
    }
#define WRITES(path, handler)                                                                                          \
    {                                                                                                                  \
        METHOD_POST, path, ROLE_MEMBER, .call = (handler), .max_body = 256 << 10, .rate = RATE_WRITE                   \
    }
#define REMOVES(path, handler)                                                                                         \
    {                                                                                                                  \
        METHOD_DELETE, path, ROLE_MEMBER, .call = (handler), .rate = RATE_WRITE                                        \
    }
#define MEMORIES "/personas/#/(memories|facts|journal)"
#define PROVIDERS "/providers/(main|fast|speech|transcription)"

const route mind_routes[] = {
    READS("/person", call_get_person),
    WRITES("/person", call_set_person),
    READS("/personas", call_list_personas),
    WRITES("/personas", call_put_persona),
    REMOVES("/personas", call_remove_personas),
    {METHOD_POST, "/personas/import", ROLE_MEMBER, .answer = begin_import, .max_body = CALL_MAX_FILE,
     .rate = RATE_UPLOAD, .lane = LANE_SLOW},
    READS("/personas/#", call_get_persona),
    WRITES("/personas/#", call_put_persona),
    REMOVES("/personas/#", call_remove_personas),
    {METHOD_GET, "/personas/#/export", ROLE_MEMBER, .call = call_export_persona, .rate = RATE_COSTLY,
     .lane = LANE_SLOW},
    REMOVES("/personas/#/everything", call_clear_persona),
    READS(MEMORIES, call_list_memories),
    WRITES(MEMORIES, call_add_memory),
    REMOVES(MEMORIES, call_remove_memories),
    WRITES(MEMORIES "/#", call_change_memory),
    REMOVES(MEMORIES "/#", call_remove_memories),
    READS("/personas/#/habits", call_list_habits),
    WRITES("/personas/#/habits", call_put_habit),
    REMOVES("/personas/#/habits", call_remove_habits),
    WRITES("/personas/#/habits/#", call_put_habit),
    REMOVES("/personas/#/habits/#", call_remove_habits),
    READS("/personas/#/animations", call_list_animations),
    WRITES("/personas/#/animations", call_add_animation),
    REMOVES("/personas/#/animations", call_remove_animations),
    WRITES("/personas/#/animations/#", call_rename_animation),
    REMOVES("/personas/#/animations/#", call_remove_animations),
    READS("/personas/#/conversation", call_list_lines),
    REMOVES("/personas/#/conversation", call_remove_lines),
    WRITES("/personas/#/conversation/#", call_correct_line),
    REMOVES("/personas/#/conversation/#", call_remove_lines),

    READS("/providers", call_list_providers),
    WRITES("/providers/passive", call_set_manners),
    READS("/providers/voices", call_list_voices),
    {METHOD_POST, "/providers/voices/try", ROLE_MEMBER, .answer = begin_try, .rate = RATE_COSTLY},
    {METHOD_POST, PROVIDERS, ROLE_ADMIN, .call = call_set_provider, .rate = RATE_WRITE},
    {METHOD_POST, PROVIDERS "/try", ROLE_ADMIN, .answer = begin_try, .rate = RATE_COSTLY},
    {METHOD_GET, "/tools", ROLE_OWNER, .call = call_list_tools},
    {METHOD_POST, "/tools", ROLE_OWNER, .call = call_set_tools, .rate = RATE_WRITE},
    {0},
};
