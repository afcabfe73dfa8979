/* Aiming a teleport with the right stick, and the fade that hides it. */
#include "physics/measure.h"
#include "player/carry.h"
#include "player/ground.h"

#define AIM_PUSH 0.7f
#define RELEASE_PUSH 0.3f

#define ARC_STEP_SECONDS 0.06f

/* A marker takes an arc that lands this near it, or an aim that points this nearly at it. */
#define MARKER_RADIUS 0.6f
#define MARKER_ANGLE (4 * DEGREES)

#define FADE_OUT_SECONDS 0.12f
#define FADE_IN_SECONDS 0.25f

static void trace_arc(const holds *all, teleport *port, tac_pose aim, float range)
{
    /* On level ground a throw goes furthest at 45 degrees: speed squared over gravity. */
    tac_vec3 velocity = quat_rotate(aim.rotation, vec3_scale(VEC3_FORWARD, sqrtf(range * GRAVITY)));
    float step = fmaxf(ARC_STEP_SECONDS, 2.2f * sqrtf(range / GRAVITY) / TAC_MAX_ARC_POINTS);
    port->arc[0] = aim.position;
    port->valid = false;
    for (port->arc_count = 1; port->arc_count < TAC_MAX_ARC_POINTS;) {
        float t = (float)port->arc_count * step;
        tac_vec3 *point = &port->arc[port->arc_count++];
        *point = vec3_mad(vec3_mad(aim.position, velocity, t), VEC3_UP, -GRAVITY * t * t / 2);
        physics_hit hit;
        if (ground_trace(all, point[-1], *point, &hit)) {
            port->destination = *point = hit.point;
            port->valid = hit.normal.y > 0 && ground_can_stand(all, &port->destination);
            return;
        }
    }
    port->destination = port->arc[TAC_MAX_ARC_POINTS - 1];
}

static void snap_to_marker(const holds *all, const player *person, teleport *port, tac_pose aim)
{
    tac_vec3 landing = port->destination;
    float best = 1;
    port->marker = (tac_body){0};
    FOR_EACH_PROP_IN(item, all->scenery, PROPS_MARKERS) {
        tac_pose pose = item->state.motion.pose;
        tac_vec3 top =
            vec3_mad(pose.position, VEC3_UP, prop_extent(item, VEC3_ZERO, quat_unrotate(pose.rotation, VEC3_UP)));
        float miss =
            fminf(vec3_distance(top, landing) / MARKER_RADIUS,
                  vec3_angle(vec3_sub(top, aim.position), quat_rotate(aim.rotation, VEC3_FORWARD)) / MARKER_ANGLE);
        physics_hit wall;
        /* In sight at the height of someone standing on it, since a marker on a platform is hidden from below. */
        if (miss >= best || vec3_distance(top, player_feet(person)) < TAC_MARKER_HIDING_DISTANCE ||
            ground_trace(all, aim.position, vec3_add(top, VEC3_UP), &wall) || !ground_can_stand(all, &top))
            continue;
        best = miss;
        port->marker = item->state.id;
        port->destination = top;
        port->valid = true;
    }
}

void teleport_update(holds *all, player *person, const float stick[2], float dt)
{
    const tac_tuning *tuning = person->def->tuning;
    const player_hand *own = &person->state.hands[TAC_RIGHT];
    teleport *port = &person->state.moving.port;
    port->fade =
        port->leaving ? fminf(port->fade + dt / FADE_OUT_SECONDS, 1) : fmaxf(port->fade - dt / FADE_IN_SECONDS, 0);
    if (port->leaving) {
        port->leaving = port->fade < 1;
        if (!port->leaving)
            locomotion_teleport(all, person, port->destination, NULL);
        return;
    }

    /* A stick that is lost, or becomes busy, hasn't been let go. */
    const float *given = person->input.hands[TAC_RIGHT].stick;
    bool able = tuning->teleporting == TAC_SWITCH_ON && own->track.tracked && !own->is_bare;
    bool aiming = port->arc_count > 0;
    if (able &&
        (aiming ? hypotf(stick[0], stick[1]) > RELEASE_PUSH : stick[1] > AIM_PUSH && fabsf(stick[0]) < stick[1] / 2)) {
        trace_arc(all, port, own->reach.state.aim, tuning->teleport_range);
        snap_to_marker(all, person, port, own->reach.state.aim);
    } else if (aiming) {
        port->leaving = able && port->valid && hypotf(given[0], given[1]) < AIM_PUSH;
        port->arc_count = 0;
    }
}
