#include "server/upload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Metres along a model's longest side. Outside these it was probably made in other units. */
#define SMALLEST 0.01f
#define LARGEST 1.9f
#define HAND_SIZE 0.2f

/* Kilograms, for a file that gives no mass. */
#define LIGHTEST 0.05f
#define HEAVIEST 20.0f

#define STEM_SIZE 33 /* leaves room in a name for a number and a node's name */
#define MAX_WARNINGS 20

typedef struct upload {
    task work;
    upload_def def;
    char *file;
    size_t received;

    char stem[STEM_SIZE];
    char name[TAC_NAME_SIZE];
    float scale;
    tac_body_list *bodies;
    bool spawned;

    tac_error error;
    jtext warnings;
    size_t warning_count;
    jtext answer;
} upload;

static void warn(void *user, const char *message)
{
    upload *self = user;
    if (self->warning_count++ < MAX_WARNINGS)
        jtext_string(&self->warnings, message);
}

/* The file's name without its folder and extension, cut between characters. */
static void find_stem(const char *file_name, char stem[STEM_SIZE])
{
    const char *slash = strrchr(file_name, '/');
    const char *start = slash ? slash + 1 : file_name;
    const char *dot = strrchr(start, '.');
    size_t size = dot ? (size_t)(dot - start) : strlen(start);
    if (size >= STEM_SIZE) {
        size = STEM_SIZE - 1;
        while (size > 0 && ((unsigned char)start[size] & 0xc0) == 0x80)
            size--;
    }
    snprintf(stem, STEM_SIZE, "%.*s", size > 0 ? (int)size : STEM_SIZE - 1, size > 0 ? start : "model");
}

/* On the room's thread. The name must be free as a prefix too, since the model's other bodies are "NAME/node". */
static bool is_taken(const tac_world *world, const char *name)
{
    size_t size = strlen(name);
    for (tac_body body = tac_body_next(world, (tac_body){0}); body.generation; body = tac_body_next(world, body)) {
        const char *other = tac_body_get_def(world, body)->name;
        if (strncmp(other, name, size) == 0 && (other[size] == '\0' || other[size] == '/'))
            return true;
    }
    return false;
}

static bool survey(tac_world *world, void *user)
{
    upload *self = user;
    snprintf(self->name, sizeof self->name, "%s", self->stem);
    for (int number = 2; is_taken(world, self->name); number++)
        snprintf(self->name, sizeof self->name, "%s-%d", self->stem, number);
    assets_mark_unused(self->def.models, world);
    return false;
}

/* All of the bodies or none. */
static bool spawn(tac_world *world, void *user)
{
    upload *self = user;
    size_t made = 0;
    while (made < self->bodies->count && tac_body_create(world, self->bodies->bodies[made], &self->error).generation)
        made++;
    self->spawned = made == self->bodies->count;
    while (!self->spawned && made > 0)
        tac_body_destroy(world, tac_body_find(world, self->bodies->bodies[--made]->name));
    return true;
}

static float choose_scale(upload *self, const tac_model_info *info)
{
    float longest = fmaxf(info->high.x - info->low.x, fmaxf(info->high.y - info->low.y, info->high.z - info->low.z));
    if (longest <= 0 || (longest >= SMALLEST && longest <= LARGEST))
        return 1;
    char message[96];
    snprintf(message, sizeof message, "it is %.4g m long, so it was scaled to %g m", (double)longest,
             (double)HAND_SIZE);
    warn(self, message);
    return HAND_SIZE / longest;
}

static bool make_bodies(upload *self, tac_model *model)
{
    const tac_model_info *info = tac_model_get_info(model);
    float scale = self->scale = choose_scale(self, info);
    tac_body_def body = TAC_DEF(tac_body_def, .name = self->name, .caption = self->stem);
    body.pose.position =
        (tac_vec3){self->def.at.x - scale * (info->low.x + info->high.x) / 2, self->def.at.y - scale * info->low.y,
                   self->def.at.z - scale * (info->low.z + info->high.z) / 2};
    if (info->moving_count == 0) {
        float guess = tac_model_default_mass(model, scale, &self->error);
        if (guess == 0)
            return false;
        body.mass = fminf(fmaxf(guess, LIGHTEST), HEAVIEST);
    }
    self->bodies = tac_model_make_bodies(model, &TAC_DEF(tac_placement, .body = &body, .scale = scale), &self->error);
    return self->bodies != NULL;
}

/* Returns the reply's status. */
static int add_to_room(upload *self, tac_model *model)
{
    find_stem(self->def.file_name, self->stem);
    room_visit(self->def.room, survey, self);
    if (!make_bodies(self, model))
        return 422;
    if (!assets_add(self->def.models, tac_model_get_info(model), &self->error))
        return 507;
    room_visit(self->def.room, spawn, self);
    return self->spawned ? 201 : 409;
}

static void write_answer(upload *self, const tac_model *model)
{
    jtext *text = &self->answer;
    jtext_open(text, '{');
    if (self->spawned) {
        jtext_string(jtext_key(text, "name"), self->name);
        jtext_open(jtext_key(text, "names"), '[');
        for (size_t i = 0; i < self->bodies->count; i++)
            jtext_string(text, self->bodies->bodies[i]->name);
        jtext_close(text, ']');
        jtext_string(jtext_key(text, "asset"), tac_model_get_info(model)->asset);
        jtext_float(jtext_key(text, "scale"), self->scale);
    } else {
        jtext_string(jtext_key(text, "error"), self->error.message);
    }
    jtext_open(jtext_key(text, "warnings"), '[');
    jtext_raw(text, self->warnings.data, self->warnings.size);
    jtext_close(text, ']');
    jtext_close(text, '}');
    jtext_newline(text);
}

static void run(task *work)
{
    upload *self = (upload *)work;
    const tac_load_options options =
        TAC_DEF(tac_load_options, .name = self->def.file_name, .no_files = true, .warn = warn, .user = self);
    tac_model *model = tac_model_parse(self->file, self->received, &options, &self->error);
    int status = model ? add_to_room(self, model) : 422;
    write_answer(self, model);
    tac_body_list_destroy(self->bodies);
    tac_model_destroy(model);

    work->head = (reply_head){.status = status, .type = "application/json", .size = self->answer.size};
    work->body = self->answer.failed || self->warnings.failed ? NULL : self->answer.data;
}

static void destroy(task *work)
{
    upload *self = (upload *)work;
    (*self->def.count)--;
    jtext_free(&self->warnings);
    jtext_free(&self->answer);
    free(self->file);
    free(self);
}

task *upload_create(const upload_def *def)
{
    upload *self = malloc(sizeof *self);
    char *file = malloc(def->size);
    if (!self || !file) {
        free(self);
        free(file);
        return NULL;
    }
    *self = (upload){.work = {.run = run, .destroy = destroy, .owners = 1}, .def = *def, .file = file};
    (*def->count)++;
    return &self->work;
}

bool upload_receive(task *work, const void *piece, size_t size)
{
    upload *self = (upload *)work;
    size_t wanted = self->def.size - self->received;
    size_t taken = size < wanted ? size : wanted;
    memcpy(self->file + self->received, piece, taken);
    self->received += taken;
    return self->received == self->def.size;
}
