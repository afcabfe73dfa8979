/* Which way an avatar faces, its units, and where its soles, eyes and crown are. */
#include "import/avatar/humanoid.h"
#include "import/avatar/reading.h"

/* Lengths from the ankles to the head's joint. Outside these, a file isn't in metres. */
#define USUAL_SPAN 1.5f
#define LEAST_SPAN 0.1f
#define GREATEST_SPAN 8.0f
#define VRM_LEEWAY 4.0f /* its standard says metres, so it is believed for longer */

/* A rig that is this near to facing along an axis was meant to. */
#define SQUARE_ENOUGH (15 * DEGREES)

/* A person's, as shares of that span. */
#define ANKLE_HEIGHT 0.055f
#define HEAD_HEIGHT 0.125f
#define FACE_DEPTH 0.07f

static tac_vec3 across(const tac_vec3 *places, tac_bone left)
{
    return vec3_sub(places[bone_on(TAC_RIGHT, left)], places[left]);
}

static tac_vec3 feet_to_head(const tac_vec3 *places)
{
    return vec3_sub(places[TAC_BONE_HEAD], vec3_lerp(places[TAC_BONE_LEFT_FOOT], places[TAC_BONE_RIGHT_FOOT], 0.5f));
}

static float span_of(const tac_vec3 *places)
{
    return vec3_length(feet_to_head(places));
}

tac_quat avatar_measure_turn(const tac_vec3 places[BONES], bool is_y_up)
{
    tac_vec3 up = is_y_up ? VEC3_UP : nearest_axis(feet_to_head(places));
    tac_vec3 right = vec3_add(across(places, TAC_BONE_LEFT_UPPER_LEG), across(places, TAC_BONE_LEFT_UPPER_ARM));
    right = vec3_reject(right, up);
    return turn_upright(up, vec3_angle(right, nearest_axis(right)) < SQUARE_ENOUGH ? nearest_axis(right) : right);
}

bool avatar_check_stance(const tac_vec3 places[BONES], bone_set present, const location *at)
{
    static const tac_bone ends[] = {TAC_BONE_LEFT_LOWER_LEG, TAC_BONE_LEFT_FOOT, TAC_BONE_LEFT_LOWER_ARM,
                                    TAC_BONE_LEFT_HAND};
    float span = span_of(places);
    if (!(feet_to_head(places).y > span / 2))
        return fail_at(at, "its head isn't above its feet");
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        if (!(vec3_distance(places[bone], places[TAC_BONE_HIPS]) < 20 * span) && (present & BONE_BIT(bone)))
            return fail_at(at, "the bone \"%s\" is far from the rest", BONE_NAMES[bone]);
    if (!(vec3_length(places[TAC_BONE_HIPS]) < 1000 * span))
        return fail_at(at, "it is too far from the origin for its size");
    for (size_t i = 0; i < 2 * COUNT_OF(ends); i++) {
        tac_bone end = bone_on(i % 2, ends[i / 2]);
        if (vec3_distance(places[end], places[end - 1]) < 1e-4f * span)
            return fail_at(at, "the bone \"%s\" has no length", BONE_NAMES[end - 1]);
    }
    return true;
}

bool avatar_place_bones(avatar_reading *reading)
{
    tac_avatar_info *info = &reading->out->info;
    const int32_t *nodes = reading->out->nodes;
    tac_vec3 *places = reading->rest.positions;
    reading->rest.present = humanoid_present(nodes);
    for (int bone = 0; bone < BONES; bone++)
        places[bone] = nodes[bone] >= 0 ? reading->file.nodes[nodes[bone]].world.origin : VEC3_ZERO;

    float span = span_of(places), leeway = reading->vrm ? VRM_LEEWAY : 1;
    if (!(span > 1e-6f))
        return fail_at(&reading->file.root, "its head and its feet are in one place");
    info->turn = avatar_measure_turn(places, reading->vrm);
    info->scale = 1;
    if (span < LEAST_SPAN / leeway || span > GREATEST_SPAN * leeway) {
        info->scale = powf(10, roundf(log10f(USUAL_SPAN / span)));
        warn_at(&reading->file.root, "it is %.3g from ankles to head, which can't be metres, so it is scaled by %g",
                span, info->scale);
    }
    reading->to_body = affine_from_pose((tac_pose){VEC3_ZERO, info->turn}, vec3_scale(VEC3_ONE, info->scale));
    for (int bone = 0; bone < BONES; bone++)
        places[bone] = affine_apply(&reading->to_body, places[bone]);
    return avatar_check_stance(places, reading->rest.present, &reading->file.root);
}

typedef struct extent {
    float soles, top, crown, face; /* the last two are of the head alone, without hair */
} extent;

