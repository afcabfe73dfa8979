/* Feet: anchored in the world, and moved one at a time to catch a fall, to walk, to turn or to tidy the stance. */
#ifndef TAC_CHARACTER_GAIT_H
#define TAC_CHARACTER_GAIT_H

#include "base/fields.h"
#include "character/planner.h"
#include "physics/port.h"

typedef enum gait_phase {
    GAIT_STILL,
    GAIT_SHIFTING, /* the weight is leaving the foot that will swing */
    GAIT_SWINGING,
} gait_phase;

typedef enum step_purpose {
    STEP_WALKING,
    STEP_TIDYING,
    STEP_CATCHING,
    STEP_GIVEN, /* someone has the leg */
} step_purpose;

typedef struct gait {
    footing feet[2]; /* a swinging foot's is where it left the ground */
    float landed[2]; /* seconds since each did */
    gait_phase phase;
    step_purpose purpose;
    uint32_t foot; /* that swings, or is about to, or last did */
    crossing cross;
    float seconds; /* that are left of the shift; that the whole swing takes */
    float share;   /* of the swing */
    footing aim;
    tac_vec3 velocity; /* that they walk at */
    flywheel wheel;
    tac_vec3 pressure;
} gait;

extern const field gait_fields[];

/* What the rest of the body wants of the feet. Vectors are level. */
typedef struct gait_wish {
    tac_vec3 velocity;
    float heading;
    bool brisk;
    tac_vec3 sway;     /* of the weight, from the middle of the stance */
    tac_vec3 shove;    /* how far the pressure must move to cancel the contacts' forces */
    tac_vec3 tug;      /* the same for grips, which never call for a step */
    tac_side held_leg; /* or TAC_NO_SIDE */
} gait_wish;

typedef struct gait_world {
    const physics *engine;
    const balance_model *model;
    pendulum mass;
    tac_vec3 ankles[2]; /* where they really are */
} gait_world;

typedef struct gait_result {
    tac_vec3 acceleration; /* that the ground gives the centre of mass */
    bool stepped;          /* the gait's foot has landed */
    bool lost;             /* no step can recover, or the ground is gone */
} gait_result;

void gait_plant(gait *walk, const footing feet[2]);

gait_result gait_update(gait *walk, const gait_world *world, gait_wish wish, float dt);

/* Where a foot is meant to be over the ground now, and how high above it. */
footing gait_foot(const gait *walk, const balance_model *model, tac_side side, float *lift);

/* The way that the feet face. */
float gait_yaw(const gait *walk, const balance_model *model);

static inline bool gait_is_swinging(const gait *walk, tac_side side)
{
    return walk->phase == GAIT_SWINGING && walk->foot == (uint32_t)side;
}

#endif
