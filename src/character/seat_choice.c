#include "character/seat_choice.h"

#include "base/error.h"
#include "base/text.h"
#include "character/journey.h"
#include "character/posing.h"
#include "character/seat_moves.h"
#include "import/defs.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "room/footprint.h"

#include <string.h>
#include <strings.h>

/* A point this near a seat means it, and someone this near the place that they are sent to stays put. */
#define NEAR_SEAT 0.35f

/* Half of someone else's width. */
#define NEIGHBOUR 0.18f

/* No part of a lying body is deeper than this in anything. */
#define DEEPEST 0.02f

/* In metres of walking: what they would give for a cushion, for a couch over a chair, and for a bed to lie on. */
#define FOR_CUSHION 6.0f
#define FOR_COUCH 1.0f
#define FOR_BED 3.0f
#define SIDLING_COST 2.0f /* for each metre of side steps */

/* ---- Seats ---- */

/* Its highest box. */
static bool perch_of_prop(const prop *item, perch *seat)
{
    const tac_body_def *def = item->def;
    bool found = false;
    for (size_t i = 0; i < def->part_count; i++) {
        perch next;
        tac_pose pose = pose_mul(item->state.motion.pose, pose_normalize(def->parts[i].pose));
        if (def->parts[i].kind == TAC_PART_BOX && perch_of_box(def->name, pose, def->parts[i].size, &next) &&
            (!found || next.top.position.y > seat->top.position.y)) {
            *seat = next;
            found = true;
        }
    }
    return found;
}

bool perch_next(const cast *troupe, size_t *cursor, perch *seat)
{
    const tac_room_info *info = troupe->room ? tac_room_get_info(troupe->room) : NULL;
    size_t surfaces = info ? info->surface_count : 0;
    while (*cursor < surfaces)
        if (perch_of_surface(info->surfaces[(*cursor)++], seat))
            return true;
    for (const prop *item; (item = props_first_in(troupe->holding->scenery, PROPS_FIXED, *cursor - surfaces));) {
        *cursor = surfaces + item->state.id.index + 1;
        if (perch_of_prop(item, seat))
            return true;
    }
    return false;
}

static bool is_meant(const cast *troupe, const perch *seat, seat_wish wish)
{
    if (wish.near && !perch_is_under(seat, *wish.near, NEAR_SEAT))
        return false;
    if (!wish.name || strcmp(wish.name, seat->name) == 0)
        return true;
    const tac_surface *piece = troupe->room ? tac_room_find(troupe->room, seat->name) : NULL;
    return piece &&
           (piece == tac_room_find(troupe->room, wish.name) || strcasecmp(wish.name, piece->source_label) == 0 ||
            strcasecmp(wish.name, tac_label_name(piece->label)) == 0);
}

/* ---- Who and what is in the way ---- */

static bool statics_meet(const void *engine, tac_vec3 centre, float radius)
{
    tac_part ball = sphere_probe(centre, radius);
    physics_hit hit;
    return physics_find_near(engine, &ball, 0, (physics_filter){.mask = LAYER_STATIC}, &hit, 1) > 0;
}

static bool lies_clear(const cast *troupe, const character *self, const seat_spot *spot)
{
    footing feet[2];
    tac_pose joints[BONES];
    seat_footing(&self->shape, spot, feet);
    attitude held = seat_attitude((seat_fit){&self->shape, spot, feet}, ALONG_LYING);
    attitude_pose(self->def->avatar, &self->shape, spot, &held, joints);
    for (segment part = 0; part < SEGMENTS; part++) {
        physics_hit hit;
        if (physics_find_near_body(troupe->engine, self->state.doll.parts[part].body,
                                   pose_mul(spot->lip, joints[segment_bone(part)]), -DEEPEST,
                                   (physics_filter){.mask = LAYER_STATIC}, &hit, 1))
            return false;
    }
    return true;
}

