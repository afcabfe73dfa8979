/* The skull, ribcage, belly and pelvis are fitted to the skin, and the rest is laid out in their boxes, so that the
 * parts keep their places among each other in a body of any shape. The client's models assume these layouts. */
#include "rig/anatomy.h"

#include "base/vecmath.h"
#include "rig/anatomy_box.h"

#define TRUNK (BONE_BIT(TAC_BONE_HEAD + 1) - 1)
#define HEAD (BONE_BIT(TAC_BONE_HEAD) | BONE_BIT(TAC_BONE_JAW))
#define GIRDLES                                                                                                        \
    (BONE_BIT(TAC_BONE_LEFT_SHOULDER) | BONE_BIT(TAC_BONE_RIGHT_SHOULDER) | BONE_BIT(TAC_BONE_LEFT_UPPER_LEG) |        \
     BONE_BIT(TAC_BONE_RIGHT_UPPER_LEG))

/* The share of its width and depth that a part keeps once it touches the skin. The rest is flesh. */
#define UNDER_SKIN 0.92f

static const outline_ring OVAL[] = {
    {0.5f, 0, 0.05f},   {0.44f, 0, 0.25f},  {0.32f, 0, 0.39f},  {0.17f, 0, 0.48f}, {0, 0, 0.5f},
    {-0.17f, 0, 0.48f}, {-0.32f, 0, 0.39f}, {-0.44f, 0, 0.25f}, {-0.5f, 0, 0.05f}, {0, 0, 0},
};
static const outline_ring ROD[] = {{0.45f, 0, 0.45f}, {0, 0, 0.5f}, {-0.45f, 0, 0.45f}, {0, 0, 0}};
static const outline_ring SKULL[] = {
    {0.5f, 0, 0.1f}, {0.36f, 0, 0.4f}, {0.12f, 0, 0.5f}, {-0.15f, -0.06f, 0.4f}, {-0.46f, -0.24f, 0.17f}, {0, 0, 0},
};
static const outline_ring RIBCAGE[] = {
    {0.48f, 0.08f, 0.2f}, {0.3f, 0.03f, 0.4f}, {0.05f, 0, 0.49f}, {-0.2f, 0, 0.5f}, {-0.42f, 0, 0.46f}, {0, 0, 0},
};
static const outline_ring BELLY[] = {{0.4f, 0, 0.46f}, {0, 0, 0.5f}, {-0.4f, 0, 0.4f}, {0, 0, 0}};
static const outline_ring PELVIS[] = {{0.4f, 0, 0.48f}, {0, 0, 0.45f}, {-0.45f, 0, 0.25f}, {0, 0, 0}};

/* A place in another part's box, taken as a unit cube. The body's left is -X, and its front -Z. */
typedef struct layout {
    const char *name;
    tac_vec3 centre, size;
} layout;

static const layout IN_SKULL[] = {
    {"left_brain", {-0.215f, 0.25f, 0.02f}, {0.43f, 0.48f, 0.86f}},
    {"right_brain", {0.215f, 0.25f, 0.02f}, {0.43f, 0.48f, 0.86f}},
};
static const layout IN_RIBCAGE[] = {
    {"heart", {-0.05f, 0.02f, -0.15f}, {0.36f, 0.44f, 0.42f}},
    {"left_lung", {-0.235f, 0.11f, 0.02f}, {0.39f, 0.66f, 0.7f}},
    {"right_lung", {0.235f, 0.12f, 0.02f}, {0.39f, 0.64f, 0.7f}},
    {"liver", {0.09f, -0.32f, -0.05f}, {0.66f, 0.32f, 0.64f}},
    {"stomach", {-0.16f, -0.38f, -0.12f}, {0.48f, 0.34f, 0.4f}},
    {"left_kidney", {-0.21f, -0.5f, 0.22f}, {0.2f, 0.3f, 0.2f}},
    {"right_kidney", {0.21f, -0.56f, 0.22f}, {0.2f, 0.3f, 0.2f}},
    {"left_scapula", {-0.3f, 0.2f, 0.37f}, {0.36f, 0.4f, 0.24f}},
    {"right_scapula", {0.3f, 0.2f, 0.37f}, {0.36f, 0.4f, 0.24f}},
};
static const layout IN_BELLY = {"gut", {0, 0, -0.11f}, {0.86f, 1, 0.68f}};

