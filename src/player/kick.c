#include "player/kick.h"

#include "hold/consent.h"
#include "physics/measure.h"
#include "props/layers.h"

#define SHOE_MASS 1.0f
#define SHOE_FORCE 120.0f
#define SHOE_SPEED 4.0f

/* A shoe that is left this far behind its foot is put there, and kicks nothing on the way. */
#define SHOE_SNAP 0.3f

/* Furniture is heavier than this, or has its weight higher above the ankle. */
#define HEAVIEST_KICKED 8.0f
#define HIGHEST_KICKED 0.2f

/* More than a shoe closes in a tick. */
#define LOOK_AHEAD 0.12f

const field shoe_fields[] = {
    FIELD(shoe, body, FIELD_UINTS),
    FIELD(shoe, drive, FIELD_UINTS),
    FIELD_OF(shoe, motion, physics_motion, motion_fields),
    FIELD(shoe, goal, FIELD_FLOATS),
    {0},
};

static bool make(holds *all, shoe *own, tac_error *error)
{
    tac_part sole = {.kind = TAC_PART_BOX, .pose = POSE_IDENTITY, .size = {0.09f, 0.08f, 0.25f}};
    own->motion.pose = pose_normalize(own->motion.pose);
    physics_body_def def = {
        .id = own->body,
        .parts = &sole,
        .part_count = 1,
        .rounding = 0.02f,
        .motion = own->motion,
        .layers = {LAYER_LIMB | USER_LAYERS(1), LAYER_PROP},
        .mass = SHOE_MASS,
        .friction = 0.2f,
        .sleepless = true,
    };
    return driven_body_create(all->engine, &def, &own->body, &own->drive, error);
}

bool shoe_restore(holds *all, shoe *own, tac_error *error)
{
    return !own->body || make(all, own, error);
}

void shoe_remove(holds *all, shoe *own)
{
    if (own->body) {
        passes_forget_body(all->open, own->body);
        physics_link_destroy(all->engine, own->drive);
        physics_body_destroy(all->engine, own->body);
    }
    *own = (shoe){0};
}

/* What a foot comes down on would squirt out from under it. */
static bool is_kicked(const holds *all, const shoe *own, const physics_hit *near)
{
    const prop *item = props_of_body(all->scenery, near->body);
    return item && item->joint_count == 0 && !consent_owners(all, item) && item->mass.mass <= HEAVIEST_KICKED &&
           body_centre(all->engine, near->body).y < own->goal.position.y + HIGHEST_KICKED && near->normal.y < 0.8f;
}

static bool put_at(holds *all, shoe *own, tac_pose goal)
{
    own->goal = goal;
    own->motion = (physics_motion){.pose = goal};
    if (own->body)
        body_place(all->engine, own->body, goal);
    else if (!make(all, own, NULL))
        return false;
    passes_add_overlaps(all->open, own->body, LAYER_PROP);
    return true;
}

void shoe_aim(holds *all, shoe *own, tac_pose ankle, float dt)
{
    tac_pose goal = pose_mul(ankle, pose_at(vec3(0, -0.04f, -0.065f)));
    bool keeps_up = own->body && vec3_distance(own->motion.pose.position, goal.position) < SHOE_SNAP;
    if (!keeps_up && !put_at(all, own, goal))
        return;
    physics_hit near[8];
    size_t count = physics_find_near_body(all->engine, own->body, own->motion.pose, LOOK_AHEAD,
                                          (physics_filter){.mask = LAYER_PROP}, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++)
        if (!is_kicked(all, own, &near[i]) || near[i].distance < -PHYSICS_CONTACT_MARGIN)
            passes_add(all->open, (pass){own->body, near[i].body, 2.5f * dt});

    physics_drive drive = drive_between(own->goal, goal, dt);
    drive.velocity = vec3_limit(drive.velocity, SHOE_SPEED);
    drive.linear = (physics_spring){4000, 150, SHOE_FORCE};
    drive.angular = (physics_spring){60, 1.5f, 10};
    physics_drive_set(all->engine, own->drive, &drive);
    own->goal = goal;
}

void shoe_sense(holds *all, shoe *own)
{
    if (own->body)
        own->motion = physics_body_get_motion(all->engine, own->body);
    if (!motion_is_finite(own->motion))
        shoe_remove(all, own);
}
