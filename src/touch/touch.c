#include "touch/touch.h"

#include "base/text.h"
#include "base/vecmath.h"
#include "touch/flesh.h"

#include <string.h>

#define LANDING_GAP 0.003f
#define LONGEST_MISSING (1.0f / 6)

/* Another bone or region takes over when it bears this much more. A region must do so for a while, too. */
#define TAKEOVER 1.5f
#define DOUBT_MOVING 0.12f
#define DOUBT_RESTING 0.6f

/* Seconds of smoothing. */
#define FORCE_SECONDS 0.08f
#define PLACE_SECONDS 0.04f
#define SPOT_SECONDS 0.2f

#define HAND_PLAY 0.02f

/* Nothing is believed to slide faster, in m/s. */
#define FASTEST_SLIDE 4.0f

/* Where each strength starts: by force times sensitivity, and by speed. It lasts down to EASED of that. */
static const float LOADS[] = {0, 25, 60};
static const float SPEEDS[] = {0, 1.2f, 1.8f};
#define EASED 0.7f
#define BLOW_SECONDS 0.5f

static const field summary_fields[] = {
    FIELD(touch_summary, region, FIELD_UINTS),
    FIELD(touch_summary, manner, FIELD_UINTS),
    FIELD(touch_summary, strength, FIELD_UINTS),
    {0},
};

const field touch_fields[] = {
    FIELD_OF(skin_touch, who, identity, identity_fields),
    FIELD(skin_touch, name, FIELD_TEXT),
    FIELD_OF(skin_touch, now, touch_summary, summary_fields),
    FIELD(skin_touch, seconds, FIELD_DOUBLE),
    FIELD(skin_touch, missing, FIELD_FLOATS),
    FIELD(skin_touch, bone, FIELD_UINTS),
    FIELD(skin_touch, centre, FIELD_FLOATS),
    FIELD(skin_touch, normal, FIELD_FLOATS),
    FIELD(skin_touch, radius, FIELD_FLOATS),
    FIELD(skin_touch, region_doubt, FIELD_FLOATS),
    FIELD(skin_touch, force, FIELD_FLOATS),
    FIELD(skin_touch, fingertips, FIELD_FLOATS),
    FIELD(skin_touch, palm, FIELD_FLOATS),
    FIELD(skin_touch, arrival, FIELD_FLOATS),
    FIELD(skin_touch, grabbed, FIELD_BOOL),
    FIELD(skin_touch, pinched, FIELD_BOOL),
    FIELD(skin_touch, towing, FIELD_FLOATS),
    FIELD(skin_touch, hugging, FIELD_BOOL),
    FIELD(skin_touch, declined, FIELD_BOOL),
    FIELD(skin_touch, held, FIELD_FLOATS),
    FIELD(skin_touch, spot, FIELD_FLOATS),
    FIELD(skin_touch, to_path, FIELD_FLOATS),
    FIELD_OF(skin_touch, path, touch_path, travel_fields),
    FIELD_OF(skin_touch, told, touch_summary, summary_fields),
    FIELD(skin_touch, untold, FIELD_BOOL),
    FIELD(skin_touch, told_held, FIELD_BOOL),
    {0},
};

/* A hand counts as where it is tracked, unless the skin holds it back from there. The simulated one lags each sway of
 * someone who walks, and would seem to rub. */
static tac_pose pose_of(const toucher *source)
{
    tac_vec3 place = vec3_sub(source->place, source->lag);
    if (source->kind <= TOUCHER_RIGHT_HAND)
        place = vec3_add(place, vec3_limit(vec3_sub(source->tracked, place), HAND_PLAY));
    return (tac_pose){place, quat_turned(quat_normalize(source->rotation), vec3_scale(source->lag_turn, -1))};
}

static tac_vec3 path_normal(const skin_touch *self)
{
    return quat_rotate(self->to_path, self->normal);
}

bool touch_lands(const patch_list *patches)
{
    for (size_t i = 0; i < patches->count; i++)
        if (patches->items[i].force > 0 || patches->items[i].gap <= LANDING_GAP)
            return true;
    return false;
}

/* ---- How hard ---- */

/* A player feels nothing of their own body, so it sinks deep, as hands do in a hug. Only what moves them is felt. */
static float felt_force(const toucher *source, const contact *point)
{
    float force = contact_force(point);
    bool cushioned = source->hugging || source->kind == TOUCHER_BODY;
    return cushioned ? fminf(force, LIGHT_FORCE + force * point->passed) : force;
}

