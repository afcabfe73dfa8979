/* One request to the mind's routes, as a worker sees it. */
#ifndef APP_SERVER_MIND_CALL_H
#define APP_SERVER_MIND_CALL_H

#include "server/parcel.h"
#include "store/personas.h"

#include <jansson.h>

#define CALL_NAME_SIZE 32
#define CALL_QUERY_SIZE 1024

typedef struct mind_call mind_call;

/* Writes keys into `reply`, an object that is open. False refuses, with `error` filled in. */
typedef bool call_answer(mind_call *self);

struct mind_call {
    parcel sent;
    call_answer *answer;
    struct toolbox *tools;

    /* From the address. The ids and the name are zero or empty where it has none. */
    persona_ref who;
    int64_t item;
    char name[CALL_NAME_SIZE]; /* of the list or the role */
    char words[CALL_QUERY_SIZE], character[TAC_NAME_SIZE];
    size_t offset, limit;

    json_t *body; /* an object, which is empty if none came */
    jtext *reply;
    int status;     /* 200, unless the answer sets another */
    char *download; /* if the answer sets it, this is sent instead, and freed */
    tac_error error;
};

/* persona_routes.c */
call_answer call_list_personas, call_get_persona, call_put_persona, call_remove_persona, call_remove_personas,
    call_clear_persona, call_export_persona, call_import_persona, call_get_person, call_set_person;

/* list_routes.c. Each is for the list that `name` gives. Without an `item`, the last removes all. */
call_answer call_list_memories, call_add_memory, call_change_memory, call_remove_memories;
call_answer call_list_habits, call_put_habit, call_remove_habits;
call_answer call_list_animations, call_add_animation, call_rename_animation, call_remove_animations;
call_answer call_list_lines, call_correct_line, call_remove_lines;

/* provider_routes.c */
call_answer call_list_providers, call_set_provider, call_try_provider, call_set_manners, call_list_voices,
    call_try_voice, call_list_tools, call_set_tools;

#endif
