/* Building rooms, holding them and putting them away. */
#include "server/access/gatehouse.h"
#include "server/lobby/lobby_parts.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <string.h>

#define MAX_RUNNING 128
#define LETTING_GO_SECONDS 5 /* that a deletion waits for those who hold the room */

/* ---- While a room is busy, and without the lock ---- */

static bool build(lobby_room *built, tac_error *error)
{
    venue *hall = &built->hall;
    room_def def = {.id = hall->id, .owner = hall->owner, .services = &built->parent->services};
    def.keeper = hall->places = keeper_open(def.services->shared, hall->owner, &def.first, error);
    hall->room = hall->places ? room_create(&def, error) : NULL;
    if (!hall->room) {
        keeper_destroy(hall->places);
        hall->places = NULL;
        return false;
    }
    keeper_attach(hall->places, hall->room);
    if (built->place[0] && strcmp(built->place, PLACE_SCENE) != 0) {
        order again = {.kind = ORDER_OPEN};
        memcpy(again.text, built->place, sizeof built->place);
        keeper_order(hall->places, &again);
        keeper_finish(hall->places);
    }
    return true;
}

static bool note_place(tac_world *world, void *user)
{
    (void)world;
    lobby_room *noted = user;
    memcpy(noted->place, room_get_place(noted->hall.room)->id, sizeof noted->place);
    return false;
}

/* A visit comes after every request that is waiting, and those may give the keeper orders. */
void venue_finish(lobby_room *finished)
{
    keeper_finish(finished->hall.places);
    room_visit(finished->hall.room, note_place, finished);
    keeper_finish(finished->hall.places);
}

void venue_demolish(venue *hall)
{
    room_destroy(hall->room);
    keeper_destroy(hall->places);
    hall->room = NULL;
    hall->places = NULL;
}

/* ---- With the lock, which the first two let go of meanwhile ---- */

static void put_away(lobby *self, lobby_room *idle)
{
    idle->state = VENUE_BUSY;
    pthread_mutex_unlock(&self->lock);
    venue_finish(idle);
    venue_demolish(&idle->hall);
    pthread_mutex_lock(&self->lock);
    idle->state = VENUE_AWAY;
    pthread_cond_broadcast(&self->settled);
}

static bool start(lobby *self, lobby_room *wanted, tac_error *error)
{
    wanted->state = VENUE_BUSY;
    pthread_mutex_unlock(&self->lock);
    bool ok = build(wanted, error);
    pthread_mutex_lock(&self->lock);
    wanted->state = ok ? VENUE_RUNNING : VENUE_AWAY;
    wanted->last_held = clock_now();
    pthread_cond_broadcast(&self->settled);
    return ok;
}

static bool is_idle(const lobby_room *each)
{
    return each->state == VENUE_RUNNING && each->holds == 0 && strcmp(each->hall.id, MAIN_ROOM) != 0;
}

/* If no more may run, the one that has been idle for longest is put away. */
static bool start_or_make_space(lobby *self, lobby_room *wanted, tac_error *error)
{
    size_t running = 0;
    lobby_room *oldest = NULL;
    for (lobby_room *each = self->first; each; each = each->next) {
        running += each->state != VENUE_AWAY;
        if (is_idle(each) && (!oldest || each->last_held < oldest->last_held))
            oldest = each;
    }
    if (running < MAX_RUNNING)
        return start(self, wanted, error);
    if (!oldest)
        return failure(error, TAC_ERROR_LIMIT, "the server is running all the rooms that it can: %d", MAX_RUNNING);
    put_away(self, oldest);
    return true;
}

static venue *hold(lobby_room *found)
{
    if (!found || found->state != VENUE_RUNNING)
        return NULL;
    found->holds++;
    return &found->hall;
}

static lobby_room *find_chore(lobby *self)
{
    double now = clock_now();
    for (lobby_room *each = self->first; each && !self->stopping; each = each->next)
        if (is_idle(each) ? each->hidden || now - each->last_held >= self->def.idle_seconds
                          : each->deleted && each->state == VENUE_AWAY)
            return each;
    return NULL;
}

static void unlink_room(lobby *self, lobby_room *gone)
{
    lobby_room **link = &self->first;
    while (*link != gone)
        link = &(*link)->next;
    *link = gone->next;
    lobby_free_room(gone);
}

/* ---- Holding ---- */

