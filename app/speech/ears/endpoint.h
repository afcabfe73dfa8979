/* Transcription by an OpenAI-compatible endpoint, or by whisper.cpp's server. */
#ifndef APP_SPEECH_EARS_ENDPOINT_H
#define APP_SPEECH_EARS_ENDPOINT_H

#include "net/providers.h"
#include "speech/ears/recogniser.h"

typedef struct endpoint_job {
    const provider *to;
    const int16_t *samples;
    size_t count;
    const name_list *names;
    const atomic_bool *cancel;
} endpoint_job;

/* It waits, and adds the words to `text`. `beside_base` remembers which of the two paths to try first. */
bool endpoint_transcribe(const endpoint_job *job, bool *beside_base, spool *text, tac_error *error);

/* Adds a transcript as one line, without its marks for what wasn't speech, such as "[BLANK_AUDIO]" and "(coughs)". */
void transcript_add_words(spool *text, const char *transcript);

#endif
