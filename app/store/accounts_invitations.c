#include "store/accounts_invitations.h"

#include "store/accounts_parts.h"
#include "wire/failure.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define MAX_WORKING 100   /* of one maker */
#define MAX_KEPT 300      /* with those that no longer work, which are kept to say why */
#define MAX_ACCOUNTS 1000 /* of guests, and of the others, so that neither crowds the other out */
#define MAX_GUESTS 100    /* of one room */

#define SELECT_INVITATIONS                                                                                             \
    "SELECT id, kind, owner, subject, room, note, uses, stay, used, created, expires, "                                \
    "(SELECT display_name FROM users WHERE id = owner) FROM invitations "
#define WORKING "(used < uses AND expires > unixepoch())"
#define THEIRS "(kind <= 1 AND (owner = ?1 OR (?2 AND kind = 1)))"

const char *const invitation_kind_names[INVITATION_SETUP + 1] = {"guest", "member", "reset", "setup"};

static int read_invitation(sqlite3_stmt *row, void *user)
{
    invitation *found = user;
    int kind = sqlite3_column_int(row, 1);
    if (kind < INVITATION_GUEST || kind > INVITATION_SETUP)
        return SQLITE_CORRUPT;
    *found = (invitation){.id = sqlite3_column_int64(row, 0),
                          .kind = (invitation_kind)kind,
                          .maker = sqlite3_column_int64(row, 2),
                          .subject = sqlite3_column_int64(row, 3),
                          .uses = sqlite3_column_int64(row, 6),
                          .stay = sqlite3_column_int64(row, 7),
                          .used = sqlite3_column_int64(row, 8),
                          .created = sqlite3_column_int64(row, 9),
                          .expires = sqlite3_column_int64(row, 10)};
    snprintf(found->room, sizeof found->room, "%s", sql_get_text(row, 4));
    snprintf(found->note, sizeof found->note, "%s", sql_get_text(row, 5));
    snprintf(found->from, sizeof found->from, "%s", sql_get_text(row, 11));
    return SQLITE_OK;
}

static int find_by_hash(sqlite3 *connection, const secret_hash *hash, invitation *found)
{
    *found = (invitation){0};
    return sql_run(connection, SELECT_INVITATIONS "WHERE hash = ?", SQL_VALUES(SQL_BLOB(hash, sizeof *hash)),
                   read_invitation, found);
}

/* Making, listing and revoking. */

typedef struct invitation_order {
    invitation *made;
    int64_t seconds;
    secret_hash hash;
} invitation_order;

static int make(sqlite3 *connection, void *user)
{
    static const char *const statements[] = {
        "DELETE FROM invitations WHERE kind = ?2 AND kind > 1 AND ifnull(subject, 0) = ?3",
        "DELETE FROM invitations WHERE id IN (SELECT id FROM invitations WHERE owner = ?1 "
        "ORDER BY " WORKING " DESC, id DESC LIMIT -1 OFFSET ?11)",
        "INSERT INTO invitations (owner, kind, subject, room, note, uses, stay, created, expires, hash) "
        "SELECT ?1, ?2, nullif(?3, 0), ?4, ?5, ?6, ?7, unixepoch(), unixepoch() + ?8, ?9 "
        "WHERE ?2 > 1 OR (SELECT count(*) FROM invitations WHERE owner = ?1 AND kind <= 1 AND " WORKING ") < ?10",
        NULL,
    };
    invitation_order *self = user;
    const invitation *made = self->made;
    int code = accounts_run_all(
        connection, statements,
        SQL_VALUES(SQL_NUMBER(made->maker), SQL_NUMBER(made->kind), SQL_NUMBER(made->subject), SQL_TEXT(made->room),
                   SQL_TEXT(made->note), SQL_NUMBER(made->uses), SQL_NUMBER(made->stay), SQL_NUMBER(self->seconds),
                   SQL_BLOB(&self->hash, sizeof self->hash), SQL_NUMBER(MAX_WORKING), SQL_NUMBER(MAX_KEPT)));
    return code == SQLITE_OK ? find_by_hash(connection, &self->hash, self->made) : code;
}

bool invitations_make(store *kept, invitation *made, int64_t seconds, char token[SECRET_LENGTH + 1], tac_error *error)
{
    secret_make(token, SECRET_LENGTH);
    if (!store_write(kept, make, &(invitation_order){made, seconds, secret_digest(token, SECRET_LENGTH)}, error))
        return false;
    return made->id ||
           failure(error, TAC_ERROR_LIMIT, "You may have at most %d invitations that work. Revoke one.", MAX_WORKING);
}