venue *lobby_hold(lobby *self, const char *id, tac_error *error)
{
    venue *held = NULL;
    pthread_mutex_lock(&self->lock);
    for (bool ok = true; ok && !held;) {
        lobby_room *found = lobby_find(self, id);
        if (!found)
            ok = lobby_fail_to_find(error);
        else if (self->stopping)
            ok = failure(error, TAC_ERROR_LIMIT, "the server is stopping");
        else if (found->state == VENUE_BUSY)
            pthread_cond_wait(&self->settled, &self->lock);
        else if (found->state == VENUE_AWAY)
            ok = start_or_make_space(self, found, error);
        else
            held = hold(found);
    }
    pthread_mutex_unlock(&self->lock);
    return held;
}

venue *lobby_hold_running(lobby *self, const char *id)
{
    pthread_mutex_lock(&self->lock);
    venue *held = hold(lobby_find(self, id));
    pthread_mutex_unlock(&self->lock);
    return held;
}

void lobby_release(venue *held)
{
    if (!held)
        return;
    lobby_room *freed = (lobby_room *)held;
    lobby *self = freed->parent;
    pthread_mutex_lock(&self->lock);
    freed->last_held = clock_now();
    if (--freed->holds == 0 && freed->hidden && !self->stopping)
        worker_remind(self->builder, &self->chores);
    pthread_mutex_unlock(&self->lock);
}

/* Looking at a room doesn't keep it from being put away. A held one stays in the list, and so leads on to the next. */
void lobby_each_running(lobby *self, store_user owner, void (*found)(venue *held, void *user), void *user)
{
    pthread_mutex_lock(&self->lock);
    for (lobby_room *each = self->first; each; each = each->next) {
        if (each->hidden || (owner && each->hall.owner != owner) || !hold(each))
            continue;
        pthread_mutex_unlock(&self->lock);
        found(&each->hall, user);
        pthread_mutex_lock(&self->lock);
        each->holds--;
    }
    pthread_mutex_unlock(&self->lock);
}

/* One at a time, so that those who wait for a room get their turns. */
void lobby_do_chore(task *work)
{
    lobby *self = (lobby *)work;
    pthread_mutex_lock(&self->lock);
    lobby_room *due = find_chore(self);
    if (due && due->state == VENUE_RUNNING)
        put_away(self, due);
    else if (due)
        unlink_room(self, due);
    if (due)
        worker_remind(self->builder, work);
    pthread_mutex_unlock(&self->lock);
}

/* Another program may have deleted an account, and with it the rows of its rooms. */
void lobby_tidy(lobby *self)
{
    pthread_mutex_lock(&self->lock);
    for (lobby_room *each = self->first; each; each = each->next)
        if (!each->hidden && lobby_owner_is_gone(each))
            each->hidden = each->deleted = true;
    if (find_chore(self))
        worker_remind(self->builder, &self->chores);
    pthread_mutex_unlock(&self->lock);
}

/* ---- Deleting ---- */

static lobby_room *hide(lobby *self, const char *id)
{
    pthread_mutex_lock(&self->editing);
    pthread_mutex_lock(&self->lock);
    lobby_room *found = lobby_find(self, id);
    if (found)
        found->hidden = true;
    pthread_mutex_unlock(&self->lock);
    pthread_mutex_unlock(&self->editing);
    return found;
}

/* Its row goes last, since the room writes what it has on its way out. */
bool lobby_remove(lobby *self, const char *id, tac_error *error)
{
    lobby_room *doomed = hide(self, id);
    if (!doomed)
        return lobby_fail_to_find(error);
    lobby_announce(self);
    lobby_tidy(self);
    double deadline = clock_now() + LETTING_GO_SECONDS;
    pthread_mutex_lock(&self->lock);
    while (doomed->state != VENUE_AWAY && !self->stopping && clock_now() < deadline)
        clock_wait_until(&self->settled, &self->lock, deadline);
    pthread_mutex_unlock(&self->lock);

    site *served = self->def.served;
    bool ok = store_remove_room(served->saved, id, error);
    pthread_mutex_lock(&self->lock);
    doomed->hidden = doomed->deleted = ok;
    pthread_mutex_unlock(&self->lock);
    return ok && gatehouse_reload(served->gate, error);
}

static bool find_owned(lobby *self, store_user owner, char id[ROOM_ID_SIZE])
{
    pthread_mutex_lock(&self->lock);
    const lobby_room *found = self->first;
    while (found && (found->hidden || found->hall.owner != owner))
        found = found->next;
    if (found)
        memcpy(id, found->hall.id, ROOM_ID_SIZE);
    pthread_mutex_unlock(&self->lock);
    return found != NULL;
}

/* After a failure, the rest go when the account does. */
void lobby_forget_user(lobby *self, store_user gone)
{
    tac_error error;
    char id[ROOM_ID_SIZE];
    while (gone != STORE_LOCAL_USER && find_owned(self, gone, id) && lobby_remove(self, id, &error))
        continue;
}
