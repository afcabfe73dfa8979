#include "character/journey.h"

#include "base/error.h"
#include "base/text.h"
#include "character/bearings.h"

/* They stop this far from a player, or further where something is between them. */
#define PERSONAL_SPACE 0.9f

/* Whatever is higher than this hides a player. */
#define EYE_LEVEL 1.5f

/* A surface is in sight if a point this far in front of it is. */
#define SIGHT_SKIN 0.06f

/* How far from a surface they stand, and from a door that they have come through. */
#define BESIDE 0.35f
#define PAST_DOOR 1.3f

/* How far from a place they may stop, if someone is on it. */
#define BESIDE_SOMEONE 0.6f

/* From where they sit or lie to the floor that they will stand on. */
#define FURTHEST_RISE 1.6f

/* How far ahead they mind what has come into their way. */
#define FORESIGHT 1.8f

/* A width is measured from this far to each side, and this much further. */
#define WIDTH_PROBE 0.15f

static const field destination_fields[] = {
    FIELD(destination, place, FIELD_FLOATS), FIELD(destination, enough, FIELD_FLOATS),
    FIELD(destination, faces, FIELD_BOOL),   FIELD(destination, heading, FIELD_FLOATS),
    FIELD(destination, quiet, FIELD_BOOL),   FIELD(destination, player, FIELD_UINTS),
    FIELD(destination, follows, FIELD_BOOL), {0},
};

const field journey_fields[] = {
    FIELD(journey, status, FIELD_UINTS),         FIELD_OF(journey, to, destination, destination_fields),
    FIELD(journey, points, FIELD_FLOATS),        FIELD(journey, widths, FIELD_FLOATS),
    FIELD(journey, spans, FIELD_FLOATS),         FIELD(journey, count, FIELD_UINTS),
    FIELD(journey, next, FIELD_UINTS),           FIELD(journey, kind, FIELD_UINTS),
    FIELD(journey, stopping, FIELD_BOOL),        FIELD(journey, sidle, FIELD_FLOATS),
    FIELD(journey, look_seconds, FIELD_FLOATS),  FIELD(journey, nearest, FIELD_FLOATS),
    FIELD(journey, stuck_seconds, FIELD_FLOATS), FIELD(journey, tries, FIELD_UINTS),
    FIELD(journey, falls, FIELD_UINTS),          {0},
};

bool journey_is_sound(const journey *trip)
{
    return trip->count <= TAC_MAX_ROUTE_POINTS &&
           (trip->count == 0 ? !trip->stopping || trip->to.follows : (trip->next > 0 && trip->next < trip->count));
}

/* ---- Finding the way ---- */

static bool find_route(const character *self, const chart *map, const route_ends *ends, tac_route *route,
                       tac_error *why)
{
    tac_vec3 from = map->from;
    if (self->state.root.position.y > from.y + LOWEST_FURNITURE)
        chart_climb_down(map, &from, bearings_radius(self), FURTHEST_RISE);
    else if (self->state.owner != REGIME_STANDING)
        chart_make_room(map, &from, bearings_radius(self), FURTHEST_RISE);
    return route_find(map, from, ends, bearings_radius(self), route, why);
}

static bool is_in_sight(chart *map, tac_vec3 from, tac_vec3 to)
{
    float low = map->low;
    map->low = fminf(map->from.y + EYE_LEVEL, map->high - 0.01f);
    bool seen = chart_is_clear(map, from, to, 0.01f, 0.01f);
    map->low = low;
    return seen;
}

static void add_near_player(const character *self, chart *map, tac_vec3 player, route_ends *ends)
{
    static const float rings[][2] = {{PERSONAL_SPACE, 0}, {1.4f, 1.5f}, {2.1f, 4}}; /* distance and dislike */
    const int spokes = 12;
    float radius = bearings_radius(self), yaw = yaw_toward(level(vec3_sub(map->from, player)));
    if (level_distance(map->from, player) < PERSONAL_SPACE)
        route_ends_add(ends, map, map->from, radius, 0);
    for (size_t ring = 0; ring < COUNT_OF(rings); ring++)
        for (int i = 0; i < spokes; i++)
            route_ends_add(ends, map,
                           vec3_mad(player, ahead_of(yaw + 2 * PI * (float)i / (float)spokes), rings[ring][0]),
                           radius + 0.05f, rings[ring][1]);

    /* The other side of a wall is a last resort. */
    for (size_t i = 0; i < ends->count; i++)
        ends->dislikes[i] += is_in_sight(map, ends->places[i], player) ? 0 : 20;
}

