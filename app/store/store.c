#include "store/claims.h"
#include "store/notes.h"
#include "store/restoring.h"
#include "store/store_parts.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define RETRY_SECONDS 2
#define SCRUB_SHARE 0.02 /* the most of its time that the file spends being scrubbed */

static const char SET_SETTING[] =
    "INSERT OR REPLACE INTO settings (owner, key, value) VALUES (?1, ?2, seal(?3, 'settings.value', ?1, ?2))";

static _Thread_local bool has_noted; /* since this thread's last flush */

struct store {
    pthread_t thread;
    bool running;
    int claims;
    atomic_uint changes[CHANGE_COUNT];

    pthread_mutex_t file_lock; /* guards the database, and is taken first */
    database file;
    note *unwritten;
    tac_error why_behind;
    atomic_bool behind;
    atomic_uint_fast64_t given, tried; /* counts of notes; the first changes under `lock` */

    pthread_mutex_t lock; /* guards the rest; never held while the file is used */
    pthread_cond_t noted;
    note *settings, *waiting;
    bool stopping, wants_scrub;
};

/* Writing later. */

/* Takes the file's lock, and writes what is waiting. */
static void take_file(store *self)
{
    pthread_mutex_lock(&self->file_lock);
    pthread_mutex_lock(&self->lock);
    note *taken = self->waiting;
    self->waiting = NULL;
    uint64_t given = self->given;
    pthread_mutex_unlock(&self->lock);

    notes_merge(&self->unwritten, taken);
    if (!self->unwritten || database_write(&self->file, notes_write, self->unwritten, &self->why_behind)) {
        notes_free(self->unwritten);
        self->unwritten = NULL;
    } else if (!self->behind) {
        fprintf(stderr, "tactus: warning: settings and edits can't be saved for now: %s\n", self->why_behind.message);
    }
    pthread_mutex_lock(&self->lock);
    self->behind = self->unwritten != NULL;
    self->tried = given;
    pthread_mutex_unlock(&self->lock);
    if (self->behind)
        pthread_cond_signal(&self->noted);
}

/* False when it is time to stop. The pause also lets several deletions share one scrub. */
static bool wait_for_notes(store *self, double next_scrub, bool *scrubs)
{
    pthread_mutex_lock(&self->lock);
    while (!self->stopping && !self->waiting && !self->behind && !self->wants_scrub)
        pthread_cond_wait(&self->noted, &self->lock);
    struct timespec retry;
    clock_gettime(CLOCK_REALTIME, &retry);
    retry.tv_sec += RETRY_SECONDS;
    if (!self->stopping && !self->waiting)
        pthread_cond_timedwait(&self->noted, &self->lock, &retry);
    bool stopping = self->stopping;
    *scrubs = self->wants_scrub && (stopping || clock_now() >= next_scrub);
    self->wants_scrub = self->wants_scrub && !*scrubs;
    pthread_mutex_unlock(&self->lock);
    return !stopping;
}

static void *run(void *user)
{
    store *self = user;
    double next_scrub = 0;
    for (bool going = true, scrubs; going;) {
        going = wait_for_notes(self, next_scrub, &scrubs);
        take_file(self);
        if (scrubs) {
            double start = clock_now();
            database_scrub(&self->file);
            next_scrub = start + (clock_now() - start) / SCRUB_SHARE;
        }
        pthread_mutex_unlock(&self->file_lock);
    }
    return NULL;
}

void store_write_later(store *self, const char *sql, store_user owner, const char *key, const char *value)
{
    has_noted = true;
    pthread_mutex_lock(&self->lock);
    bool ok = notes_put(&self->waiting, sql, owner, key, value);
    self->given += ok;
    pthread_cond_signal(&self->noted);
    pthread_mutex_unlock(&self->lock);
    if (!ok)
        fprintf(stderr, "tactus: warning: a setting or an edit wasn't saved: out of memory\n");
}

bool store_flush(store *self, tac_error *error)
{
    take_file(self);
    bool ok = !has_noted || !self->unwritten;
    if (!ok && error)
        *error = self->why_behind;
    pthread_mutex_unlock(&self->file_lock);
    has_noted = false;
    return ok;
}

void store_scrub_now(store *self)
{
    take_file(self);
    bool done = database_scrub(&self->file);
    pthread_mutex_unlock(&self->file_lock);
    store_scrub_after(self, !done);
}

bool store_scrub_after(store *self, bool done)
{
    pthread_mutex_lock(&self->lock);
    if (done && !self->wants_scrub) {
        self->wants_scrub = true;
        pthread_cond_signal(&self->noted);
    }
    pthread_mutex_unlock(&self->lock);
    return done;
}

bool store_read(store *self, database_work *work, void *user, tac_error *error)
{
    take_file(self);
    bool ok = database_read(&self->file, work, user, error);
    pthread_mutex_unlock(&self->file_lock);
    return ok;
}

