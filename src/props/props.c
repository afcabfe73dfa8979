#include "props/props.h"

#include "base/error.h"
#include "base/text.h"
#include "import/defs.h"
#include "physics/measure.h"
#include "props/layers.h"

/* Sharp edges make the engine's contacts slow and jumpy. */
#define EDGE_ROUNDING 0.001f

/* Without it, a rope or a pendulum swings for minutes. */
#define DANGLING_DRAG 0.8f

const field motion_fields[] = {
    FIELD(physics_motion, pose, FIELD_FLOATS),
    FIELD(physics_motion, velocity, FIELD_FLOATS),
    FIELD(physics_motion, spin, FIELD_FLOATS),
    {0},
};

const field prop_fields[] = {
    FIELD(prop_state, id, FIELD_UINTS),
    FIELD(prop_state, body, FIELD_UINTS),
    FIELD_OF(prop_state, motion, physics_motion, motion_fields),
    FIELD(prop_state, contact_scale, FIELD_FLOATS),
    FIELD(prop_state, ignored_layers, FIELD_UINTS),
    FIELD_OF(prop_state, seat, coupling, coupling_fields),
    FIELD(prop_state, socket, FIELD_UINTS),
    FIELD(prop_state, handled, FIELD_BOOL),
    FIELD(prop_state, senders, FIELD_UINTS),
    FIELD(prop_state, slow_seconds, FIELD_FLOATS),
    FIELD(prop_state, stray, FIELD_BOOL),
    {0},
};

static physics_layers layers_of(const prop *item)
{
    const tac_body_def *def = item->def;
    return (physics_layers){(def->mass > 0 ? LAYER_PROP : LAYER_STATIC) | USER_LAYERS(1U << def->layer),
                            ~item->state.ignored_layers};
}

static float drag_of(const tac_body_def *def)
{
    for (size_t i = 0; def->drag == 0 && i < def->joint_count; i++)
        if ((def->joints[i].kind == TAC_JOINT_BALL || def->joints[i].kind == TAC_JOINT_CUSTOM) &&
            def->joints[i].friction == 0)
            return DANGLING_DRAG;
    return def->drag;
}

static bool make_body(props *scenery, prop *item, tac_error *error)
{
    const tac_body_def *def = item->def;
    physics_body_def body = {
        .id = item->state.body,
        .tag = tag_make(TAG_PROP, item->state.id.index),
        .parts = def->parts,
        .part_count = def->part_count,
        .rounding = EDGE_ROUNDING,
        .motion = item->state.motion,
        .layers = layers_of(item),
        .mass = def->mass,
        .friction = def->friction,
        .restitution = def->restitution,
        .drag = drag_of(def),
        .gravity_scale = def->gravity_scale,
        .inertia = def->inertia,
        .swept = true,
    };
    item->state.body = physics_body_create(scenery->engine, &body, error);
    if (!item->state.body)
        return error_prefix(error, "body \"%s\"", def->name);
    item->mass = physics_body_get_mass(scenery->engine, item->state.body);
    physics_body_scale_contact_mass(scenery->engine, item->state.body, item->state.contact_scale);
    if (item->state.contact_scale > 1)
        scenery->loaded.items[scenery->loaded.count++] = item;
    return true;
}

static bool admit(props *scenery, prop *item, tac_error *error)
{
    const char *name = item->def->name;
    tac_body *id = &item->state.id;
    if (slots_find(&scenery->all, name))
        return error_set(error, TAC_ERROR_INVALID, "there is already a body named \"%s\"", name);
    if (scenery->all.used >= TAC_MAX_BODIES || id->index >= TAC_MAX_BODIES)
        return error_set(error, TAC_ERROR_LIMIT, "a world holds at most %d bodies", TAC_MAX_BODIES);
    if (!array_reserve(&scenery->loaded, scenery->all.used + 1) ||
        !array_reserve(&scenery->rolling, scenery->all.used + 1))
        return error_memory(error);
    if (!slots_add(&scenery->all, item, name, &id->index, &id->generation))
        return error_set(error, TAC_ERROR_MEMORY, "there is no place for body \"%s\"", name);
    if (make_body(scenery, item, error))
        return true;
    slots_remove(&scenery->all, id->index);
    return false;
}

static void free_prop(prop *item)
{
    free(item->def);
    free(item);
}

prop *props_add(props *scenery, const tac_body_def *def, const prop_state *saved, tac_error *error)
{
    prop *item = calloc(1, sizeof *item);
    if (!item) {
        error_memory(error);
        return NULL;
    }
    item->def = body_def_copy(def, error);
    if (item->def) {
        bool moves = item->def->mass > 0;
        physics_motion start = {item->def->pose, moves ? item->def->velocity : VEC3_ZERO,
                                moves ? item->def->spin : VEC3_ZERO};
        item->state = saved ? *saved : (prop_state){.motion = start};
        item->state.motion.pose = pose_normalize(item->state.motion.pose);
        item->state.contact_scale = fmaxf(item->state.contact_scale, 1);
        if (admit(scenery, item, error)) {
            props_regroup(scenery, item);
            return item;
        }
    }
    free_prop(item);
    return NULL;
}

void props_remove(props *scenery, prop *item)
{
    for (size_t i = scenery->loaded.count; i-- > 0;)
        if (scenery->loaded.items[i] == item)
            array_remove(&scenery->loaded, i);
    for (int group = 0; group < PROP_GROUPS; group++)
        index_set_put(&scenery->groups[group], item->state.id.index, false);
    physics_body_destroy(scenery->engine, item->state.body);
    slots_remove(&scenery->all, item->state.id.index);
    free_prop(item);
}

