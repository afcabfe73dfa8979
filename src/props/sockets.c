#include "props/sockets.h"

#include "base/error.h"
#include "base/text.h"
#include "physics/measure.h"
#include "props/layers.h"

#include <string.h>

#define SEAT_SECONDS 0.15f
#define HEAVIEST_WORN 20.0f

/* The force that seats a prop, in its own weights. */
#define SEAT_WEIGHTS 15.0f

static carrier prop_carrier(const prop *item)
{
    return (carrier){item->state.body, item->def->sockets, item->def->socket_count, item, {.side = TAC_NO_SIDE}};
}

/* One that has no sockets if the body carries none. */
static carrier carrier_of(const sockets *all, physics_body body)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (all->wearers[i].body == body)
            return all->wearers[i];
    const prop *item = props_of_body(all->scenery, body);
    return item ? prop_carrier(item) : (carrier){0};
}

/* Steps through the wearers and then the props; `place` starts at zero. */
static bool next_carrier(const sockets *all, size_t *place, carrier *found)
{
    for (; *place < TAC_MAX_PLAYERS; ++*place) {
        if (all->wearers[*place].body) {
            *found = all->wearers[(*place)++];
            return true;
        }
    }
    const prop *item = props_first_in(all->scenery, PROPS_CARRIERS, *place - TAC_MAX_PLAYERS);
    if (!item)
        return false;
    *place = TAC_MAX_PLAYERS + item->state.id.index + 1;
    *found = prop_carrier(item);
    return true;
}

float laden_mass(const props *scenery, const prop *item)
{
    float mass = item->mass.mass;
    if (item->def->socket_count == 0)
        return mass;
    FOR_EACH_PROP_IN(inner, scenery, PROPS_SOCKETED)
        if (inner->state.seat.carrier == item->state.body)
            mass += laden_mass(scenery, inner);
    return mass;
}

static void announce(sockets *all, tac_event_type type, const prop *item)
{
    carrier host = carrier_of(all, item->state.seat.carrier);
    tac_event *event = event_with(event_about(events_add_for(all->scenery->events, type, host.who), item), host.item);
    text_copy(event->text, sizeof event->text, host.sockets[item->state.socket].name);
}

static bool is_empty(const sockets *all, const carrier *host, uint32_t index)
{
    FOR_EACH_PROP_IN(item, all->scenery, PROPS_SOCKETED)
        if (item->state.seat.carrier == host->body && item->state.socket == index)
            return false;
    return true;
}

/* A bag can't go into itself, nor into a pouch that is in it. */
static bool would_carry_itself(const sockets *all, const carrier *host, const prop *item)
{
    const prop *outer = host->item;
    for (size_t depth = 0; outer && outer != item && depth < all->scenery->all.used; depth++)
        outer = props_of_body(all->scenery, outer->state.seat.carrier);
    return outer != NULL;
}

static bool can_take(const sockets *all, const carrier *host, uint32_t index, const prop *item)
{
    return item->mass.mass > 0 && item->joint_count == 0 &&
           (host->item || laden_mass(all->scenery, item) <= HEAVIEST_WORN) && !would_carry_itself(all, host, item) &&
           is_empty(all, host, index);
}

static bool fasten(sockets *all, const carrier *host, uint32_t index, prop *item)
{
    if (!coupling_weld(all->scenery->engine, &item->state.seat, host->body, item->state.body))
        return false;
    item->state.socket = index;
    item->state.handled = true;
    props_regroup(all->scenery, item);
    /* What a player wears would snag on every table and door frame. */
    if (!host->item)
        props_set_mask(all->scenery, item, 0);
    announce(all, TAC_EVENT_SOCKETED, item);
    return true;
}

