/* Personas, and the user's own name. */
#include "server/belongings/persona_call.h"
#include "store/exports.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <stdlib.h>
#include <string.h>

static void write_persona(jtext *text, const kept_persona *persona)
{
    jtext_uint(jtext_key(text, "id"), (uint64_t)persona->id);
    jtext_string(jtext_key(text, "character"), persona->character[0] ? persona->character : NULL);
    export_write_persona(text, persona);
}

bool call_answer_persona(api_call *self, const kept_persona *persona, int status)
{
    self->status = status;
    write_persona(self->reply, persona);
    return wardrobe_read_shares(call_get_wardrobe(self), &self->error);
}

bool call_list_personas(api_call *self)
{
    kept_persona given, *all;
    size_t count;
    const char *character = address_get(&self->address, "character");
    if ((character && *character &&
         !store_get_persona_for(self->served->saved, self->who.user.id, character, &given, &self->error)) ||
        !store_get_personas(self->served->saved, self->who.user.id, &all, &count, &self->error))
        return false;
    jtext_open(jtext_key(self->reply, "personas"), '[');
    for (size_t i = 0; i < count; i++) {
        jtext_open(self->reply, '{');
        write_persona(self->reply, &all[i]);
        jtext_close(self->reply, '}');
    }
    jtext_close(self->reply, ']');
    jtext_string(jtext_key(self->reply, "default_personality"), persona_default_personality);
    jtext_bool(jtext_key(self->reply, "lasting"), store_is_lasting(self->served->saved));
    free(all);
    return true;
}

bool call_get_persona(api_call *self)
{
    kept_persona found;
    if (!store_get_persona(call_get_persona_ref(self), &found, &self->error))
        return false;
    write_persona(self->reply, &found);
    return true;
}

/* A character's name is the scene's, spaces and all. */
static bool read_character(api_call *self, kept_persona *persona)
{
    const char *character = NULL;
    return fields_get_text(self->body, "character", &character, &self->error) &&
           (!character || snprintf(persona->character, TAC_NAME_SIZE, "%s", character) < TAC_NAME_SIZE ||
            failure(&self->error, TAC_ERROR_INVALID, "a character's name may have at most %d bytes",
                    TAC_NAME_SIZE - 1));
}

/* "id" is let pass, so that what was read can be sent back. */
bool call_put_persona(api_call *self)
{
    kept_persona persona = {0};
    snprintf(persona.personality, sizeof persona.personality, "%s", persona_default_personality);
    if (!fields_check(self->body, "id, name, pronouns, voice, personality, character", &self->error) ||
        (self->address.ids[0] && !store_get_persona(call_get_persona_ref(self), &persona, &self->error)) ||
        !import_read_persona(self->body, &persona, &self->error) || !read_character(self, &persona) ||
        !store_put_persona(self->served->saved, self->who.user.id, &persona, &self->error))
        return false;
    return call_answer_persona(self, &persona, self->address.ids[0] ? 200 : 201);
}

bool call_remove_personas(api_call *self)
{
    const persona_ref who = call_get_persona_ref(self);
    return (who.id ? store_remove_persona(who, &self->error)
                   : store_remove_personas(who.kept, who.owner, &self->error)) &&
           wardrobe_read_shares(call_get_wardrobe(self), &self->error);
}

bool call_clear_persona(api_call *self)
{
    return store_clear_persona(call_get_persona_ref(self), &self->error);
}

bool call_export_persona(api_call *self)
{
    char *text = store_export_persona(call_get_persona_ref(self), &self->error);
    if (!text)
        return false;
    snprintf(self->headers, sizeof self->headers, "Content-Disposition: attachment\r\n");
    api_send_bytes(self, "application/json", text, strlen(text));
    jtext_newline(self->reply);
    free(text);
    return true;
}

bool call_import_persona(api_call *self)
{
    kept_persona added;
    if (!store_import_persona(self->served->saved, self->who.user.id, self->body, &added, parcel_warn, &self->sent,
                              &self->error))
        return false;
    self->status = 201;
    write_persona(self->reply, &added);
    return true;
}

bool call_get_person(api_call *self)
{
    const kept_person user = store_get_person(self->served->saved, self->who.user.id);
    jtext_string(jtext_key(self->reply, "name"), user.name);
    jtext_string(jtext_key(self->reply, "pronouns"), user.pronouns);
    return true;
}

bool call_set_person(api_call *self)
{
    kept_person user = store_get_person(self->served->saved, self->who.user.id);
    if (!fields_check(self->body, "name, pronouns", &self->error) ||
        !fields_copy_text(self->body, "name", user.name, sizeof user.name, &self->error) ||
        !fields_copy_text(self->body, "pronouns", user.pronouns, sizeof user.pronouns, &self->error) ||
        !store_check_person(&user, &self->error))
        return false;
    store_set_person(self->served->saved, self->who.user.id, &user);
    return call_get_person(self);
}
