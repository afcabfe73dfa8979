/* A model that the host sends, which becomes a prop in their room. */
#include "server/belongings/calls.h"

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

#define MAX_DISTANCE 10000 /* metres from the origin, along each axis, at which a model may be put */
#define STEM_SIZE 33       /* leaves room in a name for a number and a node's name */

typedef struct upload {
    api_call *call;
    venue *held;
    tac_vec3 at; /* the middle of its underside */
    char stem[STEM_SIZE];
    char name[TAC_NAME_SIZE];
    float scale;
    tac_body_list *bodies;
    bool spawned;
} upload;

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
    assets_mark_unused(keeper_get_models(self->held->places), world);
    return false;
}

/* All of the bodies or none. */
static bool spawn(tac_world *world, void *user)
{
    upload *self = user;
    size_t made = 0;
    while (made < self->bodies->count &&
           tac_body_create(world, self->bodies->bodies[made], &self->call->error).generation)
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
    parcel_warn(&self->call->sent, message);
    return HAND_SIZE / longest;
}

static bool make_bodies(upload *self, tac_model *model)
{
    const tac_model_info *info = tac_model_get_info(model);
    float scale = self->scale = choose_scale(self, info);
    tac_body_def body = TAC_DEF(tac_body_def, .name = self->name, .caption = self->stem);
    body.pose.position =
        (tac_vec3){self->at.x - scale * (info->low.x + info->high.x) / 2, self->at.y - scale * info->low.y,
                   self->at.z - scale * (info->low.z + info->high.z) / 2};
    if (info->moving_count == 0) {
        float guess = tac_model_default_mass(model, scale, &self->call->error);
        if (guess == 0)
            return false;
        body.mass = fminf(fmaxf(guess, LIGHTEST), HEAVIEST);
    }
    self->bodies =
        tac_model_make_bodies(model, &TAC_DEF(tac_placement, .body = &body, .scale = scale), &self->call->error);
    return self->bodies != NULL;
}

/* Returns the reply's status. */
static int add_to_room(upload *self, tac_model *model)
{
    file_name_get_stem(self->call->sent.def.file_name, "model", self->stem, sizeof self->stem);
    room_visit(self->held->room, survey, self);
    if (!make_bodies(self, model))
        return 422;
    if (!assets_add(keeper_get_models(self->held->places), tac_model_get_info(model), &self->call->error))
        return 507;
    room_visit(self->held->room, spawn, self);
    return self->spawned ? 201 : 409;
}

static void write_answer(upload *self, const tac_model *model)
{
    jtext *text = self->call->reply;
    jtext_string(jtext_key(text, "name"), self->name);
    jtext_open(jtext_key(text, "names"), '[');
    for (size_t i = 0; i < self->bodies->count; i++)
        jtext_string(text, self->bodies->bodies[i]->name);
    jtext_close(text, ']');
    jtext_string(jtext_key(text, "asset"), tac_model_get_info(model)->asset);
    jtext_float(jtext_key(text, "scale"), self->scale);
}

/* "X,Y,Z" */
static bool read_point(const route_address *address, tac_vec3 *point)
{
    const char *text = address_get(address, "at");
    float values[3];
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        values[i] = text ? strtof(text, &end) : 0;
        if (end == text || *end != (i < 2 ? ',' : '\0') || !isfinite(values[i]) || fabsf(values[i]) > MAX_DISTANCE)
            return false;
        text = end + 1;
    }
    *point = (tac_vec3){values[0], values[1], values[2]};
    return true;
}

static bool add_model(api_call *call)
{
    upload self = {call, .held = call_hold_room(call, STANDING_HOST, true)};
    if (!self.held)
        return false;
    read_point(&call->address, &self.at);
    const tac_load_options options = parcel_get_options(&call->sent);
    tac_model *model = tac_model_parse(call->sent.file, call->sent.received, &options, &call->error);
    call->status = model ? add_to_room(&self, model) : 422;
    if (self.spawned)
        write_answer(&self, model);
    tac_body_list_destroy(self.bodies);
    tac_model_destroy(model);
    lobby_release(self.held);
    return self.spawned;
}

/* One worker takes them all, which bounds the memory for reading, and keeps a name free from survey to spawn. */
bool route_add_model(const request *asked)
{
    bool goes_on;
    if (!request_is_hosts(asked, &goes_on))
        return goes_on;
    return request_file_call(
        asked, &(file_call){add_model, asked->served->loader, read_point(&asked->address, &(tac_vec3){0}),
                            .usage = "Say what the file is called and where it goes: /models?name=FILE&at=X,Y,Z"});
}