/* Far enough from what is high that they can turn round, if that is near. */
static tac_vec3 place_to_stand(const character *self, chart *map, const destination *to)
{
    const girth *bulk = &self->build.bulk;
    tac_vec3 place = to->place;
    float low = map->low;
    map->low = map->from.y + bulk->waist;
    if (!to->quiet)
        chart_make_room(map, &place, bulk->shoulders + BRUSHING_GAP - bearings_swell(self), to->enough);
    map->low = low;
    return place;
}

static bool find_way(const character *self, chart *map, const destination *to, tac_route *route, tac_error *why)
{
    route_ends ends = {0};
    if (to->player.generation)
        add_near_player(self, map, to->place, &ends);
    else if (!route_ends_add_near(&ends, map, place_to_stand(self, map, to), bearings_radius(self), to->enough, why))
        return false;
    return find_route(self, map, &ends, route, why);
}

/* A chart has one level. Stairs and ramps are taken straight. */
static bool find_climb(const cast *troupe, const character *self, const destination *to, tac_route *route)
{
    tac_vec3 from = self->state.root.position, end = to->place;
    if (troupe->room || !bearings_can_climb(troupe, self, end))
        return false;
    if (to->player.generation)
        end = vec3_add(end, vec3_limit(level(vec3_sub(from, end)), PERSONAL_SPACE));
    *route = (tac_route){.points = {level(from), level(end)}, .count = 2, .length = level_distance(from, end)};
    return true;
}

bool journey_measure(const cast *troupe, const character *self, tac_vec3 place, float enough, float *length,
                     tac_error *why)
{
    chart map;
    tac_route route;
    destination to = {.place = place, .enough = enough};
    bearings_chart(troupe, self, place, &map);
    if (!find_way(self, &map, &to, &route, why) && !find_climb(troupe, self, &to, &route))
        return false;
    if (length)
        *length = route.length;
    return true;
}

static void measure_widths(const chart *map, const tac_route *route, float *widths)
{
    for (size_t i = 0; i < route->count; i++) {
        tac_vec3 way = vec3_sub(route->points[i + 1 < route->count ? i + 1 : i], route->points[i ? i - 1 : 0]);
        tac_vec3 aside = vec3_cross(vec3_direction(way, VEC3_X), VEC3_UP);
        widths[i] = 2 * WIDTH_PROBE;
        for (int side = -1; side <= 1; side += 2)
            widths[i] += chart_clearance(map, vec3_mad(route->points[i], aside, (float)side * WIDTH_PROBE), 0.5f);
    }
}

static void take_route(const character *self, chart *map, const tac_route *route, journey *trip)
{
    for (size_t i = 0; i < route->count; i++)
        trip->points[i] = route->points[i];
    trip->count = (uint32_t)route->count;
    trip->next = 1;
    trip->stopping = false;
    measure_widths(map, route, trip->widths);
    map->low = map->from.y + self->build.bulk.waist;
    measure_widths(map, route, trip->spans);
    for (size_t i = 0; i < route->count; i++)
        trip->spans[i] += 2 * bearings_swell(self);
}

/* Replaces a route and its chart with ones that heed people, and light props too if that leaves a way. */
static route_kind go_round_others(const cast *troupe, const character *self, destination to, chart *map,
                                  tac_route *route)
{
    tac_vec3 end = route->points[route->count - 1];
    if (!to.player.generation && !to.quiet)
        to = (destination){.place = end, .enough = BESIDE_SOMEONE, .quiet = true};
    for (int tidy = 1; tidy >= 0; tidy--) {
        chart busy = *map;
        bearings_add_people(troupe, self, &busy);
        if (tidy)
            chart_add_clutter(&busy, troupe->holding->scenery, end);
        if (busy.added == map->added)
            return ROUTE_CLEAR;
        if (find_way(self, &busy, &to, route, NULL)) {
            *map = busy;
            bool shifted = !to.player.generation && level_distance(route->points[route->count - 1], end) > 0.01f;
            return shifted ? ROUTE_SHORT : ROUTE_CLEAR;
        }
    }
    return ROUTE_HELD_UP;
}

