#include "character/acting.h"

#include "base/error.h"
#include "character/character.h"
#include "character/posing.h"
#include "import/clip/clip.h"
#include "rig/limb.h"

#include <ctype.h>
#include <string.h>

#define EASE_SECONDS 0.5f

/* The fingertip stops this far off the skin. */
#define POINTING_GAP 0.02f

static const field pointing_fields[] = {
    FIELD(pointing, on, FIELD_BOOL),
    FIELD(pointing, bone, FIELD_UINTS),
    FIELD(pointing, point, FIELD_FLOATS),
    FIELD(pointing, normal, FIELD_FLOATS),
    {0},
};

const field acting_fields[] = {
    FIELD(acting, clip_time, FIELD_DOUBLE),
    FIELD(acting, looping, FIELD_BOOL),
    FIELD_OF(acting, finger, pointing, pointing_fields),
    FIELD(acting, fade, FIELD_FLOATS),
    FIELD(acting, fade_seconds, FIELD_FLOATS),
    FIELD(acting, from, FIELD_FLOATS),
    FIELD(acting, expressions, FIELD_FLOATS),
    {0},
};

void acting_ease_over(character *self, float seconds)
{
    self->state.act.fade_seconds = seconds;
    memcpy(self->state.act.from, self->state.joints, sizeof self->state.joints);
    self->state.act.fade = 1;
}

void acting_ease(character *self)
{
    acting_ease_over(self, EASE_SECONDS);
}

/* ---- Pointing ---- */

/* In any case, with spaces for underscores. A part that comes in pairs needs no side: `name` then matches the first. */
static bool names_part(const char *name, const char *part)
{
    for (const char *from = name; from; from = from == name && strncmp(name, "left_", 5) == 0 ? name + 5 : NULL) {
        size_t i = 0;
        while (from[i] && from[i] == (part[i] == ' ' ? '_' : tolower((unsigned char)part[i])))
            i++;
        if (!from[i] && !part[i])
            return true;
    }
    return false;
}

/* The skin in front of an organ, or for the skull and the brain, on their own side. */
static tac_skin_hit skin_over(const tac_avatar *avatar, const tac_organ *organ)
{
    tac_pose joint = avatar->standing[organ->bone];
    tac_vec3 out =
        organ->bone == TAC_BONE_HEAD ? vec3(organ->pose.position.x < 0 ? -0.7f : 0.7f, 0.2f, -0.7f) : VEC3_FORWARD;
    float step = 0.003f * avatar->bones.height;
    tac_vec3 point = organ->pose.position;
    for (int i = 0; i < 300 && skin_probe(avatar->field, avatar->standing, pose_apply(joint, point)).distance < 0; i++)
        point = vec3_mad(point, out, step);
    return (tac_skin_hit){.bone = organ->bone, .point = point, .normal = vec3_direction(out, VEC3_FORWARD)};
}

static bool find_part(const tac_avatar *avatar, const char *part, tac_skin_hit *hit)
{
    for (size_t i = 0; i < avatar->inside.count; i++) {
        if (names_part(avatar->inside.organs[i].name, part)) {
            *hit = skin_over(avatar, &avatar->inside.organs[i]);
            return true;
        }
    }
    for (tac_region region = 0; tac_region_name(region); region++)
        if (names_part(tac_region_name(region), part))
            return skin_find_region(avatar->field, region, hit);
    return false;
}

bool acting_point_to(character *self, const char *part, tac_error *error)
{
    tac_skin_hit hit;
    if (!part)
        return error_set(error, TAC_ERROR_INVALID, "pointing needs a \"target\": the name of an organ or a region");
    if (!find_part(self->def->avatar, part, &hit))
        return error_set(error, TAC_ERROR_NOT_FOUND, "%s has no part named \"%s\"", self->def->name, part);
    acting_ease(self);
    self->state.act.finger = (pointing){true, hit.bone, hit.point, hit.normal};
    return true;
}

void acting_stop_pointing(character *self)
{
    if (self->state.act.finger.on)
        acting_ease(self);
    self->state.act.finger.on = false;
}

static tac_side pointing_side(const skeleton *bones, const pointing *finger)
{
    tac_bone bone = (tac_bone)finger->bone;
    if (bone >= TAC_BONE_LEFT_SHOULDER)
        return bone_side(bone) == TAC_LEFT ? TAC_RIGHT : TAC_LEFT;
    float aside = skeleton_place(bones, bone).x + finger->point.x;
    return aside < -0.005f * bones->height ? TAC_LEFT : TAC_RIGHT;
}

/* An arm that is pointed at comes forward, to where the other hand reaches it. */
static void offer_arm(const skeleton *bones, tac_side side, tac_pose joints[BONES])
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_quat chest = joints[TAC_BONE_UPPER_CHEST].rotation;
    float out = limb_along(upper).x;
    tac_vec3 reach = vec3_scale(vec3(-0.05f * out, -0.45f, -0.65f), limb_length(bones, upper));
    limb_reach(bones, 1, upper, vec3_add(joints[upper].position, quat_rotate(chest, reach)),
               quat_rotate(chest, vec3(0.3f * out, -1, 0)), joints);
    joints[upper + 2].rotation = joints[upper + 1].rotation;
    limb_curl_fingers(bones, side, 0.1f, 0.1f, joints);
    skeleton_pose(bones, 1, joints);
}

