#include "server/access/gatehouse.h"

#include "store/folder.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LOOK_SECONDS 0.25 /* between looks for another program's changes, and for what has expired */
#define USE_SECONDS 600   /* to which a session's last use is kept */

struct gatehouse {
    store *kept;
    bool required;
    pthread_t thread;
    bool running;
    atomic_uint revision;

    pthread_mutex_t reload_lock; /* keeps an older roll from replacing a newer one, and is taken first */
    _Atomic int64_t stamp;

    pthread_mutex_t watch_lock;
    void (*changed)(void *user);
    void *watcher;

    pthread_mutex_t lock; /* guards the rest; never held while the file is used */
    pthread_cond_t stopped;
    account_roll roll;
    bool stopping;
};

static void tell_watcher(gatehouse *self)
{
    self->revision++;
    pthread_mutex_lock(&self->watch_lock);
    if (self->changed)
        self->changed(self->watcher);
    pthread_mutex_unlock(&self->watch_lock);
}

void gatehouse_watch(gatehouse *self, void (*changed)(void *user), void *user)
{
    pthread_mutex_lock(&self->watch_lock);
    self->changed = changed;
    self->watcher = user;
    pthread_mutex_unlock(&self->watch_lock);
}

uint32_t gatehouse_get_revision(const gatehouse *self)
{
    return self->revision;
}

bool gatehouse_reload(gatehouse *self, tac_error *error)
{
    account_roll roll;
    pthread_mutex_lock(&self->reload_lock);
    int64_t stamp = accounts_get_stamp(self->kept);
    bool ok = accounts_read_roll(self->kept, &roll, error);
    if (ok) {
        pthread_mutex_lock(&self->lock);
        account_roll old = self->roll;
        self->roll = roll;
        self->required |= roll.has_owner;
        if (self->required)
            folder_hide_paths();
        pthread_mutex_unlock(&self->lock);
        self->stamp = stamp;
        roll = old;
    }
    pthread_mutex_unlock(&self->reload_lock);
    accounts_free_roll(&roll);
    if (ok)
        tell_watcher(self);
    return ok;
}

void gatehouse_catch_up(gatehouse *self)
{
    tac_error error;
    if (accounts_get_stamp(self->kept) != self->stamp)
        gatehouse_reload(self, &error);
}

/* With the lock. */

static const account *find_user(const gatehouse *self, store_user id)
{
    for (size_t i = 0; i < self->roll.user_count; i++)
        if (self->roll.users[i].id == id)
            return &self->roll.users[i];
    return NULL;
}

/* By its hash, or else by its id. */
static bool enter(gatehouse *self, const secret_hash *hash, int64_t id, caller *who)
{
    account_session *session = self->roll.sessions, *end = session + self->roll.session_count;
    while (session < end && (hash ? memcmp(&session->hash, hash, sizeof *hash) != 0 : session->id != id))
        session++;
    const account *user = session < end ? find_user(self, session->owner) : NULL;
    int64_t now = time(NULL);
    *who = (caller){0};
    if (!user || user->suspended || (user->expires && user->expires <= now) || accounts_get_session_end(session) <= now)
        return false;
    if (now - session->used >= USE_SECONDS) {
        session->used = now;
        accounts_note_use(self->kept, session);
    }
    *who = (caller){.user = *user, .session = session->id};
    return true;
}

static bool enter_alone(const gatehouse *self, caller *who)
{
    const account *user = self->required ? NULL : find_user(self, STORE_LOCAL_USER);
    *who = user ? (caller){.user = *user, .alone = true} : (caller){0};
    return user != NULL;
}

static bool has_expired_between(const gatehouse *self, int64_t after, int64_t until)
{
    for (size_t i = 0; after < until && i < self->roll.user_count + self->roll.session_count; i++) {
        int64_t end = i < self->roll.user_count
                          ? self->roll.users[i].expires
                          : accounts_get_session_end(&self->roll.sessions[i - self->roll.user_count]);
        if (end > after && end <= until)
            return true;
    }
    return false;
}

/* Asking. */

bool gatehouse_identify(gatehouse *self, const char *token, size_t size, caller *who)
{
    secret_hash hash = secret_digest(token, size);
    pthread_mutex_lock(&self->lock);
    bool known = enter(self, &hash, 0, who);
    pthread_mutex_unlock(&self->lock);
    return known;
}

bool gatehouse_refresh(gatehouse *self, caller *who)
{
    pthread_mutex_lock(&self->lock);
    bool known = who->alone ? enter_alone(self, who) : enter(self, NULL, who->session, who);
    pthread_mutex_unlock(&self->lock);
    return known;
}

bool gatehouse_has_accounts(gatehouse *self)
{
    pthread_mutex_lock(&self->lock);
    bool required = self->required;
    pthread_mutex_unlock(&self->lock);
    return required;
}

bool gatehouse_has_owner(gatehouse *self)
{
    pthread_mutex_lock(&self->lock);
    bool made = self->roll.has_owner;
    pthread_mutex_unlock(&self->lock);
    return made;
}

bool gatehouse_find_user(gatehouse *self, store_user id, account *found)
{
    pthread_mutex_lock(&self->lock);
    const account *user = find_user(self, id);
    if (user)
        *found = *user;
    pthread_mutex_unlock(&self->lock);
    return user != NULL;
}

bool gatehouse_find_name(gatehouse *self, const char *name, account *found)
{
    bool known = false;
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; !known && i < self->roll.user_count; i++) {
        known = strcasecmp(self->roll.users[i].name, name) == 0;
        if (known)
            *found = self->roll.users[i];
    }
    pthread_mutex_unlock(&self->lock);
    return known;
}

/* Starting and stopping. */

static void *run(void *user)
{
    gatehouse *self = user;
    for (int64_t looked = time(NULL), now;; looked = now) {
        pthread_mutex_lock(&self->lock);
        if (!self->stopping)
            clock_wait_until(&self->stopped, &self->lock, clock_now() + LOOK_SECONDS);
        now = time(NULL);
        bool stopping = self->stopping, expired = has_expired_between(self, looked, now);
        pthread_mutex_unlock(&self->lock);
        if (stopping)
            return NULL;
        gatehouse_catch_up(self);
        if (expired)
            tell_watcher(self);
    }
}

gatehouse *gatehouse_create(store *kept, bool required, tac_error *error)
{
    gatehouse *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->kept = kept;
    self->required = required;
    pthread_mutex_init(&self->reload_lock, NULL);
    pthread_mutex_init(&self->watch_lock, NULL);
    pthread_mutex_init(&self->lock, NULL);
    clock_init_condition(&self->stopped);
    if (secrets_start(error) && gatehouse_reload(self, error)) {
        int code = pthread_create(&self->thread, NULL, run, self);
        self->running = code == 0 || failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
    }
    if (self->running)
        return self;
    gatehouse_destroy(self);
    return NULL;
}

void gatehouse_destroy(gatehouse *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->stopped);
    pthread_mutex_unlock(&self->lock);
    if (self->running)
        pthread_join(self->thread, NULL);
    accounts_free_roll(&self->roll);
    pthread_cond_destroy(&self->stopped);
    pthread_mutex_destroy(&self->lock);
    pthread_mutex_destroy(&self->watch_lock);
    pthread_mutex_destroy(&self->reload_lock);
    free(self);
}
