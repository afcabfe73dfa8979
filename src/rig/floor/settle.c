/* Gauss-Newton steps on a sum of squared misses, with each angle kept in its range. */
#include "rig/floor/settle.h"

#include "base/vecmath.h"

#include <string.h>

#define FLOOR_WEIGHT 60.0f
#define OVERLAP_WEIGHT 30.0f
#define LONGEST_STEP 0.5f
#define SMALLEST_STEP 0.002f
#define HALVINGS 6

/* The share of a thigh or an arm bone that counts as its knee or elbow. */
#define JOINT_END 0.4f

/* How much farther a knee stands out than the ball that fits inside it. */
#define KNEECAP 1.25f

typedef struct sums {
    const bulk *body;
    puppet posed;
    float cost;
    float slope[FREEDOMS];
    float curve[FREEDOMS][FREEDOMS]; /* the lower triangle */
} sums;

static tac_side support_side(support which)
{
    return which > SUPPORT_ELBOW ? TAC_RIGHT : TAC_LEFT;
}

puppet_part support_part(support which)
{
    static const puppet_part left[] = {
        PUPPET_PELVIS, PUPPET_CHEST, PUPPET_CHEST, PUPPET_HEAD, PUPPET_FOOT,
        PUPPET_FOOT,   PUPPET_FOOT,  PUPPET_SHIN,  PUPPET_HAND, PUPPET_FOREARM,
    };
    return part_on(support_side(which), left[support_kind(which)]);
}

typedef struct spot {
    puppet_part part;
    tac_vec3 point;
} spot;

static spot lower_of(spot so_far, const bulk *body, const puppet *posed, puppet_part part, tac_vec3 near, float range)
{
    tac_vec3 point = bulk_lowest_near(body, posed, part, near, range);
    return point.y < so_far.point.y ? (spot){part, point} : so_far;
}

/* The end of a long bone's skin at one of its two joints. */
static spot lower_end(spot so_far, const bulk *body, const puppet *posed, puppet_part part, bool far_end)
{
    tac_vec3 along = body->bones->offsets[part_bone(part) + 1], size;
    size = vec3_reject(vec3_sub(body->parts[part].high, body->parts[part].low), vec3_direction(along, VEC3_UP));
    float range = hypotf(JOINT_END * vec3_length(along), 0.35f * vec3_length(size));
    return lower_of(so_far, body, posed, part, far_end ? along : VEC3_ZERO, range);
}

static spot support_spot(const bulk *body, const puppet *posed, support which)
{
    puppet_part part = support_part(which);
    support kind = support_kind(which);
    spot found = {part, posed->parts[part].position};
    if (kind == SUPPORT_KNEE || kind == SUPPORT_ELBOW)
        return lower_end(lower_end(found, body, posed, part, false), body, posed, part - 1, true);
    if (part == PUPPET_CHEST && body->parts[part].reach == 0)
        part = PUPPET_WAIST;
    found = (spot){part, bulk_lowest_near(body, posed, part, VEC3_ZERO, INFINITY)};
    if (kind == SUPPORT_SEAT)
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            found = lower_end(found, body, posed, part_on(side, PUPPET_THIGH), false);
    else if (kind == SUPPORT_BALL || kind == SUPPORT_FOOT)
        found = lower_of(found, body, posed, part + 1, VEC3_ZERO, INFINITY);
    return found;
}

float support_height(const bulk *body, const puppet *posed, support which)
{
    return support_spot(body, posed, which).point.y;
}

/* ---- Misses ---- */

/* Adds how fast each freedom moves a part's point along `push`, and turns the part about `turn`. */
static void add_rates(const sums *sum, spot where, tac_vec3 push, tac_vec3 turn, float rates[FREEDOMS])
{
    for (uint64_t left = sum->body->movers[where.part]; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        if (i < FIRST_ANGLE) {
            rates[i] += sum->body->size * vec3_dot(sum->posed.axes[i], push);
            continue;
        }
        tac_vec3 arm = vec3_sub(where.point, sum->posed.pivots[i]);
        rates[i] += vec3_dot(sum->posed.axes[i], vec3_add(vec3_cross(arm, push), turn));
    }
}

