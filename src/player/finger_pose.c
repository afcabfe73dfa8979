#include "player/finger_pose.h"

#include "physics/measure.h"
#include "props/layers.h"
#include "rig/fingers.h"

/* How far the fingers of a hand at ease are curled, and how fast a finger's joint turns. */
#define RELAXED_CURL 0.16f
#define FINGER_SPEED 18.0f

/* Holds every finger in any pose. */
#define FINGERS_CENTRE vec3(0, -0.04f, 0)
#define FINGERS_REACH 0.1f

const field finger_fields[] = {
    FIELD(finger_poses, shown, FIELD_FLOATS),
    FIELD(finger_poses, wanted, FIELD_FLOATS),
    FIELD(finger_poses, wrapped, FIELD_UINTS),
    FIELD(finger_poses, wrapped_at, FIELD_FLOATS),
    {0},
};

typedef struct nearby {
    const physics *engine;
    tac_pose hand;
    physics_hit bodies[3];
    size_t count;
} nearby;

static float distance_to(const void *shape, tac_vec3 from, tac_vec3 to, float nearest)
{
    const nearby *things = shape;
    tac_part probe = capsule_probe(pose_apply(things->hand, from), pose_apply(things->hand, to), FINGER_RADIUS);
    for (size_t i = 0; i < things->count; i++) {
        physics_hit hit;
        if (physics_find_near(things->engine, &probe, nearest, (physics_filter){.only = things->bodies[i].body}, &hit,
                              1))
            nearest = hit.distance;
    }
    return nearest;
}

/* One finger a tick, which is quicker than they move, and keeps the cost of a grab small. */
static void wrap_held(const holds *all, const holder *hand, finger_poses *fingers, tac_vec3 palm)
{
    /* Fitted to where the prop will be once it is seated. */
    const coupling *joined = &hand->state.held.joined;
    tac_pose place =
        pose_mul(pose_at(vec3_scale(palm, -1)), coupling_offset_at(joined, coupling_slid(all->engine, joined)));
    if (vec3_distance(place.position, fingers->wrapped_at.position) > 0.002f ||
        quat_angle(place.rotation, fingers->wrapped_at.rotation) > DEGREES) {
        fingers->wrapped_at = place;
        fingers->wrapped %= FINGERS;
    }
    if (fingers->wrapped >= FINGERS)
        return;
    nearby held = {all->engine,
                   pose_mul(body_pose(all->engine, joined->load), pose_inverse(place)),
                   {{.body = joined->load}},
                   .count = 1};
    int finger = (int)fingers->wrapped++;
    fingers->wanted[finger] =
        finger_wrap(hand->who.side, finger, (finger_obstacle){.distance = distance_to, .shape = &held});
}

static void curl_free(const holds *all, const holder *hand, finger_poses *fingers, float grip, float trigger)
{
    nearby things = {.engine = all->engine, .hand = hand->state.motion.pose};
    tac_part reach = sphere_probe(pose_apply(things.hand, FINGERS_CENTRE), 0);
    things.count = physics_find_near(all->engine, &reach, FINGERS_REACH, (physics_filter){.mask = LAYERS_SCENERY},
                                     things.bodies, COUNT_OF(things.bodies));
    finger_obstacle solid = {things.count > 0 ? distance_to : NULL, &things,
                             pose_unapply(things.hand, hand->soft.point),
                             quat_unrotate(things.hand.rotation, hand->soft.normal)};
    bool clear = !solid.distance && vec3_equal(solid.out, VEC3_ZERO);
    fingers->wrapped = 0;
    for (int finger = 0; finger < FINGERS; finger++) {
        float squeeze = finger == FINGER_INDEX ? fmaxf(grip, trigger) : grip;
        finger_angles wanted = finger_curl(finger, lerp(RELAXED_CURL, 1, squeeze));
        fingers->wanted[finger] = clear ? wanted : finger_avoid(hand->who.side, finger, wanted, solid);
    }
}

void fingers_update(const holds *all, const holder *hand, finger_poses *fingers, tac_vec3 palm, float grip,
                    float trigger, float dt)
{
    if (held_body(hand))
        wrap_held(all, hand, fingers, palm);
    else
        curl_free(all, hand, fingers, grip, trigger);
    for (int finger = 0; finger < FINGERS; finger++)
        for (int i = 0; i < FINGER_ANGLES; i++)
            fingers->shown[finger].joint[i] =
                move_toward(fingers->shown[finger].joint[i], fingers->wanted[finger].joint[i], FINGER_SPEED * dt);
}
