/* A character called "kai" whose senses are followed, and a player called "ada" a metre in front of them. */
#ifndef TESTS_MIND_SENSING_H
#define TESTS_MIND_SENSING_H

#include "mind/senses/deeds.h"
#include "support/rooms.h"
#include "support/watch.h"
#include "voice/listener.h"

#include <stdlib.h>
#include <string.h>

typedef struct sensing {
    watch seen;
    stage *set;
    listener *ears;
    senses *sensed;
    senses_snapshot now;
    uint32_t told;
    char *words;
} sensing;

#define assert_lacks(text, part) assert_null(strstr((text), (part)))

static inline void sensing_tick(sensing *self)
{
    tick(self->set);
    listener_hear(self->ears, NULL);
    listener_clear_events(self->ears);
    senses_follow(self->sensed, self->set->world);
}

static inline void sensing_for(sensing *self, float seconds)
{
    for (long i = lroundf(seconds / self->set->dt); i > 0; i--)
        sensing_tick(self);
}

/* Takes over the room, which may be NULL. */
static inline sensing *sensing_open(tac_room *room)
{
    sensing *self = calloc(1, sizeof *self);
    self->seen = watch_open(PEOPLE[0], 72);
    self->set = &self->seen.set;
    if (room)
        submit(self->set, (tac_command){.kind = TAC_COMMAND_SET_ROOM, .room = room});
    tac_room_release(room);
    tick(self->set);
    self->ears = listener_create(&(listener_def){0}, self->set->world);
    self->sensed = senses_create();
    sensing_tick(self);
    return self;
}

static inline void sensing_close(sensing *self)
{
    free(self->words);
    senses_destroy(self->sensed);
    listener_destroy(self->ears);
    watch_close(&self->seen);
    free(self);
}

/* For a turn that fails. Valid until the next. */
static inline const char *sensing_peek(sensing *self)
{
    assert_true(senses_take(self->sensed, self->set->world, "kai", "ada", self->told, &self->now));
    snapshot_rename(&self->now, "ada", "Ada", "she/her");
    free(self->words);
    self->words = senses_describe(&self->now);
    if (getenv("TACTUS_SHOW_SENSES"))
        puts(self->words);
    return self->words;
}

/* For a turn that is answered. */
static inline const char *sensing_turn(sensing *self)
{
    sensing_peek(self);
    self->told = self->now.serial;
    return self->words;
}

static inline void sensing_say(sensing *self, const char *text)
{
    submit(self->set, (tac_command){.kind = TAC_COMMAND_SAY, .player = "ada", .text = text});
    sensing_tick(self);
}

/* Until no deed is under way. */
static inline void sensing_finish(sensing *self)
{
    sensing_for(self, 0.1f);
    for (int i = 0; i < 400 && deeds_are_under_way(self->sensed, "kai"); i++)
        sensing_for(self, 0.1f);
    assert_false(deeds_are_under_way(self->sensed, "kai"));
}

static inline void sensing_act(sensing *self, const char *action, const char *target)
{
    direct(self->set, TAC_COMMAND_ACT, (tac_command){.action = action, .target = target});
    sensing_finish(self);
}

static inline size_t count_in(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

#endif
