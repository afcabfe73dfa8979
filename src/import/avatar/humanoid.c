#include "import/avatar/humanoid.h"

#include "base/vecmath.h"

enum {
    LONGEST_CHAIN = 32,
    FINGER_BONES = 3,
    FEWEST_RIGIFY = 10, /* marked bones, for the unmarked ones to be taken as controls */
    RIGIFY_SPINE = 7,   /* the hips, three of the spine, two of the neck, and the head */
};

typedef struct rig {
    const named_joint *joints;
    int32_t count;
    bool is_rigify;
    int32_t *found;
} rig;

typedef struct chain {
    int32_t joints[LONGEST_CHAIN];
    int count;
} chain;

static bool has_role(const rig *tree, int32_t joint, bone_role role, tac_side side)
{
    const bone_name *name = &tree->joints[joint].name;
    return name->role == role && name->side == side && (name->is_rigify || !tree->is_rigify);
}

static bool is_below(const rig *tree, int32_t joint, int32_t above)
{
    while (joint >= 0 && above >= 0 && tree->joints[joint].parent != above)
        joint = tree->joints[joint].parent;
    return joint >= 0 && above >= 0;
}

/* Being in the right limb counts first, then deforming, then the plainest name, and then being nearest the root. */
static int32_t best(const rig *tree, bone_role role, tac_side side, int32_t above)
{
    int32_t chosen = -1;
    int highest = 0;
    for (int32_t i = 0; i < tree->count; i++) {
        if (!has_role(tree, i, role, side))
            continue;
        int rank = 2000 * is_below(tree, i, above) + 1000 * tree->joints[i].deforms - tree->joints[i].name.prefixes;
        if (chosen < 0 || rank > highest || (rank == highest && is_below(tree, chosen, i))) {
            chosen = i;
            highest = rank;
        }
    }
    return chosen;
}

static int32_t either(int32_t first, int32_t second)
{
    return first >= 0 ? first : second;
}

/* A joint, and those below it with the same role. */
static chain run_from(const rig *tree, int32_t joint)
{
    chain run = {0};
    while (joint >= 0 && run.count < LONGEST_CHAIN) {
        run.joints[run.count++] = joint;
        const bone_name *name = &tree->joints[joint].name;
        int32_t next = -1;
        for (int32_t i = 0; i < tree->count && next < 0; i++)
            next = tree->joints[i].parent == joint && has_role(tree, i, name->role, name->side) ? i : -1;
        joint = next;
    }
    return run;
}

static int32_t last_of(chain run)
{
    return run.count > 0 ? run.joints[run.count - 1] : -1;
}

/* For limbs whose joints are only numbered, and for fingers. */
static void take_run(int32_t *bones, const chain *run, int first, int most)
{
    for (int i = 0; i < most && first + i < run->count; i++)
        bones[i] = run->joints[first + i];
}

static void match_leg(const rig *tree, tac_side side)
{
    int32_t *bones = tree->found + bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
    int32_t thigh = best(tree, ROLE_THIGH, side, -1), leg = best(tree, ROLE_LEG, side, thigh);
    int32_t shin = either(best(tree, ROLE_SHIN, side, thigh), best(tree, ROLE_KNEE, side, thigh));
    chain numbered = run_from(tree, leg);
    if (thigh < 0 && shin < 0 && numbered.count >= 2) {
        take_run(bones, &numbered, 0, 4);
    } else {
        bones[0] = either(thigh, is_below(tree, shin, leg) ? leg : -1);
        bones[1] = is_below(tree, leg, thigh) && best(tree, ROLE_SHIN, side, thigh) < 0 ? leg : either(shin, leg);
    }
    int32_t hip = last_of(run_from(tree, best(tree, ROLE_HIPS, side, -1)));
    if (bones[0] < 0 && bones[1] >= 0 && tree->joints[bones[1]].parent == hip)
        bones[0] = hip;

    int32_t ankle = best(tree, ROLE_ANKLE, side, bones[1]), foot = best(tree, ROLE_FOOT, side, bones[1]);
    bool from_ankle = is_below(tree, foot, ankle);
    bones[2] = either(from_ankle ? ankle : either(foot, ankle), bones[2]);
    bones[3] = either(best(tree, ROLE_TOES, side, bones[2]), from_ankle ? foot : bones[3]);
}