/* The line along which someone would be, seen from above. */
static footprint claim_of(const character *self, const seat_order *order)
{
    const seat_spot *spot = &order->spot;
    tac_vec3 head = pose_apply(spot->lip, vec3(0, 0, spot->inset)), feet = spot_approach(spot, &self->shape.size);
    if (order->goal == SEAT_LIE)
        spot_ends(spot, &self->shape.size, &head, &feet);
    return footprint_of_line(head, feet, self->shape.size.half_width);
}

static bool is_unclaimed(const cast *troupe, const character *self, const footprint *claim)
{
    for (size_t i = 0; i < troupe->visitor_count; i++) {
        const visitor *guest = &troupe->visitors[i];
        if (!character_is_ridden_by(self, guest->id) &&
            footprint_line_distance(claim, guest->head.position, guest->feet) < NEIGHBOUR)
            return false;
    }
    FOR_EACH_CHARACTER(other, troupe) {
        const tac_pose *joints = other->state.joints;
        const seat_order *order = &other->state.seat.order;
        if (other == self)
            continue;
        float half = other->shape.size.half_width;
        footprint theirs = claim_of(other, order);
        if (footprint_line_distance(claim, joints[TAC_BONE_HEAD].position, joints[TAC_BONE_LEFT_FOOT].position) <
                half ||
            (order->surface[0] &&
             footprint_line_distance(claim, theirs.corners[0], theirs.corners[theirs.count - 1]) < half))
            return false;
    }
    return true;
}

bool seat_is_free(const cast *troupe, const character *self, const seat_order *order)
{
    seat_order sitting = *order;
    sitting.goal = SEAT_SIT;
    footprint first = claim_of(self, &sitting), last = claim_of(self, order);
    return is_unclaimed(troupe, self, &first) && is_unclaimed(troupe, self, &last);
}

/* ---- The way there ---- */

static bool is_lane_free(const cast *troupe, const character *self, const seat_spot *spot, tac_vec3 porch)
{
    footprint lane = footprint_of_line(spot_approach(spot, &self->shape.size), porch, self->shape.size.rear);
    return is_unclaimed(troupe, self, &lane);
}

static bool find_porch(const cast *troupe, const character *self, const seat_spot *spot, int way, tac_vec3 *porch)
{
    return spot_find_porch(spot, &self->shape.size, (obstacles){statics_meet, troupe->engine}, (float)way, porch) &&
           is_lane_free(troupe, self, spot, *porch);
}

/* Fills in the order's porch. Returns how far they have to go, or infinity. */
static float find_way_to(const cast *troupe, const character *self, seat_order *order, tac_error *why)
{
    const seat_spot *spot = &order->spot;
    tac_vec3 approach = spot_approach(spot, &self->shape.size), here = self->state.root.position, porch;
    tac_vec3 off = quat_unrotate(spot->lip.rotation, vec3_sub(here, approach));
    order->porch = here;
    if (hypotf(off.y, off.z) < SEAT_SLACK && is_lane_free(troupe, self, spot, here) &&
        spot_has_lane(spot, &self->shape.size, (obstacles){statics_meet, troupe->engine}, off.x))
        return SIDLING_COST * fabsf(off.x);
    float least = INFINITY, length;
    for (int way = -1; way <= 1; way += 2) {
        if (!find_porch(troupe, self, spot, way, &porch) ||
            !journey_measure(troupe, self, porch, SEAT_SLACK, &length, NULL))
            continue;
        length += SIDLING_COST * vec3_distance(porch, approach);
        order->porch = length < least ? porch : order->porch;
        least = fminf(least, length);
    }
    if (least < INFINITY)
        return least;
    order->porch = approach;
    return journey_measure(troupe, self, approach, SEAT_SLACK, &length, why) ? length : INFINITY;
}

float seat_choose_exit(const cast *troupe, const character *self, const seat_spot *spot, float aside)
{
    tac_vec3 goal = self->state.upright.task.trip.to.place, porch;
    float best = aside, least = INFINITY;
    if (level_distance(goal, self->state.root.position) < NEAR_SEAT)
        return aside;
    for (int way = -1; way <= 1; way += 2) {
        if (!find_porch(troupe, self, spot, way, &porch))
            continue;
        float along = pose_unapply(spot->lip, porch).x;
        float length = SIDLING_COST * fabsf(along - aside) + level_distance(porch, goal);
        best = length < least ? along : best;
        least = fminf(least, length);
    }
    return best;
}

