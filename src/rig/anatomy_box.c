#include "rig/anatomy_box.h"

#include "base/vecmath.h"

enum {
    REACH_STEPS = 48,
    REACH_HALVINGS = 5,
    RING_POINTS = 16,
    TUCK_PASSES = 40,
};

/* Shares of a box's size that one of its faces moves in a pass. */
#define LEAST_MOVE 0.015f
#define MOST_MOVE 0.08f

/* A box would shrink to nothing to get clear of a cleft, such as that between fingers. So its volume is weighed against
 * its outline: to bring another hundredth of that inside, it gives up a fifth of its volume, and no more. */
#define OUTSIDE_COST 22.0f

static bool is_outside(const flesh *body, tac_vec3 point, tac_skin_hit *hit)
{
    return skin_probe_near(body->field, body->joints, body->among, point, body->span, hit) && hit->distance > 0;
}

static bool is_inside(const flesh *body, tac_vec3 point)
{
    tac_skin_hit hit;
    return skin_probe_near(body->field, body->joints, body->among, point, 0.001f, &hit) && hit.distance <= 0;
}

tac_vec3 flesh_enter(const flesh *body, tac_vec3 point)
{
    tac_skin_hit hit;
    for (int tries = 0; tries < 4 && is_outside(body, point, &hit); tries++)
        point = vec3_mad(hit.point, hit.normal, -0.002f * body->span);
    return point;
}

/* By the sign alone: deep inside, where bones overlap, a distance may be to skin that is buried. */
float flesh_reach(const flesh *body, tac_vec3 from, tac_vec3 way)
{
    float step = body->span / REACH_STEPS, reach = 0;
    for (int i = 0; i < REACH_STEPS && is_inside(body, vec3_mad(from, way, reach + step)); i++)
        reach += step;
    for (int i = 0; i < REACH_HALVINGS; i++) {
        step /= 2;
        if (is_inside(body, vec3_mad(from, way, reach + step)))
            reach += step;
    }
    return reach;
}

/* Moves a point to the middle of its chord, and gives the chord's length. */
static float centre_on_chord(const flesh *body, tac_vec3 *point, tac_vec3 way)
{
    float ahead = flesh_reach(body, *point, way), behind = flesh_reach(body, *point, vec3_scale(way, -1));
    *point = vec3_mad(*point, way, (ahead - behind) / 2);
    return ahead + behind;
}

organ_box flesh_section(const flesh *body, tac_vec3 point)
{
    organ_box section = {.pose = pose_at(flesh_enter(body, point))};
    section.size.z = centre_on_chord(body, &section.pose.position, VEC3_FORWARD);
    section.size.x = centre_on_chord(body, &section.pose.position, VEC3_X);
    return section;
}

/* How far the two faces across one axis have been asked to move toward the other side. */
typedef struct squeeze {
    float low, high;
    float shift; /* of both, when the skin is in the way of the box's middle too */
} squeeze;

static void press(squeeze *axis, float size, float place, float normal, float distance)
{
    float move = fabsf(normal) * normal * clamp(distance, LEAST_MOVE * size, MOST_MOVE * size);
    if (place * normal <= 0)
        axis->shift = fabsf(move) > fabsf(axis->shift) ? -move : axis->shift;
    else if (normal > 0)
        axis->high = fmaxf(axis->high, move);
    else
        axis->low = fmaxf(axis->low, -move);
}

static float shift_of(squeeze axis)
{
    return axis.shift + (axis.low - axis.high) / 2;
}

static float loss_of(squeeze axis)
{
    return axis.low + axis.high + fabsf(axis.shift) / 2;
}

/* Presses each axis by the outline's points that are outside, and gives their share of all its points. */
static float press_by_outline(const flesh *body, organ_box box, const outline_ring *outline, squeeze axes[3])
{
    int points = 0, outside = 0;
    for (const outline_ring *ring = outline; ring->radius > 0; ring++) {
        for (int i = 0; i < RING_POINTS; i++, points++) {
            float angle = 2 * PI * (float)i / RING_POINTS;
            tac_vec3 local = vec3(box.size.x * ring->radius * cosf(angle), box.size.y * ring->y,
                                  box.size.z * (ring->z + ring->radius * sinf(angle)));
            tac_vec3 point = pose_apply(box.pose, local);
            tac_skin_hit hit;
            if (is_inside(body, point) || !is_outside(body, point, &hit))
                continue;
            tac_vec3 normal = quat_unrotate(box.pose.rotation, hit.normal);
            press(&axes[0], box.size.x, local.x, normal.x, hit.distance);
            press(&axes[1], box.size.y, local.y, normal.y, hit.distance);
            press(&axes[2], box.size.z, local.z, normal.z, hit.distance);
            outside++;
        }
    }
    return outside ? (float)outside / (float)points : 0;
}

organ_box flesh_tuck(const flesh *body, organ_box box, const outline_ring *outline)
{
    organ_box best = box;
    float best_worth = -INFINITY, outside = 1;
    for (int pass = 0; pass < TUCK_PASSES && outside > 0; pass++) {
        squeeze axes[3] = {0};
        outside = press_by_outline(body, box, outline, axes);
        float worth = logf(box.size.x * box.size.y * box.size.z) - OUTSIDE_COST * outside;
        if (worth > best_worth) {
            best = box;
            best_worth = worth;
        }
        box.pose.position = pose_apply(box.pose, vec3(shift_of(axes[0]), shift_of(axes[1]), shift_of(axes[2])));
        box.size = vec3_sub(box.size, vec3(loss_of(axes[0]), loss_of(axes[1]), loss_of(axes[2])));
    }
    return best;
}