bool store_write(store *self, database_work *work, void *user, tac_error *error)
{
    take_file(self);
    bool ok = database_write(&self->file, work, user, error);
    pthread_mutex_unlock(&self->file_lock);
    return ok;
}

bool store_is_lasting(const store *self)
{
    return self->file.lasting;
}

int store_get_claims(const store *self)
{
    return self->claims;
}

bool store_is_behind(const store *self)
{
    return self->behind;
}

uint64_t store_get_bookmark(const store *self)
{
    return self->given;
}

bool store_has_reached(const store *self, uint64_t bookmark)
{
    return self->tried >= bookmark;
}

void store_count_change(store *self, store_change kind)
{
    self->changes[kind]++;
}

uint32_t store_get_change_count(const store *self, store_change kind)
{
    return self->changes[kind];
}

/* Settings, which are all in memory too. */

/* One that is damaged is as if it had never been set. */
static int read_setting(sqlite3_stmt *row, void *list)
{
    if (sqlite3_column_type(row, 2) == SQLITE_NULL)
        return SQLITE_OK;
    bool ok = notes_put(list, SET_SETTING, sqlite3_column_int64(row, 0), sql_get_text(row, 1), sql_get_text(row, 2));
    return ok ? SQLITE_OK : SQLITE_NOMEM;
}

static int read_settings(sqlite3 *connection, void *list)
{
    return sql_run(connection,
                   "SELECT owner, key, unseal(value, 'settings.value', owner, key) FROM settings ORDER BY key", NULL,
                   read_setting, list);
}

bool store_get_setting(store *self, store_user owner, const char *key, char *value, size_t capacity)
{
    pthread_mutex_lock(&self->lock);
    const note *found = *notes_find(&self->settings, SET_SETTING, owner, key);
    bool fits = found && strlen(found->value) < capacity;
    if (fits)
        snprintf(value, capacity, "%s", found->value);
    pthread_mutex_unlock(&self->lock);
    return fits;
}

void store_set_setting(store *self, store_user owner, const char *key, const char *value)
{
    pthread_mutex_lock(&self->lock);
    notes_put(&self->settings, SET_SETTING, owner, key, value);
    pthread_mutex_unlock(&self->lock);
    store_write_later(self, SET_SETTING, owner, key, value);
    store_count_change(self, CHANGE_SETTINGS);
}

void store_forget_user(store *self, store_user gone)
{
    pthread_mutex_lock(&self->lock);
    notes_drop(&self->settings, gone);
    pthread_mutex_unlock(&self->lock);
    for (store_change kind = 0; kind < CHANGE_COUNT; kind++)
        store_count_change(self, kind);
}

void store_list_settings(store *self, store_user owner, const char *prefix, store_setting_reader *found, void *user)
{
    pthread_mutex_lock(&self->lock);
    for (const note *each = self->settings; each; each = each->next)
        if (each->owner == owner && strncmp(each->key, prefix, strlen(prefix)) == 0)
            found(user, each->key, each->value);
    pthread_mutex_unlock(&self->lock);
}

/* Starting and stopping. */

/* The thread takes no signals: one that ended the program there would lose what is waiting. */
static bool start_thread(store *self, tac_error *error)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int code = pthread_create(&self->thread, NULL, run, self);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    self->running = code == 0;
    return self->running || failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
}

/* The lock's file is made only beside a database that has opened. */
static bool open_file(store *self, const char *folder, tac_error *error)
{
    self->claims = folder && *folder ? claims_open(folder, false) : -1;
    if ((self->claims >= 0 && !restoring_let_in(folder, self->claims, error)) ||
        !database_open(&self->file, folder, store_migrations, error))
        return false;
    if (self->claims >= 0 && !self->file.lasting) {
        close(self->claims);
        self->claims = -1;
    } else if (self->claims < 0 && self->file.lasting) {
        self->claims = claims_open(folder, true);
        return restoring_let_in(folder, self->claims, error);
    }
    return true;
}

store *store_open(const char *folder, tac_error *error)
{
    store *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&self->file_lock, NULL);
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->noted, NULL);
    if (open_file(self, folder, error) && store_read(self, read_settings, &self->settings, error) &&
        start_thread(self, error))
        return self;
    store_close(self);
    return NULL;
}

void store_close(store *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->noted);
    pthread_mutex_unlock(&self->lock);
    if (self->running)
        pthread_join(self->thread, NULL);
    database_close(&self->file);
    if (self->claims >= 0)
        close(self->claims);
    notes_free(self->settings);
    notes_free(self->unwritten);
    pthread_cond_destroy(&self->noted);
    pthread_mutex_destroy(&self->lock);
    pthread_mutex_destroy(&self->file_lock);
    free(self);
}