bool journey_plan(const cast *troupe, const character *self, journey *trip, tac_error *why)
{
    chart map;
    tac_route route;
    bearings_chart(troupe, self, trip->to.place, &map);
    bool found = find_way(self, &map, &trip->to, &route, why);
    bool other_level = fabsf(trip->to.place.y - map.from.y) > LOWEST_FURNITURE;
    if ((!found || other_level) && find_climb(troupe, self, &trip->to, &route)) {
        map.extra_count = 0;
        trip->kind = ROUTE_CLIMBING;
    } else if (found) {
        trip->kind = go_round_others(troupe, self, trip->to, &map, &route);
    } else {
        return false;
    }
    route_smooth(&map, bearings_radius(self), &route);
    take_route(self, &map, &route, trip);
    return true;
}

bool journey_is_open(const cast *troupe, const character *self, const journey *trip)
{
    if (trip->kind != ROUTE_CLEAR)
        return trip->kind == ROUTE_CLIMBING;
    chart map;
    bearings_chart(troupe, self, trip->to.place, &map);
    bearings_add_people(troupe, self, &map);
    float gone = 0, least = bearings_radius(self) - 0.02f;
    for (uint32_t i = trip->next; i + 1 < trip->count && gone < FORESIGHT; i++) {
        if (!chart_is_clear(&map, trip->points[i], trip->points[i + 1], least, least))
            return false;
        gone += vec3_distance(trip->points[i], trip->points[i + 1]);
    }
    return true;
}

/* ---- Setting out ---- */

bool journey_begin(cast *troupe, character *self, destination to, tac_error *why)
{
    journey trip = {.status = JOURNEY_GOING, .to = to, .nearest = UNMEASURED};
    if (!journey_plan(troupe, self, &trip, why))
        return error_prefix(why, "%s can't get there", self->def->name);
    if (self->state.owner != REGIME_STANDING)
        trip.count = 0;
    self->state.upright.task.trip = trip;
    return true;
}

void journey_end(character *self)
{
    self->state.upright.task.trip.status = JOURNEY_NONE;
}

void journey_give_up(cast *troupe, character *self, const char *reason)
{
    journey_end(self);
    tac_event *event = cast_add_event(troupe, TAC_EVENT_REFUSED, self);
    text_copy(event->command, sizeof event->command, "act");
    text_copy(event->text, sizeof event->text, reason);
    undertaking_end(troupe, self, TAC_OUTCOME_FAILED, reason);
}

void journey_resume(character *self, const journey *had)
{
    if (had->status == JOURNEY_GOING)
        self->state.upright.task.trip =
            (journey){.status = JOURNEY_GOING, .to = had->to, .nearest = UNMEASURED, .falls = had->falls};
}

void journey_note_fall(character *self)
{
    journey had = self->state.upright.task.trip;
    had.falls += !had.to.follows;
    journey_end(self);
    journey_resume(self, &had);
}

bool journey_is_going(const character *self)
{
    return self->state.upright.task.trip.status == JOURNEY_GOING;
}

static bool choose(const character *self, const chart *map, const route_ends *ends, destination *to, tac_error *why)
{
    tac_route route;
    if (!find_route(self, map, ends, &route, why))
        return false;
    *to = (destination){.place = route.points[route.count - 1], .enough = BESIDE};
    return true;
}

/* Along its four sides, and by choice at the middle of one, but not beyond a wall from it. */
static void add_beside(const character *self, chart *map, const tac_surface *piece, float gap, route_ends *ends)
{
    float yaw = quat_heading(piece->pose.rotation), front = SIGHT_SKIN + bearings_swell(self);
    /* From further off they fan out, for what is in a corner. */
    float fan = gap > 2 * BESIDE ? 20 * DEGREES : 0;
    for (int side = 0; side < 4; side++) {
        float facing = yaw + PI / 2 * (float)side;
        float depth = side % 2 ? piece->size.x : piece->size.z, width = side % 2 ? piece->size.z : piece->size.x;
        tac_vec3 middle = vec3_mad(level(piece->pose.position), ahead_of(facing), depth / 2 + front);
        for (int i = -2; i <= 2; i++) {
            float aside = 0.22f * (float)i * width;
            tac_vec3 seen = vec3_mad(middle, right_of(facing), aside);
            tac_vec3 place = vec3_mad(seen, ahead_of(facing - fan * (float)i), gap - SIGHT_SKIN);
            if (is_in_sight(map, place, seen))
                route_ends_add(ends, map, place, bearings_radius(self) + 0.03f,
                               1.5f * fabsf(aside) + (side == 2           ? 0.0f
                                                      : width < depth / 2 ? 3
                                                                          : 1));
        }
    }
}