const char *invitations_format_link(const char *origin, invitation_kind kind, const char *token,
                                    char link[INVITATION_LINK_SIZE])
{
    snprintf(link, INVITATION_LINK_SIZE, "%s/join#%s=%s", origin,
             kind <= INVITATION_MEMBER ? "invite" : invitation_kind_names[kind], token);
    return link;
}

void invitations_write(const invitation *shown, jtext *text)
{
    jtext_uint(jtext_key(text, "id"), (uint64_t)shown->id);
    jtext_string(jtext_key(text, "kind"), invitation_kind_names[shown->kind]);
    jtext_string(jtext_key(text, "room"), shown->room[0] ? shown->room : NULL);
    jtext_string(jtext_key(text, "from"), shown->from);
    jtext_string(jtext_key(text, "note"), shown->note);
    jtext_uint(jtext_key(text, "uses"), (uint64_t)shown->uses);
    jtext_uint(jtext_key(text, "used"), (uint64_t)shown->used);
    jtext_uint(jtext_key(text, "stay"), (uint64_t)shown->stay);
    jtext_uint(jtext_key(text, "created"), (uint64_t)shown->created);
    jtext_uint(jtext_key(text, "expires"), (uint64_t)shown->expires);
}

typedef struct invitation_listing {
    store_user maker;
    bool as_admin;
    jtext *text;
} invitation_listing;

static int write_row(sqlite3_stmt *row, void *text)
{
    invitation found = {0};
    int code = read_invitation(row, &found);
    jtext_open(text, '{');
    invitations_write(&found, text);
    jtext_close(text, '}');
    return code;
}

static int list(sqlite3 *connection, void *user)
{
    const invitation_listing *self = user;
    return sql_run(connection, SELECT_INVITATIONS "WHERE " THEIRS " AND " WORKING " ORDER BY id",
                   SQL_VALUES(SQL_NUMBER(self->maker), SQL_NUMBER(self->as_admin)), write_row, self->text);
}

bool invitations_write_all(store *kept, store_user maker, bool as_admin, jtext *text, tac_error *error)
{
    jtext_open(text, '[');
    bool ok = store_read(kept, list, &(invitation_listing){maker, as_admin, text}, error);
    jtext_close(text, ']');
    return ok;
}

bool invitations_revoke(store *kept, store_user maker, bool as_admin, int64_t id, tac_error *error)
{
    static const char *const statements[] = {"DELETE FROM invitations WHERE " THEIRS " AND id = ?3", NULL};
    return accounts_change(kept, statements, SQL_VALUES(SQL_NUMBER(maker), SQL_NUMBER(as_admin), SQL_NUMBER(id)),
                           "You have no such invitation.", error);
}

/* Using one. */

typedef struct redemption {
    secret_hash hash;
    account_key *who;
    account_entry *entry;
    invitation found;
    invitation_verdict verdict;
} redemption;

static int look(sqlite3 *connection, void *user)
{
    redemption *self = user;
    int code = find_by_hash(connection, &self->hash, &self->found);
    self->verdict = !self->found.id                        ? INVITATION_IS_UNKNOWN
                    : self->found.used >= self->found.uses ? INVITATION_IS_USED_UP
                    : self->found.expires <= time(NULL)    ? INVITATION_IS_EXPIRED
                                                           : INVITATION_IS_GOOD;
    return code;
}

bool invitations_look(store *kept, const char *token, invitation *found, invitation_verdict *verdict, tac_error *error)
{
    redemption seen = {.hash = secret_digest(token, strlen(token))};
    bool ok = store_read(kept, look, &seen, error);
    *found = seen.found;
    *verdict = seen.verdict;
    return ok;
}

/* Leaves `id` zero if the name is taken. */
static int add_user(sqlite3 *connection, const redemption *self, store_user *id)
{
    const account *user = &self->who->user;
    bool guest = self->found.kind == INVITATION_GUEST;
    return sql_run(connection,
                   "INSERT INTO users (name, display_name, role, password, created, expires, room) "
                   "SELECT ?1, iif(?2 = '', ?1, ?2), ?3, ?4, unixepoch(), iif(?6 = '', 0, unixepoch() + ?5), ?6 "
                   "WHERE NOT EXISTS (SELECT 1 FROM users WHERE name = ?1) RETURNING id",
                   SQL_VALUES(SQL_TEXT(user->name), SQL_TEXT(user->display_name),
                              SQL_NUMBER(guest ? ROLE_GUEST : ROLE_MEMBER), SQL_TEXT(self->who->password),
                              SQL_NUMBER(self->found.stay), SQL_TEXT(self->found.room)),
                   sql_read_number, id);
}

