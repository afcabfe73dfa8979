#include "server/access/gatehouse.h"
#include "server/lobby/lobby_parts.h"
#include "wire/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_MARKINGS 1000 /* in one room */

const char *const standing_names[] = {"none", "visitor", "moderator", "host"};

lobby_room *lobby_find(lobby *self, const char *id)
{
    lobby_room *found = self->first;
    while (found && (found->hidden || strcmp(found->hall.id, id) != 0))
        found = found->next;
    return found;
}

bool lobby_fail_to_find(tac_error *error)
{
    return failure(error, TAC_ERROR_NOT_FOUND, "there is no such room");
}

void lobby_announce(lobby *self)
{
    self->revision++;
    self->def.wake(self->def.user);
}

/* ---- The list ---- */

static lobby_room *make_room(lobby *self, const kept_room *row)
{
    lobby_room *made = malloc(sizeof *made);
    if (!made)
        return NULL;
    *made = (lobby_room){.hall.owner = row->owner, .parent = self, .open = row->open};
    snprintf(made->hall.id, sizeof made->hall.id, "%s", row->id);
    snprintf(made->title, sizeof made->title, "%s", row->title);
    return made;
}

static void append_room(lobby *self, lobby_room *added)
{
    lobby_room **end = &self->first;
    while (*end)
        end = &(*end)->next;
    *end = added;
}

void lobby_free_room(lobby_room *freed)
{
    if (freed)
        free(freed->markings);
    free(freed);
}

bool lobby_put(lobby *self, const kept_room *row, tac_error *error)
{
    lobby_room *made = make_room(self, row);
    if (!made)
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    if (!store_put_room(self->def.served->saved, row, error)) {
        lobby_free_room(made);
        return false;
    }
    pthread_mutex_lock(&self->lock);
    lobby_room *known = lobby_find(self, row->id);
    if (known) {
        memcpy(known->title, made->title, sizeof known->title);
        known->open = made->open;
        lobby_free_room(made);
    } else {
        append_room(self, made);
    }
    pthread_mutex_unlock(&self->lock);
    lobby_announce(self);
    return true;
}

store_user lobby_get_owner(lobby *self, const char *id)
{
    pthread_mutex_lock(&self->lock);
    const lobby_room *found = lobby_find(self, id);
    store_user owner = found ? found->hall.owner : 0;
    pthread_mutex_unlock(&self->lock);
    return owner;
}

bool lobby_get_title(lobby *self, const char *id, char title[ROOM_TITLE_SIZE])
{
    pthread_mutex_lock(&self->lock);
    const lobby_room *found = lobby_find(self, id);
    snprintf(title, ROOM_TITLE_SIZE, "%s", found ? found->title : "");
    pthread_mutex_unlock(&self->lock);
    return found != NULL;
}

void lobby_export_user(lobby *self, store_user owner, jtext *text)
{
    jtext_open(text, '[');
    pthread_mutex_lock(&self->lock);
    for (const lobby_room *each = self->first; each; each = each->next) {
        if (each->hidden || each->hall.owner != owner)
            continue;
        jtext_open(text, '{');
        jtext_string(jtext_key(text, "id"), each->hall.id);
        jtext_string(jtext_key(text, "title"), each->title);
        jtext_bool(jtext_key(text, "open"), each->open);
        jtext_close(text, '}');
    }
    pthread_mutex_unlock(&self->lock);
    jtext_close(text, ']');
}

/* ---- Marks ---- */

static marking *find_marking(const lobby_room *where, store_user whom)
{
    for (size_t i = 0; i < where->marking_count; i++)
        if (where->markings[i].whom == whom)
            return &where->markings[i];
    return NULL;
}

static unsigned get_marks(const lobby_room *where, store_user whom)
{
    const marking *found = find_marking(where, whom);
    return found ? found->marks : 0;
}

static bool add_marking(lobby_room *where, marking added)
{
    marking *grown = realloc(where->markings, (where->marking_count + 1) * sizeof *grown);
    if (!grown)
        return false;
    where->markings = grown;
    grown[where->marking_count++] = added;
    return true;
}

/* Those that are blank, or whose accounts have gone. */
static void drop_idle_markings(lobby_room *where)
{
    account found;
    for (size_t i = where->marking_count; i-- > 0;)
        if (!where->markings[i].marks ||
            !gatehouse_find_user(where->parent->def.served->gate, where->markings[i].whom, &found))
            where->markings[i] = where->markings[--where->marking_count];
}