/* What is on a table, or behind a couch, may be looked at from further off. */
static float furthest_beside(const tac_surface *piece)
{
    return piece->label >= TAC_LABEL_TABLE && piece->label <= TAC_LABEL_BED ? 2 * BESIDE : 1.5f;
}

bool journey_choose_beside(const cast *troupe, const character *self, const tac_surface *piece, destination *to,
                           tac_error *why)
{
    chart map;
    route_ends ends = {0};
    tac_vec3 middle = level(piece->pose.position), centre = tac_room_get_info(troupe->room)->centre;
    bearings_chart(troupe, self, centre, &map);
    if (piece->label == TAC_LABEL_FLOOR || piece->label == TAC_LABEL_CEILING)
        return route_ends_add_near(&ends, &map, middle, BESIDE, 3, why) && choose(self, &map, &ends, to, why);

    static const float gaps[] = {BESIDE, 0.22f, 0.6f, 0.9f, 1.3f};
    for (size_t i = 0; i < COUNT_OF(gaps) && gaps[i] <= furthest_beside(piece); i++) {
        ends.count = 0;
        add_beside(self, &map, piece, gaps[i], &ends);
        for (size_t k = 0; k < ends.count; k++)
            ends.dislikes[k] += premises_cover(troupe->site, ends.places[k]) ? 0 : 1000;
        if ((i > 0 && ends.count == 0) || !choose(self, &map, &ends, to, why))
            continue;
        tac_vec3 local = pose_unapply(piece->pose, vec3(to->place.x, piece->pose.position.y, to->place.z));
        tac_vec3 nearest = {clamp(local.x, -0.4f * piece->size.x, 0.4f * piece->size.x), 0,
                            clamp(local.z, -0.4f * piece->size.z, 0.4f * piece->size.z)};
        to->faces = true;
        to->heading = yaw_toward(level(vec3_sub(pose_apply(piece->pose, nearest), to->place)));
        return true;
    }
    return error_prefix(why, "%s can't get to %s", self->def->name, piece->id);
}

/* As far past the sill as there is room. */
static void add_past_door(const premises *site, const character *self, const chart *map, const doorway *cut,
                          bool outward, route_ends *ends)
{
    size_t before = ends->count;
    for (int i = 0; i < 3 && ends->count == before; i++) {
        tac_vec3 place = pose_apply(cut->sill, vec3(0, 0, (outward ? -1.0f : 1) * (PAST_DOOR - 0.4f * (float)i)));
        if (chart_make_room(map, &place, BESIDE - 0.1f, 0.5f) && premises_cover(site, place) != outward)
            route_ends_add(ends, map, place, bearings_radius(self), 0);
    }
}

bool journey_choose_past_door(const cast *troupe, const character *self, bool outward, destination *to, tac_error *why)
{
    const premises *site = troupe->site;
    if (!site->room)
        return error_set(why, TAC_ERROR_INVALID, "there is no room to go out of or come into");
    if (premises_cover(site, bearings_place(troupe, self)) != outward && !journey_is_going(self))
        return error_set(why, TAC_ERROR_INVALID, "%s is %s already", self->def->name, outward ? "outside" : "inside");
    if (!site->opened)
        return error_set(why, TAC_ERROR_NOT_FOUND, "no door has been cut to the outside");
    chart map;
    route_ends ends = {0};
    const doorway *newest = &site->cuts.items[site->cuts.count - 1];
    bearings_chart(troupe, self, newest->sill.position, &map);
    for (const doorway *cut = site->cuts.items; cut <= newest; cut++)
        add_past_door(site, self, &map, cut, outward, &ends);
    if (choose(self, &map, &ends, to, why))
        return true;
    const footprint *blocker = chart_nearest(&map, pose_apply(newest->sill, vec3(0, 0, BESIDE)), BESIDE - 0.05f);
    if (blocker && blocker->name)
        error_set(why, TAC_ERROR_NOT_FOUND, "%s is in front of it", blocker->name);
    return error_prefix(why, "%s can't get through the door", self->def->name);
}
