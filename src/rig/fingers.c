#include "rig/fingers.h"

#include "base/array.h"
#include "base/vecmath.h"

/* Flesh gives this much, and a gap this small is a touch. */
#define GIVE 0.001f
#define TOUCH 0.0005f
#define NEAR_ENOUGH 0.0045f

/* No wider gap is measured. */
#define SIGHT 0.08f

/* The curl of a finger that is stretched for something big, and of one that squeezes something small. */
#define STRAIGHT (-0.2f)
#define SQUEEZED 1.15f

typedef struct solver {
    tac_side side;
    int finger;
    finger_obstacle obstacle;
} solver;

/* The gaps to the shape of the two bones next to the palm, and of the tip. */
typedef struct gaps {
    float bone[3];
} gaps;

static gaps measure(const solver *hand, finger_angles angles, int first_bone)
{
    /* The first bone starts in the palm, and the last is so short that its tip stands for it. */
    static const float starts[3] = {0.6f, 0, 1};
    const finger_obstacle *solid = &hand->obstacle;
    tac_vec3 joints[4];
    finger_places(hand->side, hand->finger, angles, joints);
    float heights[4], lift = vec3_equal(solid->out, VEC3_ZERO) ? 2 * SIGHT : -FINGER_RADIUS;
    for (int i = 0; i < 4; i++)
        heights[i] = vec3_dot(vec3_sub(joints[i], solid->point), solid->out) + lift;
    gaps found = {{INFINITY, INFINITY, INFINITY}};
    for (int i = first_bone; i < 3; i++) {
        float gap = lesser(lesser(lerp(heights[i], heights[i + 1], starts[i]), heights[i + 1]), SIGHT);
        if (solid->distance)
            gap = solid->distance(solid->shape, vec3_lerp(joints[i], joints[i + 1], starts[i]), joints[i + 1], gap);
        found.bone[i] = gap;
    }
    return found;
}

static float least_gap(const gaps *found)
{
    return lesser(found->bone[0], lesser(found->bone[1], found->bone[2]));
}

static finger_angles part_way(finger_angles from, finger_angles to, int first_joint, float t)
{
    for (int i = first_joint; i < 3; i++)
        from.joint[i] = lerp(from.joint[i], to.joint[i], t);
    return from;
}

/* Turns the joints from `first` on toward `to`, in steps that no bone can cross its gap in. Returns the furthest bone
 * that has touched, or 2 if the finger got all the way. */
static int close_joints(const solver *hand, finger_angles *angles, finger_angles to, int first)
{
    /* No point of a finger is further than this from its knuckle. */
    const float reach = 0.09f;
    float sweep = 1e-6f;
    for (int i = first; i < 3; i++)
        sweep += fabsf(to.joint[i] - angles->joint[i]) * reach * (float)(3 - i) / 3;

    finger_angles from = *angles;
    float t = 0;
    gaps found = measure(hand, from, first);
    for (int step = 0; step < 40 && t < 1; step++) {
        float next = lesser(t + (greater(least_gap(&found), 0) + GIVE) / sweep, 1);
        gaps ahead = measure(hand, part_way(from, to, first, next), first);
        /* A bone that touches but is turning away stops nothing. */
        for (int i = 2; i >= first; i--)
            if (ahead.bone[i] < -TOUCH && ahead.bone[i] < found.bone[i])
                return i;
        t = next;
        found = ahead;
        *angles = part_way(from, to, first, t);
    }
    return 2;
}

/* The straightest pose that is clear: stretched if there is room, else tucked in. Failing that, the least buried. */
static finger_angles clear_start(const solver *hand)
{
    finger_angles best = finger_curl(hand->finger, STRAIGHT);
    float widest = -INFINITY;
    for (int i = 0; i <= 12 && widest < -GIVE; i++) {
        finger_angles angles = finger_curl(hand->finger, lerp(STRAIGHT, 1, (float)i / 12));
        gaps found = measure(hand, angles, 0);
        if (least_gap(&found) > widest) {
            widest = least_gap(&found);
            best = angles;
        }
    }
    return best;
}

/* Each bone that touches stops its own joint and those before it, and the rest go on. */
static finger_angles close_toward(const solver *hand, finger_angles to)
{
    finger_angles angles = clear_start(hand);
    for (int first = 0; first < 3;)
        first = close_joints(hand, &angles, to, first) + 1;
    return angles;
}

