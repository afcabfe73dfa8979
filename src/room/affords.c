/* What each surface offers the built-in avatar. */
#include "base/sized.h"
#include "base/vecmath.h"
#include "room/room.h"
#include "room/spots.h"
#include "room/wayfinding.h"
#include "tactus/spot.h"

/* Someone stands this far from a surface, with at least this much room. */
#define STANDING_OFF 0.4f
#define STANDING_ROOM 0.2f

enum {
    STANDS_ON_SIDE = 5,
    MOST_NEAR = 256,
};

/* What is near one piece. In a worse clutter than this holds, there is no room for anybody. */
typedef struct surroundings {
    const footprint *prints[MOST_NEAR];
    size_t count;
} surroundings;

static bool surroundings_gather(surroundings *near, const floor_plan *plan, const perch *seat)
{
    float range = hypotf(seat->width, seat->depth) / 2 + USUAL_STATURE.leg;
    near->count = 0;
    FOR_EACH_NEAR(i, &plan->nearby, plan->count, box_round(seat->top.position, range)) {
        const footprint *print = &plan->prints[i];
        if (!footprint_is_near(print, seat->top.position, seat->top.position, range))
            continue;
        if (near->count == MOST_NEAR)
            return false;
        near->prints[near->count++] = print;
    }
    return true;
}

static bool surroundings_meet(const void *context, tac_vec3 centre, float radius)
{
    const surroundings *near = context;
    for (size_t i = 0; i < near->count; i++) {
        const footprint *print = near->prints[i];
        if (!footprint_is_near(print, centre, centre, radius))
            continue;
        float over = fmaxf(fmaxf(centre.y - print->high.y, print->low.y - centre.y), 0);
        if (over < radius && hypotf(fmaxf(footprint_distance(print, centre, NULL), 0), over) < radius)
            return true;
    }
    return false;
}

/* Where someone can walk to from the middle of a room. */
typedef struct reach {
    chart map;
    const enclaves *walkable;
    bool has_start; /* there is room for them in the middle */
    uint64_t home;  /* the enclave of that */
} reach;

/* Where a character starts who is given no place. */
static tac_vec3 free_middle(const tac_room *room)
{
    static const float wanted[] = {STARTING_ROOM, LEAST_STARTING_ROOM};
    for (size_t k = 0; k < COUNT_OF(wanted); k++) {
        for (int i = 0; i < STARTING_PLACES; i++) {
            tac_vec3 place = vec3_add(room->info.centre, spiral_point(i, wanted[k] / 2));
            if (floor_plan_clearance(room->plan, place) >= wanted[k])
                return place;
        }
    }
    return room->info.centre;
}

static void open_chart(chart *map, const tac_room *room, tac_vec3 start)
{
    chart_open(map, room->plan, start, start, USUAL_STATURE.height + 0.02f);
}

static void reach_open(reach *range, const tac_room *room)
{
    tac_vec3 start = free_middle(room);
    open_chart(&range->map, room, start);
    range->walkable = &room->walkable;
    range->has_start = chart_covers(&range->map, start) &&
                       chart_make_room(&range->map, &start, ROUTE_LEAST_CLEARANCE, FURTHEST_ESCAPE);
    range->home = enclave_at(range->walkable, start);
}

static bool is_reachable(const reach *range, tac_vec3 place, float slack)
{
    return range->has_start && chart_covers(&range->map, place) &&
           chart_make_room(&range->map, &place, ROUTE_LEAST_CLEARANCE, slack) &&
           enclave_at(range->walkable, place) == range->home;
}

static tac_spot shown_spot(const seat_spot *found, tac_affordance kind)
{
    bool lying = kind == TAC_AFFORDS_LIE;
    tac_pose hips = {lying ? found->bed : vec3(0, found->height, found->inset),
                     quat_about(VEC3_UP, lying ? found->turn : 0)};
    tac_spot spot = {.pose = pose_mul(found->lip, hips), .approach = spot_approach(found, &USUAL_STATURE)};
    if (lying)
        spot_ends(found, &USUAL_STATURE, &spot.head, &spot.feet);
    return spot;
}

