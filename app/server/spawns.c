#include "server/spawns.h"

#include "tactus/character.h"
#include "tactus/route.h"

#include <math.h>

#define GRID 64         /* points along each side of the floor's bounds */
#define PLAYER_SPOTS 6  /* further players share these */
#define SPOT_REACH 6    /* spots each way, among which a free one is sought */
#define BLOCKED_COST 1  /* in metres off the wanted distance, for something in between */
#define CRAMPED_COST 12 /* likewise, for each metre of clearance that is missing */

/* In metres. */
#define ELBOW_ROOM 0.55f
#define BODY_RADIUS 0.25f
#define VIEWING_DISTANCE 2.0f
#define NEIGHBOUR_DISTANCE 1.0f
#define SIGHT_STEP 0.05f
#define PERSONAL_SPACE 0.7f
#define SPOT_SPACING 0.9f
#define HEAD_HEIGHT 1.7f
#define STEP_HEIGHT 0.1f

static tac_pose turned(tac_vec3 point, float heading)
{
    return (tac_pose){point, {0, sinf(heading / 2), 0, cosf(heading / 2)}};
}

/* From the right-hand axis, which stays level when the gaze is straight down. */
float spawn_get_heading(tac_pose pose)
{
    tac_quat q = pose.rotation;
    return atan2f(2 * (q.w * q.y - q.x * q.z), 1 - 2 * (q.y * q.y + q.z * q.z));
}

tac_pose spawn_facing(tac_vec3 point, tac_vec3 target)
{
    return turned(point, atan2f(point.x - target.x, point.z - target.z));
}

tac_vec3 spawn_turn_point(tac_vec3 point, float angle)
{
    return (tac_vec3){point.x * cosf(angle) + point.z * sinf(angle), point.y,
                      point.z * cosf(angle) - point.x * sinf(angle)};
}

tac_vec3 spawn_get_tracked_head(const tac_player_state *player)
{
    tac_vec3 head = player->head.position, origin = player->origin.position;
    return spawn_turn_point((tac_vec3){head.x - origin.x, 0, head.z - origin.z}, -spawn_get_heading(player->origin));
}

tac_pose spawn_under_head(tac_pose spawn, const tac_player_state *player)
{
    if (!player->has_head)
        return turned(spawn.position, spawn_get_heading(spawn));
    float heading = spawn_get_heading(player->origin) + spawn_get_heading(spawn) - spawn_get_heading(player->head);
    tac_vec3 head = spawn_turn_point(spawn_get_tracked_head(player), heading);
    return turned((tac_vec3){spawn.position.x - head.x, spawn.position.y, spawn.position.z - head.z}, heading);
}

typedef struct survey {
    const tac_room *scan;
    tac_vec3 low, high;
    float clearances[GRID * GRID];
} survey;

static float distance_between(tac_vec3 a, tac_vec3 b)
{
    return hypotf(a.x - b.x, a.z - b.z);
}

static tac_vec3 point_at(const survey *self, int index)
{
    int column = index % GRID, row = index / GRID;
    return (tac_vec3){self->low.x + (self->high.x - self->low.x) * (column + 0.5f) / GRID, 0,
                      self->low.z + (self->high.z - self->low.z) * (row + 0.5f) / GRID};
}

static void measure(survey *self)
{
    const tac_room_info *info = tac_room_get_info(self->scan);
    self->low = self->high = info->centre;
    for (size_t i = 0; i < info->floor_count; i++) {
        self->low = (tac_vec3){fminf(self->low.x, info->floor[i].x), 0, fminf(self->low.z, info->floor[i].z)};
        self->high = (tac_vec3){fmaxf(self->high.x, info->floor[i].x), 0, fmaxf(self->high.z, info->floor[i].z)};
    }
    for (int i = 0; i < GRID * GRID; i++)
        self->clearances[i] = tac_room_get_clearance(self->scan, point_at(self, i));
}

static bool is_blocked(const survey *self, tac_vec3 from, tac_vec3 to)
{
    int steps = (int)fminf(distance_between(from, to) / SIGHT_STEP, GRID);
    for (int i = 1; i < steps; i++) {
        float share = (float)i / steps;
        tac_vec3 point = {from.x + share * (to.x - from.x), 0, from.z + share * (to.z - from.z)};
        if (tac_room_get_clearance(self->scan, point) < 0)
            return true;
    }
    return false;
}

