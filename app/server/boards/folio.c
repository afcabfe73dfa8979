#include "server/boards/folio.h"

#include "store/boards.h"
#include "wire/failure.h"

#include <pthread.h>
#include <stdlib.h>

#define DRAWING_VERSION 1

struct folio {
    task chore;
    worker *runner;
    store *saved;
    const char *room;
    pthread_mutex_t lock; /* guards the lists */
    folio_job *waiting, *done;
};

static void write_spot(const easel_spot *spot, jtext *text)
{
    jtext_open(text, '{');
    jtext_float(jtext_key(text, "width"), spot->width);
    jtext_float(jtext_key(text, "legs"), spot->legs);
    jtext_string(jtext_key(text, "anchor"), spot->anchor);
    jtext_pose(jtext_key(text, "pose"), spot->pose);
    jtext_close(text, '}');
}

static bool read_spot(json_t *given, easel_spot *spot, tac_error *error)
{
    double width, legs, p[7];
    const char *anchor;
    if (json_unpack(given, "{s:F, s:F, s:s, s:[FFFFFFF]}", "width", &width, "legs", &legs, "anchor", &anchor, "pose",
                    &p[0], &p[1], &p[2], &p[3], &p[4], &p[5], &p[6]) != 0)
        return failure(error, TAC_ERROR_INVALID, "its board's place is damaged");
    *spot = (easel_spot){.width = width, .legs = legs, .pose = {{p[0], p[1], p[2]}, {p[3], p[4], p[5], p[6]}}};
    snprintf(spot->anchor, sizeof spot->anchor, "%s", anchor);
    return true;
}

static void write_drawing(folio *self, folio_job *job)
{
    jtext text = {0};
    jtext_open(&text, '{');
    jtext_uint(jtext_key(&text, "version"), DRAWING_VERSION);
    if (job->content.spot.width > 0)
        write_spot(&job->content.spot, jtext_key(&text, "portable"));
    ink_write(&job->content.drawn, jtext_key(&text, "boards"));
    jtext_close(&text, '}');
    if (jtext_finish(&text, &job->error))
        store_put_drawing(self->saved, self->room, job->place, text.data, &job->error);
    jtext_free(&text);
}

static bool parse_drawing(json_t *root, drawing *content, tac_error *error)
{
    json_t *spot = json_object_get(root, "portable");
    if (json_integer_value(json_object_get(root, "version")) != DRAWING_VERSION)
        return failure(error, TAC_ERROR_UNSUPPORTED, "it is damaged, or a newer version's");
    return (!spot || read_spot(spot, &content->spot, error)) &&
           ink_read(&content->drawn, json_object_get(root, "boards"), error);
}

static void read_drawing(folio *self, folio_job *job)
{
    char *text;
    if (!store_get_drawing(self->saved, self->room, job->place, &text, &job->error) || !text)
        return;
    json_t *root = json_loads(text, 0, NULL);
    if (!parse_drawing(root, &job->content, &job->error))
        ink_free(&job->content.drawn);
    json_decref(root);
    free(text);
}

static void push_job(folio *self, folio_job **list, folio_job *job)
{
    job->next = NULL;
    pthread_mutex_lock(&self->lock);
    while (*list)
        list = &(*list)->next;
    *list = job;
    pthread_mutex_unlock(&self->lock);
}

static folio_job *pop_job(folio *self, folio_job **list)
{
    pthread_mutex_lock(&self->lock);
    folio_job *job = *list;
    if (job)
        *list = job->next;
    pthread_mutex_unlock(&self->lock);
    return job;
}

static void run_jobs(task *chore)
{
    folio *self = (folio *)chore;
    for (folio_job *job; (job = pop_job(self, &self->waiting));) {
        (job->writes ? write_drawing : read_drawing)(self, job);
        push_job(self, &self->done, job);
    }
}

folio *folio_create(store *saved, const char *room, worker *runner, tac_error *error)
{
    folio *self = malloc(sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *self = (folio){.chore = {.run = run_jobs, .owners = 1}, .runner = runner, .saved = saved, .room = room};
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

void folio_destroy(folio *self)
{
    worker_forget(self->runner, &self->chore);
    run_jobs(&self->chore);
    for (folio_job job; folio_collect(self, &job); ink_free(&job.content.drawn))
        if (job.writes && job.error.code)
            fprintf(stderr, "tactus: warning: a whiteboard wasn't saved: %s\n", job.error.message);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

bool folio_ask(folio *self, const folio_job *job)
{
    folio_job *copy = malloc(sizeof *copy);
    if (!copy)
        return false;
    *copy = *job;
    push_job(self, &self->waiting, copy);
    worker_remind(self->runner, &self->chore);
    return true;
}

bool folio_collect(folio *self, folio_job *job)
{
    folio_job *done = pop_job(self, &self->done);
    if (!done)
        return false;
    *job = *done;
    free(done);
    return true;
}