static void match_fingers(const rig *tree, tac_side side)
{
    tac_bone hand = bone_on(side, TAC_BONE_LEFT_HAND);
    bool from_one = best(tree, ROLE_THUMB, side, -1) < 0 && best(tree, ROLE_FINGER_5, side, -1) >= 0;
    for (bone_role role = ROLE_THUMB; role <= ROLE_LITTLE; role++) {
        chain run = run_from(tree, best(tree, role + from_one, side, tree->found[hand]));
        /* Of four, either the first is in the palm, or the last is the tip. */
        bool in_palm = run.count > FINGER_BONES && tree->joints[run.joints[0]].name.is_zero;
        take_run(&tree->found[hand + 1 + FINGER_BONES * (role - ROLE_THUMB)], &run, in_palm, FINGER_BONES);
    }
}

static void match_arm(const rig *tree, tac_side side)
{
    int32_t *bones = tree->found + bone_on(side, TAC_BONE_LEFT_SHOULDER);
    int32_t shoulder = best(tree, ROLE_SHOULDER, side, -1);
    bones[0] = best(tree, ROLE_CLAVICLE, side, -1);
    bones[1] = best(tree, ROLE_UPPER_ARM, side, either(bones[0], shoulder));
    bones[2] = either(best(tree, ROLE_FOREARM, side, bones[1]), best(tree, ROLE_ELBOW, side, bones[1]));
    chain numbered = run_from(tree, bones[1]);
    if (bones[2] < 0 && numbered.count >= 2)
        take_run(bones + 1, &numbered, 0, 3);
    int32_t outer = last_of(run_from(tree, shoulder));

    /* A forearm that hangs from a shoulder by way of something else may just have an upper arm of an odd name. */
    if (bones[1] < 0 && is_below(tree, bones[2], outer) && (bones[0] >= 0 || tree->joints[bones[2]].parent == outer))
        bones[1] = outer;
    if (bones[0] < 0 && shoulder != bones[1])
        bones[0] = shoulder;

    int32_t wrist = best(tree, ROLE_WRIST, side, bones[2]), hand = best(tree, ROLE_HAND, side, bones[2]);
    bones[3] = either(is_below(tree, hand, wrist) ? wrist : either(hand, wrist), bones[3]);
    match_fingers(tree, side);
}

static void match_head(const rig *tree)
{
    int32_t *found = tree->found;
    chain neck = run_from(tree, best(tree, ROLE_NECK, TAC_NO_SIDE, -1));
    chain spine = run_from(tree, best(tree, ROLE_SPINE, TAC_NO_SIDE, -1));
    found[TAC_BONE_NECK] = neck.count > 0 ? neck.joints[0] : -1;
    found[TAC_BONE_HEAD] = best(tree, ROLE_HEAD, TAC_NO_SIDE, found[TAC_BONE_NECK]);
    if (found[TAC_BONE_HEAD] < 0 && neck.count >= 2) {
        found[TAC_BONE_HEAD] = last_of(neck);
    } else if (found[TAC_BONE_HEAD] < 0 && neck.count == 0 && spine.count == RIGIFY_SPINE) {
        found[TAC_BONE_HEAD] = last_of(spine);
        found[TAC_BONE_NECK] = spine.joints[RIGIFY_SPINE - 3];
    }
    found[TAC_BONE_JAW] = best(tree, ROLE_JAW, TAC_NO_SIDE, found[TAC_BONE_HEAD]);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        found[bone_on(side, TAC_BONE_LEFT_EYE)] = best(tree, ROLE_EYE, side, found[TAC_BONE_HEAD]);

    /* A mesh that is only named for an eye or a jaw isn't its bone. */
    for (tac_bone bone = TAC_BONE_LEFT_EYE; bone <= TAC_BONE_JAW; bone++)
        if (!is_below(tree, found[bone], found[TAC_BONE_HEAD]))
            found[bone] = -1;
}