static extent measure_mesh(const avatar_reading *reading)
{
    const skinned_mesh *mesh = &reading->out->mesh;
    extent found = {INFINITY, -INFINITY, -INFINITY, INFINITY};
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const skinned_vertex *vertex = &mesh->vertices.items[i];
        tac_vec3 point = VEC3_ZERO;
        for (int k = 0; k < VERTEX_BONES; k++)
            point =
                vec3_mad(point, pose_apply(reading->unbind[vertex->bones[k]], vertex->position), vertex->weights[k]);
        point = reading->measures_bind ? vertex->position : point;

        /* What is in a hand may reach past either end. */
        if (vertex->bones[0] >= TAC_BONE_LEFT_SHOULDER)
            continue;
        found.top = fmaxf(found.top, point.y);
        if (!vertex->hair)
            found.soles = fminf(found.soles, point.y);
        if (!vertex->hair && vertex->bones[0] == TAC_BONE_HEAD) {
            found.crown = fmaxf(found.crown, point.y);
            found.face = fminf(found.face, point.z);
        }
    }
    return found;
}

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

/* VRM's own point between the eyes. Exporters write zero where nobody set it. */
static bool find_viewpoint(const avatar_reading *reading, tac_vec3 *point)
{
    const json_t *old = json_object_get(json_object_get(reading->vrm, "firstPerson"), "firstPersonBoneOffset");
    const json_t *list = json_object_get(json_object_get(reading->vrm, "lookAt"), "offsetFromHeadBone");
    static const char *const axes[] = {"x", "y", "z"};
    float parts[3];
    for (int i = 0; i < 3; i++) {
        double part = json_number_value(reading->is_old ? json_object_get(old, axes[i]) : json_array_get(list, i));
        parts[i] = (float)fmax(fmin(part, GLTF_FARTHEST), -GLTF_FARTHEST);
    }

    /* VRM 0.x keeps Unity's Z here, which is the opposite of its nodes'. */
    tac_vec3 offset = vec3(parts[0], parts[1], reading->is_old ? -parts[2] : parts[2]);
    const affine *head = &reading->file.nodes[reading->out->nodes[TAC_BONE_HEAD]].world;
    *point = affine_apply(&reading->to_body, affine_apply(head, offset));
    return !vec3_equal(offset, VEC3_ZERO);
}

static tac_vec3 find_eyes(const avatar_reading *reading, const extent *mesh)
{
    const rest_pose *rest = &reading->rest;
    tac_vec3 head = rest->positions[TAC_BONE_HEAD], eyes;
    float span = span_of(rest->positions);
    bone_set both = BONE_BIT(TAC_BONE_LEFT_EYE) | BONE_BIT(TAC_BONE_RIGHT_EYE);
    eyes = vec3_lerp(rest->positions[TAC_BONE_LEFT_EYE], rest->positions[TAC_BONE_RIGHT_EYE], 0.5f);
    if ((rest->present & both) == both && is_within(eyes.y, rest->positions[TAC_BONE_HIPS].y, rest->top))
        return eyes;
    if (find_viewpoint(reading, &eyes) && vec3_distance(eyes, head) < span &&
        is_within(eyes.y, rest->positions[TAC_BONE_HIPS].y, rest->top))
        return eyes;
    float crown = is_within(mesh->crown, head.y, rest->top) ? mesh->crown : rest->top;
    float face = is_within(mesh->face, head.z - span, head.z) ? mesh->face : head.z - FACE_DEPTH * span;

    /* A hat or an aerial raises the crown, and a head's joint may be anywhere in it, so eyelids tell better. */
    float lids = reading->measures_bind ? reading->lids.y : pose_apply(reading->unbind[TAC_BONE_HEAD], reading->lids).y;
    bool has_lids = reading->lids_weight > 0 && is_within(lids, head.y - HEAD_HEIGHT / 2 * span, crown);
    return vec3(head.x, has_lids ? lids : lerp(head.y, crown, 0.42f), lerp(head.z, face, 0.75f));
}

void avatar_measure(avatar_reading *reading)
{
    avatar_file *out = reading->out;
    rest_pose *rest = &reading->rest;
    extent mesh = measure_mesh(reading);
    float span = span_of(rest->positions), head = rest->positions[TAC_BONE_HEAD].y;
    float ankles = fminf(rest->positions[TAC_BONE_LEFT_FOOT].y, rest->positions[TAC_BONE_RIGHT_FOOT].y);
    bool near_zero = is_within(ankles, 0, 0.25f * span);

    /* A VRM stands on y = 0, so what reaches well below that is no sole. */
    if (is_within(mesh.soles, reading->vrm && near_zero ? -0.05f * span : ankles - span, ankles + 0.02f * span))
        rest->floor = mesh.soles;
    else
        rest->floor = near_zero ? 0 : ankles - ANKLE_HEIGHT * span;
    rest->top = is_within(mesh.top, head + 0.02f * span, head + 4 * span) ? mesh.top : head + HEAD_HEIGHT * span;
    rest->eyes = find_eyes(reading, &mesh);

    skeleton_build(&out->bones, rest);
    out->info.height = out->bones.height;
    out->info.eye_height = rest->eyes.y - rest->floor;
    for (int bone = 0; bone < BONES; bone++) {
        tac_pose measured = out->bones.rest[bone];
        out->mesh.bind[bone] = reading->measures_bind ? measured : pose_relative(reading->unbind[bone], measured);
        if (reading->measures_bind)
            out->bones.rest[bone] = pose_mul(reading->unbind[bone], measured);
    }
}