bool sockets_catch(sockets *all, prop *item)
{
    physics *engine = all->scenery->engine;
    carrier best = {0};
    uint32_t best_index = 0;
    float nearest = INFINITY;
    carrier host;
    for (size_t place = 0; next_carrier(all, &place, &host);) {
        for (uint32_t i = 0; i < host.count; i++) {
            const tac_socket *socket = &host.sockets[i];
            tac_vec3 point = pose_apply(body_pose(engine, host.body), socket->pose.position);
            tac_vec3 origin = item->state.motion.pose.position;
            float distance = vec3_distance(point, origin);
            bool suits = !socket->accepts || (item->def->tag && strcmp(socket->accepts, item->def->tag) == 0);
            if (!suits || distance > socket->radius || distance >= nearest || !can_take(all, &host, i, item))
                continue;
            /* A socket may lie inside its carrier, but a carrier that is a wall hides what is on its far side. */
            physics_hit inside;
            tac_part probe = sphere_probe(point, 0);
            bool sunk = physics_find_near(engine, &probe, 0, (physics_filter){.only = host.body}, &inside, 1) > 0;
            if (!props_in_sight(all->scenery, origin, point, item->state.body, sunk ? host.body : 0))
                continue;
            best = host;
            best_index = i;
            nearest = distance;
        }
    }
    if (!best.body || !fasten(all, &best, best_index, item))
        return false;
    coupling_seat(engine, &item->state.seat, best.sockets[best_index].pose, SEAT_SECONDS,
                  SEAT_WEIGHTS * laden_mass(all->scenery, item) * GRAVITY);
    return true;
}

void sockets_free(sockets *all, prop *item)
{
    if (!is_socketed(item))
        return;
    announce(all, TAC_EVENT_UNSOCKETED, item);
    coupling_end(all->open, &item->state.seat);
    props_regroup(all->scenery, item);
    props_set_mask(all->scenery, item, LAYERS_ALL);
    passes_add_overlaps(all->open, item->state.body, LAYERS_PLAYER);
}

void sockets_forget(sockets *all, physics_body body)
{
    prop *own = props_of_body(all->scenery, body);
    if (own)
        sockets_free(all, own);
    if (own && own->def->socket_count == 0)
        return;
    FOR_EACH_PROP_IN(item, all->scenery, PROPS_SOCKETED)
        if (item->state.seat.carrier == body)
            sockets_free(all, item);
}

void sockets_bring_along(sockets *all, physics_body body)
{
    if (carrier_of(all, body).count == 0)
        return;
    physics *engine = all->scenery->engine;
    physics_motion host = physics_body_get_motion(engine, body);
    FOR_EACH_PROP_IN(item, all->scenery, PROPS_SOCKETED) {
        if (item->state.seat.carrier != body)
            continue;
        tac_pose pose = pose_mul(host.pose, item->state.seat.offset);
        tac_vec3 velocity = motion_at(host, physics_body_get_mass(engine, body), pose_apply(pose, item->mass.centre));
        props_set_motion(all->scenery, item, (physics_motion){pose, velocity, host.spin});
        sockets_bring_along(all, item->state.body);
    }
}

static void stock(sockets *all)
{
    carrier host;
    for (size_t place = 0; next_carrier(all, &place, &host);) {
        for (uint32_t i = 0; i < host.count; i++) {
            prop *item = slots_find(&all->scenery->all, host.sockets[i].holds);
            if (!item || item->state.handled)
                continue;
            item->state.handled = true;
            if (!can_take(all, &host, i, item))
                continue;
            tac_pose pose = pose_mul(body_pose(all->scenery->engine, host.body), host.sockets[i].pose);
            props_set_motion(all->scenery, item, (physics_motion){.pose = pose});
            fasten(all, &host, i, item);
            sockets_bring_along(all, item->state.body);
        }
    }
}

void sockets_update(sockets *all, float dt)
{
    if (all->stock_due)
        stock(all);
    all->stock_due = false;
    FOR_EACH_PROP_IN(item, all->scenery, PROPS_SOCKETED)
        coupling_update(all->scenery->engine, &item->state.seat, dt);
}

bool sockets_restore(sockets *all, tac_error *error)
{
    FOR_EACH_PROP(item, all->scenery) {
        coupling *seat = &item->state.seat;
        if (!seat->load && !seat->carrier)
            continue;
        if (seat->load != item->state.body || !coupling_restore(all->scenery->engine, seat) ||
            item->state.socket >= carrier_of(all, seat->carrier).count ||
            would_carry_itself(all, (carrier[]){carrier_of(all, seat->carrier)}, item))
            return error_set(error, TAC_ERROR_INVALID, "body \"%s\" is in a socket that isn't there", item->def->name);
    }
    return true;
}