static void point(const skeleton *bones, const pointing *finger, tac_pose joints[BONES])
{
    tac_side side = pointing_side(bones, finger);
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM), hand = upper + 2;
    if (finger->bone >= TAC_BONE_LEFT_UPPER_ARM && finger->bone != TAC_BONE_RIGHT_SHOULDER)
        offer_arm(bones, bone_side((tac_bone)finger->bone), joints);
    limb_curl_fingers(bones, side, 0.95f, 0, joints);
    skeleton_pose(bones, 1, joints);
    tac_vec3 tip = pose_unapply(joints[hand], limb_fingertip(bones, side, joints));

    tac_quat chest = joints[TAC_BONE_UPPER_CHEST].rotation;
    tac_vec3 out = quat_rotate(chest, limb_along(upper)), up = quat_rotate(chest, VEC3_UP);
    tac_vec3 normal = quat_rotate(joints[finger->bone].rotation, finger->normal);
    tac_vec3 target = vec3_mad(pose_apply(joints[finger->bone], finger->point), normal, POINTING_GAP);
    /* To reach the other side, the arm goes round the front. */
    float across =
        clamp(-vec3_dot(vec3_sub(target, joints[TAC_BONE_CHEST].position), out) / (0.05f * bones->height), 0, 1);
    tac_vec3 round = quat_rotate(chest, vec3_scale(VEC3_FORWARD, 1.5f * across));
    tac_vec3 from =
        vec3_direction(vec3_add(vec3_mad(vec3_mad(normal, out, 1.1f), up, -0.35f - 0.5f * across), round), normal);
    tac_vec3 bend = vec3_add(vec3_mad(out, up, -0.5f - across), round);
    limb_reach(bones, 1, upper, vec3_mad(target, from, vec3_length(tip)), bend, joints);
    tac_quat forearm = joints[upper + 1].rotation;
    tac_quat wrist = quat_between(quat_rotate(forearm, tip), vec3_sub(target, joints[hand].position));
    joints[hand].rotation = quat_mul(wrist, forearm);
    limb_curl_fingers(bones, side, 0.95f, 0, joints);
}

/* ---- Clips ---- */

bool acting_advance(character *self, float dt)
{
    acting *act = &self->state.act;
    double seconds = tac_clip_get_info(self->def->clip)->seconds;
    act->clip_time += dt;
    if (act->clip_time <= seconds || !act->looping)
        return act->clip_time > seconds;
    /* A clip that is shorter than the easing would never be reached. */
    if (seconds > EASE_SECONDS)
        acting_ease(self);
    act->clip_time = seconds > 0 ? fmod(act->clip_time, seconds) : 0;
    return false;
}

static void pose_by_clip(character *self, tac_pose joints[BONES])
{
    const skeleton *bones = character_bones(self);
    const tac_clip_info *info = tac_clip_get_info(self->def->clip);
    clip_pose pose;
    clip_sample(self->def->clip, self->state.act.clip_time, &pose);
    memcpy(self->state.act.expressions, pose.expressions, sizeof pose.expressions);
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        joints[bone].rotation = pose.rotations[bone];
    bool moves_fingers = false;
    for (size_t i = 0; i < info->bone_count; i++)
        moves_fingers = moves_fingers || bone_is_finger(info->bones[i]);
    for (tac_side side = TAC_LEFT; !moves_fingers && side <= TAC_RIGHT; side++)
        limb_curl_fingers(bones, side, 0.22f, 0.16f, joints);
    joints[TAC_BONE_HIPS].position = vec3_scale(pose.hips, bones->offsets[TAC_BONE_HIPS].y);
    skeleton_pose(bones, 1, joints);

    /* Other proportions than the performer's would put a foot through the floor. */
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
        tac_vec3 ankle = joints[thigh + 2].position;
        float lowest = skeleton_place(bones, thigh + 2).y * quat_rotate(joints[thigh + 2].rotation, VEC3_UP).y;
        if (ankle.y < lowest)
            limb_reach(bones, 1, thigh, vec3(ankle.x, lowest, ankle.z), limb_pointing(thigh, joints), joints);
    }
}

/* ---- The whole ---- */

/* Elbows and knees are hinges, which a performer's aren't quite. */
static void hinge(const skeleton *bones, tac_bone upper, tac_pose joints[BONES])
{
    tac_vec3 axis = vec3_direction(vec3_sub(joints[upper + 2].position, joints[upper].position), VEC3_UP);
    tac_vec3 out = vec3_reject(vec3_sub(joints[upper + 1].position, joints[upper].position), axis);
    tac_vec3 usual = quat_rotate(joints[upper].rotation, limb_bend(upper));
    limb_reach(bones, 1, upper, joints[upper + 2].position, vec3_mad(out, usual, 0.03f * limb_length(bones, upper)),
               joints);
}

void acting_pose(character *self, bool in_clip, tac_pose joints[BONES])
{
    memcpy(joints, self->def->avatar->standing, BONES * sizeof *joints);
    memset(self->state.act.expressions, 0, sizeof self->state.act.expressions);
    if (!in_clip)
        return;
    pose_by_clip(self, joints);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        hinge(character_bones(self), bone_on(side, TAC_BONE_LEFT_UPPER_ARM), joints);
        hinge(character_bones(self), bone_on(side, TAC_BONE_LEFT_UPPER_LEG), joints);
    }
}

void acting_point(const character *self, tac_pose joints[BONES])
{
    const pointing *finger = &self->state.act.finger;
    if (finger->on && finger->bone < BONES)
        point(character_bones(self), finger, joints);
}

void acting_blend(character *self, tac_pose joints[BONES], float dt)
{
    acting *act = &self->state.act;
    act->fade = fmaxf(act->fade - dt / fmaxf(act->fade_seconds, dt), 0);
    if (act->fade > 0)
        pose_blend(act->from, smoothstep(act->fade), joints);
    /* From here on only the fingers' rotations are read. */
    skeleton_pose_among(character_bones(self), 1, ALL_BUT_FINGERS, joints);
}
