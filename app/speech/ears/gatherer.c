#include "speech/ears/gatherer.h"

#include <string.h>

enum {
    LEAD_FRAMES = 50,  /* kept from before an onset is known */
    TRAIL_FRAMES = 20, /* kept after the last speech */
    DRAFT_FRAMES = 30, /* a pause after which it is worth starting to transcribe */
    PAUSE_FRAMES = (int)(EARS_PAUSE_SECONDS * 100) - ACTIVITY_DELAY,
    UNSURE_FRAMES = 15,                             /* how much longer a sound that may be speech is waited for */
    LONG_FRAMES = (EARS_LONGEST_SECONDS - 5) * 100, /* from here any pause ends a message, to spare a word being cut */
};

static void open_message(gatherer *self)
{
    bool passive = self->mode == EARS_PASSIVE;
    self->open = true;
    self->message = (spoken){.samples = self->samples,
                             .count = self->count,
                             .began = self->clock - self->count,
                             .passive = passive,
                             .private = passive};
}

static void close_message(gatherer *self)
{
    self->message.finished = true;
    self->message.ended = self->clock + self->waiting;
    self->on_spoken(self->user, &self->message);
    self->open = false;
    self->count -= self->message.count;
    memmove(self->samples, self->samples + self->message.count, self->count * sizeof *self->samples);
}

static void keep_lead(gatherer *self)
{
    const size_t most = (size_t)LEAD_FRAMES * HOP;
    if (self->count > most) {
        memmove(self->samples, self->samples + self->count - most, most * sizeof *self->samples);
        self->count = most;
    }
}

static void follow_message(gatherer *self, sound_kind kind)
{
    self->quiet = kind >= SOUND_ONSET ? 0 : self->quiet + 1;
    if (self->quiet <= TRAIL_FRAMES)
        self->message.count = self->count;
    bool paused = self->quiet >= PAUSE_FRAMES + (kind == SOUND_UNSURE ? UNSURE_FRAMES : 0);
    bool too_long = self->count == sizeof self->samples / sizeof *self->samples ||
                    (self->count >= (size_t)LONG_FRAMES * HOP && self->quiet == TRAIL_FRAMES);
    if (paused || too_long)
        close_message(self);
    else if (self->quiet == DRAFT_FRAMES)
        self->on_spoken(self->user, &self->message);
}

static void add_frame(gatherer *self)
{
    sound_kind kind = activity_judge(&self->activity, self->heard, self->played, self->samples + self->count);
    self->waiting = 0;
    self->count += HOP;
    self->clock += HOP;
    if (kind == SOUND_ONSET)
        self->on_onset(self->user);
    if (!self->open && kind >= SOUND_ONSET)
        open_message(self);
    if (self->open)
        follow_message(self, kind);
    else
        keep_lead(self);
}

void gatherer_add(gatherer *self, const int16_t *heard, const int16_t *played, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        self->heard[self->waiting] = heard[i];
        self->played[self->waiting] = played ? played[i] : 0;
        if (++self->waiting == HOP)
            add_frame(self);
    }
}

double gatherer_get_patience(const gatherer *self)
{
    /* A network's hiccup at the end of a pause shouldn't part a message. */
    return self->quiet < PAUSE_FRAMES - 40 ? (PAUSE_FRAMES - self->quiet) / 100.0 : 0.4;
}

void gatherer_finish(gatherer *self)
{
    if (self->open)
        close_message(self);
    self->count = self->waiting = 0;
    activity_forget(&self->activity);
}

void gatherer_set_mode(gatherer *self, ears_mode mode)
{
    if (mode == self->mode)
        return;
    /* A sentence that was begun in passive mode wasn't meant for anyone, and stays that way to its end. */
    bool goes_on = self->mode == EARS_PASSIVE && mode == EARS_TALK && self->open && self->activity.talking;
    self->message.private |= mode == EARS_PASSIVE;
    if (!goes_on)
        gatherer_finish(self);
    self->mode = mode;
}
