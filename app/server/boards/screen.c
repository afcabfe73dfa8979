/* A room's screen, as an add-on: which video it shows, and where in that it was at some time on the room's clock. */
#include "server/boards/onlookers.h"
#include "server/boards/videos.h"
#include "server/lobby/addon.h"
#include "server/site.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

#define MAX_POSITION 1000000 /* seconds */

typedef struct screening {
    videos *shelf;
    projector source;
    unsigned changes; /* the source's, as of `video` */
    kept_video video;
    bool playing;
    double position, time;
    double epoch; /* the steady clock's own zero would tell how long the computer has run */
    onlookers watching;
} screening;

static double read_clock(const screening *self)
{
    return clock_now() - self->epoch;
}

static void announce(screening *self, member *only)
{
    jtext *text = onlookers_draft(&self->watching, "screen");
    jtext_key(text, "video");
    if (self->video.id[0]) {
        jtext_open(text, '{');
        video_describe(&self->video, text);
        jtext_close(text, '}');
    } else {
        jtext_null(text);
    }
    jtext_bool(jtext_key(text, "playing"), self->playing);
    jtext_double(jtext_key(text, "position"), self->position);
    jtext_double(jtext_key(text, "time"), self->time);
    onlookers_send(&self->watching, only);
}

/* Without a `position` it goes on from where it has got to. */
static void cue(screening *self, bool playing, const json_t *position)
{
    double now = read_clock(self);
    self->position = position ? json_number_value(position) : self->position + self->playing * (now - self->time);
    self->time = now;
    self->playing = playing;
    announce(self, NULL);
}

static void follow_source(screening *self)
{
    if (self->changes == self->source.changes)
        return;
    self->changes = self->source.changes;
    videos_get_shown(self->shelf, self->source.room, &self->video);
    self->playing = false;
    self->position = 0;
    cue(self, false, NULL);
}

static void tell_time(screening *self, member *who, const json_t *message)
{
    jtext *text = onlookers_draft(&self->watching, "clock");
    jtext_double(jtext_key(text, "sent"), json_number_value(json_object_get(message, "sent")));
    jtext_double(jtext_key(text, "time"), read_clock(self));
    onlookers_send(&self->watching, who);
}

static bool obey(screening *self, const char *verb, const json_t *position, tac_error *error)
{
    bool seeks = strcmp(verb, "seek") == 0;
    double seconds = json_number_value(position);
    if (!self->video.id[0])
        return failure(error, TAC_ERROR_NOT_FOUND, "the screen shows no video");
    if ((position || seeks) && (!json_is_number(position) || seconds < 0 || seconds > MAX_POSITION))
        return failure(error, TAC_ERROR_INVALID, "position: must be from 0 to %d seconds", MAX_POSITION);
    if (strcmp(verb, "stop") == 0)
        videos_show(self->shelf, self->source.room, NULL);
    else
        cue(self, seeks ? self->playing : strcmp(verb, "play") == 0, position);
    return true;
}

static void take_message(void *user, tac_world *world, const addon_sender *from, const json_t *message)
{
    (void)world;
    screening *self = user;
    const char *verb = json_string_value(json_object_get(message, "do"));
    tac_error error;
    follow_source(self);
    if (!verb || strcmp(json_string_value(json_object_get(message, "type")), "clock") == 0)
        tell_time(self, from->who, message);
    else if (from->muted)
        member_send_error(from->who, "you can't work the screen while you are muted");
    else if (!obey(self, verb, json_object_get(message, "position"), &error))
        member_send_error(from->who, error.message);
}

static void after_tick(void *user, tac_world *world, const place *present)
{
    (void)world;
    (void)present;
    follow_source(user);
}

static void welcome(void *user, member *who)
{
    screening *self = user;
    onlookers_add(&self->watching, who);
    announce(self, who);
}

static void farewell(void *user, member *who)
{
    screening *self = user;
    onlookers_remove(&self->watching, who);
    if (self->watching.count == 0)
        cue(self, false, NULL);
}

static void *create_screening(const addon_def *def, tac_error *error)
{
    screening *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->shelf = def->served->videos;
    self->source.room = def->id;
    self->epoch = clock_now();
    videos_connect(self->shelf, &self->source);
    return self;
}

static void destroy_screening(void *user)
{
    screening *self = user;
    videos_disconnect(self->shelf, &self->source);
    jtext_free(&self->watching.draft);
    free(self);
}

static const addon_message messages[] = {
    {"screen", "play", STANDING_VISITOR}, {"screen", "pause", STANDING_VISITOR}, {"screen", "seek", STANDING_VISITOR},
    {"screen", "stop", STANDING_VISITOR}, {"clock", NULL, STANDING_VISITOR},     {0},
};

const addon screen_addon = {
    messages,           .create = create_screening, .destroy = destroy_screening, .after_tick = after_tick,
    .welcome = welcome, .farewell = farewell,       .message = take_message};
