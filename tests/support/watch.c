#include "support/watch.h"

#include "rig/hand_model.h"
#include "rig/limb.h"

const char *const PEOPLE[] = {"robot.vrm", "avatars/arla.vrm0.vrm", "avatars/zombie.vrm0.vrm",
                              "avatars/mannequin_male.glb", NULL};
const char *const OTHER_SHAPES[] = {"avatars/avocado.vrm0.vrm", "avatars/chill_penguin.vrm0.vrm",
                                    "avatars/debug_robot.vrm1.vrm", "avatars/expressions_sample.vrm1.vrm", NULL};

tac_mode mode_of(const watch *seen)
{
    return character_of(&seen->set, seen->kai).mode;
}

tac_vec3 place_of(const watch *seen, tac_bone bone)
{
    return bone_of(&seen->set, seen->kai, bone).position;
}

watch watch_open(const char *avatar, uint32_t rate)
{
    const tac_avatar *loaded = avatar_named(avatar);
    watch seen = {.set = stage_open(rate, NULL), .name = avatar};
    seen.set.head = (tac_pose){{0, 1.6f, -1}, quat_about(VEC3_UP, PI)};
    seen.kai = add_character(&seen.set, (tac_character_def){.avatar = loaded, .pose = POSE_IDENTITY});
    seen.mass = character_of(&seen.set, seen.kai).mass;
    watch_reset(&seen);
    return seen;
}

void watch_close(watch *seen)
{
    stage_close(&seen->set);
}

void watch_reset(watch *seen)
{
    *seen = (watch){
        seen->set, seen->kai, seen->name, seen->mass, .legs_apart = INFINITY, .start = place_of(seen, TAC_BONE_HIPS)};
    tac_pose pose;
    for (tac_bone bone = 0; tac_bone_name(bone); bone++)
        if (tac_character_get_joint(seen->set.world, seen->kai, bone, &pose))
            seen->last[bone] = pose.position;
}

/* ---- Measuring ---- */

static void measure_feet(watch *seen, tac_mode mode)
{
    tac_balance balance = TAC_DEF(tac_balance);
    bool balancing = tac_character_get_balance(seen->set.world, seen->kai, &balance);
    tac_vec3 corners[8];
    size_t count = 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_vec3 ankle = level(seen->last[bone_on(side, TAC_BONE_LEFT_FOOT)]);
        bool planted = balancing && balance.planted[side] && mode == TAC_MODE_STANDING;
        if (planted && seen->anchored[side])
            seen->slide = fmaxf(seen->slide, vec3_distance(ankle, seen->anchors[side]));
        else
            seen->anchors[side] = ankle;
        seen->anchored[side] = planted;
        for (int i = 0; balance.planted[side] && i < 4; i++)
            corners[count++] = balance.soles[side][i];
    }
    /* Outside a convex shape, a point is further along some direction than all of it. */
    for (int turn = 0; balancing && turn < 32; turn++) {
        tac_vec3 way = ahead_of(2 * PI * (float)turn / 32);
        float furthest = -INFINITY;
        for (size_t i = 0; i < count; i++)
            furthest = fmaxf(furthest, vec3_dot(corners[i], way));
        seen->off_soles = fmaxf(seen->off_soles, vec3_dot(balance.pressure, way) - furthest);
    }
    seen->torque = fmaxf(seen->torque, balance.upright_torque);
}

static tac_vec3 down_leg(const watch *seen, tac_side side, int step)
{
    const tac_vec3 *leg = &seen->last[bone_on(side, TAC_BONE_LEFT_UPPER_LEG)];
    return step < 10 ? vec3_lerp(leg[0], leg[1], (float)step / 10) : vec3_lerp(leg[1], leg[2], (float)step / 10 - 1);
}