finger_angles finger_avoid(tac_side side, int finger, finger_angles wanted, finger_obstacle obstacle)
{
    solver hand = {side, finger, obstacle};
    gaps found = measure(&hand, wanted, 0);
    return least_gap(&found) >= -GIVE ? wanted : close_toward(&hand, wanted);
}

/* How far the tip is from lying on the shape, with a heavy cost for being inside it anywhere. */
static float misfit(const solver *hand, finger_angles angles)
{
    gaps found = measure(hand, angles, 0);
    return greater(found.bone[2], 0) + 20 * greater(-least_gap(&found) - GIVE, 0);
}

/* One end of each angle's range. */
static finger_angles range_end(int finger, bool high)
{
    bool thumb = finger == FINGER_THUMB;
    finger_angles end = finger_curl(finger, !high ? STRAIGHT : thumb ? 1.7f : 1.3f);
    end.joint[FINGER_SPREAD] = (!high ? -8.0f : thumb ? 60.0f : 8.0f) * DEGREES;
    return end;
}

/* The best of a coarse sweep of the finger's whole range. */
static finger_angles best_of_range(const solver *hand)
{
    finger_angles low = range_end(hand->finger, false);
    finger_angles high = range_end(hand->finger, true);
    finger_angles best = low;
    float least = INFINITY;
    for (int spread = 0; spread < (hand->finger == FINGER_THUMB ? 3 : 1); spread++) {
        for (int i = 0; i < 25; i++) {
            int knuckle = i / 5;
            finger_angles tried = part_way(low, high, 1, (float)(i % 5) / 4);
            tried.joint[0] = lerp(low.joint[0], high.joint[0], (float)knuckle / 4);
            tried.joint[FINGER_SPREAD] = high.joint[FINGER_SPREAD] * (float)spread / 2;
            float cost = misfit(hand, tried);
            best = cost < least ? tried : best;
            least = lesser(least, cost);
        }
    }
    return best;
}

/* Closing can wrap a finger right round something thin, or past something small. This brings its tip back onto it. */
static finger_angles settle_tip(const solver *hand, finger_angles angles)
{
    static const float moves[][FINGER_ANGLES] = {{0, 0, 0, 1}, {0, 0, 1},  {0, 1, 0},  {1, 0, 0}, {0, 1, 1},
                                                 {-1, 1, 1},   {-1, 2, 1}, {0, -1, 2}, {-1, 0, 2}};
    finger_angles low = range_end(hand->finger, false);
    finger_angles high = range_end(hand->finger, true);
    float least = misfit(hand, angles);
    float step = 12 * DEGREES;
    for (int round = 0; round < 16 && least > 2 * GIVE && step > DEGREES; round++) {
        finger_angles from = angles;
        float before = least;
        for (size_t i = 0; i < 2 * COUNT_OF(moves); i++) {
            finger_angles tried;
            for (int j = 0; j < FINGER_ANGLES; j++)
                tried.joint[j] =
                    clamp(from.joint[j] + moves[i / 2][j] * (i % 2 ? -step : step), low.joint[j], high.joint[j]);
            float cost = misfit(hand, tried);
            if (cost < least) {
                least = cost;
                angles = tried;
            }
        }
        step /= least > before - TOUCH / 2 ? 2 : 1;
    }
    return angles;
}

finger_angles finger_wrap(tac_side side, int finger, finger_obstacle obstacle)
{
    solver hand = {side, finger, obstacle};
    finger_angles closed = close_toward(&hand, finger_curl(finger, SQUEEZED));
    finger_angles settled = settle_tip(&hand, closed);
    if (misfit(&hand, settled) < NEAR_ENOUGH)
        return settled;
    finger_angles found_anew = settle_tip(&hand, best_of_range(&hand));
    if (misfit(&hand, found_anew) < NEAR_ENOUGH)
        return found_anew;
    /* A finger that can't reach the shape just closes, rather than pointing at it. */
    gaps found = measure(&hand, closed, 0);
    return least_gap(&found) < -2 * GIVE ? settled : finger_avoid(side, finger, finger_curl(finger, 1), obstacle);
}
