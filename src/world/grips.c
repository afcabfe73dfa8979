/* Hands that take hold of a character. */
#include "base/text.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "touch/flesh.h"
#include "world/meeting.h"

/* From the palm's surface to the skin. */
#define GRIP_REACH 0.07f

/* The hips take in this share of a thigh. */
#define TOP_OF_THIGH 0.35f

/* A grip pulls with this force at once, and then harder as the tracked hand leaves it, in N/m. An arm's length is slack
 * at first, so that a hand that is a little out of its reach doesn't haul on it. */
#define FIRST_PULL 12.0f
#define LIMB_STIFFNESS 130.0f
#define LIMB_SLACK 0.24f

static segment segment_under(const character *self, const tac_skin_hit *hit)
{
    segment part = segment_of(hit->bone);
    const tac_pose *joints = self->state.joints;
    tac_bone bone = segment_bone(part);
    bool high_on_thigh =
        segment_kind(part) == SEGMENT_LEFT_THIGH &&
        pose_unapply(joints[bone], hit->point).y > TOP_OF_THIGH * character_bones(self)->offsets[bone + 1].y;
    return high_on_thigh || part == SEGMENT_ABDOMEN ? SEGMENT_PELVIS : part;
}

/* A hand on a hip has the character's own hand hanging just behind it, so only what the palm faces counts. */
static bool find_on(const character *self, const holder *hand, float *nearest, limb_grip *found)
{
    tac_pose pose = hand->state.motion.pose;
    tac_vec3 facing = quat_rotate(pose.rotation, palm_normal(hand->who.side));
    const float half = PALM_SIZE.x / 2;
    bool any = false;
    for (segment part = 0; part < SEGMENTS; part++) {
        tac_skin_hit hit;
        if (!skin_probe_near(self->def->avatar->field, self->state.joints, segment_bones(part), pose.position,
                             half + GRIP_REACH, &hit))
            continue;
        float gap = fmaxf(hit.distance - half, 0), cost = hit.distance + 0.02f * vec3_dot(hit.normal, facing);
        if (cost < *nearest) {
            *nearest = cost;
            *found = (limb_grip){self->state.doll.parts[segment_under(self, &hit)].body, vec3_scale(hit.normal, -gap)};
            any = true;
        }
    }
    return any;
}

static bool find(void *owners, const holder *hand, limb_grip *found)
{
    const cast *troupe = owners;
    float nearest = INFINITY;
    bool any = false;
    FOR_EACH_CHARACTER(self, troupe)
        any = (!self->state.stasis && find_on(self, hand, &nearest, found)) || any;
    return any && props_in_sight(troupe->holding->scenery, hand->state.motion.pose.position,
                                 vec3_add(hand->state.motion.pose.position, found->gap), 0, 0);
}

static void describe(void *owners, physics_body body, tac_event *event)
{
    segment part;
    const character *self = cast_of_body(owners, body, &part);
    event->character = self->state.id;
    event->bone = segment_bone(part);
    text_copy(event->character_name, sizeof event->character_name, self->def->name);
}

limb_owners grips_on(cast *troupe)
{
    return (limb_owners){troupe, find, describe};
}

void grips_soften(const holds *all, holder *hand, const character *self)
{
    const holder_state *state = &hand->state;
    segment part = tag_index(physics_body_get_tag(all->engine, held_body(hand))) % SEGMENTS;
    float distance = vec3_distance(vec3_add(state->goal.position, state->held.bias), state->motion.pose.position);
    hand->soft.steadied = true;
    hand->soft.velocity = state->ride;
    if (part > SEGMENT_HEAD)
        hand->soft.cap = FIRST_PULL + LIMB_STIFFNESS * distance + flesh_force(distance - LIMB_SLACK, false);
    else if (held_body(hand) != self->state.doll.parts[SEGMENT_PELVIS].body || holds_count(all, held_body(hand)) < 2)
        hand->soft.cap = FIRST_PULL + flesh_force(distance, false);
}

contact grips_contact(const physics *engine, const holder *hand, const character *self, uint32_t toucher_index)
{
    segment part = tag_index(physics_body_get_tag(engine, held_body(hand))) % SEGMENTS;
    tac_pose before = self->state.doll.parts[part].motion.pose, now = body_pose(engine, held_body(hand));
    tac_vec3 place = pose_apply(before, pose_unapply(now, hand->state.motion.pose.position));
    tac_skin_hit hit = {.point = place, .normal = VEC3_UP, .bone = segment_bone(part), .region = TAC_REGION_HIPS};
    bone_set among = segment_bones(part) | (part == SEGMENT_PELVIS ? segment_bones(SEGMENT_ABDOMEN) : 0);
    if (!skin_probe_near(self->def->avatar->field, self->state.joints, among, place, 0.3f, &hit))
        skin_probe_near(self->def->avatar->field, self->state.joints, ~(bone_set)0, place, 0.3f, &hit);
    tac_pose moved = pose_mul(now, pose_inverse(before));
    return (contact){toucher_index,
                     -1,
                     segment_of(hit.bone) == part ? hit.bone : segment_bone(part),
                     hit.region,
                     pose_apply(moved, hit.point),
                     quat_rotate(moved.rotation, hit.normal),
                     .force = hand->state.force,
                     .passed = 1};
}
