#include "touch/anticipation.h"

#include "base/vecmath.h"

#define VELOCITY_SECONDS 0.04f
#define FASTEST_CLOSING 2.0f
#define STIRRING 0.03f
#define FORGOTTEN_AFTER 2.0f

#define CLEAR_SIGHT (60 * DEGREES)
#define NO_SIGHT (110 * DEGREES)

/* They follow the arm of someone whom they see, out to their own sides. */
#define CLEAR_REACH (100 * DEGREES)
#define NO_REACH (125 * DEGREES)

/* Height above the head counts for this much of an angle. That below counts for none: a glance down is quick. */
#define HEIGHT_SHARE 0.4f
#define OUT_OF_MIND_SECONDS 0.75f

#define BRACE_GAP 0.5f
#define BRACE_CLOSING 0.25f
#define BRACE_AHEAD 0.4f
#define TENSE_SECONDS 0.08f
#define SLACKEN_SECONDS 0.6f

/* From a toucher's middle to its surface, taken to be a hand's. */
#define TOUCHER_RADIUS 0.04f

#define STARTLING_SPEED 0.6f
#define UNSEEN_STARTLE 0.4f
#define FAINTEST_STARTLE 0.25f
#define HABIT_SECONDS 20.0f
#define RECOVERY_SECONDS 0.5f

static const field approach_fields[] = {
    FIELD_OF(near_toucher, who, identity, identity_fields),
    FIELD(near_toucher, absent, FIELD_FLOATS),
    FIELD(near_toucher, velocity, FIELD_FLOATS),
    FIELD(near_toucher, watched, FIELD_FLOATS),
    FIELD(near_toucher, chatter, FIELD_FLOATS),
    {0},
};

const field anticipation_fields[] = {
    FIELD_OF(anticipation, near, near_toucher, approach_fields),
    FIELD(anticipation, bracing, FIELD_FLOATS),
    FIELD(anticipation, braced, FIELD_BOOL),
    FIELD(anticipation, habit, FIELD_FLOATS),
    FIELD(anticipation, recovering, FIELD_FLOATS),
    {0},
};

/* ---- Seeing ---- */

static float within(const touch_scene *scene, tac_vec3 point, float clear, float none)
{
    tac_vec3 seen = quat_unrotate(scene->eyes.rotation, vec3_sub(point, scene->joints[TAC_BONE_HEAD].position));
    float angle = arctangent(vec3_length(vec3(seen.x, seen.y > 0 ? HEIGHT_SHARE * seen.y : 0, 0)), -seen.z);
    return smoothstep((none - angle) / (none - clear));
}

static float sight_of(const touch_scene *scene, const toucher *source)
{
    float seen = within(scene, source->place, CLEAR_SIGHT, NO_SIGHT);
    const tac_vec3 *face = seen < 1 ? scene_face_of(scene, identity_player(identity_of(source))) : NULL;
    if (!face)
        return seen;
    return fmaxf(seen,
                 within(scene, *face, CLEAR_SIGHT, NO_SIGHT) * within(scene, source->place, CLEAR_REACH, NO_REACH));
}

static near_toucher *find(anticipation *self, identity who)
{
    for (int i = 0; i < MAX_TOUCHERS; i++)
        if (identity_equal(self->near[i].who, who))
            return &self->near[i];
    return NULL;
}

/* A free record, or else the one that has been away longest. */
static near_toucher *spare(anticipation *self)
{
    near_toucher *best = self->near;
    for (int i = 1; i < MAX_TOUCHERS && best->who.generation; i++)
        if (!self->near[i].who.generation || self->near[i].absent > best->absent)
            best = &self->near[i];
    return best;
}

void anticipation_meet(anticipation *self, const touch_scene *scene, near_toucher *records[MAX_TOUCHERS])
{
    const contact_list *list = scene->contacts;
    for (int i = 0; i < MAX_TOUCHERS; i++) {
        near_toucher *record = &self->near[i];
        if (record->absent > 0)
            record->velocity = VEC3_ZERO;
        record->absent += scene->dt;
        record->watched = fmaxf(record->watched - scene->dt / OUT_OF_MIND_SECONDS, 0);
        record->chatter = fmaxf(record->chatter - scene->dt, 0);
        if (!record->who.generation || record->absent > FORGOTTEN_AFTER)
            *record = (near_toucher){0};
    }
    for (size_t i = 0; i < list->toucher_count; i++)
        if ((records[i] = find(self, identity_of(&list->touchers[i]))) != NULL)
            records[i]->absent = 0;
    for (size_t i = 0; i < list->toucher_count; i++) {
        if (!records[i]) {
            records[i] = spare(self);
            *records[i] = (near_toucher){.who = identity_of(&list->touchers[i])};
        }
        /* The engine knows how fast a prop has struck, where tracking can only guess at a hand. */
        if (list->touchers[i].kind >= TOUCHER_PROP)
            records[i]->velocity = list->touchers[i].velocity;
        records[i]->watched = fmaxf(records[i]->watched, sight_of(scene, &list->touchers[i]));
    }
}

bool approach_is_moving(const near_toucher *record)
{
    return vec3_length(record->velocity) > STIRRING;
}

/* Both ends move, so keeping pace with them isn't closing. But their own movement toward a thing is no threat. */
static float closing_speed(const near_toucher *record, tac_vec3 skin_velocity, tac_vec3 normal)
{
    float own = -vec3_dot(record->velocity, normal);
    return clamp(own + fminf(vec3_dot(skin_velocity, normal), 0), 0, FASTEST_CLOSING);
}

/* ---- Startle ---- */