static void weigh(skin_touch *self, const contact_list *contacts, uint32_t source, float share)
{
    float force = 0, palm = 0, fingertips[COUNT_OF(self->fingertips)] = {0};
    for (size_t i = 0; contacts && i < contacts->count; i++) {
        const contact *point = &contacts->contacts[i];
        if (point->toucher != source)
            continue;
        float felt = felt_force(&contacts->touchers[source], point);
        force += felt;
        if (identity_is_hand(self->who))
            *((size_t)point->finger < COUNT_OF(fingertips) ? &fingertips[point->finger] : &palm) += felt;
    }
    self->force = lerp(self->force, force, share);
    self->palm = lerp(self->palm, palm, share);
    for (size_t i = 0; i < COUNT_OF(fingertips); i++)
        self->fingertips[i] = lerp(self->fingertips[i], fingertips[i], share);
}

bool touch_is_blow(const skin_touch *self)
{
    return self->seconds < BLOW_SECONDS && self->arrival >= SPEEDS[TAC_STRENGTH_ROUGH];
}

static tac_strength strength_of(const skin_touch *self)
{
    /* A grab's force carries or leads them, and is spread round the limb: only its speed is rough. */
    float load = self->grabbed ? 0 : self->force * tac_region_sensitivity(self->now.region);
    float speed = fmaxf(self->path.speed, touch_is_blow(self) ? self->arrival : 0);
    tac_strength strength = TAC_STRENGTH_VIOLENT;
    for (; strength > TAC_STRENGTH_GENTLE; strength--) {
        float share = strength <= self->now.strength ? EASED : 1;
        if (load >= share * LOADS[strength] || speed >= share * SPEEDS[strength])
            break;
    }
    return strength;
}

/* ---- Where ---- */

/* The firmest patch on the present bone, unless another is clearly firmer. */
static const skin_patch *leading_patch(const skin_touch *self, const patch_list *patches)
{
    for (size_t i = 0; i < patches->count; i++)
        if (patches->items[i].bone == self->bone && patches->items[i].firmness * TAKEOVER >= patches->items[0].firmness)
            return &patches->items[i];
    return &patches->items[0];
}

/* The path goes on as if the two bones were one, as they lie now. */
static void change_bone(skin_touch *self, const tac_pose *joints, tac_bone bone)
{
    tac_pose old_in_new = pose_relative(joints[bone], joints[self->bone]);
    self->held = pose_mul(old_in_new, self->held);
    self->centre = pose_apply(old_in_new, self->centre);
    self->normal = quat_rotate(old_in_new.rotation, self->normal);
    self->to_path = quat_normalize(quat_mul(self->to_path, quat_inverse(old_in_new.rotation)));
    self->bone = bone;
}

static void choose_region(skin_touch *self, const touch_scene *scene, uint32_t source, tac_region rival)
{
    float ours = 0, theirs = 0;
    for (size_t i = 0; i < scene->contacts->count; i++) {
        const contact *point = &scene->contacts->contacts[i];
        if (point->toucher == source && point->region == self->now.region)
            ours += contact_firmness(point);
        else if (point->toucher == source && point->region == rival)
            theirs += contact_firmness(point);
    }
    self->region_doubt = theirs > TAKEOVER * ours ? self->region_doubt + scene->dt : 0;
    /* A rub goes to and fro across a border. */
    bool going = self->path.moving && self->path.turns == 0;
    if (self->region_doubt >= (going ? DOUBT_MOVING : DOUBT_RESTING)) {
        self->now.region = rival;
        self->region_doubt = 0;
    }
}

/* Follows one spot of the toucher, because contacts jump about: from finger to finger, and from bone to bone. */
static void slide(skin_touch *self, const touch_scene *scene, const toucher *source)
{
    tac_pose held = pose_relative(scene->joints[self->bone], pose_of(source));
    tac_vec3 step = vec3_sub(pose_apply(held, self->spot), pose_apply(self->held, self->spot));
    step = self->grabbed ? VEC3_ZERO : vec3_limit(step, FASTEST_SLIDE * (scene->dt + self->missing));
    travel_update(&self->path, quat_rotate(self->to_path, step), path_normal(self), scene->dt);
    self->held = held;
    self->now.manner = self->path.manner;
}

