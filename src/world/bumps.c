/* Props and other characters that meet a character. The engine has resolved these, so their forces are estimates. */
#include "physics/measure.h"
#include "world/meeting.h"

static int toucher_for(character *self, toucher who)
{
    contact_list *list = &self->contacts;
    for (size_t i = 0; i < list->toucher_count; i++) {
        toucher *known = &list->touchers[i];
        if (known->kind == who.kind && known->name == who.name) {
            known->place = who.place;
            known->rotation = who.rotation;
            return (int)i;
        }
    }
    return contacts_add_toucher(list, who);
}

/* What it takes to stop the thing in this step, and its weight or the push of the hands that have it. */
static float force_of(const simulation *sim, physics_body other, tac_vec3 into, float approach, float step_seconds)
{
    float mass = physics_body_get_mass(sim->engine, other).mass, steady = 0;
    bool held = false;
    FOR_EACH_HOLDER(hand, &sim->holding) {
        if (held_body(hand) == other) {
            held = true;
            steady += vec3_dot(physics_drive_get_impulse(sim->engine, hand->state.drive).linear, into) / step_seconds;
        }
    }
    if (held || props_of_body(&sim->scenery, other))
        steady -= mass * GRAVITY * into.y;
    return fmaxf(steady, 0) + fminf(mass, 10) * fmaxf(approach, 0) / step_seconds;
}

static void note(simulation *sim, const physics_contact *met, physics_body own, physics_body other, tac_vec3 into,
                 float step_seconds, float dt)
{
    segment part;
    character *self = cast_of_body(&sim->troupe, own, &part);
    const prop *item = self ? props_of_body(&sim->scenery, other) : NULL;
    const character *fellow = self ? cast_of_body(&sim->troupe, other, NULL) : NULL;
    tac_skin_hit hit;
    if ((!(item && item->mass.mass > 0) && !fellow) || fellow == self ||
        !skin_probe_near(self->def->avatar->field, self->state.joints, ~(bone_set)0, met->point, 0.2f, &hit))
        return;
    physics_motion motion = physics_body_get_motion(sim->engine, other);
    /* The step has already stopped it along the normal. */
    float closing = vec3_dot(self->state.doll.parts[part].motion.velocity, into) + met->approach;
    toucher who = {item ? TOUCHER_PROP : TOUCHER_CHARACTER, .name = item ? item->def->name : fellow->def->name,
                   .place = motion.pose.position, .rotation = motion.pose.rotation,
                   .velocity = vec3_mad(vec3_reject(motion.velocity, into), into, closing)};
    if (item)
        who.body = item->state.id;
    else
        who.character = fellow->state.id;
    int index = toucher_for(self, who);
    float force = force_of(sim, other, into, met->approach, step_seconds) * step_seconds / dt;
    if (index >= 0 && isfinite(force))
        contacts_add(&self->contacts, (contact){(uint32_t)index, -1, hit.bone, hit.region, hit.point, hit.normal,
                                                .force = vec3_scale(into, force)});
}

void bumps_note_step(simulation *sim, physics_contacts contacts, float step_seconds, float dt)
{
    for (size_t i = 0; sim->troupe.all.used > 0 && i < contacts.count; i++) {
        const physics_contact *met = &contacts.items[i];
        if (!contact_is_firm(met, step_seconds))
            continue;
        note(sim, met, met->a, met->b, vec3_scale(met->normal, -1), step_seconds, dt);
        note(sim, met, met->b, met->a, met->normal, step_seconds, dt);
    }
}
