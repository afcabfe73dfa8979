/* Personas, and the user's own name. */
#include "server/mind_call.h"
#include "store/exports.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <stdlib.h>

static void write_persona(jtext *text, const kept_persona *persona)
{
    jtext_uint(jtext_key(text, "id"), (uint64_t)persona->id);
    jtext_string(jtext_key(text, "character"), persona->character[0] ? persona->character : NULL);
    export_write_persona(text, persona);
}

bool call_list_personas(mind_call *self)
{
    kept_persona given, *all;
    size_t count;
    if ((self->character[0] &&
         !store_get_persona_for(self->who.kept, self->who.owner, self->character, &given, &self->error)) ||
        !store_get_personas(self->who.kept, self->who.owner, &all, &count, &self->error))
        return false;
    jtext_open(jtext_key(self->reply, "personas"), '[');
    for (size_t i = 0; i < count; i++) {
        jtext_open(self->reply, '{');
        write_persona(self->reply, &all[i]);
        jtext_close(self->reply, '}');
    }
    jtext_close(self->reply, ']');
    jtext_string(jtext_key(self->reply, "default_personality"), persona_default_personality);
    jtext_bool(jtext_key(self->reply, "lasting"), store_is_lasting(self->who.kept));
    free(all);
    return true;
}

bool call_get_persona(mind_call *self)
{
    kept_persona found;
    if (!store_get_persona(self->who, &found, &self->error))
        return false;
    write_persona(self->reply, &found);
    return true;
}

/* A character's name is the scene's, spaces and all. */
static bool read_character(mind_call *self, kept_persona *persona)
{
    const char *character = NULL;
    return fields_get_text(self->body, "character", &character, &self->error) &&
           (!character || snprintf(persona->character, TAC_NAME_SIZE, "%s", character) < TAC_NAME_SIZE ||
            failure(&self->error, TAC_ERROR_INVALID, "a character's name may have at most %d bytes",
                    TAC_NAME_SIZE - 1));
}

/* "id" is let pass, so that what was read can be sent back. */
bool call_put_persona(mind_call *self)
{
    kept_persona persona = {0};
    snprintf(persona.personality, sizeof persona.personality, "%s", persona_default_personality);
    if (!fields_check(self->body, "id, name, pronouns, voice, personality, character", &self->error) ||
        (self->who.id && !store_get_persona(self->who, &persona, &self->error)) ||
        !import_read_persona(self->body, &persona, &self->error) || !read_character(self, &persona) ||
        !store_put_persona(self->who.kept, self->who.owner, &persona, &self->error))
        return false;
    self->status = self->who.id ? 200 : 201;
    write_persona(self->reply, &persona);
    return true;
}

bool call_remove_persona(mind_call *self)
{
    return store_remove_persona(self->who, &self->error);
}

bool call_remove_personas(mind_call *self)
{
    return store_remove_personas(self->who.kept, self->who.owner, &self->error);
}

bool call_clear_persona(mind_call *self)
{
    return store_clear_persona(self->who, &self->error);
}

bool call_export_persona(mind_call *self)
{
    self->download = store_export_persona(self->who, &self->error);
    return self->download != NULL;
}

bool call_import_persona(mind_call *self)
{
    kept_persona added;
    if (!store_import_persona(self->who.kept, self->who.owner, self->body, &added, parcel_warn, &self->sent,
                              &self->error))
        return false;
    self->status = 201;
    write_persona(self->reply, &added);
    return true;
}

bool call_get_person(mind_call *self)
{
    const kept_person user = store_get_person(self->who.kept, self->who.owner);
    jtext_string(jtext_key(self->reply, "name"), user.name);
    jtext_string(jtext_key(self->reply, "pronouns"), user.pronouns);
    return true;
}

bool call_set_person(mind_call *self)
{
    kept_person user = store_get_person(self->who.kept, self->who.owner);
    if (!fields_check(self->body, "name, pronouns", &self->error) ||
        !fields_copy_text(self->body, "name", user.name, sizeof user.name, &self->error) ||
        !fields_copy_text(self->body, "pronouns", user.pronouns, sizeof user.pronouns, &self->error) ||
        !store_check_person(&user, &self->error))
        return false;
    store_set_person(self->who.kept, self->who.owner, &user);
    return call_get_person(self);
}