static bool find_on(const reach *range, const tac_surface *piece, tac_affordance kind, size_t index, tac_spot *spot)
{
    perch seat;
    seat_spot found[MOST_SPOTS];
    const char *why;
    surroundings near;
    obstacles round = {surroundings_meet, &near};
    if (!perch_of_surface(piece, &seat) || (kind == TAC_AFFORDS_LIE && spots_why_not_lie(&seat, &USUAL_STATURE)) ||
        !surroundings_gather(&near, range->map.plan, &seat))
        return false;
    size_t count = spots_to_sit(&seat, &USUAL_STATURE, round, found, &why);
    for (size_t i = 0; i < count; i++) {
        if (kind == TAC_AFFORDS_LIE && !spot_add_bed(&seat, &USUAL_STATURE, round, TAC_LEFT, &found[i]) &&
            !spot_add_bed(&seat, &USUAL_STATURE, round, TAC_RIGHT, &found[i]))
            continue;
        *spot = shown_spot(&found[i], kind);
        if (is_reachable(range, spot->approach, SEAT_SLACK) && index-- == 0)
            return true;
    }
    return false;
}

/* Round its box, facing it; or for a floor, within it. */
static bool find_beside(const reach *range, const tac_surface *piece, size_t index, tac_spot *spot)
{
    bool floor = piece->label == TAC_LABEL_FLOOR;
    for (int i = 0; i < 4 * STANDS_ON_SIDE && piece->label != TAC_LABEL_CEILING; i++) {
        int quarter = i / STANDS_ON_SIDE;
        tac_quat side = quat_about(VEC3_UP, PI / 2 * (float)quarter);
        tac_vec3 half = quat_unrotate(side, vec3_scale(piece->size, 0.5f));
        float along = (float)(2 * (i % STANDS_ON_SIDE) + 1) / STANDS_ON_SIDE - 1;
        tac_vec3 local = vec3(along * fabsf(half.x), 0, floor ? fabsf(half.z) / 2 : fabsf(half.z) + STANDING_OFF);
        tac_vec3 place = level(pose_apply(piece->pose, quat_rotate(side, local)));
        tac_quat facing = quat_about(VEC3_UP, quat_heading(quat_mul(piece->pose.rotation, side)));
        *spot = (tac_spot){.pose = {place, facing}, .approach = place};
        if (!chart_nearest(&range->map, place, STANDING_ROOM) && is_reachable(range, place, 0) && index-- == 0)
            return true;
    }
    return false;
}

static bool find(const reach *range, const tac_surface *piece, tac_affordance kind, size_t index, tac_spot *spot)
{
    return kind == TAC_AFFORDS_STAND ? find_beside(range, piece, index, spot)
                                     : find_on(range, piece, kind, index, spot);
}

bool tac_room_get_spot(const tac_room *room, const tac_surface *piece, tac_affordance kind, size_t index,
                       tac_spot *spot)
{
    tac_spot whole;
    reach range;
    if (!room || !piece || (kind != TAC_AFFORDS_SIT && kind != TAC_AFFORDS_LIE && kind != TAC_AFFORDS_STAND))
        return false;
    reach_open(&range, room);
    return find(&range, piece, kind, index, &whole) && sized_write(spot, &whole, sizeof whole);
}

bool seats_rate(tac_room *room)
{
    reach range;
    open_chart(&range.map, room, room->info.centre);
    if (!enclaves_find(&room->walkable, &range.map, ROUTE_LEAST_CLEARANCE))
        return false;
    reach_open(&range, room);
    for (size_t i = 0; i < room->surface_count; i++) {
        tac_surface *piece = &room->surfaces[i].shown;
        tac_spot spot;
        perch seat;
        piece->seat = perch_of_surface(piece, &seat) ? seat.top.position.y : 0;
        piece->affords = 0;
        for (uint32_t kind = TAC_AFFORDS_SIT; kind <= TAC_AFFORDS_STAND; kind <<= 1)
            piece->affords |= find(&range, piece, (tac_affordance)kind, 0, &spot) ? kind : 0;
    }
    return true;
}