static void occupy(survey *self, tac_vec3 spot)
{
    for (int i = 0; i < GRID * GRID; i++)
        self->clearances[i] = fminf(self->clearances[i], distance_between(point_at(self, i), spot) - BODY_RADIUS);
}

/* Takes the roomiest spot that is about `distance` from `anchor`, and in sight of it. */
static tac_vec3 take_spot(survey *self, tac_vec3 anchor, float distance)
{
    tac_vec3 best = anchor;
    float least = INFINITY;
    for (int i = 0; i < GRID * GRID; i++) {
        tac_vec3 point = point_at(self, i);
        float cost = fabsf(distance_between(point, anchor) - distance) +
                     CRAMPED_COST * fmaxf(ELBOW_ROOM - self->clearances[i], 0);
        if (cost < least && distance > 0 && is_blocked(self, point, anchor))
            cost += BLOCKED_COST;
        if (cost < least) {
            least = cost;
            best = point;
        }
    }
    occupy(self, best);
    return best;
}

void spawns_arrange(const tac_room *scan, const tac_vec3 *visitor, tac_pose *characters, size_t character_count,
                    tac_pose players[TAC_MAX_PLAYERS])
{
    survey plan = {.scan = scan};
    measure(&plan);
    if (visitor)
        occupy(&plan, *visitor);
    tac_vec3 host =
        visitor ? take_spot(&plan, *visitor, VIEWING_DISTANCE) : take_spot(&plan, tac_room_get_info(scan)->centre, 0);
    tac_vec3 first = take_spot(&plan, host, VIEWING_DISTANCE);
    for (size_t i = 0; i < character_count; i++)
        characters[i] =
            spawn_facing(i == 0 ? host : take_spot(&plan, host, NEIGHBOUR_DISTANCE), visitor ? *visitor : first);
    for (int i = 0; i < TAC_MAX_PLAYERS; i++)
        players[i] = i >= PLAYER_SPOTS ? players[i - PLAYER_SPOTS]
                                       : spawn_facing(i == 0 ? first : take_spot(&plan, host, VIEWING_DISTANCE), host);
}

static bool is_clear_of(tac_vec3 point, const tac_vec3 *taken, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (distance_between(point, taken[i]) < PERSONAL_SPACE)
            return false;
    return true;
}

/* Whether there is bare floor all round it, and no wall between it and `from`. */
static bool can_stand(const tac_world *world, tac_vec3 from, tac_vec3 point)
{
    static const float AROUND[][2] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    tac_footing met = TAC_DEF(tac_footing);
    for (size_t i = 0; i < sizeof AROUND / sizeof *AROUND; i++) {
        tac_vec3 top = {point.x + BODY_RADIUS * AROUND[i][0], point.y + HEAD_HEIGHT,
                        point.z + BODY_RADIUS * AROUND[i][1]};
        tac_vec3 bottom = {top.x, point.y - STEP_HEIGHT, top.z};
        if (!tac_world_cast_ray(world, top, bottom, (tac_body){0}, &met) || met.point.y > point.y + STEP_HEIGHT)
            return false;
    }
    from.y = point.y += HEAD_HEIGHT;
    return !tac_world_cast_ray(world, from, point, (tac_body){0}, &met);
}

tac_pose spawn_find_free(const tac_world *world, tac_pose wanted, const tac_vec3 *taken, size_t count)
{
    const tac_vec3 middle = wanted.position;
    if (is_clear_of(middle, taken, count))
        return wanted;
    tac_pose best = wanted;
    float least = INFINITY;
    for (int row = -SPOT_REACH; row <= SPOT_REACH; row++) {
        for (int column = SPOT_REACH; column >= -SPOT_REACH; column--) {
            tac_vec3 step =
                spawn_turn_point((tac_vec3){SPOT_SPACING * column, 0, SPOT_SPACING * row}, spawn_get_heading(wanted));
            tac_vec3 point = {middle.x + step.x, middle.y, middle.z + step.z};
            /* Beside is best, and in front, in everybody's way, is worst. */
            float cost = hypotf((float)column, row * (row < 0 ? 3.0f : 1.5f));
            if (cost < least && is_clear_of(point, taken, count) && can_stand(world, middle, point)) {
                least = cost;
                best.position = point;
            }
        }
    }
    return best;
}