static void add_miss(sums *sum, float miss, const float rates[FREEDOMS])
{
    int used[FREEDOMS], count = 0;
    sum->cost += miss * miss;
    for (int i = 0; i < FREEDOMS; i++) {
        if (rates[i] == 0)
            continue;
        used[count++] = i;
        sum->slope[i] += rates[i] * miss;
        for (int j = 0; j < count; j++)
            sum->curve[i][used[j]] += rates[i] * rates[used[j]];
    }
}

/* A point is `miss` too far along a direction, from the world or from the part `from`. */
static void miss_place(sums *sum, spot where, puppet_part from, tac_vec3 direction, float miss, float weight)
{
    float rates[FREEDOMS] = {0}, scale = weight / sum->body->size;
    if (weight == 0)
        return;
    add_rates(sum, where, vec3_scale(direction, scale), VEC3_ZERO, rates);
    if (from != PUPPET_PARTS)
        add_rates(sum, (spot){from, where.point}, vec3_scale(direction, -scale), VEC3_ZERO, rates);
    add_miss(sum, scale * miss, rates);
}

static void miss_turn(sums *sum, puppet_part part, tac_vec3 axis, tac_vec3 turn, float weight)
{
    float rates[FREEDOMS] = {0};
    if (weight == 0)
        return;
    add_rates(sum, (spot){part, VEC3_ZERO}, VEC3_ZERO, vec3_scale(axis, weight), rates);
    add_miss(sum, weight * vec3_dot(turn, axis), rates);
}

static void miss_angles(sums *sum, const settle_goals *goals, const puppet_angles *angles)
{
    const float places[FIRST_ANGLE] = {goals->steady[0], 0, goals->steady[1]};
    for (int i = 0; i < FREEDOMS; i++) {
        freedom joint = i < FIRST_ANGLE ? (freedom){.stiffness = 0.1f + places[i]} : puppet_freedom(i);
        float weight = joint.stiffness * (i < FIRST_ANGLE ? 1 : 1 + goals->stiffer[joint.part]);
        float miss = weight * (angles->all[i] - goals->wanted.all[i]) / (i < FIRST_ANGLE ? sum->body->size : 1);
        sum->cost += miss * miss;
        sum->slope[i] += weight * miss;
        sum->curve[i][i] += weight * weight;
    }
}

static void miss_pin(sums *sum, puppet_part part, const part_pin *pin)
{
    if (pin->level == 0 && pin->tilt == 0)
        return;
    const tac_pose *now = &sum->posed.parts[part];
    spot where = {part, pose_apply(*now, pin->point)};
    tac_vec3 off = vec3_sub(where.point, pin->at.position), turn = quat_error(pin->at.rotation, now->rotation);
    if (pin->heading == 0) {
        tac_vec3 up = quat_rotate(now->rotation, quat_unrotate(pin->at.rotation, VEC3_UP));
        turn = quat_error(QUAT_IDENTITY, quat_between(VEC3_UP, up));
    }
    for (int i = 0; i < 3; i++) {
        tac_vec3 axis = sum->posed.axes[i];
        miss_place(sum, where, PUPPET_PARTS, axis, vec3_dot(off, axis), i == 1 ? pin->upright : pin->level);
        miss_turn(sum, part, axis, turn, i == 1 ? pin->heading : pin->tilt);
    }
}

static void miss_floor(sums *sum, puppet_part part, float clearance)
{
    const part_bulk *own = &sum->body->parts[part];
    const tac_pose *now = &sum->posed.parts[part];
    tac_vec3 up = quat_unrotate(now->rotation, VEC3_UP);
    for (int i = 0; now->position.y - own->reach < clearance && i < own->count; i++) {
        float miss = now->position.y + vec3_dot(own->points[i], up) - clearance;
        if (miss < 0)
            miss_place(sum, (spot){part, pose_apply(*now, own->points[i])}, PUPPET_PARTS, VEC3_UP, miss, FLOOR_WEIGHT);
    }
}

