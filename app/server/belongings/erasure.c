#include "server/belongings/erasure.h"

#include "server/access/gatehouse.h"
#include "server/boards/videos.h"
#include "server/lobby/lobby.h"
#include "store/erasures.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <stdlib.h>

#define SWEEP_SECONDS 3.0

struct erasure {
    site *served;
    pthread_t thread;
    atomic_bool stopping;
    pthread_mutex_t lock; /* held for each deletion */
    pthread_cond_t stopped;
    double last_deleted;
    bool has_warned, needs_scrub;
};

static void retract_text(venue *held, void *deleted)
{
    room_retract(held->room, deleted);
}

/* While the name is still theirs. */
static void withdraw_text(site *served, const account *leaver)
{
    people_retraction deleted = {0};
    snprintf(deleted.from, sizeof deleted.from, "%s", leaver->name);
    lobby_each_running(served->rooms, 0, retract_text, &deleted);
}

/* Each step can be taken again. They are locked out first, and their rooms write what they have before the rows go. */
static bool erase(erasure *self, store_user user, tac_error *error)
{
    site *served = self->served;
    if (!store_begin_erasure(served->saved, user, error) || !gatehouse_reload(served->gate, error))
        return false;
    account leaver;
    if (gatehouse_find_user(served->gate, user, &leaver)) {
        withdraw_text(served, &leaver);
        self->last_deleted = clock_now();
        self->needs_scrub = true;
    }
    lobby_forget_user(served->rooms, user);
    return videos_forget_user(served->videos, user, error) && store_erase_user(served->saved, user, error) &&
           gatehouse_reload(served->gate, error) &&
           wardrobe_forget_user(estate_get_wardrobe(served->shared), user, error);
}

static void scrub(erasure *self)
{
    if (self->needs_scrub)
        store_scrub_now(self->served->saved);
    self->needs_scrub = false;
}

bool erasure_run(erasure *self, store_user user, tac_error *error)
{
    pthread_mutex_lock(&self->lock);
    bool ok = erase(self, user, error);
    scrub(self);
    pthread_mutex_unlock(&self->lock);
    return ok;
}

/* A deletion is gone over once more before it is ended, since work that was under way, such as a report that they were
 * dictating, may have written a file after it. */
static bool sweep(erasure *self, tac_error *error)
{
    store *saved = self->served->saved;
    bool ok = true;
    for (store_user user = 0; !self->stopping && store_find_erasure(saved, user, &user, error) && user;) {
        if (!erase(self, user, error)) {
            ok = false;
        } else if (clock_now() - self->last_deleted > SWEEP_SECONDS) {
            scrub(self);
            ok = store_end_erasure(saved, user, error) && ok;
        }
    }
    scrub(self);
    return ok;
}

static void *run(void *user)
{
    erasure *self = user;
    pthread_mutex_lock(&self->lock);
    /* A crash may have come between a deletion and its scrub. */
    store_user pending = 0;
    self->needs_scrub = store_find_erasure(self->served->saved, 0, &pending, NULL) && pending;
    while (!self->stopping) {
        tac_error error;
        bool ok = sweep(self, &error);
        if (!ok && !self->has_warned)
            fprintf(stderr, "tactus: warning: an account isn't wholly deleted yet: %s\n", error.message);
        self->has_warned = !ok;
        if (!self->stopping)
            clock_wait_until(&self->stopped, &self->lock, clock_now() + SWEEP_SECONDS);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void free_erasure(erasure *self)
{
    pthread_cond_destroy(&self->stopped);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

erasure *erasure_create(site *served, tac_error *error)
{
    erasure *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->served = served;
    pthread_mutex_init(&self->lock, NULL);
    clock_init_condition(&self->stopped);
    if (pthread_create(&self->thread, NULL, run, self) == 0)
        return self;
    free_erasure(self);
    failure(error, TAC_ERROR_LIMIT, "can't start a thread");
    return NULL;
}

void erasure_destroy(erasure *self)
{
    if (!self)
        return;
    self->stopping = true;
    pthread_mutex_lock(&self->lock);
    pthread_cond_signal(&self->stopped);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    free_erasure(self);
}