/* ---- Choosing ---- */

static float cost_of(const character *self, obstacles round, const seat_order *order, seat_wish wish)
{
    const seat_spot *spot = &order->spot;
    tac_vec3 hips = seat_order_place(order);
    float away = wish.near ? 4 * vec3_length(level(vec3_sub(hips, *wish.near)))
                           : 0.3f * vec3_length(level(vec3_sub(spot->lip.position, self->state.root.position)));
    float cost = away + spot_crowding(spot, &self->shape.size, round) + 0.25f * fabsf(spot->aside);
    if (order->goal == SEAT_LIE)
        cost += 0.6f * fabsf(spot->bed.x) + (spot->turn == 0 ? 2.0f : 0) + 2 * spot->hurdle - 2 * spot->legroom;

    /* Someone who lies there already keeps their head at the same end. */
    const tac_pose *joints = self->state.joints;
    tac_vec3 feet = quat_rotate(spot->lip.rotation, ahead_of(spot->turn));
    if (order->goal == SEAT_LIE && wish.at_hand)
        cost += 8 * vec3_dot(feet, vec3_sub(joints[TAC_BONE_HEAD].position, joints[TAC_BONE_HIPS].position));
    return cost;
}

typedef struct candidate {
    seat_order order;
    float cost;
} candidate;

/* Each way to reach the goal on a seat, were they alone. */
static size_t list_candidates(const cast *troupe, const character *self, const perch *seat, seat_wish wish,
                              candidate all[2 * MOST_SPOTS], const char **why)
{
    const stature *size = &self->shape.size;
    obstacles round = {statics_meet, troupe->engine};
    seat_spot spots[MOST_SPOTS];
    bool lying = wish.goal == SEAT_LIE;
    size_t places = spots_to_sit(seat, size, round, spots, why), count = 0;
    if (places > 0 && lying)
        *why = spots_why_not_lie(seat, size) ? spots_why_not_lie(seat, size) : "has no room to lie down";
    for (size_t i = 0; i < (lying ? 2 * places : places); i++) {
        seat_order *order = &all[count].order;
        *order = (seat_order){.goal = wish.goal, .spot = spots[i % places]};
        text_copy(order->surface, sizeof order->surface, seat->name);
        if (!lying || spot_add_bed(seat, size, round, i < places ? TAC_LEFT : TAC_RIGHT, &order->spot))
            all[count++].cost = cost_of(self, round, order, wish);
    }
    return count;
}

/* Its cost includes the walk. Infinite if there is none. */
static candidate best_on(const cast *troupe, const character *self, const perch *seat, seat_wish wish, tac_error *why)
{
    candidate all[2 * MOST_SPOTS];
    const char *reason;
    tac_error way = {0};
    size_t count = list_candidates(troupe, self, seat, wish, all, &reason);
    while (count > 0) {
        size_t least = 0;
        for (size_t i = 1; i < count; i++)
            least = all[i].cost < all[least].cost ? i : least;
        candidate next = all[least];
        all[least] = all[--count];
        if (!seat_is_free(troupe, self, &next.order)) {
            reason = "is taken, or someone is in the way";
        } else if (wish.goal == SEAT_SIT || lies_clear(troupe, self, &next.order.spot)) {
            float length = wish.at_hand ? 0 : find_way_to(troupe, self, &next.order, &way);
            if (length < INFINITY)
                return (candidate){next.order, next.cost + (wish.near ? 0 : length)};
        }
    }
    if (way.message[0])
        error_set(why, TAC_ERROR_INVALID, "%s is out of reach: %s", seat->name, way.message);
    else
        error_set(why, TAC_ERROR_INVALID, "%s %s", seat->name, reason);
    return (candidate){.cost = INFINITY};
}