/* Where there is a "hip" and a "pelvis", it is the one that carries the spine too. */
static int32_t find_hips(const rig *tree, int32_t top)
{
    int32_t thigh = tree->found[TAC_BONE_LEFT_UPPER_LEG], fork = -1, lowest_spine = -1;
    for (int32_t joint = top; joint >= 0; joint = tree->joints[joint].parent) {
        bool is_spine = has_role(tree, joint, ROLE_SPINE, TAC_NO_SIDE), has_legs = is_below(tree, thigh, joint);
        if (has_legs && has_role(tree, joint, ROLE_HIPS, TAC_NO_SIDE))
            return joint;
        fork = fork < 0 && has_legs ? joint : fork;
        lowest_spine = is_spine ? joint : lowest_spine;
    }
    int32_t named = best(tree, ROLE_HIPS, TAC_NO_SIDE, -1);
    if (fork >= 0 && has_role(tree, fork, ROLE_ROOT, TAC_NO_SIDE) && !tree->is_rigify)
        return either(named, fork);
    return either(named, tree->is_rigify || fork == lowest_spine ? lowest_spine : -1);
}

static void match_trunk(const rig *tree)
{
    int32_t *found = tree->found, top = either(found[TAC_BONE_NECK], found[TAC_BONE_HEAD]);
    int32_t hips = found[TAC_BONE_HIPS] = find_hips(tree, top);
    chain down = {0};
    for (int32_t joint = top; joint >= 0 && joint != hips; joint = tree->joints[joint].parent)
        if (joint != top && has_role(tree, joint, ROLE_SPINE, TAC_NO_SIDE) && down.count < LONGEST_CHAIN)
            down.joints[down.count++] = joint;
    found[TAC_BONE_SPINE] = either(last_of(down), best(tree, ROLE_SPINE, TAC_NO_SIDE, hips));
    if (down.count >= 2)
        found[TAC_BONE_CHEST] = down.joints[(down.count - 1) / 2];
    if (down.count >= 3)
        found[TAC_BONE_UPPER_CHEST] = down.joints[0];
}

void humanoid_match(const named_joint *joints, size_t count, int32_t found[BONES])
{
    size_t marked = 0;
    for (size_t i = 0; i < count; i++)
        marked += joints[i].name.is_rigify && joints[i].name.role != ROLE_NONE;
    const rig tree = {joints, (int32_t)count, marked >= FEWEST_RIGIFY, found};
    for (int bone = 0; bone < BONES; bone++)
        found[bone] = -1;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        match_leg(&tree, side);
        match_arm(&tree, side);
    }
    match_head(&tree);
    match_trunk(&tree);
    for (int bone = 0; bone < BONES; bone++)
        for (int earlier = 0; earlier < bone; earlier++)
            found[bone] = found[bone] == found[earlier] ? -1 : found[bone];
}

bone_set humanoid_present(const int32_t found[BONES])
{
    bone_set present = 0;
    for (int bone = 0; bone < BONES; bone++)
        present |= found[bone] >= 0 ? BONE_BIT(bone) : 0;
    return present;
}

bool humanoid_check(const int32_t found[BONES], const location *at)
{
    tac_bone missing = bones_first_missing(humanoid_present(found));
    return missing == TAC_NO_BONE ||
           fail_at(at, "lacks the bone \"%s\", which every humanoid needs", BONE_NAMES[missing]);
}

tac_vec3 nearest_axis(tac_vec3 direction)
{
    float x = fabsf(direction.x), y = fabsf(direction.y), z = fabsf(direction.z);
    if (y >= x && y >= z)
        return vec3(0, copysignf(1, direction.y), 0);
    return x > z ? vec3(copysignf(1, direction.x), 0, 0) : vec3(0, 0, copysignf(1, direction.z));
}

static float without_dust(float value)
{
    return fabsf(value) < 1e-6f ? 0 : value;
}

tac_quat turn_upright(tac_vec3 up, tac_vec3 right)
{
    tac_quat stand = quat_between(up, VEC3_UP);
    right = quat_rotate(stand, right);
    tac_quat q = quat_mul(quat_about(VEC3_UP, atan2f(right.z, right.x)), stand);

    /* So that half a turn is exact, though no float is pi. */
    return quat_normalize((tac_quat){without_dust(q.x), without_dust(q.y), without_dust(q.z), without_dust(q.w)});
}