static const struct {
    const char *names[2];
    tac_bone bone;
    float girth; /* of its ends, as a share of its length */
} LONG_BONES[] = {
    {{"left_humerus", "right_humerus"}, TAC_BONE_LEFT_UPPER_ARM, 0.18f},
    {{"left_radius_and_ulna", "right_radius_and_ulna"}, TAC_BONE_LEFT_LOWER_ARM, 0.19f},
    {{"left_femur", "right_femur"}, TAC_BONE_LEFT_UPPER_LEG, 0.18f},
    {{"left_tibia_and_fibula", "right_tibia_and_fibula"}, TAC_BONE_LEFT_LOWER_LEG, 0.18f},
};

typedef struct fitting {
    anatomy *fitted;
    const skeleton *bones;
    tac_pose joints[BONES];
    flesh whole;
    float hips, trunk; /* the height of the hips, and from there to the shoulders */
} fitting;

static flesh flesh_of(const fitting *fit, bone_set among)
{
    flesh part = fit->whole;
    if (part.among & among)
        part.among &= among;
    return part;
}

static tac_vec3 scaled(tac_vec3 a, tac_vec3 b)
{
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static tac_vec3 point_in(organ_box box, tac_vec3 place)
{
    return pose_apply(box.pose, scaled(place, box.size));
}

static organ_box under_skin(const flesh *body, organ_box box, const outline_ring *outline)
{
    box = flesh_tuck(body, box, outline);
    box.size = scaled(box.size, vec3(UNDER_SKIN, 1, UNDER_SKIN));
    return box;
}

static void add(fitting *fit, const char *name, tac_bone bone, organ_box box)
{
    box.pose.position = flesh_enter(&fit->whole, box.pose.position);
    box = flesh_tuck(&fit->whole, box, OVAL);
    /* Tucking may have left its middle in a cleft, and that is where a finger is pointed. */
    box.pose.position = flesh_enter(&fit->whole, box.pose.position);
    if (!skeleton_has(fit->bones, bone))
        bone = skeleton_parent(fit->bones, bone);
    fit->fitted->organs[fit->fitted->count++] = TAC_DEF(
        tac_organ, .name = name, .bone = bone, .pose = pose_relative(fit->joints[bone], box.pose), .size = box.size);
}

static void add_inside(fitting *fit, tac_bone bone, organ_box around, const layout *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tac_pose pose = {point_in(around, parts[i].centre), around.pose.rotation};
        add(fit, parts[i].name, bone, (organ_box){pose, scaled(parts[i].size, around.size)});
    }
}

/* A box with its Y from one point to the other. */
static organ_box between(tac_vec3 from, tac_vec3 to, float width, float depth)
{
    tac_quat turn = quat_between(VEC3_UP, vec3_direction(vec3_sub(to, from), VEC3_UP));
    return (organ_box){{vec3_lerp(from, to, 0.5f), turn}, {width, fmaxf(vec3_distance(from, to), 0.001f), depth}};
}

/* It keeps to the skin of `among`, which goes with it in any pose. */
static void add_rod(fitting *fit, const char *name, tac_bone bone, bone_set among, tac_vec3 from, tac_vec3 to,
                    float girth)
{
    flesh body = flesh_of(fit, among);
    organ_box box = between(flesh_enter(&body, from), flesh_enter(&body, to), girth, girth);
    add(fit, name, bone, under_skin(&body, box, ROD));
}

/* The bone of the back that carries a height. */
static tac_bone back_bone_at(const fitting *fit, float height)
{
    tac_bone bone = TAC_BONE_UPPER_CHEST;
    while (bone > TAC_BONE_HIPS && (!skeleton_has(fit->bones, bone) || fit->joints[bone].position.y > height))
        bone--;
    return bone;
}

static organ_box section_at(const fitting *fit, float height)
{
    flesh body = flesh_of(fit, TRUNK | GIRDLES);
    tac_vec3 start = fit->joints[back_bone_at(fit, height)].position;
    return flesh_section(&body, vec3(start.x, height, start.z));
}

/* From the hip joints to the shoulders' in a person. In a body shaped like an egg, the legs leave no room under their
 * joints for a pelvis, and the chest goes on above the arms, with no neck to end it. */
