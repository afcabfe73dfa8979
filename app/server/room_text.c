/* What people type to each other. */
#include "server/room_parts.h"

void room_write_letters(task *work)
{
    (void)work;
}

void room_finish_letters(room *self)
{
    (void)self;
}

void room_post_letter(room *self, const seat *from, const typed_text *typed)
{
    (void)self;
    if (typed)
        member_send_error(from->seated, "text can't be saved yet");
}
