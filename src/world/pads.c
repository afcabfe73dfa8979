#include "world/pads.h"

#include "physics/measure.h"
#include "touch/flesh.h"

#define SKIN_ON_SKIN 0.5f

/* A light press and its friction. */
#define UNFELT_FORCE (1.15f * LIGHT_FORCE)

/* A fingertip gives way under this much more than the flesh law asks, as when it closes on a limb against the palm. */
#define FINGER_STRENGTH 3.0f

/* So does any pad that has appeared this far in the skin, which could otherwise be wedged with any force. */
#define SUNK 0.004f

int contacts_add_toucher(contact_list *list, toucher who)
{
    if (list->toucher_count == MAX_TOUCHERS)
        return -1;
    list->touchers[list->toucher_count] = who;
    return (int)list->toucher_count++;
}

void contacts_add(contact_list *list, contact made)
{
    if (list->count < MAX_CONTACTS)
        list->contacts[list->count++] = made;
}

static int group_for(pads *set, const pad_source *source, physics_body touched)
{
    for (size_t i = 0; i < set->group_count; i++)
        if (set->groups[i].a == source->body && set->groups[i].b == touched)
            return set->groups[i].count < PHYSICS_TOUCH_POINTS ? (int)i : -1;
    if (set->group_count == MAX_PAD_GROUPS)
        return -1;
    set->groups[set->group_count] =
        (physics_touch){source->body, touched, SKIN_ON_SKIN, UNFELT_FORCE, source->most, source->cling, .count = 0};
    set->passed[set->group_count] = set->whole[set->group_count] = VEC3_ZERO;
    return (int)set->group_count++;
}

static float firmest(float gap, int finger, float depth)
{
    if (finger >= 0)
        return FINGER_STRENGTH + flesh_force(depth, true);
    return gap < -SUNK ? FINGER_STRENGTH + 2 * flesh_force(depth + gap, false) : 0;
}

void pads_add(pads *set, const pad_source *source, tac_vec3 centre, float radius, const tac_skin_hit *hit, int finger,
              float depth)
{
    if (set->count == MAX_PADS)
        return;
    const doll_part *part = &source->owner->state.doll.parts[segment_of(hit->bone)];
    pad *made = &set->all[set->count++];
    *made = (pad){
        .owner = source->owner,
        .body = source->body,
        .centre = source->body ? pose_unapply(source->pose, centre) : centre,
        .radius = radius,
        .made = {source->toucher, finger, hit->bone, hit->region, pose_unapply(part->motion.pose, hit->point),
                 quat_unrotate(part->motion.pose.rotation, hit->normal), .depth = depth},
        .group = source->most > 0 ? group_for(set, source, part->body) : -1,
        .touching = source->touching,
    };
    if (made->group < 0)
        return;
    physics_touch *group = &set->groups[made->group];
    made->place = (int)group->count++;
    group->points[made->place] =
        (physics_touch_point){centre, radius, hit->point, hit->normal, firmest(hit->distance - radius, finger, depth)};
}

void pads_note_step(pads *set, const physics *engine, float dt)
{
    for (size_t group = 0; group < set->group_count; group++) {
        physics_touch_result result = physics_touch_get_result(engine, group);
        set->passed[group] = vec3_add(set->passed[group], result.passed);
        for (pad *each = set->all; each < set->all + set->count; each++) {
            if (each->group != (int)group)
                continue;
            each->made.force = vec3_mad(each->made.force, result.impulses[each->place], 1 / dt);
            set->whole[group] = vec3_add(set->whole[group], result.impulses[each->place]);
        }
    }
}

void pads_report(pads *set, physics *engine)
{
    for (const pad *each = set->all; each < set->all + set->count; each++) {
        contact made = each->made;
        tac_pose part = body_pose(engine, each->owner->state.doll.parts[segment_of(made.bone)].body);
        tac_vec3 centre = each->body ? pose_apply(body_pose(engine, each->body), each->centre) : each->centre;
        made.point = pose_apply(part, made.point);
        made.normal = quat_rotate(part.rotation, made.normal);
        made.gap = vec3_dot(vec3_sub(centre, made.point), made.normal) - each->radius;
        bool bears = !vec3_equal(made.force, VEC3_ZERO);
        if (bears) {
            made.passed = clamp(vec3_length(set->passed[each->group]) / vec3_length(set->whole[each->group]), 0, 1);
            made.gap = fminf(made.gap, 0);
            *each->touching = true;
        }
        if (made.gap < CONTACT_RANGE && vec3_is_finite(made.point) && vec3_is_finite(made.force))
            contacts_add(&each->owner->contacts, made);
    }
    set->count = set->group_count = 0;
    physics_touches_set(engine, NULL, 0);
}