static void measure_trunk(fitting *fit)
{
    const int steps = 6;
    float hips = fit->joints[TAC_BONE_LEFT_UPPER_LEG].position.y, height = fit->bones->height;
    float shoulders = fmaxf(fit->joints[TAC_BONE_LEFT_UPPER_ARM].position.y, hips + 0.1f * height);
    organ_box middle = section_at(fit, (hips + shoulders) / 2);
    float crotch = middle.pose.position.y, step = (shoulders - hips) / (4 * (float)steps);
    for (int i = 0; i < 3 * steps; i++) {
        organ_box lower = section_at(fit, crotch - step);
        if (lower.size.z < middle.size.z / 2 || lower.pose.position.y > crotch - step / 2)
            break;
        crotch -= step;
    }

    float highest = lerp(hips, height, 0.55f);
    bool neckless = highest > shoulders;
    for (int i = 0; neckless && i <= steps; i++) {
        float level = lerp(shoulders, lerp(highest, height, 0.3f), (float)i / (float)steps);
        neckless = section_at(fit, level).size.x > 0.8f * middle.size.x;
    }
    shoulders = neckless ? highest : shoulders;
    fit->hips = clamp(lerp(crotch, shoulders, 0.09f), hips, lerp(hips, shoulders, 0.35f));
    fit->trunk = shoulders - fit->hips;
}

/* `low` and `high` are shares of the way from the hips to the shoulders. `widest` is a share of its height. */
static organ_box fit_trunk(const fitting *fit, float low, float high, float widest, const outline_ring *outline)
{
    flesh body = flesh_of(fit, TRUNK | GIRDLES);
    float middle = fit->hips + fit->trunk * (low + high) / 2, height = fit->trunk * (high - low);
    organ_box box = section_at(fit, middle);
    box.size =
        vec3(clamp(box.size.x, height / 8, widest * height), height, clamp(box.size.z, height / 8, widest * height));
    return under_skin(&body, box, outline);
}

static organ_box larger(organ_box a, organ_box b)
{
    return a.size.x * a.size.y * a.size.z >= b.size.x * b.size.y * b.size.z ? a : b;
}

/* It starts above the ribs, also where head and body are one shape. */
static organ_box fit_skull(const fitting *fit, float lowest)
{
    flesh body = flesh_of(fit, HEAD | TRUNK);
    tac_vec3 joint = fit->joints[TAC_BONE_HEAD].position, low = VEC3_ZERO, high = VEC3_ZERO;
    if (body.among & BONE_BIT(TAC_BONE_HEAD))
        skin_bounds(body.field, TAC_BONE_HEAD, &low, &high);
    tac_vec3 middle =
        flesh_section(&body, vec3(joint.x, fmaxf(joint.y + (low.y + high.y) / 2, lowest), joint.z)).pose.position;
    float top = middle.y + flesh_reach(&body, middle, VEC3_UP);
    float bottom = fminf(fmaxf(joint.y + low.y, lowest), top - 0.04f * fit->bones->height);
    float height = top - bottom;

    organ_box box = flesh_section(&body, vec3(middle.x, bottom + 0.6f * height, middle.z));
    box.pose.position.y = bottom + height / 2;
    box.size =
        vec3(clamp(box.size.x, height / 4, 0.95f * height), height, clamp(box.size.z, height / 4, 1.1f * height));
    /* A collar under the chin would draw it down into the trunk, so the head's skin alone is tried too. */
    flesh head = flesh_of(fit, HEAD);
    box = larger(under_skin(&body, box, SKULL), under_skin(&head, box, SKULL));
    box.size.y *= 0.95f;
    return box;
}

static void add_spine(fitting *fit, organ_box pelvis, organ_box ribs, organ_box skull, tac_bone chest)
{
    tac_vec3 sacrum = point_in(pelvis, vec3(0, 0.2f, 0.26f)), waist = point_in(ribs, vec3(0, -0.36f, 0.34f));
    tac_vec3 nape = point_in(ribs, vec3(0, 0.5f, 0.24f)), atlas = point_in(skull, vec3(0, -0.14f, 0.12f));
    float girth = fminf(0.3f * ribs.size.z, 0.14f * fit->trunk);
    add_rod(fit, "cervical_spine", TAC_BONE_NECK, TRUNK | GIRDLES, nape, atlas, 0.8f * girth);
    add_rod(fit, "thoracic_spine", chest, TRUNK | GIRDLES, waist, nape, girth);
    add_rod(fit, "lumbar_spine", TAC_BONE_SPINE, TRUNK | GIRDLES, sacrum, waist, 1.15f * girth);
}

