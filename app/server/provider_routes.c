/* Models, speech and tools. */
#include "mind/minds.h"
#include "mind/passive.h"
#include "mind/tools/toolbox.h"
#include "net/providers.h"
#include "server/belongings/persona_call.h"
#include "speech/synth.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLE_TEXT_SIZE 201

static void write_manners(api_call *self)
{
    char gate[16] = PASSIVE_DEFAULT_GATE, initiative[8] = "on";
    store_get_setting(self->served->saved, self->who.user.id, PASSIVE_GATE_SETTING, gate, sizeof gate);
    store_get_setting(self->served->saved, self->who.user.id, MINDS_INITIATIVE_SETTING, initiative, sizeof initiative);
    jtext_open(jtext_key(self->reply, "passive"), '{');
    jtext_string(jtext_key(self->reply, "gate"), gate);
    jtext_bool(jtext_key(self->reply, "initiative"), strcmp(initiative, "off") != 0);
    jtext_close(self->reply, '}');
}

static void write_whether_set(api_call *self, provider_role kind, jtext *text)
{
    provider found;
    jtext_open(text, '{');
    jtext_bool(jtext_key(text, "set"), provider_get(self->served->saved, self->who.user.id, kind, &found));
    jtext_close(text, '}');
}

bool call_list_providers(api_call *self)
{
    for (provider_role kind = 0; kind < PROVIDER_ROLE_COUNT; kind++) {
        jtext *text = jtext_key(self->reply, provider_role_name(kind));
        if (self->who.user.role >= ROLE_ADMIN)
            provider_write(self->served->saved, kind, text);
        else
            write_whether_set(self, kind, text);
    }
    write_manners(self);
    return true;
}

/* A value that is too long is the request's fault, and no lack of room. */
static bool blame_request(api_call *self)
{
    if (self->error.code != TAC_ERROR_MEMORY)
        self->error.code = TAC_ERROR_INVALID;
    return false;
}

bool call_set_provider(api_call *self)
{
    provider_role kind = PROVIDER_MAIN;
    provider_role_find(self->address.words[0], &kind);
    return provider_set(self->served->saved, kind, self->body, &self->error) ? call_list_providers(self)
                                                                             : blame_request(self);
}

bool call_try_provider(api_call *self)
{
    provider_role kind = PROVIDER_MAIN;
    provider_role_find(self->address.words[0], &kind);
    provider to;
    json_t *models = provider_preview(self->served->saved, self->who.user.id, kind, self->body, &to, &self->error)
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

bool call_set_manners(api_call *self)
{
    static const char *const gates[] = {"quiet", "balanced", "chatty"};
    int gate = -1;
    bool initiative = true;
    if (!fields_check(self->body, "gate, initiative", &self->error) ||
        !fields_get_choice(self->body, "gate", gates, sizeof gates / sizeof *gates, &gate, &self->error) ||
        !fields_get_bool(self->body, "initiative", &initiative, &self->error))
        return false;
    if (gate >= 0)
        store_set_setting(self->served->saved, self->who.user.id, PASSIVE_GATE_SETTING, gates[gate]);
    if (json_object_get(self->body, "initiative"))
        store_set_setting(self->served->saved, self->who.user.id, MINDS_INITIATIVE_SETTING, initiative ? "on" : "off");
    return call_list_providers(self);
}

bool call_list_voices(api_call *self)
{
    synth_write_voices(jtext_key(self->reply, "voices"));
    return true;
}

static bool write_speech(api_call *self, const synth_speech *said)
{
    size_t size = said->sound.count * sizeof *said->sound.samples;
    unsigned char *base64 = malloc(size / 3 * 4 + 5);
    if (!base64)
        return failure(&self->error, TAC_ERROR_MEMORY, "out of memory");
    EVP_EncodeBlock(base64, (const unsigned char *)said->sound.samples, (int)size);
    jtext_uint(jtext_key(self->reply, "rate"), said->sound.rate);
    jtext_string(jtext_key(self->reply, "samples"), (const char *)base64);
    bool hidden = self->who.user.role < ROLE_ADMIN && strstr(said->warning, "://");
    jtext_string(jtext_key(self->reply, "warning"), hidden             ? "the speech endpoint isn't answering"
                                                    : said->warning[0] ? said->warning
                                                                       : NULL);
    free(base64);
    return true;
}

bool call_try_voice(api_call *self)
{
    char voice[PERSONA_VOICE_SIZE] = "", text[SAMPLE_TEXT_SIZE] = "Hello. This is my voice.";
    if (!fields_check(self->body, "voice, text", &self->error) ||
        !fields_copy_text(self->body, "voice", voice, sizeof voice, &self->error) ||
        !fields_copy_text(self->body, "text", text, sizeof text, &self->error))
        return false;
    const synth_order wanted = {self->served->saved, self->who.user.id, voice, text, &self->sent.work.abandoned};
    synth_speech said = {0};
    bool ok = synth_speak(&wanted, &said, &self->error) && write_speech(self, &said);
    synth_free(&said);
    return ok;
}

/* The toolbox writes the whole object, so the reply's closing brace is taken off again. */
bool call_list_tools(api_call *self)
{
    toolbox_refresh(self->served->tools);
    jtext_clear(self->reply);
    toolbox_write(self->served->tools, self->reply);
    if (!self->reply->failed)
        self->reply->size--;
    return true;
}

bool call_set_tools(api_call *self)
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
    /* Alone with --lan, a route can't tell the host from a guest. */
    if (for_tool && value)
        return failure(&self->error, TAC_ERROR_INVALID,
                       "only the host allows a tool: by \"Always allow\" when it next asks, or in mcp.json");
    toolbox_refresh(self->served->tools);
    return (for_tool ? toolbox_allow(self->served->tools, server_name, tool_name, false, &self->error)
                     : toolbox_switch(self->served->tools, server_name, value, &self->error)) &&
           call_list_tools(self);
}
