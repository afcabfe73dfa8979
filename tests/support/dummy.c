#include "support/dummy.h"

#include "import/avatar/avatar.h"

#include <string.h>

/* From a toucher's middle to its surface. */
#define THICKNESS 0.03f

static const tac_player ADA = {0, 1};

dummy *dummy_open(uint32_t rate)
{
    dummy *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->set = (stage){.rate = rate, .dt = 1 / (float)rate, .random = rate};
    self->face = vec3(0, 1.6f, -0.7f);
    self->declined = tac_default_declined_regions();
    memcpy(self->joints, avatar_builtin(NULL)->standing, sizeof self->joints);
    memcpy(self->before, self->joints, sizeof self->before);
    return self;
}

void dummy_close(dummy *self)
{
    array_free(&self->set.events);
    events_free(&self->queue);
    free(self);
}

void dummy_move(dummy *self, tac_vec3 step, float yaw)
{
    for (int i = 0; i < BONES; i++)
        self->joints[i] = pose_mul((tac_pose){step, quat_about(VEC3_UP, yaw)}, self->joints[i]);
}

tac_skin_hit dummy_skin(const dummy *self, tac_vec3 point)
{
    return skin_probe(avatar_builtin(NULL)->field, self->joints, point);
}

tac_skin_hit dummy_region(const dummy *self, tac_region region)
{
    tac_skin_hit hit;
    assert_true(skin_find_region(avatar_builtin(NULL)->field, region, &hit));
    hit.point = pose_apply(self->joints[hit.bone], hit.point);
    hit.normal = quat_rotate(self->joints[hit.bone].rotation, hit.normal);
    return hit;
}

/* Three even draws add up to nearly a normal one. */
static tac_vec3 jitter(dummy *self, float deviation)
{
    tac_vec3 sum = VEC3_ZERO;
    for (int i = 0; i < 3; i++)
        sum = vec3_add(sum, random_vector(&self->set, deviation));
    return sum;
}

uint32_t dummy_toucher(dummy *self, toucher_kind kind, tac_pose pose)
{
    uint32_t index = (uint32_t)self->list.toucher_count++;
    toucher *made = &self->list.touchers[index];
    *made = (toucher){.kind = kind, .name = "Ada", .player = ADA};
    if (kind == TOUCHER_PROP)
        *made = (toucher){.kind = kind, .name = "Ada's ball", .body = {index, 1}};
    made->tracked = made->place = vec3_add(pose.position, jitter(self, self->noise));
    made->rotation = quat_turned(pose.rotation, jitter(self, self->noise > 0 ? 0.5f * DEGREES : 0));
    if (self->seen[index])
        made->velocity = vec3_scale(vec3_sub(made->place, self->last[index]), 1 / self->set.dt);
    self->last[index] = made->place;
    return index;
}

contact *dummy_contact(dummy *self, uint32_t source, tac_skin_hit at, float force)
{
    contact *made = &self->list.contacts[self->list.count++];
    *made = (contact){source, -1, at.bone, at.region, at.point, at.normal, .force = vec3_scale(at.normal, -force)};
    return made;
}

void dummy_reach(dummy *self, toucher_kind kind, tac_vec3 point, float force)
{
    tac_vec3 out = vec3_scale(dummy_skin(self, point).normal, THICKNESS);
    uint32_t source = dummy_toucher(self, kind, pose_at(vec3_add(point, out)));
    tac_skin_hit hit = dummy_skin(self, vec3_sub(self->list.touchers[source].place, out));
    if (hit.distance < CONTACT_RANGE)
        dummy_contact(self, source, hit, hit.distance < MM ? force : 0)->gap = fmaxf(hit.distance, 0);
}

void dummy_tick(dummy *self)
{
    const tac_avatar *avatar = avatar_builtin(NULL);
    feeling_update(&self->sense, &(touch_scene){
                                     .self = {{0, 1}, "kai", &self->queue},
                                     .contacts = &self->list,
                                     .field = avatar->field,
                                     .joints = self->joints,
                                     .joints_before = self->before,
                                     .eyes = pose_mul(self->joints[TAC_BONE_HEAD], pose_at(avatar->bones.eyes)),
                                     .faces = &(player_face){ADA, self->face},
                                     .face_count = 1,
                                     .declined = self->declined,
                                     .dt = self->set.dt,
                                 });
    events_publish(&self->queue);
    self->queue.tick++;
    for (size_t i = 0; i < self->queue.published.count; i++)
        assert_true(array_push(&self->set.events, self->queue.published.items[i]));
    memcpy(self->before, self->joints, sizeof self->before);
    for (size_t i = 0; i < MAX_TOUCHERS; i++)
        self->seen[i] = i < self->list.toucher_count;
    self->list.count = self->list.toucher_count = 0;
}

void dummy_wait(dummy *self, float seconds)
{
    for (long i = lroundf(seconds / self->set.dt); i > 0; i--)
        dummy_tick(self);
}

void dummy_hold(dummy *self, toucher_kind kind, tac_vec3 point, float force, float seconds)
{
    for (long i = lroundf(seconds / self->set.dt); i > 0; i--) {
        dummy_reach(self, kind, point, force);
        dummy_tick(self);
    }
}

void dummy_land(dummy *self, toucher_kind kind, tac_skin_hit on, float from, float speed)
{
    float time;
    FOR_TICKS(time, self, from / speed + 0.1f) {
        dummy_reach(self, kind, vec3_mad(on.point, on.normal, fmaxf(from - speed * time, 0)), 1);
        dummy_tick(self);
    }
}

size_t dummy_count(const dummy *self, tac_event_type type)
{
    return count_events(&self->set, type, TAC_REASON_NONE);
}

bool dummy_recalls(const dummy *self, const char *part)
{
    for (size_t i = 0; i < felt_count(&self->sense.felt); i++)
        if (strstr(self->sense.felt.items[i].text, part))
            return true;
    return false;
}