static int add_newcomer(sqlite3 *connection, redemption *self, store_user *id)
{
    int64_t full = 0;
    bool guest = self->found.kind == INVITATION_GUEST;
    int code = sql_run(connection,
                       "SELECT count(*) >= ?2 OR total(room = ?1 AND expires > unixepoch()) >= ?3 FROM users "
                       "WHERE (room = '') = (?1 = '')",
                       SQL_VALUES(SQL_TEXT(self->found.room), SQL_NUMBER(MAX_ACCOUNTS), SQL_NUMBER(MAX_GUESTS)),
                       sql_read_number, &full);
    for (int number = 1; code == SQLITE_OK && !full && !*id && (guest || number == 1); number++) {
        if (guest)
            accounts_derive_name(self->who->user.display_name, number, self->who->user.name);
        code = add_user(connection, self, id);
    }
    self->verdict = full ? INVITATION_NO_SPACE : *id ? INVITATION_IS_GOOD : INVITATION_NAME_TAKEN;
    return code;
}

static int read_key(sqlite3 *connection, store_user id, account_key *key)
{
    return sql_run(connection, "SELECT " ACCOUNT_COLUMNS " FROM users WHERE id = ?", SQL_VALUES(SQL_NUMBER(id)),
                   accounts_read_row, key);
}

static int reset_password(sqlite3 *connection, redemption *self, store_user *id)
{
    account_key was = {0};
    int code = read_key(connection, self->found.subject, &was);
    if (code != SQLITE_OK || was.user.role != ROLE_MEMBER || was.user.suspended) {
        self->verdict = INVITATION_IS_UNKNOWN;
        return code;
    }
    *id = was.user.id;
    return accounts_run_all(
        connection, accounts_password_statements,
        SQL_VALUES(SQL_NUMBER(*id), SQL_TEXT(self->who->password), SQL_TEXT(was.password), SQL_NUMBER(0)));
}

static int set_up_owner(sqlite3 *connection, redemption *self, store_user *id)
{
    account_key was = {0};
    int code = read_key(connection, STORE_LOCAL_USER, &was);
    if (code != SQLITE_OK || was.password[0]) {
        self->verdict = INVITATION_IS_UNKNOWN;
        return code;
    }
    *id = STORE_LOCAL_USER;
    const account *user = &self->who->user;
    return accounts_run_all(
        connection, accounts_owner_statements,
        SQL_VALUES(SQL_TEXT(user->name), SQL_TEXT(user->display_name), SQL_TEXT(self->who->password)));
}

static int admit(sqlite3 *connection, redemption *self)
{
    store_user id = 0;
    int code = self->found.kind == INVITATION_RESET   ? reset_password(connection, self, &id)
               : self->found.kind == INVITATION_SETUP ? set_up_owner(connection, self, &id)
                                                      : add_newcomer(connection, self, &id);
    if (code == SQLITE_OK && id)
        code = read_key(connection, id, self->who);
    return code == SQLITE_OK && id ? accounts_add_session(connection, self->who, self->entry) : code;
}

static int redeem(sqlite3 *connection, void *user)
{
    redemption *self = user;
    int code = look(connection, self);
    if (code == SQLITE_OK && self->verdict == INVITATION_IS_GOOD && self->who)
        code = admit(connection, self);
    if (code == SQLITE_OK && self->verdict == INVITATION_IS_GOOD)
        code = sql_run(connection, "UPDATE invitations SET used = used + 1 WHERE id = ?",
                       SQL_VALUES(SQL_NUMBER(self->found.id)), NULL, NULL);
    return code;
}

bool invitations_redeem(store *kept, const char *token, account_key *who, account_entry *entry,
                        invitation_verdict *verdict, tac_error *error)
{
    redemption asked = {.hash = secret_digest(token, strlen(token)), .who = who, .entry = entry};
    bool ok = store_write(kept, redeem, &asked, error);
    accounts_announce(kept);
    *verdict = asked.verdict;
    return ok;
}
