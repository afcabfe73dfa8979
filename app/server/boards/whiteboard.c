/* A room's whiteboards, as an add-on: it follows the pens, tells everybody what they draw, and keeps that with the
 * place. */
#include "server/boards/folio.h"
#include "server/boards/ink_news.h"
#include "server/boards/pens.h"
#include "server/lobby/addon.h"
#include "server/site.h"
#include "wire/clock.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <stdlib.h>
#include <string.h>

/* The least seconds between two of each. */
#define NEWS_PERIOD 0.02
#define SAVE_PERIOD 1.0

typedef struct whiteboards {
    folio *kept;
    bool lasting; /* the store isn't only in memory */
    onlookers watching;
    pens hands;
    easel standing;
    char mover[TAC_NAME_SIZE]; /* the player who has asked to put that up or take it down; or empty */
    bool putting_up;

    char place_id[PLACE_ID_SIZE];
    int64_t row; /* the place's; zero if nothing is kept for it */
    drawing present;
    bool loading;
    bool unreadable; /* what is kept may be a newer version's, so nothing is written over it */

    uint64_t revision; /* rises with each change, also of the place */
    uint64_t asked;    /* the last that was given to the folio */
    int writes;        /* that it has yet to finish */
    bool failing;
    double told_at, saved_at;
} whiteboards;

static void send_news(whiteboards *self)
{
    if (!self->present.drawn.has_news)
        return;
    self->told_at = clock_now();
    ink_send_news(&self->present.drawn, &self->watching, ++self->revision);
}

static void send_part(whiteboards *self)
{
    ink_send_part(&self->present.drawn, &self->watching, self->revision);
}

static void send_afresh(whiteboards *self)
{
    memset(self->watching.progress, 0, sizeof self->watching.progress);
    send_news(self);
    send_part(self);
}

static void save(whiteboards *self)
{
    send_news(self);
    if (self->asked == self->revision || !self->row || self->loading || self->unreadable)
        return;
    folio_job job = {.writes = true, .place = self->row, .revision = self->revision, .content = self->present};
    self->saved_at = clock_now();
    if (!ink_copy(&self->present.drawn, &job.content.drawn) || !folio_ask(self->kept, &job)) {
        ink_free(&job.content.drawn);
        return;
    }
    self->asked = self->revision;
    self->writes++;
}

static void warn_all(whiteboards *self, const char *what, const tac_error *cause)
{
    tac_error warning;
    failure(&warning, cause->code, "%s: %s", what, cause->message);
    fprintf(stderr, "tactus: warning: %s\n", warning.message);
    onlookers_warn(&self->watching, NULL, warning.message);
}

static void note_written(whiteboards *self, const folio_job *job)
{
    self->writes--;
    if (!job->error.code && self->lasting) {
        jtext_uint(jtext_key(onlookers_draft(&self->watching, "ink_saved"), "revision"), job->revision);
        onlookers_send(&self->watching, NULL);
    } else if (job->error.code && !self->failing) {
        warn_all(self, "the whiteboard can't be saved for now", &job->error);
    }
    self->failing = job->error.code != TAC_OK;
    if (self->failing && job->place == self->row && !self->loading)
        self->revision++;
}

static void note_read(whiteboards *self, folio_job *job)
{
    if (!self->loading || job->revision != self->revision)
        return;
    self->loading = false;
    self->unreadable = job->error.code != TAC_OK;
    self->present = job->content;
    job->content.drawn = (ink){0};
    if (self->unreadable)
        warn_all(self, "this place's whiteboard can't be read, and won't be saved until it is cleared", &job->error);
    if (self->present.drawn.count > 0)
        send_afresh(self);
}

static void follow_place(whiteboards *self, const place *present)
{
    if (present->row == self->row && (self->row || strcmp(present->id, self->place_id) == 0))
        return;
    save(self);
    bool was_blank = self->present.drawn.count == 0;
    ink_free(&self->present.drawn);
    self->present = (drawing){0};
    self->hands = (pens){0};
    self->row = present->row;
    memcpy(self->place_id, present->id, sizeof self->place_id);
    self->asked = ++self->revision;
    self->loading = self->row && folio_ask(self->kept, &(folio_job){.place = self->row, .revision = self->revision});
    self->unreadable = self->row && !self->loading;
    if (!was_blank)
        send_afresh(self);
}

