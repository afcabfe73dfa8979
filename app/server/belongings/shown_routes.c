/* What a room shows, for whoever may come to it: its models and its characters' skins. And its host's recording. */
#include "server/belongings/calls.h"
#include "server/belongings/loan.h"
#include "wire/skin.h"

#include <stdlib.h>
#include <string.h>

typedef struct sighting {
    const char *hash;
    bool seen;
    tac_avatar *avatar;
    tac_recording *recording;
    tac_error *error;
} sighting;

static bool find_model(tac_world *world, void *user)
{
    sighting *self = user;
    for (tac_body each = {0}; !self->seen && (each = tac_body_next(world, each)).generation;) {
        const tac_look *look = tac_body_get_def(world, each)->look;
        self->seen = look && look->asset && strcmp(look->asset, self->hash) == 0;
    }
    return false;
}

static void release_model(void *model)
{
    asset_release(model);
}

/* The room may still hold models of an earlier place, which a visitor isn't to learn of. */
static bool get_model(api_call *self)
{
    venue *held = call_hold_room(self, STANDING_VISITOR, false);
    if (!held)
        return false;
    sighting sought = {self->address.words[0], .seen = held->owner == self->who.user.id};
    if (!sought.seen)
        room_visit(held->room, find_model, &sought);
    asset *model = sought.seen ? assets_find(keeper_get_models(held->places), sought.hash) : NULL;
    lobby_release(held);
    if (!model)
        return api_refuse(self, 404, "the room has no model with this hash");
    FILE *body = loan_open(model->glb, model->size, release_model, model);
    self->immutable = body != NULL;
    return body ? api_send_file(self, "model/gltf-binary", body) : api_refuse(self, 503, "out of memory");
}

static bool find_skin(tac_world *world, void *user)
{
    sighting *self = user;
    for (tac_character each = {0}; !self->avatar && (each = tac_character_next(world, each)).generation;) {
        const tac_avatar *avatar = tac_character_get_def(world, each)->avatar;
        if (strcmp(tac_avatar_get_info(avatar)->skin, self->hash) == 0)
            self->avatar = tac_avatar_retain(avatar);
    }
    return false;
}

static bool get_skin(api_call *self)
{
    venue *held = call_hold_room(self, STANDING_VISITOR, false);
    if (!held)
        return false;
    sighting sought = {.hash = self->address.words[0]};
    room_visit(held->room, find_skin, &sought);
    lobby_release(held);
    if (!sought.avatar)
        return api_refuse(self, 404, "no character has this skin now");
    jtext_clear(self->reply);
    skin_write(self->reply, sought.avatar);
    self->reply->size -= !self->reply->failed; /* its closing brace, which the call adds */
    tac_avatar_release(sought.avatar);
    return true;
}

static bool copy_recording(tac_world *world, void *user)
{
    sighting *self = user;
    self->recording = tac_world_copy_recording(world, self->error);
    return false;
}

static void release_text(void *text)
{
    tac_buffer_free(text);
    free(text);
}

static bool get_recording(api_call *self)
{
    venue *held = call_hold_room(self, STANDING_HOST, true);
    if (!held)
        return false;
    sighting sought = {.error = &self->error};
    room_visit(held->room, copy_recording, &sought);
    lobby_release(held);
    tac_buffer *text = sought.recording ? calloc(1, sizeof *text) : NULL;
    bool written = text && tac_recording_write(sought.recording, text, &self->error);
    tac_recording_destroy(sought.recording);
    if (!written)
        free(text);
    FILE *body = written ? loan_open(text->data, text->size, release_text, text) : NULL;
    if (!body)
        return api_refuse(self, 503, "the recording can't be written: %s",
                          self->error.code ? self->error.message : "out of memory");
    snprintf(self->headers, sizeof self->headers,
             "Content-Disposition: attachment; filename=\"tactus-recording.jsonl\"\r\n");
    return api_send_file(self, "application/x-ndjson", body);
}

const route shown_routes[] = {
    {METHOD_GET, "/recording", ROLE_MEMBER, .call = get_recording, .lane = LANE_SLOW, .rate = RATE_COSTLY},
    {METHOD_POST, "/models", ROLE_MEMBER, .answer = route_add_model, .max_body = CALL_MAX_FILE, .rate = RATE_UPLOAD,
     .raw = true},
    {METHOD_GET, "/models/{}", ROLE_GUEST, .call = get_model},
    {METHOD_GET, "/skins/{}", ROLE_GUEST, .call = get_skin, .lane = LANE_SLOW},
    {0},
};