void props_free(props *scenery)
{
    for (size_t i = 0; i < scenery->all.all.count; i++)
        if (scenery->all.all.items[i].item)
            free_prop(scenery->all.all.items[i].item);
    array_free(&scenery->all.all);
    array_free(&scenery->loaded);
    array_free(&scenery->rolling);
}

prop *props_get(const props *scenery, tac_body id)
{
    return slots_get(&scenery->all, id.index, id.generation);
}

prop *props_of_body(const props *scenery, physics_body body)
{
    uint32_t tag = body ? physics_body_get_tag(scenery->engine, body) : 0;
    return tag_kind_of(tag) == TAG_PROP ? scenery->all.all.items[tag_index(tag)].item : NULL;
}

static void note_change(props *scenery, const prop *item)
{
    for (int group = PROPS_RESTLESS; group <= PROPS_CHANGED; group++)
        index_set_put(&scenery->groups[group], item->state.id.index, true);
}

void props_regroup(props *scenery, prop *item)
{
    const bool member[] = {
        [PROPS_CARRIERS] = item->def->socket_count > 0,
        [PROPS_MARKERS] = item->def->marker,
        [PROPS_FIXED] = item->def->mass == 0,
        [PROPS_SOCKETED] = is_socketed(item),
        [PROPS_CARRIED] = is_carried(item),
        [PROPS_STRAY] = item->state.stray,
    };
    for (size_t group = 0; group < COUNT_OF(member); group++)
        index_set_put(&scenery->groups[group], item->state.id.index, member[group]);
    note_change(scenery, item);
}

void props_publish_changes(props *scenery)
{
    index_set_move(&scenery->groups[PROPS_CHANGED], &scenery->groups[PROPS_CHANGING]);
}

void props_sense(props *scenery)
{
    physics_bodies stirred = physics_take_stirred(scenery->engine);
    for (size_t i = 0; i < stirred.count; i++) {
        prop *item = props_of_body(scenery, stirred.items[i]);
        if (!item)
            continue;
        note_change(scenery, item);
        physics_motion motion = physics_body_get_motion(scenery->engine, item->state.body);
        if (motion_is_finite(motion)) {
            item->state.motion = motion;
            continue;
        }
        props_set_motion(scenery, item, (physics_motion){.pose = item->state.motion.pose});
        event_about(events_add(scenery->events, TAC_EVENT_RESET), item);
    }
}

void props_set_motion(props *scenery, prop *item, physics_motion motion)
{
    if (!pose_equal(motion.pose, body_pose(scenery->engine, item->state.body)))
        physics_body_set_pose(scenery->engine, item->state.body, motion.pose);
    physics_body_set_velocity(scenery->engine, item->state.body, motion.velocity, motion.spin);
    item->state.motion = physics_body_get_motion(scenery->engine, item->state.body);
    note_change(scenery, item);
}

void props_set_mask(props *scenery, prop *item, uint32_t mask)
{
    item->state.ignored_layers = ~mask;
    physics_body_set_layers(scenery->engine, item->state.body, layers_of(item));
}

tac_vec3 prop_centre(const prop *item)
{
    return pose_apply(item->state.motion.pose, item->mass.centre);
}

static float part_extent(const tac_part *part, tac_vec3 along)
{
    switch (part->kind) {
    case TAC_PART_BOX:
        return vec3_dot(part->size, vec3(fabsf(along.x), fabsf(along.y), fabsf(along.z))) / 2;
    case TAC_PART_SPHERE:
        return part->radius;
    case TAC_PART_CAPSULE:
        return fabsf(along.y) * (part->height / 2 - part->radius) + part->radius;
    case TAC_PART_CYLINDER:
        return fabsf(along.y) * part->height / 2 + hypotf(along.x, along.z) * part->radius;
    case TAC_PART_HULL:
        break;
    }
    float extent = -INFINITY;
    for (size_t i = 0; i < part->point_count; i++)
        extent = fmaxf(extent, vec3_dot(part->points[i], along));
    return extent;
}

float prop_extent(const prop *item, tac_vec3 from, tac_vec3 along)
{
    float extent = -INFINITY;
    for (size_t i = 0; i < item->def->part_count; i++) {
        const tac_part *part = &item->def->parts[i];
        extent = fmaxf(extent, vec3_dot(vec3_sub(part->pose.position, from), along) +
                                   part_extent(part, quat_unrotate(part->pose.rotation, along)));
    }
    return extent;
}

bool props_in_sight(const props *scenery, tac_vec3 eye, tac_vec3 point, physics_body seen, physics_body also_clear)
{
    /* A prop's nearest point may lie on what it rests on, so the look stops a little short. */
    const float slack = 0.003f;
    tac_part ray = sphere_probe(eye, 0);
    tac_vec3 path = vec3_sub(point, eye);
    physics_filter others = {.mask = LAYERS_SCENERY, .ignore = {seen, also_clear}};
    physics_hit blocker;
    return !physics_cast(scenery->engine, &ray, vec3_sub(path, vec3_limit(path, slack)), others, &blocker);
}

tac_event *event_with(tac_event *event, const prop *other)
{
    if (other) {
        event->other = other->state.id;
        text_copy(event->other_name, sizeof event->other_name, other->def->name);
    }
    return event;
}

tac_event *event_about(tac_event *event, const prop *item)
{
    if (item) {
        event->body = item->state.id;
        text_copy(event->body_name, sizeof event->body_name, item->def->name);
    }
    return event;
}
