#include "store/accounts_parts.h"
#include "wire/failure.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

const char *const account_role_names[ROLE_OWNER + 1] = {"stranger", "guest", "member", "admin", "owner"};

/* Kind 3 is INVITATION_SETUP. */
const char *const accounts_owner_statements[] = {
    "UPDATE users SET name = ?1, display_name = iif(?2 = '', ?1, ?2), password = ?3, created = unixepoch() "
    "WHERE id = 1 AND password = ''",
    "DELETE FROM invitations WHERE kind = 3",
    NULL,
};

const char *const accounts_password_statements[] = {
    "UPDATE users SET password = ?2 WHERE id = ?1 AND password = ?3 AND password != ''",
    "DELETE FROM sessions WHERE owner = ?1 AND id != ?4",
    "DELETE FROM invitations WHERE subject = ?1",
    NULL,
};

bool accounts_may_manage(const account *admin, const account *other)
{
    return admin->role >= ROLE_ADMIN && other->role < admin->role;
}

int accounts_read_row(sqlite3_stmt *row, void *key)
{
    account_key *found = key;
    account *user = &found->user;
    int granted = sqlite3_column_int(row, 1);
    if (granted < ROLE_GUEST || granted > ROLE_OWNER)
        return SQLITE_CORRUPT;
    *found = (account_key){.user = {.id = sqlite3_column_int64(row, 0),
                                    .role = (account_role)granted,
                                    .created = sqlite3_column_int64(row, 5),
                                    .expires = sqlite3_column_int64(row, 6),
                                    .suspended = sqlite3_column_int(row, 7)}};
    snprintf(user->name, sizeof user->name, "%s", sql_get_text(row, 2));
    snprintf(user->display_name, sizeof user->display_name, "%s", sql_get_text(row, 3));
    snprintf(user->room, sizeof user->room, "%s", sql_get_text(row, 4));
    snprintf(found->password, sizeof found->password, "%s", sql_get_text(row, 8));
    return SQLITE_OK;
}

typedef struct account_search {
    const char *name;
    account_key *found;
} account_search;

static int find(sqlite3 *connection, void *user)
{
    account_search *self = user;
    return sql_run(connection, "SELECT " ACCOUNT_COLUMNS " FROM users WHERE name = ?", SQL_VALUES(SQL_TEXT(self->name)),
                   accounts_read_row, self->found);
}

bool accounts_find(store *kept, const char *name, account_key *found, tac_error *error)
{
    *found = (account_key){0};
    return store_read(kept, find, &(account_search){name, found}, error);
}

/* Changes. */

int accounts_run_all(sqlite3 *connection, const char *const *statements, const sql_value *values)
{
    int code = SQLITE_OK;
    for (; *statements && code == SQLITE_OK; statements++)
        code = sql_run(connection, *statements, values, NULL, NULL);
    return code;
}

typedef struct account_change {
    const char *const *statements;
    const sql_value *values;
    bool changed;
} account_change;

static int change(sqlite3 *connection, void *user)
{
    account_change *self = user;
    int code = sql_run(connection, self->statements[0], self->values, NULL, NULL);
    self->changed = code == SQLITE_OK && sqlite3_changes(connection) > 0;
    return self->changed ? accounts_run_all(connection, self->statements + 1, self->values) : code;
}

bool accounts_change(store *kept, const char *const *statements, const sql_value *values, const char *missing,
                     tac_error *error)
{
    account_change wanted = {statements, values, false};
    if (!store_write(kept, change, &wanted, error))
        return false;
    accounts_announce(kept);
    return wanted.changed || !missing || failure(error, TAC_ERROR_NOT_FOUND, "%s", missing);
}

bool accounts_make_owner(store *kept, account_key *owner, tac_error *error)
{
    const account user = owner->user;
    return accounts_change(kept, accounts_owner_statements,
                           SQL_VALUES(SQL_TEXT(user.name), SQL_TEXT(user.display_name), SQL_TEXT(owner->password)),
                           "The owner's account has been made already.", error) &&
           accounts_find(kept, user.name, owner, error);
}

bool accounts_set_password(store *kept, const account_key *was, const char *hash, int64_t spared, tac_error *error)
{
    return accounts_change(
        kept, accounts_password_statements,
        SQL_VALUES(SQL_NUMBER(was->user.id), SQL_TEXT(hash), SQL_TEXT(was->password), SQL_NUMBER(spared)),
        "The account has changed meanwhile. Try again.", error);
}

bool accounts_set_display_name(store *kept, store_user id, const char *name, tac_error *error)
{
    static const char *const statements[] = {"UPDATE users SET display_name = iif(?2 = '', name, ?2) WHERE id = ?1",
                                             NULL};
    return accounts_change(kept, statements, SQL_VALUES(SQL_NUMBER(id), SQL_TEXT(name)), "There is no such account.",
                           error);
}

/* A reset link for a member must not open an admin's account, and a member keeps only their links for guests. */
bool accounts_set_standing(store *kept, store_user id, account_role granted, bool suspended, tac_error *error)
{
    static const char *const statements[] = {
        "UPDATE users SET role = ?2, suspended = ?3 WHERE id = ?1 AND id != 1",
        "DELETE FROM sessions WHERE owner = ?1 AND ?3",
        "DELETE FROM invitations WHERE subject = ?1 AND (?3 OR ?2 >= ?4)",
        "DELETE FROM invitations WHERE owner = ?1 AND (?3 OR (?2 < ?4 AND room = ''))",
        NULL,
    };
    return accounts_change(
        kept, statements,
        SQL_VALUES(SQL_NUMBER(id), SQL_NUMBER(granted), SQL_NUMBER(suspended), SQL_NUMBER(ROLE_ADMIN)),
        "There is no such account.", error);
}

/* The stamp is the time at which the claims' file was last touched. Its content means nothing to anybody. */

int64_t accounts_get_stamp(const store *kept)
{
    struct stat status;
    return fstat(store_get_claims(kept), &status) == 0 ? status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec
                                                       : 0;
}

/* The time is given, because the kernel's own is too coarse to tell two changes apart. */
void accounts_announce(const store *kept)
{
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME, &times[1]);
    if (store_get_claims(kept) >= 0 && futimens(store_get_claims(kept), times) != 0)
        futimens(store_get_claims(kept), NULL);
}

void accounts_write(const account *user, jtext *text)
{
    jtext_uint(jtext_key(text, "id"), (uint64_t)user->id);
    jtext_string(jtext_key(text, "name"), user->name);
    jtext_string(jtext_key(text, "display_name"), user->display_name);
    jtext_string(jtext_key(text, "role"), account_role_names[user->role]);
    jtext_bool(jtext_key(text, "suspended"), user->suspended);
    jtext_string(jtext_key(text, "room"), user->room[0] ? user->room : NULL);
    jtext_uint(jtext_key(text, "created"), (uint64_t)user->created);
    if (user->expires)
        jtext_uint(jtext_key(text, "expires"), (uint64_t)user->expires);
    else
        jtext_null(jtext_key(text, "expires"));
}
