/* A blueprint and a placement become body definitions. */
#include "import/model/model.h"

#include "base/sized.h"
#include "base/text.h"
#include "import/tables.h"

#include <string.h>

/* Of a whole model once it is scaled, in metres. */
#define SMALLEST 0.001f
#define FARTHEST 1000.0f

/* What frees a joint's travel. */
#define ANY_TRAVEL 1000.0f

enum {
    MOVING_HULLS = 32,
    STATIC_HULLS = 128,
};

typedef struct body_name {
    char text[TAC_NAME_SIZE];
} body_name;

typedef struct placer {
    tac_model *model;
    tac_body_def given;  /* as the caller has it, where zero leaves a value to the file */
    tac_body_def *whole; /* its checked copy */
    float scale, density;
    bool merged;      /* the file's bodies become one */
    size_t main;      /* the one that keeps the name */
    float file_mass;  /* of all that move */
    body_name *names; /* of each */
    const location *at;
} placer;

float mass_from_density(const tac_part *parts, size_t count, float density, const location *at)
{
    float mass = density * parts_volume(parts, count), allowed = body_key_clamp("mass", mass);
    if (!(density > 0))
        return fail_at(AT_KEY(at, "density"), "must be above 0 kg/m3, but is %g", density);
    if (!(mass <= allowed))
        return fail_at(AT_KEY(at, "density"), "gives a mass of %g kg, and the limit is %g", mass, allowed);
    return allowed;
}

static bool check_scale(const placer *job)
{
    bounds box = job->model->plan.extent;
    float size = vec3_distance(box.low, box.high) * job->scale;
    float reach = fmaxf(vec3_length(box.low), vec3_length(box.high)) * job->scale;
    if (!(job->scale > 0))
        return fail_at(job->at, "its \"scale\" must be above 0, but is %g", job->scale);
    if (!(size >= SMALLEST))
        return fail_at(job->at, "is only %g m across; give it a \"scale\" that makes it %g m or more", size, SMALLEST);
    if (!(reach <= FARTHEST))
        return refuse_at(job->at, TAC_ERROR_LIMIT,
                         "reaches %g m from its origin; give it a \"scale\" that keeps it within %g m", reach,
                         FARTHEST);
    return true;
}

static bool is_taken(const placer *job, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(job->names[i].text, job->names[index].text) == 0)
            return true;
    return strcmp(job->whole->name, job->names[index].text) == 0;
}

/* Nodes may share a name, and so may long ones once they are cut; those get a number. */
static void name_body(placer *job, size_t index)
{
    char *name = job->names[index].text, full[TAC_NAME_SIZE];
    text_format(full, sizeof full, "%s/%s", job->whole->name, job->model->plan.bodies.items[index].label);
    text_copy(name, TAC_NAME_SIZE, index == job->main ? job->whole->name : full);
    for (size_t number = index; index != job->main && is_taken(job, index); number += MAX_MODEL_BODIES) {
        char ending[TAC_NAME_SIZE];
        text_format(ending, sizeof ending, "#%zu", number);
        text_copy(name, TAC_NAME_SIZE - strlen(ending), full);
        text_copy(name + strlen(name), strlen(ending) + 1, ending);
    }
}

static tac_pose scaled(const placer *job, tac_pose pose)
{
    return (tac_pose){vec3_scale(pose.position, job->scale), quat_normalize(pose.rotation)};
}

/* A lone body's frame is the model's, so that it is where the placement says. */
static tac_pose frame_of(const placer *job, size_t index)
{
    const blueprint *plan = &job->model->plan;
    return job->merged || plan->bodies.count == 1 ? POSE_IDENTITY : scaled(job, plan->bodies.items[index].frame);
}

/* A model's meshes share the work that one may take, in equal parts. */
static int64_t share_effort(const blueprint *plan)
{
    int64_t meshes = 0;
    for (size_t i = 0; i < plan->bodies.count; i++)
        meshes += plan->bodies.items[i].colliders.surface.indices.count > 0;
    return DECOMPOSE_EFFORT / (meshes > 0 ? meshes : 1);
}

