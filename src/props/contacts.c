#include "props/contacts.h"

#include "physics/measure.h"

/* The solver can't hold a light body between a heavy one and a support: a 2.7 g ball under a hand sinks into the
 * table. So while it is squeezed, and only then, it is at most this much lighter than its load. The scale applies to
 * all of its contacts, or it would multiply the force that it passes on. */
#define HEAVIEST_LOAD_RATIO 8.0f

/* A held prop presses with a hand behind it. */
#define LEAST_HELD_LOAD 0.4f

/* Normals that oppose each other at least this much squeeze. */
#define SQUEEZE_COSINE (-0.3f)

/* The spin that is lost each second, as a share of gravity over the prop's radius. */
#define ROLLING_RESISTANCE 0.05f

static prop *free_prop(const props *scenery, physics_body body)
{
    prop *item = props_of_body(scenery, body);
    return item && item->mass.mass > 0 && item->holders == 0 ? item : NULL;
}

static void note_load(props *scenery, physics_body body, physics_body other, tac_vec3 toward_other)
{
    prop *item = free_prop(scenery, body);
    if (!item)
        return;
    if (!item->rolling && item->joint_count == 0 && !item->claimed) {
        item->rolling = true;
        scenery->rolling.items[scenery->rolling.count++] = item;
    }

    const prop *load = props_of_body(scenery, other);
    float mass = physics_body_get_mass(scenery->engine, other).mass;
    if (load && load->holders > 0)
        mass = fmaxf(mass, LEAST_HELD_LOAD);
    if (mass <= item->mass.mass * HEAVIEST_LOAD_RATIO || mass <= item->load)
        return;
    if (item->load == 0)
        scenery->loaded.items[scenery->loaded.count++] = item;
    item->load = mass;
    item->load_normal = toward_other;
}

static void note_support(props *scenery, physics_body body, tac_vec3 toward_other)
{
    prop *item = free_prop(scenery, body);
    if (!item || item->load == 0 || vec3_dot(item->load_normal, toward_other) > SQUEEZE_COSINE)
        return;
    item->state.contact_scale = item->load / (item->mass.mass * HEAVIEST_LOAD_RATIO);
    physics_body_scale_contact_mass(scenery->engine, body, item->state.contact_scale);
}

void props_note_contacts(props *scenery, physics_contacts contacts, float step_seconds)
{
    while (scenery->loaded.count > 0) {
        prop *item = scenery->loaded.items[--scenery->loaded.count];
        item->load = 0;
        item->state.contact_scale = 1;
        physics_body_scale_contact_mass(scenery->engine, item->state.body, 1);
    }
    for (size_t i = 0; i < contacts.count; i++) {
        const physics_contact *contact = &contacts.items[i];
        /* Two steps ahead, so that the prop is braced when a blow lands. */
        if (!contact_is_firm(contact, 2 * step_seconds))
            continue;
        note_load(scenery, contact->a, contact->b, contact->normal);
        note_load(scenery, contact->b, contact->a, vec3_scale(contact->normal, -1));
    }
    for (size_t i = 0; scenery->loaded.count > 0 && i < contacts.count; i++) {
        note_support(scenery, contacts.items[i].a, contacts.items[i].normal);
        note_support(scenery, contacts.items[i].b, vec3_scale(contacts.items[i].normal, -1));
    }
}

void props_resist_rolling(props *scenery, float tick_seconds)
{
    while (scenery->rolling.count > 0) {
        prop *item = scenery->rolling.items[--scenery->rolling.count];
        item->rolling = false;
        if (physics_body_is_asleep(scenery->engine, item->state.body))
            continue;
        physics_motion motion = physics_body_get_motion(scenery->engine, item->state.body);
        float loss = ROLLING_RESISTANCE * GRAVITY / item->mass.radius * tick_seconds;
        physics_body_set_velocity(scenery->engine, item->state.body, motion.velocity,
                                  vec3_sub(motion.spin, vec3_limit(motion.spin, loss)));
    }
}
