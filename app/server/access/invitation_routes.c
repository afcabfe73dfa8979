/* Making invitations and using them: docs/accounts.md. */
#include "server/access/forms.h"
#include "server/access/gatehouse.h"
#include "server/lobby/lobby.h"
#include "store/accounts_invitations.h"
#include "wire/fields.h"

#include <string.h>

static bool is_admin(const api_call *self)
{
    return self->who.user.role >= ROLE_ADMIN;
}

static bool list_invitations(api_call *self)
{
    return invitations_write_all(self->served->saved, self->who.user.id, is_admin(self),
                                 jtext_key(self->reply, "invitations"), &self->error);
}

static bool revoke_invitation(api_call *self)
{
    return invitations_revoke(self->served->saved, self->who.user.id, is_admin(self), self->address.ids[0],
                              &self->error);
}

static bool read_guest_terms(api_call *self, invitation *made)
{
    const char *id;
    made->stay = DAY_SECONDS;
    if (!form_get_text(self, "room", &id) || !form_get_count(self, "stay", INVITATION_MAX_SECONDS, &made->stay))
        return false;
    id = *id ? id : address_get_room(&self->address);
    room_standing standing = lobby_admits(self->served->rooms, &self->who, id);
    if (standing < STANDING_HOST)
        return form_blame(self, "room",
                          standing == STANDING_NONE ? api_refuse(self, 404, "There is no such room.")
                                                    : api_refuse(self, 403, "Only a room's owner invites guests."));
    snprintf(made->room, sizeof made->room, "%s", id);
    return true;
}

static bool invite(api_call *self)
{
    int kind = INVITATION_GUEST;
    int64_t seconds = INVITATION_USUAL_SECONDS;
    invitation made = {.maker = self->who.user.id, .uses = 1};
    if (!form_needs_accounts(self) ||
        !fields_check(self->body, "kind, room, uses, seconds, stay, note", &self->error) ||
        !fields_get_choice(self->body, "kind", invitation_kind_names, INVITATION_MEMBER + 1, &kind, &self->error) ||
        !form_get_count(self, "uses", INVITATION_MAX_USES, &made.uses) ||
        !form_get_count(self, "seconds", INVITATION_MAX_SECONDS, &seconds) || !form_get_line(self, "note", made.note))
        return false;
    made.kind = (invitation_kind)kind;
    if (kind == INVITATION_MEMBER && !is_admin(self))
        return form_blame(self, "kind", api_refuse(self, 403, "Only an admin invites members."));
    return (kind == INVITATION_MEMBER || read_guest_terms(self, &made)) && form_make_link(self, &made, seconds);
}

/* Using one. */

static bool judge(api_call *self, invitation_verdict verdict)
{
    switch (verdict) {
    case INVITATION_IS_GOOD:
        return true;
    case INVITATION_IS_USED_UP:
        return api_refuse(self, 410, "This link has been used. Ask for another.");
    case INVITATION_IS_EXPIRED:
        return api_refuse(self, 410, "This link has expired. Ask for another.");
    case INVITATION_NAME_TAKEN:
        return form_blame(self, "name", api_refuse(self, 409, "Somebody has that name. Choose another."));
    case INVITATION_NO_SPACE:
        return api_refuse(self, 507, "There are too many accounts or guests for another.");
    default:
        return api_refuse(self, 404, "This link doesn't work. It may be cut short, or have been withdrawn.");
    }
}

static bool find_invitation(api_call *self, const char **token, invitation *found)
{
    invitation_verdict verdict;
    return form_get_text(self, "token", token) &&
           invitations_look(self->served->saved, *token, found, &verdict, &self->error) && judge(self, verdict);
}

static bool look(api_call *self)
{
    const char *token;
    invitation found;
    if (!find_invitation(self, &token, &found))
        return false;
    account subject;
    char title[ROOM_TITLE_SIZE];
    jtext *text = self->reply;
    jtext_string(jtext_key(text, "kind"), invitation_kind_names[found.kind]);
    jtext_string(jtext_key(text, "from"), found.from);
    jtext_string(jtext_key(text, "room"), found.room[0] ? found.room : NULL);
    jtext_string(jtext_key(text, "title"), lobby_get_title(self->served->rooms, found.room, title) ? title : NULL);
    jtext_string(jtext_key(text, "name"),
                 gatehouse_find_user(self->served->gate, found.subject, &subject) ? subject.name : NULL);
    jtext_uint(jtext_key(text, "expires"), (uint64_t)found.expires);
    return true;
}

/* Somebody who has an account keeps it. If they may come already, they spend no use. */
static bool give_entry(api_call *self, const char *token, const invitation *found)
{
    site *served = self->served;
    invitation_verdict verdict;
    if (self->who.user.role > ROLE_GUEST && lobby_admits(served->rooms, &self->who, found->room) == STANDING_NONE &&
        !(invitations_redeem(served->saved, token, NULL, NULL, &verdict, &self->error) && judge(self, verdict) &&
          lobby_give_entry(served->rooms, found->room, self->who.user.id, &self->error)))
        return false;
    memcpy(self->who.user.room, found->room, sizeof found->room);
    form_write_me(served, &self->who, self->reply);
    return true;
}

static bool read_guest(api_call *self, account_key *who)
{
    return form_get_line(self, "name", who->user.display_name) &&
           (who->user.display_name[0] || form_blame(self, "name", api_refuse(self, 400, "Say what to call you.")));
}

static bool join(api_call *self)
{
    const char *token;
    invitation found;
    account_entry entry;
    if (!fields_check(self->body, "token, name, display_name, password, bearer", &self->error) ||
        !form_get_entry(self, &entry) || !find_invitation(self, &token, &found))
        return false;
    const account *user = &self->who.user;
    if (found.kind == INVITATION_GUEST && (user->role > ROLE_GUEST || strcmp(user->room, found.room) == 0))
        return give_entry(self, token, &found);

    account_key who = {0};
    invitation_verdict verdict;
    self->status = 201;
    bool read = found.kind == INVITATION_GUEST   ? read_guest(self, &who)
                : found.kind == INVITATION_RESET ? form_get_password(self, who.password)
                                                 : form_get_newcomer(self, &who);
    return read && invitations_redeem(self->served->saved, token, &who, &entry, &verdict, &self->error) &&
           judge(self, verdict) && form_sign_in(self, &entry);
}

const route invitation_routes[] = {
    {METHOD_POST, "/join/look", ROLE_STRANGER, .call = look, .rate = RATE_SECRET},
    {METHOD_POST, "/join", ROLE_STRANGER, .call = join, SIGNS_IN, .lane = LANE_PASSWORD},
    {METHOD_GET, "/invitations", ROLE_MEMBER, .call = list_invitations},
    {METHOD_POST, "/invitations", ROLE_MEMBER, .call = invite, .rate = RATE_WRITE},
    {METHOD_DELETE, "/invitations/#", ROLE_MEMBER, .call = revoke_invitation},
    {0},
};
