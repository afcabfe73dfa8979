/* Models, speech and tools. */
#include "mind/minds.h"
#include "mind/passive.h"
#include "mind/tools/toolbox.h"
#include "net/providers.h"
#include "server/mind_call.h"
#include "speech/synth.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLE_TEXT_SIZE 201

static void write_manners(mind_call *self)
{
    char gate[16] = PASSIVE_DEFAULT_GATE, initiative[8] = "on";
    store_get_setting(self->who.kept, self->who.owner, PASSIVE_GATE_SETTING, gate, sizeof gate);
    store_get_setting(self->who.kept, self->who.owner, MINDS_INITIATIVE_SETTING, initiative, sizeof initiative);
    jtext_open(jtext_key(self->reply, "passive"), '{');
    jtext_string(jtext_key(self->reply, "gate"), gate);
    jtext_bool(jtext_key(self->reply, "initiative"), strcmp(initiative, "off") != 0);
    jtext_close(self->reply, '}');
}

bool call_list_providers(mind_call *self)
{
    for (provider_role role = 0; role < PROVIDER_ROLE_COUNT; role++)
        provider_write(self->who.kept, self->who.owner, role, jtext_key(self->reply, provider_role_name(role)));
    write_manners(self);
    return true;
}

/* A value that is too long is the request's fault, and no lack of room. */
static bool blame_request(mind_call *self)
{
    if (self->error.code != TAC_ERROR_MEMORY)
        self->error.code = TAC_ERROR_INVALID;
    return false;
}

bool call_set_provider(mind_call *self)
{
    provider_role role = PROVIDER_MAIN;
    provider_role_find(self->name, &role);
    return provider_set(self->who.kept, self->who.owner, role, self->body, &self->error) ? call_list_providers(self)
                                                                                         : blame_request(self);
}

bool call_try_provider(mind_call *self)
{
    provider_role role = PROVIDER_MAIN;
    provider_role_find(self->name, &role);
    provider to;
    json_t *models = provider_preview(self->who.kept, self->who.owner, role, self->body, &to, &self->error)
                         ? provider_list_models(&to, &self->sent.work.abandoned, &self->error)
                         : NULL;
    jtext_bool(jtext_key(self->reply, "ok"), models != NULL);
    if (!models) {
        jtext_string(jtext_key(self->reply, "error"), self->error.message);
        return true;
    }
    jtext_open(jtext_key(self->reply, "models"), '[');
    for (size_t i = 0; i < json_array_size(models); i++)
        jtext_string(self->reply, json_string_value(json_object_get(json_array_get(models, i), "id")));
    jtext_close(self->reply, ']');
    json_decref(models);
    return true;
}

bool call_set_manners(mind_call *self)
{
    static const char *const gates[] = {"quiet", "balanced", "chatty"};
    int gate = -1;
    bool initiative = true;
    if (!fields_check(self->body, "gate, initiative", &self->error) ||
        !fields_get_choice(self->body, "gate", gates, sizeof gates / sizeof *gates, &gate, &self->error) ||
        !fields_get_bool(self->body, "initiative", &initiative, &self->error))
        return false;
    if (gate >= 0)
        store_set_setting(self->who.kept, self->who.owner, PASSIVE_GATE_SETTING, gates[gate]);
    if (json_object_get(self->body, "initiative"))
        store_set_setting(self->who.kept, self->who.owner, MINDS_INITIATIVE_SETTING, initiative ? "on" : "off");
    return call_list_providers(self);
}

bool call_list_voices(mind_call *self)
{
    synth_write_voices(jtext_key(self->reply, "voices"));
    return true;
}

static bool write_speech(mind_call *self, const synth_speech *said)
{
    size_t size = said->sound.count * sizeof *said->sound.samples;
    unsigned char *base64 = malloc(size / 3 * 4 + 5);
    if (!base64)
        return failure(&self->error, TAC_ERROR_MEMORY, "out of memory");
    EVP_EncodeBlock(base64, (const unsigned char *)said->sound.samples, (int)size);
    jtext_uint(jtext_key(self->reply, "rate"), said->sound.rate);
    jtext_string(jtext_key(self->reply, "samples"), (const char *)base64);
    jtext_string(jtext_key(self->reply, "warning"), said->warning[0] ? said->warning : NULL);
    free(base64);
    return true;
}

bool call_try_voice(mind_call *self)
{
    char voice[PERSONA_VOICE_SIZE] = "", text[SAMPLE_TEXT_SIZE] = "Hello. This is my voice.";
    if (!fields_check(self->body, "voice, text", &self->error) ||
        !fields_copy_text(self->body, "voice", voice, sizeof voice, &self->error) ||
        !fields_copy_text(self->body, "text", text, sizeof text, &self->error))
        return false;
    const synth_order order = {self->who.kept, self->who.owner, voice, text, &self->sent.work.abandoned};
    synth_speech said = {0};
    bool ok = synth_speak(&order, &said, &self->error) && write_speech(self, &said);
    synth_free(&said);
    return ok;
}

/* The toolbox writes the whole object, so the reply's closing brace is taken off again. */
bool call_list_tools(mind_call *self)
{
    toolbox_refresh(self->tools);
    jtext_clear(self->reply);
    toolbox_write(self->tools, self->reply);
    if (!self->reply->failed)
        self->reply->size--;
    return true;
}

bool call_set_tools(mind_call *self)
{
    const char *server_name = NULL, *tool_name = NULL;
    bool for_tool = json_object_get(self->body, "tool") != NULL, value = false;
    const char *key = for_tool ? "allowed" : "on";
    if (!fields_check(self->body, for_tool ? "server, tool, allowed" : "server, on", &self->error) ||
        !fields_get_text(self->body, "server", &server_name, &self->error) ||
        !fields_get_text(self->body, "tool", &tool_name, &self->error) ||
        !fields_get_bool(self->body, key, &value, &self->error))
        return false;
    if (!server_name || !json_object_get(self->body, key))
        return failure(&self->error, TAC_ERROR_INVALID, "it needs \"server\" and \"%s\"", key);
    /* A route can't tell the host from a guest. */
    if (for_tool && value)
        return failure(&self->error, TAC_ERROR_INVALID,
                       "only the host allows a tool: by \"Always allow\" when it next asks, or in mcp.json");
    toolbox_refresh(self->tools);
    return (for_tool ? toolbox_allow(self->tools, server_name, tool_name, false, &self->error)
                     : toolbox_switch(self->tools, server_name, value, &self->error)) &&
           call_list_tools(self);
}
