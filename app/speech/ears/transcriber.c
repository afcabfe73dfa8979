#include "speech/ears/transcriber.h"

#include "speech/ears/endpoint.h"
#include "voice/grammar.h"

#include <stdio.h>

#define SETTLING_LENGTH ((size_t)10 * MICROPHONE_RATE) /* longer than any command */
#define WOKEN_LENGTH ((size_t)10 * MICROPHONE_RATE)    /* the listener's 8 s, and the pause before they start */

static void tell(transcriber *self, const char *what, const tac_error *error)
{
    char why[sizeof error->message + 128];
    snprintf(why, sizeof why, "%s: %s", what, error->message);
    self->on_failure(self->user, why);
}

static bool find_endpoint(const transcriber *self, bool private, provider *found)
{
    return self->def->saved && provider_get(self->def->saved, self->def->owner, PROVIDER_TRANSCRIPTION, found) &&
           (provider_is_local(found) || !(private || self->keeps_local));
}

void transcriber_prepare(transcriber *self)
{
    provider endpoint;
    tac_error error;
    if (!find_endpoint(self, false, &endpoint) &&
        !recogniser_start(&self->sphinx, self->def->models, &self->names, self->cancel, &error))
        tell(self, "Speech can't be recognised", &error);
}

static void start_message(transcriber *self, size_t began)
{
    spool_free(&self->text);
    self->began = began;
    self->drafted = self->settled = self->settled_size = 0;
}

/* Each draft is heard from its start, since that gives better words, until it is too long for that to keep up. */
static bool recognise(transcriber *self, const spoken *message, tac_error *error)
{
    if (message->count == self->drafted)
        return true;
    if (self->drafted - self->settled >= SETTLING_LENGTH) {
        self->settled = self->drafted;
        spool_add_text(&self->text, self->text.size ? " " : "");
        self->settled_size = self->text.size;
    }
    spool_cut(&self->text, self->settled_size);
    self->drafted = self->settled;
    speech_place where = self->settled                        ? SPEECH_CONTINUED
                         : message->began < self->woken_until ? SPEECH_WOKEN
                                                              : SPEECH_OPEN;
    const recogniser_job job = {message->samples + self->settled, message->count - self->settled, where, self->cancel};
    if (!recogniser_start(&self->sphinx, self->def->models, &self->names, self->cancel, error) ||
        !recogniser_hear(&self->sphinx, &job, &self->text, error))
        return false;
    self->drafted = message->count;
    return true;
}

static bool ask_endpoint(transcriber *self, const provider *endpoint, const spoken *message)
{
    tac_error error;
    const endpoint_job job = {endpoint, message->samples, message->count, &self->names, self->cancel};
    start_message(self, message->began);
    if (endpoint_transcribe(&job, &self->beside_base, &self->text, &error))
        return true;
    tell(self, "The transcription endpoint failed, so pocketsphinx is listening instead", &error);
    return false;
}

static void note_wake_word(transcriber *self, const spoken *message)
{
    utterance heard;
    grammar_read(spool_text(&self->text), (cast_names){0}, false, &heard);
    if (self->text.size > 0)
        self->woken_until = heard.kind == UTTERANCE_WAKE ? message->began + message->count + WOKEN_LENGTH : 0;
}

const char *transcriber_write(transcriber *self, const spoken *message)
{
    if (message->began != self->began)
        start_message(self, message->began);
    provider endpoint;
    tac_error error;
    bool written = find_endpoint(self, message->private, &endpoint) &&
                   (!message->finished || ask_endpoint(self, &endpoint, message));
    /* A second try has a new process, in case the first had died. */
    for (int tries = 0; !written && tries < 1 + message->finished && !*self->cancel; tries++)
        written = recognise(self, message, &error);
    if (message->finished && !written && !*self->cancel)
        tell(self, "Speech can't be recognised", &error);
    if (message->finished)
        note_wake_word(self, message);
    return spool_text(&self->text);
}

void transcriber_close(transcriber *self)
{
    recogniser_stop(&self->sphinx);
    spool_free(&self->text);
}
