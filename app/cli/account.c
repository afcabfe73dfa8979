/* tactus account: what needs the data folder rather than a password. A running server notices within a second. */
#include "cli/cli.h"
#include "cli/options.h"
#include "cli/unseen.h"
#include "server/guard.h"
#include "store/accounts_invitations.h"
#include "store/store_parts.h"
#include "wire/failure.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define TYPED_SIZE (PASSWORD_MAX_BYTES + 4)

typedef struct account_job {
    store *kept;
    const char *name, *room, *url;
    double uses, days;
    tac_error error;
} account_job;

static bool ask_password(char hash[PASSWORD_HASH_SIZE], tac_error *error)
{
    char typed[2][TYPED_SIZE] = {""};
    bool interactive = isatty(STDIN_FILENO) && unseen_ask("Password: ", typed[0], TYPED_SIZE);
    if (!interactive && fgets(typed[0], TYPED_SIZE, stdin))
        typed[0][strcspn(typed[0], "\r\n")] = '\0';
    bool ok = password_check(typed[0], error);
    if (ok && interactive && unseen_ask("Again: ", typed[1], TYPED_SIZE))
        ok = strcmp(typed[0], typed[1]) == 0 || failure(error, TAC_ERROR_INVALID, "The two passwords differ.");
    ok = ok && password_hash(typed[0], hash, error);
    sodium_memzero(typed, sizeof typed);
    return ok;
}

static bool check_owner(account_job *self, bool wanted)
{
    account_roll roll;
    bool ok = accounts_read_roll(self->kept, &roll, &self->error), made = roll.has_owner;
    accounts_free_roll(&roll);
    return ok &&
           (made == wanted || failure(&self->error, TAC_ERROR_INVALID, "%s",
                                      made ? "The owner's account has been made already. To give it another "
                                             "password, use `tactus account password NAME`."
                                           : "There are no accounts yet. Start with `tactus account owner NAME`."));
}

static bool make_owner(account_job *self)
{
    account_key owner = {0};
    if (!check_owner(self, false) || !accounts_read_name(self->name, owner.user.name, &self->error) ||
        !ask_password(owner.password, &self->error) || !accounts_make_owner(self->kept, &owner, &self->error))
        return false;
    printf("%s is the owner. From now on everybody signs in.\n", owner.user.name);
    return true;
}

static bool set_password(account_job *self)
{
    char name[ACCOUNT_NAME_SIZE], hash[PASSWORD_HASH_SIZE];
    account_key was;
    if (!check_owner(self, true) || !accounts_read_name(self->name, name, &self->error) ||
        !accounts_find(self->kept, name, &was, &self->error))
        return false;
    if (!was.password[0])
        return failure(&self->error, TAC_ERROR_NOT_FOUND, "No member is called %s. See `tactus account list`.", name);
    if (!ask_password(hash, &self->error) || !accounts_set_password(self->kept, &was, hash, 0, &self->error))
        return false;
    printf("%s has a new password, and is signed out everywhere.\n", name);
    return true;
}

static int find_room_owner(sqlite3 *connection, void *user)
{
    invitation *made = user;
    made->maker = 0;
    return sql_run(connection, "SELECT owner FROM rooms WHERE id = ?", SQL_VALUES(SQL_TEXT(made->room)),
                   sql_read_number, &made->maker);
}

/* It is made in the name of the room's owner, who can then see and revoke it. */
static bool address_to_room(account_job *self, invitation *made)
{
    made->kind = INVITATION_GUEST;
    made->stay = DAY_SECONDS;
    snprintf(made->room, sizeof made->room, "%s", self->room);
    return store_read(self->kept, find_room_owner, made, &self->error) &&
           (made->maker ||
            failure(&self->error, TAC_ERROR_NOT_FOUND, "There is no room with the id \"%s\".", made->room));
}

