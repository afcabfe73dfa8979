#include "touch/response.h"

#include "base/vecmath.h"

/* Seconds to go all the way. */
#define HURT_SECONDS 0.1f
#define MEND_SECONDS 1.5f
#define RELAX_SECONDS 1.0f
#define ROUSE_SECONDS 2.0f

#define SOOTHING_SECONDS 0.8f

/* From the start of a touch: when they look at it, when at the toucher's face, and when they stop. */
#define GLANCE_AT_TOUCH 0.15f
#define GLANCE_AT_FACE 0.95f
#define GLANCE_OVER 2.5f

const field response_fields[] = {
    FIELD(response, startle, FIELD_FLOATS),
    FIELD(response, startle_way, FIELD_FLOATS),
    FIELD(response, startle_bone, FIELD_UINTS),
    FIELD(response, discomfort, FIELD_FLOATS),
    FIELD(response, relaxation, FIELD_FLOATS),
    FIELD(response, declined, FIELD_FLOATS),
    FIELD(response, declined_way, FIELD_FLOATS),
    FIELD(response, glancing, FIELD_BOOL),
    FIELD(response, at_face, FIELD_BOOL),
    FIELD(response, glance, FIELD_FLOATS),
    FIELD_OF(response, noticed, identity, identity_fields),
    FIELD(response, glance_seconds, FIELD_FLOATS),
    FIELD(response, soothed, FIELD_FLOATS),
    {0},
};

static tac_vec3 away_from(const skin_touch *source, const touch_scene *scene)
{
    return vec3_scale(quat_rotate(scene->joints[source->bone].rotation, source->normal), -1);
}

void response_notice(response *self, const skin_touch *begun, const touch_scene *scene, float startle)
{
    if (startle > 0) {
        self->startle = startle;
        self->startle_way = away_from(begun, scene);
        self->startle_bone = begun->bone;
    }
    /* One glance runs its course, so that tapping doesn't make their eyes flicker. */
    if (startle > 0 || (identity_is_hand(begun->who) && !self->noticed.generation)) {
        self->noticed = begun->who;
        self->glance_seconds = 0;
    }
}

static void glance(response *self, const skin_touch *touches, const touch_scene *scene)
{
    self->glancing = false;
    if (!self->noticed.generation)
        return;
    self->glance_seconds += scene->dt;
    const tac_vec3 *face = scene_face_of(scene, identity_player(self->noticed));
    if (self->glance_seconds >= (face ? GLANCE_OVER : GLANCE_AT_FACE)) {
        self->noticed = (identity){0};
        return;
    }
    self->at_face = face && self->glance_seconds >= GLANCE_AT_FACE;
    for (int i = 0; i < TAC_MAX_TOUCHES; i++) {
        if (!identity_equal(touches[i].who, self->noticed))
            continue;
        self->glance = pose_apply(scene->joints[touches[i].bone], touches[i].centre);
        /* Nobody can look at their own head. */
        if (touches[i].bone >= TAC_BONE_NECK && touches[i].bone <= TAC_BONE_JAW)
            self->glance_seconds = fmaxf(self->glance_seconds, GLANCE_AT_FACE);
    }
    if (face && self->at_face)
        self->glance = *face;
    self->glancing =
        self->at_face || (self->glance_seconds >= GLANCE_AT_TOUCH && self->glance_seconds < GLANCE_AT_FACE);
}

void response_update(response *self, const skin_touch touches[TAC_MAX_TOUCHES], const touch_scene *scene)
{
    static const float hurts[] = {0, 0.6f, 1};
    float dt = scene->dt, hurt = 0;
    bool stroked = false, declined = false;
    for (const skin_touch *next = touches; next < touches + TAC_MAX_TOUCHES; next++) {
        if (!touch_is_live(next))
            continue;
        hurt = fmaxf(hurt, hurts[next->now.strength]);
        stroked |= next->now.manner == TAC_MANNER_STROKING && next->who.kind != TAC_TOUCHER_PROP;
        declined |= next->declined;
        if (next->declined)
            self->declined_way = away_from(next, scene);
    }
    self->declined = declined ? self->declined + dt : 0;
    self->discomfort =
        move_toward(self->discomfort, hurt, dt / (hurt > self->discomfort ? HURT_SECONDS : MEND_SECONDS));

    /* It ebbs slowly, so that strokes with a lift between them add up. */
    self->soothed = clamp(self->soothed + (stroked ? dt : -dt / 4), 0, SOOTHING_SECONDS);
    if (hurt > 0 || declined || self->startle > 0)
        self->soothed = self->relaxation = 0;
    bool soothed = self->soothed >= SOOTHING_SECONDS;
    self->relaxation = move_toward(self->relaxation, soothed, dt / (soothed ? RELAX_SECONDS : ROUSE_SECONDS));
    glance(self, touches, scene);
}
