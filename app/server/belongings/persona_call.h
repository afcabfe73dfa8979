/* The handlers of the mind's routes, which mind_routes.c lists. Each acts on the caller's own. */
#ifndef APP_SERVER_BELONGINGS_PERSONA_CALL_H
#define APP_SERVER_BELONGINGS_PERSONA_CALL_H

#include "server/belongings/calls.h"
#include "store/personas.h"

/* The one that the address names. Its id is zero where that has none. */
static inline persona_ref call_get_persona_ref(const api_call *self)
{
    return (persona_ref){self->served->saved, self->who.user.id, self->address.ids[0]};
}

/* persona_routes.c. The first answers for a persona that has changed, and passes on what that does to avatars. */
bool call_answer_persona(api_call *self, const kept_persona *persona, int status);
api_handler call_list_personas, call_get_persona, call_put_persona, call_remove_personas, call_clear_persona,
    call_export_persona, call_import_persona, call_get_person, call_set_person;

/* list_routes.c. Where the address names no item, the last removes all. */
api_handler call_list_memories, call_add_memory, call_change_memory, call_remove_memories;
api_handler call_list_habits, call_put_habit, call_remove_habits;
api_handler call_list_animations, call_add_animation, call_rename_animation, call_remove_animations;
api_handler call_list_lines, call_correct_line, call_remove_lines;

/* provider_routes.c */
api_handler call_list_providers, call_set_provider, call_try_provider, call_set_manners, call_list_voices,
    call_try_voice, call_list_tools, call_set_tools;

#endif