float anticipation_arrival(const near_toucher *record, const touch_scene *scene, const skin_patch *landing)
{
    /* The touched bone has just been knocked, so it is the hips that say how they were moving. */
    tac_vec3 velocity = scene_skin_velocity(scene, TAC_BONE_HIPS, scene->joints[TAC_BONE_HIPS].position);
    return closing_speed(record, velocity, landing->normal);
}

float anticipation_startle(anticipation *self, const near_toucher *record, tac_bone bone, float arrival)
{
    float sudden = fmaxf(arrival - STARTLING_SPEED, 0) / (FASTEST_CLOSING - STARTLING_SPEED);
    float unseen = 1 - record->watched;
    /* Backing into a chair isn't being touched. */
    if (record->who.kind != TAC_TOUCHER_PROP || approach_is_moving(record))
        sudden = fmaxf(sudden, UNSEEN_STARTLE * smoothstep(2 * unseen - 0.8f));
    float ready = fmaxf(self->bracing[body_part_of(bone)], 0.5f) * record->watched;
    float fresh = sudden * lerp(1, 1.0f / 3, ready) * (1 + 0.5f * unseen);
    if (fresh < FAINTEST_STARTLE || self->recovering > 0)
        return 0;
    float strength = fminf(fresh, 1) / (1 + self->habit);
    self->habit += 1;
    self->recovering = RECOVERY_SECONDS;
    return strength < FAINTEST_STARTLE ? 0 : strength;
}

/* ---- Bracing ---- */

typedef struct threat {
    float seconds; /* until it arrives */
    tac_body_part part;
    const toucher *source;
    float watched;
} threat;

/* Skin that something closes on in time is in a ball that has its path as a diameter. */
static bool may_arrive(const touch_scene *scene, const toucher *source, const near_toucher *record)
{
    tac_vec3 half = vec3_scale(record->velocity, BRACE_AHEAD / 2);
    tac_skin_hit hit;
    return vec3_length(record->velocity) > BRACE_CLOSING &&
           skin_probe_near(scene->field, scene->joints, ALL_BONES, vec3_add(source->place, half),
                           vec3_length(half) + TOUCHER_RADIUS, &hit);
}

/* The part that it will reach first, which needn't be the nearest. */
static threat threat_of(const touch_scene *scene, const toucher *source, const near_toucher *record)
{
    threat first = {BRACE_AHEAD, .watched = record->watched};
    if (!may_arrive(scene, source, record))
        return first;
    float speed = fminf(vec3_length(record->velocity), FASTEST_CLOSING);
    for (tac_body_part part = 0; part < (tac_body_part)BODY_PARTS; part++) {
        tac_skin_hit hit;
        float range = fminf(BRACE_GAP, speed * first.seconds) + TOUCHER_RADIUS;
        if (!skin_probe_near(scene->field, scene->joints, body_part_bones(part), source->place, range, &hit))
            continue;
        float closing = closing_speed(record, scene_skin_velocity(scene, hit.bone, hit.point), hit.normal);
        float gap = fmaxf(hit.distance - TOUCHER_RADIUS, 0);
        if (closing > BRACE_CLOSING && gap < closing * first.seconds)
            first = (threat){gap / closing, part, source, record->watched};
    }
    return first;
}

static void brace(anticipation *self, const touch_scene *scene, const float wanted[BODY_PARTS], threat first)
{
    float most = 0;
    for (int part = 0; part < BODY_PARTS; part++) {
        float seconds = wanted[part] > self->bracing[part] ? TENSE_SECONDS : SLACKEN_SECONDS;
        self->bracing[part] = move_toward(self->bracing[part], wanted[part], scene->dt / seconds);
        most = fmaxf(most, self->bracing[part]);
    }
    if (most == 0) {
        self->braced = false;
    } else if (most > 0.5f && !self->braced && first.source) {
        self->braced = true;
        identity_add_event(identity_of(first.source), first.source->name, scene->self, TAC_EVENT_BRACED)->part =
            first.part;
    }
}

/* With one hand on them, the rest of a player is no surprise. */
static bool is_known(const contact_list *list, const bool *touching, size_t source)
{
    tac_player player = identity_player(identity_of(&list->touchers[source]));
    for (size_t i = 0; player.generation && i < list->toucher_count; i++) {
        tac_player other = identity_player(identity_of(&list->touchers[i]));
        if (touching[i] && other.index == player.index && other.generation == player.generation)
            return true;
    }
    return touching[source];
}

void anticipation_update(anticipation *self, const touch_scene *scene, near_toucher *const records[MAX_TOUCHERS],
                         const bool touching[MAX_TOUCHERS])
{
    const contact_list *list = scene->contacts;
    float wanted[BODY_PARTS] = {0};
    threat first = {.seconds = INFINITY};
    for (size_t i = 0; i < list->toucher_count; i++) {
        const toucher *source = &list->touchers[i];
        near_toucher *record = records[i];
        record->velocity = vec3_lerp(record->velocity, source->velocity, smoothing(scene->dt, VELOCITY_SECONDS));
        bool can_strike = identity_is_hand(record->who);
        threat next =
            can_strike && !touching[i] && record->watched > 0 ? threat_of(scene, source, record) : (threat){0};
        if (next.source) {
            wanted[next.part] = fmaxf(wanted[next.part], next.watched);
            first = next.seconds < first.seconds ? next : first;
        }
        if (is_known(list, touching, i))
            record->watched = 1;
    }
    brace(self, scene, wanted, first);
    self->habit *= expf(-scene->dt / HABIT_SECONDS);
    self->recovering = fmaxf(self->recovering - scene->dt, 0);
}
