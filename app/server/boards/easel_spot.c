/* Finds room for the portable whiteboard. */
#include "server/boards/easel.h"
#include "server/spawns.h"
#include "tactus/character.h"
#include "tactus/environment.h"
#include "tactus/route.h"
#include "wire/failure.h"
#include "wire/posed.h"

#include <stdio.h>

#define DIRECTIONS 16

/* In metres. A spot's cost is its distance from the wanted one, and what is added to that. */
#define WANTED_DISTANCE 1.2f
#define WORST_COST 4.0f
#define STAND_COST 2.5f /* in a scan, where a wall is better */
#define NARROW_COST 0.6f
#define WALL_STEP 0.1f
#define BELOW_EYES 0.2f
#define LOWEST 1.0f
#define HIGHEST 1.5f
#define RIM 0.1f        /* round the face: the frame and the tray */
#define ELBOW_ROOM 0.3f /* before the face, and behind one that stands */
#define WRITER_DISTANCE 0.6f
#define WRITER_RADIUS 0.15f
#define BYSTANDER_RADIUS 0.45f
#define RAY_SPACING 0.15f

static const float widths[] = {1.5f, 1.2f, 0.9f};
static const float stand_distances[] = {WANTED_DISTANCE, 0.9f, 1.6f, 2.0f};

typedef struct spot_search {
    const tac_world *world;
    const tac_room *scan; /* may be NULL */
    tac_vec3 eyes, wanted;
    float ground;
    easel_spot best; /* in the world's frame */
    const tac_surface *wall;
    float cost;
} spot_search;

/* What a board needs free. */
typedef struct free_space {
    tac_pose frame, into_frame;
    tac_vec3 low, high;
} free_space;

static bool box_intrudes(const free_space *space, tac_pose pose, tac_vec3 size)
{
    pose = posed_compose(space->into_frame, pose);
    tac_vec3 at = pose.position, half = posed_extent(pose.rotation, size), low = space->low, high = space->high;
    return at.x + half.x > low.x && at.x - half.x < high.x && at.y + half.y > low.y && at.y - half.y < high.y &&
           at.z + half.z > low.z - RIM && at.z - half.z < high.z;
}

/* Doors, windows and pictures aren't all solid, so no ray would find them. */
static bool room_intrudes(const tac_world *world, const free_space *space)
{
    const tac_environment *around = tac_world_get_environment(world);
    for (size_t i = 0; i < around->finish_count; i++) {
        const tac_surface *each = around->surfaces[i];
        bool shell =
            each->label == TAC_LABEL_WALL || each->label == TAC_LABEL_FLOOR || each->label == TAC_LABEL_CEILING;
        if (!shell && box_intrudes(space, each->pose, each->size))
            return true;
    }
    for (size_t i = 0; i < around->fixture_count; i++) {
        const tac_fixture *each = around->fixtures[i];
        if (box_intrudes(space, each->pose, (tac_vec3){each->width, each->height, RIM}))
            return true;
    }
    return false;
}

static bool is_open_between(const tac_world *world, tac_vec3 from, tac_vec3 to)
{
    return !tac_world_cast_ray(world, from, to, (tac_body){0}, &TAC_DEF(tac_footing));
}

static bool solid_intrudes(const tac_world *world, const free_space *space)
{
    tac_vec3 low = space->low, high = space->high;
    int rows = (int)ceilf((high.y - low.y) / RAY_SPACING), layers = (int)ceilf((high.z - low.z) / RAY_SPACING);
    for (int row = 0; row <= rows; row++) {
        for (int layer = 0; layer <= layers; layer++) {
            float y = low.y + (high.y - low.y) * row / rows, z = low.z + (high.z - low.z) * layer / layers;
            if (!is_open_between(world, posed_point(space->frame, (tac_vec3){low.x, y, z}),
                                 posed_point(space->frame, (tac_vec3){high.x, y, z})))
                return true;
        }
    }
    return false;
}

static bool stands_in(const free_space *space, tac_vec3 point)
{
    tac_vec3 at = posed_point(space->into_frame, point);
    return fabsf(at.x) < space->high.x + BYSTANDER_RADIUS && fabsf(at.z) < BYSTANDER_RADIUS;
}

static bool somebody_intrudes(const tac_world *world, const free_space *space)
{
    tac_character_state character = TAC_DEF(tac_character_state);
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;)
        if (tac_character_get_state(world, each, &character) && stands_in(space, character.centre))
            return true;
    tac_player_state player = TAC_DEF(tac_player_state);
    for (tac_player each = {0}; (each = tac_player_next(world, each)).generation;)
        if (tac_player_get_state(world, each, &player) && player.has_head && stands_in(space, player.head.position))
            return true;
    return false;
}

