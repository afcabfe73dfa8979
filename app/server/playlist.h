/* The sentences that one client is to play. They go a piece at a time, a little ahead of their sound, so that frames
 * pass between the pieces and a hush finds most of them unsent. Times are the steady clock's. It has no lock. */
#ifndef APP_SERVER_PLAYLIST_H
#define APP_SERVER_PLAYLIST_H

#include "wire/packets.h"

#define PLAYLIST_SIZE 16

/* A sentence's sound, which is constant, and shared by everybody who hears it. */
typedef struct soundbite soundbite;

/* It sounds from `now`. An empty `character` is the computer. NULL if memory runs out. */
soundbite *soundbite_create(const char *character, const int16_t *samples, size_t count, double now);

/* For any thread. Allowed for NULL. */
void soundbite_release(soundbite *self);

typedef struct playlist_entry {
    soundbite *bite;
    size_t sent; /* samples */
    bool opus;
    bool begun;       /* some of it has been sent */
    int64_t position; /* in it, of the microphone's next sample, at 48 kHz; negative before its turn */
} playlist_entry;

/* All zeros is empty. */
typedef struct playlist {
    playlist_entry entries[PLAYLIST_SIZE];
    size_t count;
    bool opus; /* for sentences that are added from now on */
} playlist;

void playlist_add(playlist *self, soundbite *bite);
void playlist_hush(playlist *self, hushed_voices which);

/* The piece that is due soonest, or none. What is too late to be worth playing is skipped. One thread must make
 * every playlist's calls, because the first to need a piece as Opus encodes it for all. */
void playlist_take(playlist *self, double now, voice_packet *piece);

/* For a microphone that has no reference of its own: what the client was playing during its next `count` samples. It is
 * early by the network's delays. */
void playlist_echo(playlist *self, int16_t *reference, size_t count);

/* For when a microphone is turned on: its next sample is from `now`. */
void playlist_catch_up(playlist *self, double now);

#endif
