#include "server/belongings/calls.h"

#define NO_SUCH_ROOM "there is no such room"
#define NOT_THE_HOST "only the room's host may do that"

bool request_file_call(const request *asked, const file_call *def)
{
    parcel_def sent = {0};
    char why[128];
    snprintf(sent.file_name, sizeof sent.file_name, "%s", def->usual_name ? def->usual_name : "");
    int refusal = request_read_parcel(asked, def->has_query, def->usage, &sent, why);
    return refusal ? request_answer_text(asked, refusal, why)
                   : request_call(asked, &(api_def){.handler = def->handler, .runner = def->runner, .file = &sent});
}

bool request_is_hosts(const request *asked, bool *goes_on)
{
    room_standing standing = lobby_admits(asked->served->rooms, &asked->who, address_get_room(&asked->address));
    if (standing < STANDING_HOST)
        *goes_on = request_answer_text(asked, standing ? 403 : 404, standing ? NOT_THE_HOST : NO_SUCH_ROOM);
    return standing >= STANDING_HOST;
}

venue *call_hold_room(api_call *self, room_standing least, bool starts)
{
    lobby *rooms = self->served->rooms;
    const char *id = address_get_room(&self->address);
    room_standing standing = lobby_admits(rooms, &self->who, id);
    if (standing < least) {
        api_refuse(self, standing ? 403 : 404, standing ? NOT_THE_HOST : NO_SUCH_ROOM);
        return NULL;
    }
    venue *held = starts ? lobby_hold(rooms, id, &self->error) : lobby_hold_running(rooms, id);
    if (!held && !starts)
        api_refuse(self, 404, "nobody is in that room");
    return held;
}
