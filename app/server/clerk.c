#include "server/clerk.h"

#include "store/homes.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>

#define TRAY_SIZE 8 /* each report holds a world, and its last seconds */

typedef struct filing {
    report *filed;
    char outcome[sizeof(tac_error) + 64];
} filing;

/* The tray is a ring. A report is added, written and told of, in that order. */
struct clerk {
    task work;
    worker *writer;
    const char *data_folder;
    filing tray[TRAY_SIZE];
    atomic_size_t added, written;
    size_t told;
};

static void write_waiting(task *work)
{
    clerk *self = (clerk *)work;
    for (; self->written < self->added; self->written++) {
        filing *next = &self->tray[self->written % TRAY_SIZE];
        const char *title = report_title(next->filed->kind);
        store_user author = next->filed->user ? next->filed->user : STORE_LOCAL_USER;
        char folder[PATH_MAX], path[PATH_MAX];
        home_locate(self->data_folder, author, HOME_REPORTS, folder);
        tac_error error;
        if (report_write(next->filed, folder, path, &error)) {
            snprintf(next->outcome, sizeof next->outcome, "Saved the %s as %s.", title, strrchr(path, '/') + 1);
            fprintf(stderr, "tactus: saved the %s as %s\n", title, path);
        } else {
            snprintf(next->outcome, sizeof next->outcome, "The %s wasn't saved: %s.", title,
                     author == STORE_LOCAL_USER ? error.message : "the server couldn't write it");
            fprintf(stderr, "tactus: warning: the %s wasn't saved: %s\n", title, error.message);
        }
    }
}

static void free_clerk(task *work)
{
    clerk *self = (clerk *)work;
    for (; self->told < self->added; self->told++)
        report_destroy(self->tray[self->told % TRAY_SIZE].filed);
    free(self);
}

clerk *clerk_create(const char *data_folder, worker *writer, tac_error *error)
{
    clerk *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->work = (task){.run = write_waiting, .destroy = free_clerk, .owners = 1};
    self->data_folder = data_folder;
    self->writer = writer;
    return self;
}

void clerk_destroy(clerk *self)
{
    if (!self)
        return;
    worker_forget(self->writer, &self->work);
    write_waiting(&self->work);
    task_release(&self->work);
}

bool clerk_file(clerk *self, report *filed)
{
    if (self->added - self->told == TRAY_SIZE) {
        report_destroy(filed);
        return false;
    }
    self->tray[self->added % TRAY_SIZE].filed = filed;
    self->added++;
    worker_remind(self->writer, &self->work);
    return true;
}

void clerk_tell(clerk *self, listener *ears)
{
    for (; self->told < self->written; self->told++) {
        const filing *done = &self->tray[self->told % TRAY_SIZE];
        if (done->filed->player[0])
            listener_tell(ears, done->filed->player, "%s", done->outcome);
        report_destroy(done->filed);
    }
}