static bool invite(account_job *self)
{
    char origin[GUARD_URL_SIZE], token[SECRET_LENGTH + 1], link[INVITATION_LINK_SIZE];
    if (!store_get_setting(self->kept, STORE_LOCAL_USER, CLI_ORIGIN_SETTING, origin, sizeof origin))
        snprintf(origin, sizeof origin, "http://127.0.0.1:%d", CLI_USUAL_PORT);
    invitation made = {.kind = INVITATION_MEMBER, .maker = STORE_LOCAL_USER, .uses = (int64_t)self->uses};
    if (!check_owner(self, true) || (self->url && !guard_read_url(self->url, origin, &self->error)) ||
        (self->room && !address_to_room(self, &made)) ||
        !invitations_make(self->kept, &made, (int64_t)self->days * DAY_SECONDS, token, &self->error))
        return false;
    printf("%s\n", invitations_format_link(origin, made.kind, token, link));
    return true;
}

static bool list(account_job *self)
{
    account_roll roll = {0};
    bool ok = check_owner(self, true) && accounts_read_roll(self->kept, &roll, &self->error);
    for (size_t i = 0; ok && i < roll.user_count; i++) {
        const account *user = &roll.users[i];
        if (!user->expires || user->expires > time(NULL))
            printf("%4" PRId64 "  %-20s  %-9s  %s\n", user->id, user->name,
                   user->suspended ? "suspended" : account_role_names[user->role], user->display_name);
    }
    accounts_free_roll(&roll);
    return ok;
}

static const struct account_action {
    const char *word;
    bool (*run)(account_job *self);
    bool takes_name;
} actions[] = {
    {"owner", make_owner, true},
    {"password", set_password, true},
    {"invite", invite, false},
    {"list", list, false},
    {0},
};

static bool run_in(const char *folder, const struct account_action *action, account_job *job)
{
    job->kept = secrets_start(&job->error) ? store_open(folder, &job->error) : NULL;
    bool ok = job->kept &&
              (store_is_lasting(job->kept) ||
               failure(&job->error, TAC_ERROR_IO, "Accounts need a data folder that can be written in.")) &&
              action->run(job);
    store_close(job->kept);
    return ok || cli_fail("%s", job->error.message);
}

int cli_account(int argc, char **argv)
{
    char usual_folder[PATH_MAX];
    const char *word = "", *folder = cli_find_data_folder(usual_folder);
    account_job job = {.uses = 1, .days = (double)INVITATION_USUAL_SECONDS / DAY_SECONDS};
    const cli_option options[] = {
        {"ACTION", .help = "owner, password, invite or list", .text = &word, .required = true},
        {"NAME", .help = "the account's, for owner and password", .text = &job.name},
        {"--data", "DIR", "the server's data folder; by default ~/.local/share/tactus", .text = &folder},
        {"--room", "ID", "invite a guest to this room, rather than a member", .text = &job.room},
        {"--uses", "N", "how many may use the invitation; by default 1", .number = &job.uses, .low = 1,
         .high = INVITATION_MAX_USES, .whole = true},
        {"--days", "N", "how long it works; by default 7", .number = &job.days, .low = 1,
         .high = (double)INVITATION_MAX_SECONDS / DAY_SECONDS, .whole = true},
        {"--public-url", "URL", "where its link leads; by default where the server last ran", .text = &job.url},
        {0},
    };
    int exit_code;
    if (!options_parse(argc, argv,
                       "Makes the owner's account, sets a password, prints an invitation's link, or lists the "
                       "accounts.\nA password is asked for, or read from standard input. The server may be running.",
                       options, &exit_code))
        return exit_code;
    const struct account_action *action = actions;
    while (action->word && strcmp(action->word, word) != 0)
        action++;
    if (!action->word)
        return options_misuse(argv[0], "the action must be owner, password, invite or list");
    if (action->takes_name != (job.name != NULL))
        return options_misuse(argv[0], action->takes_name ? "%s needs a name" : "%s takes no name", word);
    return run_in(folder, action, &job) ? CLI_OK : CLI_BAD_INPUT;
}