static bool set_marks(lobby_room *where, store_user whom, unsigned marks, tac_error *error)
{
    marking *found = find_marking(where, whom);
    if (!found && where->marking_count >= MAX_MARKINGS)
        drop_idle_markings(where);
    if (found)
        found->marks = marks;
    else if (where->marking_count >= MAX_MARKINGS)
        return failure(error, TAC_ERROR_LIMIT, "a room's list of entry may have at most %d people", MAX_MARKINGS);
    else if (!add_marking(where, (marking){whom, marks}))
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    store_set_marks(where->parent->def.served->saved, where->hall.id, whom, marks);
    return true;
}

bool lobby_mark(lobby *self, const char *id, store_user whom, unsigned cleared, unsigned set, tac_error *error)
{
    pthread_mutex_lock(&self->lock);
    lobby_room *where = lobby_find(self, id);
    bool ok =
        where ? set_marks(where, whom, (get_marks(where, whom) & ~cleared) | set, error) : lobby_fail_to_find(error);
    pthread_mutex_unlock(&self->lock);
    lobby_announce(self);
    return ok;
}

bool lobby_give_entry(lobby *self, const char *id, store_user whom, tac_error *error)
{
    pthread_mutex_lock(&self->lock);
    const lobby_room *where = lobby_find(self, id);
    bool is_owner = where && where->hall.owner == whom;
    bool kept_out = where && get_marks(where, whom) & MARK_KEPT_OUT;
    pthread_mutex_unlock(&self->lock);
    if (kept_out)
        return failure(error, TAC_ERROR_INVALID, "you have been kept out of this room");
    return is_owner || lobby_mark(self, id, whom, 0, MARK_ADMITTED, error);
}

static bool load_room(void *user, const kept_room *row)
{
    lobby_room *made = make_room(user, row);
    if (made)
        append_room(user, made);
    return made != NULL;
}

static bool load_marks(void *user, const char *id, store_user whom, unsigned marks)
{
    lobby_room *where = lobby_find(user, id);
    return !where || add_marking(where, (marking){whom, marks});
}

bool lobby_load(lobby *self, tac_error *error)
{
    return store_list_rooms(self->def.served->saved, &(rooms_reader){load_room, load_marks, self}, error);
}

/* ---- Who may come ---- */

static bool find_owner(const lobby_room *where, account *owner)
{
    *owner = (account){0};
    return where->hall.owner == STORE_LOCAL_USER ||
           gatehouse_find_user(where->parent->def.served->gate, where->hall.owner, owner);
}

bool lobby_owner_is_gone(const lobby_room *where)
{
    account owner;
    return !find_owner(where, &owner);
}

static bool is_in_use(const lobby_room *where)
{
    account owner;
    return where && find_owner(where, &owner) && !owner.suspended;
}

room_standing lobby_rank(const lobby_room *where, const caller *who)
{
    const account *user = &who->user;
    if (!is_in_use(where) || user->role == ROLE_STRANGER)
        return STANDING_NONE;
    if (user->id == where->hall.owner)
        return STANDING_HOST;
    unsigned marks = get_marks(where, user->id);
    bool invited =
        user->role == ROLE_GUEST ? strcmp(user->room, where->hall.id) == 0 : where->open || marks & MARK_ADMITTED;
    if (!invited || marks & MARK_KEPT_OUT)
        return STANDING_NONE;
    return user->role >= ROLE_ADMIN ? STANDING_MODERATOR : STANDING_VISITOR;
}

room_standing lobby_admits(lobby *self, const caller *who, const char *id)
{
    pthread_mutex_lock(&self->lock);
    room_standing rank = lobby_rank(lobby_find(self, id), who);
    pthread_mutex_unlock(&self->lock);
    return rank;
}

bool lobby_would_admit(lobby *self, store_user whom, const char *id)
{
    caller who = {0};
    return gatehouse_find_user(self->def.served->gate, whom, &who.user) && !who.user.suspended &&
           lobby_admits(self, &who, id) != STANDING_NONE;
}

bool lobby_mutes(lobby *self, store_user whom, const char *id)
{
    pthread_mutex_lock(&self->lock);
    const lobby_room *where = lobby_find(self, id);
    bool muted = where && get_marks(where, whom) & MARK_MUTED;
    pthread_mutex_unlock(&self->lock);
    return muted;
}

void lobby_admit(lobby *self, const char *id, occupant *person)
{
    pthread_mutex_lock(&self->lock);
    const lobby_room *where = lobby_find(self, id);
    person->rank = lobby_rank(where, &person->asker);
    if (where && !person->asker.alone)
        person->muted = get_marks(where, person->asker.user.id) & MARK_MUTED;
    snprintf(person->title, sizeof person->title, "%s", is_in_use(where) ? where->title : "");
    pthread_mutex_unlock(&self->lock);
}