static bool is_usable(const spot_search *self, const easel_spot *spot)
{
    float half_width = spot->width / 2 + RIM, half_height = spot->width / EASEL_ASPECT / 2 + RIM;
    bool stands = spot->legs > 0;
    free_space space = {spot->pose,
                        posed_invert(spot->pose),
                        {-half_width, stands ? RIM - spot->legs : -half_height, stands ? -ELBOW_ROOM : 0},
                        {half_width, half_height, ELBOW_ROOM}};
    tac_vec3 writer = posed_point(spot->pose, (tac_vec3){0, 0, WRITER_DISTANCE});
    tac_vec3 foot = {spot->pose.position.x, self->ground, spot->pose.position.z};
    return !room_intrudes(self->world, &space) && !somebody_intrudes(self->world, &space) &&
           (!self->scan || tac_room_get_clearance(self->scan, writer) > WRITER_RADIUS) &&
           (!stands || tac_world_find_support(self->world, foot, RIM, &TAC_DEF(tac_footing))) &&
           is_open_between(self->world, self->eyes, spot->pose.position) && !solid_intrudes(self->world, &space);
}

/* `wall` is NULL for a stand. */
static void consider(spot_search *self, tac_pose pose, const tac_surface *wall, float room_across)
{
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        easel_spot spot = {.width = widths[i], .legs = wall ? 0 : pose.position.y - self->ground, .pose = pose};
        float cost = posed_distance(pose.position, self->wanted) + NARROW_COST * i + (wall ? 0 : STAND_COST);
        if (cost < self->cost && spot.width + 2 * RIM <= room_across && is_usable(self, &spot)) {
            self->best = spot;
            self->wall = wall;
            self->cost = cost;
        }
    }
}

static void consider_wall(spot_search *self, const tac_surface *wall)
{
    tac_vec3 nearest = posed_point(posed_invert(wall->pose), self->wanted);
    if (fabsf(nearest.y) + widths[0] / EASEL_ASPECT / 2 > wall->size.y / 2)
        return;
    /* Outward from the nearest, so that most are too costly to be looked at. */
    for (int i = 0; i < (int)(2 * WORST_COST / WALL_STEP); i++) {
        int steps = i % 2 ? -(i + 1) / 2 : i / 2;
        float x = nearest.x + WALL_STEP * steps;
        tac_pose pose = posed_compose(wall->pose, (tac_pose){{x, nearest.y, EASEL_DEPTH}, {0, 0, 0, 1}});
        consider(self, pose, wall, wall->size.x - 2 * fabsf(x));
    }
}

static tac_vec3 point_around(const spot_search *self, float heading, float distance)
{
    return (tac_vec3){self->eyes.x - distance * sinf(heading),
                      self->ground + fminf(fmaxf(self->eyes.y - self->ground - BELOW_EYES, LOWEST), HIGHEST),
                      self->eyes.z - distance * cosf(heading)};
}

static void consider_stands(spot_search *self, float heading)
{
    for (size_t i = 0; i < sizeof stand_distances / sizeof *stand_distances; i++) {
        for (int turn = 0; turn < DIRECTIONS; turn++) {
            tac_vec3 point = point_around(self, heading + 2 * (float)M_PI * turn / DIRECTIONS, stand_distances[i]);
            tac_pose pose = {point, spawn_facing(self->eyes, point).rotation};
            consider(self, pose, NULL, INFINITY);
        }
    }
}

bool easel_find_spot(const tac_world *world, tac_player player, easel_spot *spot, tac_error *error)
{
    tac_player_state state = TAC_DEF(tac_player_state);
    if (!tac_player_get_state(world, player, &state) || !state.has_head)
        return failure(error, TAC_ERROR_INVALID, "the whiteboard goes where you look, and your head isn't tracked");
    spot_search search = {.world = world,
                          .scan = tac_world_get_room(world),
                          .eyes = state.head.position,
                          .ground = state.origin.position.y,
                          .cost = WORST_COST + STAND_COST};
    float heading = spawn_get_heading(state.head);
    search.wanted = point_around(&search, heading, WANTED_DISTANCE);
    const tac_room_info *info = search.scan ? tac_room_get_info(search.scan) : NULL;
    for (size_t i = 0; info && i < info->surface_count; i++)
        if (info->surfaces[i]->label == TAC_LABEL_WALL)
            consider_wall(&search, info->surfaces[i]);
    consider_stands(&search, heading);
    if (search.best.width == 0)
        return failure(error, TAC_ERROR_LIMIT, "there is no room for a whiteboard near you: try from an open spot");

    *spot = search.best;
    const tac_surface *anchor = search.wall || !search.scan ? search.wall : tac_room_find(search.scan, "wall-1");
    if (anchor) {
        snprintf(spot->anchor, sizeof spot->anchor, "%s", anchor->id);
        spot->pose = posed_compose(posed_invert(anchor->pose), spot->pose);
    }
    return true;
}