static void move_easel(whiteboards *self, tac_world *world)
{
    tac_error error;
    easel_take_down(world);
    if (!self->putting_up)
        self->present.spot = (easel_spot){0};
    else if (!easel_find_spot(world, tac_player_find(world, self->mover), &self->present.spot, &error))
        onlookers_warn(&self->watching, self->mover, error.message);
    self->mover[0] = '\0';
    self->present.drawn.has_news = true;
}

static void keep_easel_up(whiteboards *self, tac_world *world)
{
    tac_error error;
    if (self->present.spot.width == 0 || easel_keep_up(&self->standing, world, &self->present.spot, &error))
        return;
    warn_all(self, "the portable whiteboard has been taken down", &error);
    easel_take_down(world);
    self->present.spot = (easel_spot){0};
}

static void after_tick(void *user, tac_world *world, const place *present)
{
    whiteboards *self = user;
    follow_place(self, present);
    for (folio_job job; folio_collect(self->kept, &job); ink_free(&job.content.drawn)) {
        if (job.writes)
            note_written(self, &job);
        else
            note_read(self, &job);
    }
    if (self->loading)
        return;

    if (self->mover[0])
        move_easel(self, world);
    keep_easel_up(self, world);
    const char *dry = pens_follow(&self->hands, world, &self->present.drawn);
    if (dry)
        onlookers_warn(&self->watching, dry,
                       "there is no room for more ink in this place: erase some, or clear a board");
    double now = clock_now();
    if (now - self->told_at >= NEWS_PERIOD)
        send_news(self);
    send_part(self);
    if (self->asked != self->revision && self->writes == 0 && now - self->saved_at >= SAVE_PERIOD)
        save(self);
}

static bool clear_boards(whiteboards *self, const json_t *message, tac_error *error)
{
    const char *name = "";
    if (!fields_get_text(message, "board", &name, error))
        return false;
    if (self->loading)
        return failure(error, TAC_ERROR_INVALID, "this place's whiteboard is still being read: try again");
    ink_clear(&self->present.drawn, *name ? ink_find_sheet(&self->present.drawn, name, false) : EVERY_SHEET);
    self->unreadable &= *name != '\0';
    return self->present.drawn.has_news = true;
}

static void take_message(void *user, tac_world *world, const addon_sender *from, const json_t *message)
{
    (void)world;
    whiteboards *self = user;
    const char *verb = json_string_value(json_object_get(message, "do"));
    tac_error error;
    if (strcmp(verb, "clear") != 0) {
        snprintf(self->mover, sizeof self->mover, "%s", member_get_address(from->who).player);
        self->putting_up = strcmp(verb, "place") == 0;
    } else if (!clear_boards(self, message, &error)) {
        member_send_error(from->who, error.message);
    }
}

static void welcome(void *user, member *who)
{
    whiteboards *self = user;
    send_news(self);
    onlookers_add(&self->watching, who);
    if (self->present.drawn.count > 0)
        send_part(self);
    else
        self->watching.progress[self->watching.count - 1] = EVERY_STROKE;
}

/* An empty room doesn't tick. */
static void farewell(void *user, member *who)
{
    whiteboards *self = user;
    onlookers_remove(&self->watching, who);
    if (self->watching.count == 0)
        save(self);
}

static void *create_whiteboards(const addon_def *def, tac_error *error)
{
    whiteboards *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->lasting = store_is_lasting(def->saved);
    self->kept = folio_create(def->saved, def->id, def->served->writer, error);
    if (self->kept)
        return self;
    free(self);
    return NULL;
}

static void destroy_whiteboards(void *user)
{
    whiteboards *self = user;
    self->watching.count = 0;
    self->revision += self->failing || self->writes > 0;
    save(self);
    folio_destroy(self->kept);
    ink_free(&self->present.drawn);
    jtext_free(&self->watching.draft);
    free(self);
}

static const addon_message messages[] = {
    {"board", "clear", STANDING_MODERATOR},
    {"board", "place", STANDING_HOST},
    {"board", "remove", STANDING_HOST},
    {0},
};

const addon whiteboard_addon = {
    messages,           .create = create_whiteboards, .destroy = destroy_whiteboards, .after_tick = after_tick,
    .welcome = welcome, .farewell = farewell,         .message = take_message};
