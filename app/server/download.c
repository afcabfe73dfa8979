#include "server/download.h"

#include <stdlib.h>

typedef struct download {
    task work;
    room *room;
    tac_recording *copy;
    tac_buffer text;
    tac_error error;
} download;

static bool copy_recording(tac_world *world, void *user)
{
    download *self = user;
    self->copy = tac_world_copy_recording(world, &self->error);
    return false;
}

static void run(task *work)
{
    download *self = (download *)work;
    room_visit(self->room, copy_recording, self);
    if (!self->copy || !tac_recording_write(self->copy, &self->text, &self->error))
        fprintf(stderr, "tactus: can't save the recording: %s\n", self->error.message);
    tac_recording_destroy(self->copy);

    work->body = self->text.data;
    work->head = (reply_head){.status = 200, .type = "application/x-ndjson", .size = self->text.size};
    work->head.headers = "Content-Disposition: attachment; filename=\"tactus-recording.jsonl\"\r\n";
}

static void destroy(task *work)
{
    tac_buffer_free(&((download *)work)->text);
    free(work);
}

task *download_create(room *recorded)
{
    download *self = malloc(sizeof *self);
    if (self)
        *self = (download){.work = {.run = run, .destroy = destroy, .owners = 1}, .room = recorded};
    return (task *)self;
}