static void place(skin_touch *self, const touch_scene *scene, const skin_patch *lead, float share, float spot_share)
{
    tac_pose joint = scene->joints[self->bone];
    tac_vec3 centre = pose_unapply(joint, lead->centre), normal = quat_unrotate(joint.rotation, lead->normal);
    self->centre = vec3_lerp(self->centre, centre, share);
    self->normal = vec3_direction(vec3_lerp(self->normal, normal, share), normal);
    self->radius = lerp(self->radius, lead->radius, share);
    self->spot = vec3_lerp(self->spot, pose_unapply(self->held, centre), spot_share);
}

/* ---- Its life ---- */

static void press(skin_touch *self, const touch_scene *scene, uint32_t source, const patch_list *patches)
{
    self->grabbed = scene->contacts->touchers[source].gripping;
    skin_grip pinch = identity_is_hand(self->who) ? patches_grip(patches, self->pinched) : (skin_grip){0};
    self->pinched = pinch.closed;
    self->towing = pinch.most;
    self->hugging = scene->contacts->touchers[source].hugging;
    weigh(self, scene->contacts, source, smoothing(scene->dt, FORCE_SECONDS));
    self->now.strength = strength_of(self);
}

void touch_begin(skin_touch *self, const touch_scene *scene, uint32_t source, const patch_list *patches, float arrival)
{
    const toucher *from = &scene->contacts->touchers[source];
    const skin_patch *lead = &patches->items[0];
    *self = (skin_touch){
        .who = identity_of(from),
        .now.region = lead->region,
        .bone = lead->bone,
        .arrival = arrival,
        .held = pose_relative(scene->joints[lead->bone], pose_of(from)),
        .to_path = QUAT_IDENTITY,
        .untold = true,
    };
    text_copy(self->name, sizeof self->name, from->name);
    place(self, scene, lead, 1, 1);
    press(self, scene, source, patches);
}

void touch_follow(skin_touch *self, const touch_scene *scene, uint32_t source, const patch_list *patches)
{
    const skin_patch *lead = leading_patch(self, patches);
    self->seconds += scene->dt;
    slide(self, scene, &scene->contacts->touchers[source]);
    if (lead->bone != self->bone)
        change_bone(self, scene->joints, lead->bone);
    place(self, scene, lead, smoothing(scene->dt, PLACE_SECONDS), smoothing(scene->dt, SPOT_SECONDS));
    choose_region(self, scene, source, patches->items[0].region);
    press(self, scene, source, patches);
    self->missing = 0;
}

bool touch_miss(skin_touch *self, float dt)
{
    self->seconds += dt;
    self->missing += dt;
    weigh(self, NULL, 0, smoothing(dt, FORCE_SECONDS));
    if (self->missing < LONGEST_MISSING + dt / 2)
        return true;
    travel_finish(&self->path, path_normal(self));
    self->now.manner = self->path.manner;
    return false;
}

/* ---- Reporting ---- */

void touch_add_event(const skin_touch *self, const touch_scene *scene, tac_event_type type)
{
    tac_event *event = identity_add_event(self->who, self->name, scene->self, type);
    event->region = self->now.region;
    event->manner = self->now.manner;
    event->touch_strength = self->now.strength;
    event->force = self->force;
    event->point = pose_apply(scene->joints[self->bone], self->centre);
}

tac_touch touch_describe(const skin_touch *self, const tac_pose joints[BONES])
{
    tac_touch told = {
        .struct_size = sizeof told,
        .toucher = self->who.kind,
        .player = identity_player(self->who),
        .region = self->now.region,
        .bone = self->bone,
        .manner = self->now.manner,
        .strength = self->now.strength,
        .gripping = self->grabbed || self->pinched,
        .declined = self->declined,
        .seconds = (float)self->seconds,
        .force = self->force,
        .centre = pose_apply(joints[self->bone], self->centre),
        .normal = quat_rotate(joints[self->bone].rotation, self->normal),
        .radius = self->radius,
        .palm = self->palm,
    };
    if (self->who.kind == TAC_TOUCHER_PROP)
        told.body = (tac_body){self->who.index, self->who.generation};
    if (self->who.kind == TAC_TOUCHER_CHARACTER)
        told.character = (tac_character){self->who.index, self->who.generation};
    text_copy(told.name, sizeof told.name, self->name);
    memcpy(told.fingertips, self->fingertips, sizeof told.fingertips);
    return told;
}