/* Most of the box round a hand's or a foot's skin, with that of the bone beyond it if `next` is one. */
static organ_box fit_extremity(const fitting *fit, tac_bone bone, tac_bone next)
{
    float least = 0.01f * fit->bones->height;
    tac_vec3 low = vec3(-least, -least, -least), high = vec3(least, least, least);
    if (fit->whole.among & BONE_BIT(bone))
        skin_bounds(fit->whole.field, bone, &low, &high);
    if (next != TAC_NO_BONE && (fit->whole.among & BONE_BIT(next))) {
        tac_vec3 next_low, next_high;
        skin_bounds(fit->whole.field, next, &next_low, &next_high);
        low.z = fminf(low.z, next_low.z + fit->bones->offsets[next].z);
    }
    /* A hand without finger joints has the fingers' skin too. */
    if (next == TAC_NO_BONE && !skeleton_has(fit->bones, bone_on(bone_side(bone), TAC_BONE_LEFT_MIDDLE_PROXIMAL))) {
        low.x *= 0.55f;
        high.x *= 0.55f;
    }
    /* A boot's shaft is no part of the foot. */
    if (next != TAC_NO_BONE)
        high.y = fmaxf(least, low.y + 2 * least);
    tac_vec3 centre = pose_apply(fit->joints[bone], vec3_lerp(low, high, 0.5f));
    return (organ_box){pose_at(centre), scaled(vec3_sub(high, low), vec3(0.85f, 0.95f, 0.85f))};
}

static void add_limbs(fitting *fit, tac_side side, organ_box ribs)
{
    bool left = side == TAC_LEFT;
    tac_vec3 shoulder = fit->joints[bone_on(side, TAC_BONE_LEFT_UPPER_ARM)].position;
    tac_vec3 notch = point_in(ribs, vec3(left ? -0.04f : 0.04f, 0.41f, -0.17f));
    add_rod(fit, left ? "left_clavicle" : "right_clavicle", bone_on(side, TAC_BONE_LEFT_SHOULDER), TRUNK | GIRDLES,
            vec3_mad(shoulder, VEC3_UP, 0.04f * fit->trunk), notch, 0.045f * fit->trunk);

    for (size_t i = 0; i < COUNT_OF(LONG_BONES); i++) {
        tac_bone bone = bone_on(side, LONG_BONES[i].bone);
        tac_vec3 near = fit->joints[bone].position, far = fit->joints[bone + 1].position;
        add_rod(fit, LONG_BONES[i].names[side], bone, BONE_BIT(bone) | BONE_BIT(bone + 1), far, near,
                LONG_BONES[i].girth * vec3_distance(near, far));
    }
    tac_bone hand = bone_on(side, TAC_BONE_LEFT_HAND), foot = bone_on(side, TAC_BONE_LEFT_FOOT);
    add(fit, left ? "left_hand_bones" : "right_hand_bones", hand, fit_extremity(fit, hand, TAC_NO_BONE));
    add(fit, left ? "left_foot_bones" : "right_foot_bones", foot, fit_extremity(fit, foot, foot + 1));
}

void anatomy_fit(anatomy *fitted, const skeleton *bones, const skin *field)
{
    fitting fit = {.fitted = fitted, .bones = bones};
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        fit.joints[bone] = pose_at(skeleton_place(bones, bone));
    fit.whole = (flesh){field, fit.joints, skin_bones(field), bones->height / 2};
    measure_trunk(&fit);
    fitted->count = 0;

    organ_box ribs = fit_trunk(&fit, 0.45f, 1.1f, 1.6f, RIBCAGE);
    organ_box belly = fit_trunk(&fit, 0.03f, 0.45f, 2.2f, BELLY);
    organ_box pelvis = fit_trunk(&fit, -0.15f, 0.27f, 2, PELVIS);
    organ_box skull = fit_skull(&fit, point_in(ribs, vec3(0, 0.55f, 0)).y);
    tac_bone chest = back_bone_at(&fit, ribs.pose.position.y);

    add_inside(&fit, TAC_BONE_HEAD, skull, IN_SKULL, COUNT_OF(IN_SKULL));
    add_inside(&fit, chest, ribs, IN_RIBCAGE, COUNT_OF(IN_RIBCAGE));
    add_inside(&fit, back_bone_at(&fit, belly.pose.position.y), belly, &IN_BELLY, 1);
    add(&fit, "skull", TAC_BONE_HEAD, skull);
    add(&fit, "ribcage", chest, ribs);
    add(&fit, "pelvis", TAC_BONE_HIPS, pelvis);
    add_spine(&fit, pelvis, ribs, skull, chest);
    add_limbs(&fit, TAC_LEFT, ribs);
    add_limbs(&fit, TAC_RIGHT, ribs);
}