static bool fit_parts(const placer *job, size_t index, bool moving, part_list *parts)
{
    blueprint *plan = &job->model->plan;
    size_t first = job->merged ? 0 : index, count = job->merged ? plan->bodies.count : 1, end = first + count,
           fewest = 0;
    for (size_t i = first; i < end; i++)
        fewest += colliders_count(&plan->bodies.items[i].colliders);
    if (fewest > TAC_MAX_PARTS)
        return refuse_at(job->at, TAC_ERROR_LIMIT, "has %zu colliders, and the limit for one body is %d", fewest,
                         TAC_MAX_PARTS);
    size_t room = 1 + (TAC_MAX_PARTS - fewest) / (count > 1 ? count : 1), wanted = moving ? MOVING_HULLS : STATIC_HULLS;
    int64_t effort = share_effort(plan);
    for (size_t i = first; i < end; i++) {
        body_plan *body = &plan->bodies.items[i];
        tac_pose pose = pose_relative(frame_of(job, index), scaled(job, body->frame));
        if (!colliders_fit(&body->colliders, job->scale, wanted < room ? wanted : room, effort, pose, parts, job->at))
            return false;
    }
    return true;
}

static bool weigh(const placer *job, const body_plan *body, tac_body_def *def)
{
    float given = job->whole->mass;
    if (job->density != 0)
        def->mass = mass_from_density(def->parts, def->part_count, job->density, job->at);
    else if (given > 0)
        def->mass = job->merged ? given : body_key_clamp("mass", given * (body->mass / job->file_mass));
    else
        def->mass = body->mass;
    return def->mass > 0;
}

/* The placement's own velocity and spin move the whole model as one. */
static void set_motion(const placer *job, const body_plan *body, tac_body_def *def)
{
    const tac_body_def *whole = job->whole;
    tac_quat turn = quat_mul(whole->pose.rotation, body->frame.rotation);
    tac_vec3 arm = vec3_sub(def->pose.position, pose_mul(whole->pose, frame_of(job, job->main)).position);
    def->velocity =
        vec3_add(vec3_add(whole->velocity, vec3_cross(whole->spin, arm)), quat_rotate(turn, body->velocity));
    def->spin = vec3_add(whole->spin, quat_rotate(turn, body->spin));
}

/* Travel is in the file's units, and so is scaled with it. */
static tac_joint place_joint(const placer *job, const joint_plan *plan)
{
    tac_joint joint = plan->joint;
    joint.to = plan->to == GLTF_NONE ? NULL : job->names[plan->to].text;
    joint.pose = pose_relative(frame_of(job, plan->body), scaled(job, joint.pose));
    for (int i = 0; i < 3; i++) {
        joint.low[i] = fmaxf(joint.low[i] * job->scale, -ANY_TRAVEL);
        joint.high[i] = fminf(joint.high[i] * job->scale, ANY_TRAVEL);
    }
    if (joint.kind == TAC_JOINT_SLIDER) {
        joint.limits[0] = fmaxf(joint.limits[0] * job->scale, -ANY_TRAVEL);
        joint.limits[1] = fminf(joint.limits[1] * job->scale, ANY_TRAVEL);
        joint.rest *= job->scale;
    }
    return joint;
}

/* The placement's joints come first, so that they keep their numbers in messages. */
static bool add_joints(const placer *job, size_t index, tac_joint joints[TAC_MAX_JOINTS], tac_body_def *def)
{
    const blueprint *plan = &job->model->plan;
    for (size_t i = 0; i < def->joint_count; i++)
        joints[i] = def->joints[i];
    for (size_t i = 0; !job->merged && i < plan->joints.count; i++) {
        if (plan->joints.items[i].body != index)
            continue;
        if (def->joint_count == TAC_MAX_JOINTS)
            return refuse_at(job->at, TAC_ERROR_LIMIT, "\"%s\" has more than %d joints", def->name, TAC_MAX_JOINTS);
        joints[def->joint_count++] = place_joint(job, &plan->joints.items[i]);
    }
    def->joints = def->joint_count > 0 ? joints : NULL;
    return true;
}

/* The placement gives these in the model's frame, since that is the one its author can see. */
static void move_fixtures(placer *job)
{
    tac_body_def *whole = job->whole;
    tac_pose frame = frame_of(job, job->main);
    for (size_t i = 0; i < whole->grab_point_count; i++)
        ((tac_grab_point *)whole->grab_points)[i].pose = pose_relative(frame, whole->grab_points[i].pose);
    for (size_t i = 0; i < whole->joint_count; i++)
        ((tac_joint *)whole->joints)[i].pose = pose_relative(frame, whole->joints[i].pose);
    for (size_t i = 0; i < whole->socket_count; i++)
        ((tac_socket *)whole->sockets)[i].pose = pose_relative(frame, whole->sockets[i].pose);
    if (whole->inertia)
        ((tac_inertia *)whole->inertia)->pose = pose_relative(frame, whole->inertia->pose);
}