/* The palm lies on the front of the thigh, and may slide along it. At the knee it lies on top. */
static void miss_lap(sums *sum, tac_side side, float share, float weight)
{
    const bulk *body = sum->body;
    puppet_part hand = part_on(side, PUPPET_HAND), thigh = part_on(side, PUPPET_THIGH);
    const bulk_ball *balls = &body->balls[side * SIDE_BALLS];
    const tac_pose *on = &sum->posed.parts[thigh];
    spot where = {hand, pose_apply(sum->posed.parts[hand], balls[BALL_PALM].centre)};
    tac_vec3 front = quat_rotate(on->rotation, VEC3_FORWARD);
    tac_vec3 out = vec3_direction(vec3_lerp(front, VEC3_UP, smoothstep((share - 0.8f) / 0.2f)), VEC3_UP);
    float thickness = KNEECAP * balls[BALL_KNEE].radius + balls[BALL_PALM].radius;
    tac_vec3 core = pose_apply(*on, vec3_scale(body->bones->offsets[part_bone(thigh) + 1], share));
    tac_vec3 off = vec3_sub(where.point, vec3_mad(core, out, thickness));
    tac_vec3 back = quat_rotate(sum->posed.parts[hand].rotation, VEC3_UP);
    tac_vec3 turn = quat_error(QUAT_IDENTITY, quat_between(out, back));
    for (int i = 0; i < 3; i++) {
        tac_vec3 axis = quat_rotate(quat_between(front, out), quat_rotate(on->rotation, sum->posed.axes[i]));
        miss_place(sum, where, thigh, axis, vec3_dot(off, axis), i == 1 ? 0.5f * weight : weight);
        miss_turn(sum, hand, axis, turn, i == 2 ? 0 : 0.15f * weight);
    }
}

/* Enough of them to probe the trunk, head and legs. */
static void rough_joints(const bulk *body, const puppet *posed, tac_pose joints[BONES])
{
    for (tac_bone bone = 0; bone < TAC_BONE_LEFT_SHOULDER; bone++) {
        joints[bone] = posed->parts[body->carriers[bone]];
        if (part_bone(body->carriers[bone]) != bone)
            joints[bone].position = pose_apply(joints[tac_bone_parent(bone)], body->bones->offsets[bone]);
    }
}

static bool ball_hits(const bulk *body, const puppet *posed, const tac_pose joints[BONES], const bulk_ball *ball,
                      tac_skin_hit *hit)
{
    tac_vec3 centre = pose_apply(posed->parts[ball->part], ball->centre);
    return skin_probe_near(body->field, joints, ball->avoids, centre, ball->radius, hit);
}

static void miss_overlaps(sums *sum, const float allowed[BULK_BALLS])
{
    const bulk *body = sum->body;
    tac_pose joints[BONES];
    rough_joints(body, &sum->posed, joints);
    for (int i = 0; i < BULK_BALLS; i++) {
        const bulk_ball *ball = &body->balls[i];
        tac_skin_hit hit;
        if (!ball_hits(body, &sum->posed, joints, ball, &hit) || hit.distance + allowed[i] >= ball->radius)
            continue;
        spot where = {ball->part, pose_apply(sum->posed.parts[ball->part], ball->centre)};
        miss_place(sum, where, body->carriers[hit.bone], hit.normal, hit.distance + allowed[i] - ball->radius,
                   OVERLAP_WEIGHT);
    }
}

void settle_measure_overlaps(const bulk *body, const puppet *posed, float overlaps[BULK_BALLS])
{
    tac_pose joints[BONES];
    rough_joints(body, posed, joints);
    for (int i = 0; i < BULK_BALLS; i++) {
        tac_skin_hit hit;
        overlaps[i] = ball_hits(body, posed, joints, &body->balls[i], &hit) ? body->balls[i].radius - hit.distance : 0;
    }
}

