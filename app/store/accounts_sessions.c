/* Sessions, and the roll of everybody who has or may have one. */
#include "store/accounts_invitations.h"
#include "store/accounts_parts.h"
#include "wire/failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MAX_SESSIONS 20 /* of one account */

int accounts_add_session(sqlite3 *connection, const account_key *who, account_entry *entry)
{
    static const char *const statements[] = {
        "DELETE FROM sessions WHERE used <= unixepoch() - ?5 OR created <= unixepoch() - ?6",
        "DELETE FROM sessions WHERE id IN "
        "(SELECT id FROM sessions WHERE owner = ?1 ORDER BY used DESC, id DESC LIMIT -1 OFFSET ?7)",
        "INSERT INTO sessions (owner, hash, created, used, device) "
        "SELECT id, ?2, unixepoch(), unixepoch(), ?3 FROM users WHERE id = ?1 AND password = ?4 AND NOT suspended",
        NULL,
    };
    secret_make(entry->token, SECRET_LENGTH);
    secret_hash hash = secret_digest(entry->token, SECRET_LENGTH);
    return accounts_run_all(connection, statements,
                            SQL_VALUES(SQL_NUMBER(who->user.id), SQL_BLOB(&hash, sizeof hash), SQL_TEXT(entry->device),
                                       SQL_TEXT(who->password), SQL_NUMBER(SESSION_IDLE_SECONDS),
                                       SQL_NUMBER(SESSION_LIFE_SECONDS), SQL_NUMBER(MAX_SESSIONS - 1)));
}

typedef struct session_opening {
    const account_key *who;
    account_entry *entry;
    bool opened;
} session_opening;

static int open_session(sqlite3 *connection, void *user)
{
    session_opening *self = user;
    int code = accounts_add_session(connection, self->who, self->entry);
    self->opened = sqlite3_changes(connection) > 0;
    return code;
}

bool accounts_open_session(store *kept, const account_key *who, account_entry *entry, tac_error *error)
{
    session_opening opening = {who, entry, false};
    if (!store_write(kept, open_session, &opening, error))
        return false;
    accounts_announce(kept);
    return opening.opened || failure(error, TAC_ERROR_INVALID, "The account has changed meanwhile. Try again.");
}

bool accounts_end_session(store *kept, store_user owner, int64_t id, tac_error *error)
{
    static const char *const statements[] = {"DELETE FROM sessions WHERE owner = ? AND id = ?", NULL};
    return accounts_change(kept, statements, SQL_VALUES(SQL_NUMBER(owner), SQL_NUMBER(id)), "You have no such session.",
                           error);
}

bool accounts_end_sessions(store *kept, store_user owner, int64_t spared, tac_error *error)
{
    static const char *const statements[] = {"DELETE FROM sessions WHERE owner = ? AND id != ?", NULL};
    return accounts_change(kept, statements, SQL_VALUES(SQL_NUMBER(owner), SQL_NUMBER(spared)), NULL, error);
}

void accounts_note_use(store *kept, const account_session *used)
{
    char id[24], when[24];
    snprintf(id, sizeof id, "%" PRId64, used->id);
    snprintf(when, sizeof when, "%" PRId64, used->used);
    store_write_later(kept, "UPDATE sessions SET used = ?3 WHERE owner = ?1 AND id = ?2", used->owner, id, when);
}

int64_t accounts_get_session_end(const account_session *session)
{
    int64_t idle = session->used + SESSION_IDLE_SECONDS, old = session->created + SESSION_LIFE_SECONDS;
    return idle < old ? idle : old;
}

/* The roll. */

static int read_user(sqlite3_stmt *row, void *user)
{
    account_roll *roll = user;
    account_key key = {0};
    int code = accounts_read_row(row, &key);
    roll->users[roll->user_count++] = key.user;
    roll->has_owner |= key.user.id == STORE_LOCAL_USER && key.password[0];
    return code;
}

static int read_session(sqlite3_stmt *row, void *user)
{
    account_roll *roll = user;
    account_session *session = &roll->sessions[roll->session_count++];
    if (sqlite3_column_bytes(row, 2) != sizeof session->hash)
        return SQLITE_CORRUPT;
    session->id = sqlite3_column_int64(row, 0);
    session->owner = sqlite3_column_int64(row, 1);
    memcpy(&session->hash, sqlite3_column_blob(row, 2), sizeof session->hash);
    session->created = sqlite3_column_int64(row, 3);
    session->used = sqlite3_column_int64(row, 4);
    snprintf(session->device, sizeof session->device, "%s", sql_get_text(row, 5));
    return SQLITE_OK;
}

static int read_roll(sqlite3 *connection, void *user)
{
    account_roll *roll = user;
    int64_t users = 0, sessions = 0;
    int code = sql_run(connection, "SELECT count(*) FROM users", NULL, sql_read_number, &users);
    if (code == SQLITE_OK)
        code = sql_run(connection, "SELECT count(*) FROM sessions", NULL, sql_read_number, &sessions);
    roll->users = calloc((size_t)users + 1, sizeof *roll->users);
    roll->sessions = calloc((size_t)sessions + 1, sizeof *roll->sessions);
    if (!roll->users || !roll->sessions)
        return SQLITE_NOMEM;
    if (code == SQLITE_OK)
        code = sql_run(connection, "SELECT " ACCOUNT_COLUMNS " FROM users ORDER BY id", NULL, read_user, roll);
    if (code == SQLITE_OK)
        code = sql_run(connection, "SELECT id, owner, hash, created, used, device FROM sessions ORDER BY id", NULL,
                       read_session, roll);
    return code;
}

bool accounts_read_roll(store *kept, account_roll *roll, tac_error *error)
{
    *roll = (account_roll){0};
    return store_read(kept, read_roll, roll, error);
}

void accounts_free_roll(account_roll *roll)
{
    free(roll->users);
    free(roll->sessions);
    *roll = (account_roll){0};
}

void accounts_write_sessions(const account_roll *roll, store_user owner, int64_t current, jtext *text)
{
    jtext_open(text, '[');
    for (size_t i = 0; i < roll->session_count; i++) {
        const account_session *session = &roll->sessions[i];
        if (session->owner != owner || accounts_get_session_end(session) <= time(NULL))
            continue;
        jtext_open(text, '{');
        jtext_uint(jtext_key(text, "id"), (uint64_t)session->id);
        jtext_bool(jtext_key(text, "current"), session->id == current);
        jtext_string(jtext_key(text, "device"), session->device);
        jtext_uint(jtext_key(text, "created"), (uint64_t)session->created);
        jtext_uint(jtext_key(text, "used"), (uint64_t)session->used);
        jtext_close(text, '}');
    }
    jtext_close(text, ']');
}

bool accounts_export(store *kept, store_user id, jtext *text, tac_error *error)
{
    account_roll roll;
    bool ok = accounts_read_roll(kept, &roll, error);
    jtext_open(text, '{');
    for (size_t i = 0; i < roll.user_count; i++)
        if (roll.users[i].id == id)
            accounts_write(&roll.users[i], text);
    accounts_write_sessions(&roll, id, 0, jtext_key(text, "sessions"));
    accounts_free_roll(&roll);
    ok = ok && invitations_write_all(kept, id, false, jtext_key(text, "invitations"), error);
    jtext_close(text, '}');
    return ok;
}