static tac_body_def inherit(const placer *job, size_t index)
{
    const body_plan *body = &job->model->plan.bodies.items[index];
    const tac_body_def *whole = job->whole, *given = &job->given;
    tac_body_def def = index == job->main ? *whole
                                          : TAC_DEF(tac_body_def, .drag = whole->drag, .no_grab = whole->no_grab,
                                                    .layer = whole->layer, .hold = whole->hold, .color = whole->color,
                                                    .material = whole->material);
    def.name = job->names[index].text;
    def.pose = pose_mul(whole->pose, frame_of(job, index));
    def.friction = given->friction != 0 ? given->friction : body->friction;
    def.restitution = given->restitution != 0 ? given->restitution : body->restitution;
    def.gravity_scale = given->gravity_scale != 0 ? given->gravity_scale : body->gravity_scale;
    return def;
}

static bool add_body(const placer *job, size_t index, const part_list *parts, bool moving, body_defs *bodies)
{
    const tac_model *model = job->model;
    const body_plan *body = &model->plan.bodies.items[index];
    tac_pose origin = pose_inverse(frame_of(job, index));
    tac_body_def def = inherit(job, index);
    def.parts = parts->items;
    def.part_count = parts->count;
    tac_look look =
        TAC_DEF(tac_look, .path = model->info.path, .asset = model->asset, .pose = origin, .scale = job->scale);
    look.nodes = job->merged || model->plan.bodies.count == 1 ? NULL : body->drawn.items;
    def.look = model->plan.has_meshes ? &look : NULL;

    if (moving && !weigh(job, body, &def))
        return false;
    if (moving)
        set_motion(job, body, &def);
    tac_inertia inertia = body->inertia;
    if (moving && !def.inertia && inertia.struct_size > 0) {
        inertia.pose = pose_mul(pose_mul(origin, scaled(job, body->frame)), scaled(job, inertia.pose));
        inertia.moments = vec3_scale(inertia.moments, def.mass / body->mass * job->scale * job->scale);
        def.inertia = &inertia;
    }

    tac_joint joints[TAC_MAX_JOINTS];
    if (!add_joints(job, index, joints, &def))
        return false;
    tac_body_def *copy = schema_copy(&BODY_SCHEMA, &def, job->at);
    if (copy && (array_push(bodies, copy) || fail_memory(job->at)))
        return true;
    free(copy);
    return false;
}

static bool add_bodies(placer *job, body_defs *bodies)
{
    const blueprint *plan = &job->model->plan;
    bool weighed = job->whole->mass > 0 || job->density != 0, frozen = job->given.mass == TAC_ZERO;
    for (size_t i = 0; i < plan->bodies.count; i++)
        job->file_mass += plan->bodies.items[i].mass;
    job->merged = job->file_mass > 0 ? frozen : weighed;
    job->main = job->file_mass > 0 && !job->merged ? plan->static_count : 0;
    move_fixtures(job);

    bool ok = true;
    for (size_t i = 0; ok && i < (job->merged ? 1 : plan->bodies.count); i++) {
        bool moving = job->merged ? weighed : i >= plan->static_count;
        part_list parts = {0};
        name_body(job, i);
        ok = fit_parts(job, i, moving, &parts) && add_body(job, i, &parts, moving, bodies);
        parts_free(&parts);
    }
    return ok;
}

/* Checks all of the caller's body that can be checked without its shape. */
static bool read_given(placer *job, const tac_body_def *body)
{
    if (!body || !sized_read(&job->given, sizeof job->given, body))
        return fail_at(job->at, "the placement needs a body, made with TAC_DEF");
    if (job->given.parts || job->given.look)
        return fail_at(job->at, "can have no other shape or look than its model's");
    if (job->given.mass != 0 && job->density != 0)
        return fail_at(job->at, "has both a \"mass\" and a \"density\"");
    tac_body_def shaped = job->given;
    shaped.struct_size = sizeof shaped;
    shaped.parts = &TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 1);
    shaped.part_count = 1;

    /* Its warnings wait for the real bodies, which may turn out to have a mass. */
    tac_warning_fn warn = job->at->in->options.warn;
    job->at->in->options.warn = NULL;
    job->whole = schema_copy(&BODY_SCHEMA, &shaped, job->at);
    job->at->in->options.warn = warn;
    return job->whole != NULL;
}

bool model_place(tac_model *model, const tac_placement *placement, body_defs *bodies, const location *at)
{
    placer job = {.model = model,
                  .scale = placement->scale != 0 ? placement->scale : 1,
                  .density = placement->density,
                  .names = calloc(model->plan.bodies.count, sizeof *job.names),
                  .at = at};
    bool ok = job.names ? read_given(&job, placement->body) && check_scale(&job) && add_bodies(&job, bodies)
                        : fail_memory(at);
    free(job.names);
    free(job.whole);
    return ok;
}
