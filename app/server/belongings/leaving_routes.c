/* Taking an account's things away, and deleting it. */
#include "server/access/confirm.h"
#include "server/access/gatehouse.h"
#include "server/api_call.h"
#include "server/belongings/erasure.h"
#include "server/belongings/takeout.h"

static bool export_account(api_call *self)
{
    FILE *stream = takeout_open(self->served, self->who.user.id, &self->sent.work.abandoned, &self->error);
    if (!stream)
        return false;
    snprintf(self->headers, sizeof self->headers,
             "Content-Disposition: attachment; filename=\"" TAKEOUT_NAME ".tar\"\r\n");
    return api_send_file(self, "application/x-tar", stream);
}

static bool delete_own_account(api_call *self)
{
    if (self->who.user.role == ROLE_OWNER)
        return api_refuse(self, 403, "the owner's account can't be deleted");
    return gatehouse_confirm(self) && erasure_run(self->served->erasure, self->who.user.id, &self->error);
}

static bool delete_account(api_call *self)
{
    account other;
    if (!gatehouse_find_user(self->served->gate, self->address.ids[0], &other))
        return api_refuse(self, 404, "there is no such account");
    if (!accounts_may_manage(&self->who.user, &other))
        return api_refuse(self, 403, "you can delete only an account of a lower role than yours");
    return erasure_run(self->served->erasure, other.id, &self->error);
}

const route leaving_routes[] = {
    {METHOD_GET, "/me/export", ROLE_GUEST, .call = export_account, .rate = RATE_COSTLY, .lane = LANE_SLOW},
    {METHOD_DELETE, "/me", ROLE_GUEST, .call = delete_own_account, .rate = RATE_SECRET, .lane = LANE_PASSWORD},
    {METHOD_DELETE, "/admin/users/#", ROLE_ADMIN, .call = delete_account, .rate = RATE_WRITE, .lane = LANE_SLOW},
    {0},
};