static float dislike_of(const perch *seat, seat_wish wish)
{
    if (wish.near)
        return perch_is_under(seat, *wish.near, 0) ? 0 : FOR_CUSHION;
    float unfit = wish.goal == SEAT_LIE ? (seat->kind == PERCH_BED ? 0 : FOR_BED) : (seat->width > 1 ? 0 : FOR_COUCH);
    return unfit + (seat->soft ? 0 : FOR_CUSHION);
}

static bool explain_none(const cast *troupe, seat_wish wish, tac_error *why)
{
    const char *verb = wish.goal == SEAT_LIE ? "lie" : "sit";
    if (!wish.name)
        return error_set(why, TAC_ERROR_NOT_FOUND, "there is nothing to %s on%s", verb, wish.near ? " there" : "");
    if ((troupe->room && tac_room_find(troupe->room, wish.name)) ||
        slots_find(&troupe->holding->scenery->all, wish.name))
        return error_set(why, TAC_ERROR_INVALID, "%s is no seat: it has no cushion, and no low, fixed top", wish.name);
    const tac_room_info *info = troupe->room ? tac_room_get_info(troupe->room) : NULL;
    for (size_t i = 0; info && i < info->surface_count; i++)
        if (strcasecmp(wish.name, tac_label_name(info->surfaces[i]->label)) == 0)
            return error_set(why, TAC_ERROR_INVALID, "no %s here is a seat: none has a cushion or a low top",
                             wish.name);
    return error_set(why, TAC_ERROR_NOT_FOUND, "there is no \"%s\" to %s on", wish.name, verb);
}

bool seat_choose(const cast *troupe, const character *self, seat_wish wish, seat_order *order, tac_error *why)
{
    candidate best = {.cost = INFINITY};
    float explained = INFINITY;
    perch seat;
    for (size_t cursor = 0; perch_next(troupe, &cursor, &seat);) {
        if (!is_meant(troupe, &seat, wish))
            continue;
        float dislike = dislike_of(&seat, wish);
        candidate next = best_on(troupe, self, &seat, wish, dislike < explained ? why : NULL);
        explained = fminf(explained, dislike);
        next.cost += dislike;
        best = next.cost < best.cost ? next : best;
    }
    if (best.cost < INFINITY)
        *order = best.order;
    return best.cost < INFINITY || (explained == INFINITY && explain_none(troupe, wish, why));
}

bool seat_choose_on(const cast *troupe, const character *self, const perch *seat, seat_wish wish, seat_order *order)
{
    candidate best = best_on(troupe, self, seat, wish, NULL);
    if (best.cost < INFINITY)
        *order = best.order;
    return best.cost < INFINITY;
}

static bool add_bed(const cast *troupe, const character *self, const perch *seat, seat_order *order)
{
    seat_order from = *order;
    float least = INFINITY;
    for (tac_side feet = TAC_LEFT; feet <= TAC_RIGHT; feet++) {
        seat_order next = from;
        if (spot_add_bed(seat, &self->shape.size, (obstacles){statics_meet, troupe->engine}, feet, &next.spot) &&
            fabsf(next.spot.bed.x) < least && seat_is_free(troupe, self, &next) &&
            lies_clear(troupe, self, &next.spot)) {
            least = fabsf(next.spot.bed.x);
            *order = next;
        }
    }
    return least < INFINITY;
}

bool seat_choose_here(const cast *troupe, const character *self, seat_wish wish, seat_order *order)
{
    const seating *sat = &self->state.seat;
    tac_vec3 hips = self->state.joints[TAC_BONE_HIPS].position;
    perch seat;
    if (self->state.owner != REGIME_SEATED ||
        (wish.near && vec3_length(level(vec3_sub(hips, *wish.near))) > 2 * NEAR_SEAT))
        return false;
    *order = sat->taken;
    order->goal = wish.goal;
    for (size_t cursor = 0; perch_next(troupe, &cursor, &seat);)
        if (strcmp(seat.name, order->surface) == 0)
            return is_meant(troupe, &seat, wish) &&
                   (wish.goal == SEAT_SIT || sat->along > ALONG_SITTING || add_bed(troupe, self, &seat, order));
    return false;
}
