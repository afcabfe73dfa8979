/* Sentences on their way from the mouth to the players and the body, and how much of a reply has been heard. A line's
 * tag is its reply's serial, and below that where the sentence ends in the reply. */
#include "mind/minds_parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void mind_queue_speech(mind *self, const char *text, const viseme_track *shapes)
{
    size_t count = shapes ? shapes->count : 0, size = strlen(text) + 1;
    mouthful *added = self->all->audience_count > 0 ? malloc(sizeof *added + count * sizeof(tac_viseme) + size) : NULL;
    if (!added)
        return;
    *added = (mouthful){.key_count = count};
    added->text = memcpy(added->keys + count, text, size);
    if (count > 0)
        memcpy(added->keys, shapes->keys, count * sizeof(tac_viseme));
    mouthful **end = &self->to_say;
    while (*end)
        end = &(*end)->next;
    *end = added;
}

void mind_drop_speech(mind *self)
{
    for (mouthful *next; self->to_say; self->to_say = next) {
        next = self->to_say->next;
        free(self->to_say);
    }
    self->must_stop_speaking = true;
}

/* Leaves `to` where the voice had come to. */
void mind_silence(mind *self)
{
    voice_mark *voice = &self->voice;
    double heard = clock_now() - voice->began;
    if (voice->silenced != voice->serial && heard < voice->seconds)
        voice->to = voice->from + (size_t)ceil((double)(voice->to - voice->from) * heard / voice->seconds);
    voice->silenced = voice->serial;
    voice->playing_until = 0;
    mind_drop_speech(self);
}

void minds_begin_sentence(void *user, const mouth_line *line, const synth_speech *speech)
{
    minds *all = user;
    uint32_t serial = (uint32_t)(line->tag >> 32);
    pthread_mutex_lock(&all->lock);
    mind *self = minds_find(all, line->speaker);
    if (self && serial > self->voice.silenced) {
        voice_mark *voice = &self->voice;
        voice->playing = serial;
        voice->playing_until = clock_now() + (double)speech->sound.count / VOICE_RATE;
        if (serial == voice->serial) {
            voice->from = voice->to;
            voice->to = (uint32_t)line->tag;
            voice->began = clock_now();
            voice->seconds = (double)speech->sound.count / VOICE_RATE;
        }
        if (speech->warning[0] && strcmp(speech->warning, all->voice_warning) != 0) {
            minds_warn(all, speech->warning);
            mind_send_note(self, speech->warning);
        }
        snprintf(all->voice_warning, sizeof all->voice_warning, "%s", speech->warning);
        mind_queue_speech(self, line->text, &speech->mouth);
        if (speech->sound.count > 0)
            all->def.play(all->def.user, self->character, speech->sound.samples, speech->sound.count);
    }
    pthread_mutex_unlock(&all->lock);
}

void minds_hush(minds *self, const char *character)
{
    if (self->lips && mouth_hush(self->lips, character).happened && self->def.hush)
        self->def.hush(self->def.user);
}