static void measure_limbs(watch *seen)
{
    for (int left = 3; left <= 20; left++)
        for (int right = left > 8 ? left - 5 : 3; right <= 20 && right <= left + 5; right++)
            seen->legs_apart = fminf(seen->legs_apart,
                                     vec3_distance(down_leg(seen, TAC_LEFT, left), down_leg(seen, TAC_RIGHT, right)));
    const tac_bone uppers[] = {TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_RIGHT_UPPER_ARM, TAC_BONE_LEFT_UPPER_LEG,
                               TAC_BONE_RIGHT_UPPER_LEG};
    for (size_t i = 0; i < COUNT_OF(uppers); i++) {
        tac_bone upper = uppers[i];
        tac_vec3 lower = quat_unrotate(bone_of(&seen->set, seen->kai, upper).rotation,
                                       vec3_sub(seen->last[upper + 2], seen->last[upper + 1]));
        seen->backward =
            fmaxf(seen->backward, atan2f(vec3_dot(lower, limb_bend(upper)), vec3_dot(lower, limb_along(upper))));
    }
}

void watch_tick(watch *seen)
{
    size_t before = seen->set.events.count;
    tick(&seen->set);
    for (size_t i = before; i < seen->set.events.count; i++)
        seen->steps += seen->set.events.items[i].type == TAC_EVENT_STEPPED;
    tac_pose pose;
    for (tac_bone bone = 0; tac_bone_name(bone); bone++) {
        if (bone_is_finger(bone) || !tac_character_get_joint(seen->set.world, seen->kai, bone, &pose))
            continue;
        seen->speed = fmaxf(seen->speed, vec3_distance(pose.position, seen->last[bone]) / seen->set.dt);
        seen->last[bone] = pose.position;
    }
    tac_character_state state = character_of(&seen->set, seen->kai);
    seen->modes |= 1U << state.mode;
    seen->joint_gap = fmaxf(seen->joint_gap, state.joint_gap);
    seen->travel = fmaxf(seen->travel, vec3_length(level(vec3_sub(seen->last[TAC_BONE_HIPS], seen->start))));
    measure_feet(seen, state.mode);
    measure_limbs(seen);
}

/* ---- Acting ---- */

void watch_for(watch *seen, float seconds)
{
    watch_move(seen, VEC3_ZERO, VEC3_ZERO, seconds);
}

void watch_move(watch *seen, tac_vec3 left, tac_vec3 right, float seconds)
{
    long ticks = lroundf(seconds / seen->set.dt);
    for (long i = 0; i < ticks; i++) {
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
            tac_vec3 *place = &seen->set.hands[side].pose.position;
            *place = vec3_mad(*place, side == TAC_LEFT ? left : right, 1 / (float)ticks);
        }
        watch_tick(seen);
    }
}

float watch_settle(watch *seen, float most)
{
    float seconds = 0, still = 0;
    while (still < 1) {
        size_t steps = seen->steps;
        watch_tick(seen);
        tac_character_state state = character_of(&seen->set, seen->kai);
        seconds += seen->set.dt;
        still = state.mode == TAC_MODE_STANDING && steps == seen->steps && vec3_length(state.velocity) < 0.1f
                    ? still + seen->set.dt
                    : 0;
        if (seconds - still > most)
            return INFINITY;
    }
    return seconds - still;
}

void shove(watch *seen, tac_vec3 velocity)
{
    direct(&seen->set, TAC_COMMAND_PUSH,
           (tac_command){.bone = TAC_BONE_CHEST, .impulse = vec3_scale(velocity, seen->mass)});
}

void ask(watch *seen, const char *action, const tac_vec3 *place)
{
    direct(&seen->set, TAC_COMMAND_ACT, (tac_command){.action = action, .place = place});
}

tac_vec3 skin_toward(const watch *seen, tac_vec3 inside, tac_vec3 from_direction)
{
    tac_vec3 point = inside;
    while (skin_at(&seen->set, seen->kai, point).distance < 0)
        point = vec3_mad(point, from_direction, MM);
    return point;
}

tac_pose palm_at(tac_side side, tac_vec3 point, tac_vec3 facing, tac_vec3 fingers, float gap)
{
    return (tac_pose){vec3_mad(point, facing, -gap - PALM_SIZE.x / 2),
                      quat_aiming(palm_normal(side), vec3(0, -1, 0), facing, fingers)};
}