static void add_up(sums *sum, const bulk *body, const settle_goals *goals, const puppet_angles *angles)
{
    memset(sum, 0, sizeof *sum);
    sum->body = body;
    puppet_pose(body->bones, angles, &sum->posed);
    miss_angles(sum, goals, angles);
    for (puppet_part part = 0; part < PUPPET_PARTS; part++) {
        miss_pin(sum, part, &goals->pins[part]);
        miss_floor(sum, part, goals->clearances[part]);
    }
    for (support which = 0; which < SUPPORTS; which++)
        if (goals->touching[which] > 0) {
            spot lowest = support_spot(body, &sum->posed, which);
            miss_place(sum, lowest, PUPPET_PARTS, VEC3_UP, lowest.point.y, goals->touching[which]);
        }
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        if (goals->lap[side] > 0)
            miss_lap(sum, side, goals->lap_share, goals->lap[side]);
    miss_overlaps(sum, goals->overlaps);
}

/* ---- Steps ---- */

/* By elimination, which uses up the sums. Going from the limbs' ends toward the hips keeps most zeros zero. */
static void solve_step(sums *sum, float step[FREEDOMS])
{
    for (int i = FREEDOMS - 1; i >= 0; i--) {
        float *row = sum->curve[i];
        row[i] = fmaxf(row[i], 0.01f);
        for (int j = 0; j < i; j++) {
            if (row[j] == 0)
                continue;
            float factor = row[j] / row[i];
            for (int k = 0; k <= j; k++)
                sum->curve[j][k] -= factor * row[k];
            sum->slope[j] -= factor * sum->slope[i];
        }
    }
    for (int i = 0; i < FREEDOMS; i++) {
        float left = -sum->slope[i];
        for (int j = 0; j < i; j++)
            left -= sum->curve[i][j] * step[j];
        step[i] = left / sum->curve[i][i];
    }
}

/* An angle that a step would take out of its range goes to the end of it, and the others make up for that. */
static void bounded_step(const sums *sum, const puppet_angles *angles, float step[FREEDOMS])
{
    const float stop = 1e6f;
    sums held = *sum;
    uint64_t stopped = 0, before;
    do {
        sums used = held;
        solve_step(&used, step);
        before = stopped;
        for (int i = FIRST_ANGLE; i < FREEDOMS; i++) {
            freedom range = puppet_freedom(i);
            float to = angles->all[i] + step[i];
            if ((stopped >> i & 1) || (to >= range.low && to <= range.high))
                continue;
            stopped |= (uint64_t)1 << i;
            held.curve[i][i] += stop;
            held.slope[i] -= stop * (clamp(to, range.low, range.high) - angles->all[i]);
        }
    } while (stopped != before);
}

static puppet_angles stepped(const bulk *body, const puppet_angles *from, const float step[FREEDOMS], float share)
{
    puppet_angles to = *from;
    for (int i = 0; i < FIRST_ANGLE; i++)
        to.all[i] += share * step[i] * body->size;
    for (int i = FIRST_ANGLE; i < FREEDOMS; i++)
        to.all[i] = clamp(to.all[i] + share * step[i], puppet_freedom(i).low, puppet_freedom(i).high);
    return to;
}

void settle(const bulk *body, const settle_goals *goals, int steps, puppet_angles *angles)
{
    sums sum;
    float step[FREEDOMS] = {0};
    *angles = stepped(body, angles, step, 0);
    add_up(&sum, body, goals, angles);
    for (; steps > 0; steps--) {
        float before = sum.cost, longest = 0;
        bounded_step(&sum, angles, step);
        for (int i = 0; i < FREEDOMS; i++)
            longest = fmaxf(longest, fabsf(step[i]));
        float share = LONGEST_STEP / fmaxf(longest, LONGEST_STEP);
        puppet_angles tried;
        for (int halved = 0;; halved++) {
            if (halved > HALVINGS || share * longest < SMALLEST_STEP / 4)
                return;
            tried = stepped(body, angles, step, share);
            add_up(&sum, body, goals, &tried);
            if (sum.cost < before)
                break;
            share /= 2;
        }
        *angles = tried;
        if (longest < SMALLEST_STEP)
            return;
    }
}
