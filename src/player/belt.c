#include "player/belt.h"

#include "base/error.h"
#include "physics/measure.h"

#define BELT_MASS 30.0f

/* A head that is this far from the belt has jumped, and what it wears jumps with it. */
#define JUMP_DISTANCE 0.5f

const field belt_fields[] = {
    FIELD(belt, body, FIELD_UINTS),
    FIELD(belt, drive, FIELD_UINTS),
    FIELD_OF(belt, motion, physics_motion, motion_fields),
    FIELD(belt, goal, FIELD_FLOATS),
    {0},
};

bool belt_make(physics *engine, belt *worn, tac_error *error)
{
    tac_part lump = sphere_probe(VEC3_ZERO, 0.5f);
    worn->motion.pose = pose_normalize(worn->motion.pose);
    physics_body_def def = {.id = worn->body,
                            .parts = &lump,
                            .part_count = 1,
                            .motion = worn->motion,
                            .mass = BELT_MASS,
                            .sleepless = true};
    return driven_body_create(engine, &def, &worn->body, &worn->drive, error);
}

void belt_remove(sockets *seats, belt *worn)
{
    if (!worn->body)
        return;
    sockets_forget(seats, worn->body);
    passes_forget_body(seats->open, worn->body);
    physics_link_destroy(seats->scenery->engine, worn->drive);
    physics_body_destroy(seats->scenery->engine, worn->body);
    *worn = (belt){0};
}

void belt_follow(sockets *seats, belt *worn, tac_pose goal, float dt)
{
    physics *engine = seats->scenery->engine;
    if (!(vec3_distance(worn->motion.pose.position, goal.position) < JUMP_DISTANCE)) {
        body_place(engine, worn->body, goal);
        sockets_bring_along(seats, worn->body);
        worn->goal = goal;
    }
    physics_drive drive = drive_between(worn->goal, goal, dt);
    drive.linear = (physics_spring){300000, 6000, 20000};
    drive.angular = (physics_spring){30000, 600, 2000};
    physics_drive_set(engine, worn->drive, &drive);
    worn->goal = goal;
}
