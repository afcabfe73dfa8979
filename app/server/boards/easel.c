#include "server/boards/easel.h"

#include "server/boards/pens.h"
#include "tactus/command.h"
#include "wire/failure.h"
#include "wire/posed.h"

#define PENS 4
#define TOOLS (PENS + 1) /* and the eraser */
#define STANDING_PARTS 4
#define MOVED 0.01f /* metres, at a corner */

/* In metres. */
#define TRAY_DROP 0.08f /* below the face */
#define TRAY_WIDTH 1.1f /* or the face's, if that is less */

#define HALF 0.70710678f /* of a quarter turn's quaternion */

static const char *const tool_names[TOOLS] = {"portable black pen", "portable red pen", "portable blue pen",
                                              "portable green pen", "portable eraser"};
static const char *const pen_colors[PENS] = {"#23272e", "#d7352b", "#2161d1", "#1c9150"};

/* A tool then points where the hand aims. */
static const tac_quat writing_grip = {0.38268343f, 0, 0, 0.92387953f};

static bool spawn_body(tac_world *world, const tac_body_def *def, tac_error *error)
{
    return tac_world_perform(world, &TAC_DEF(tac_command, .kind = TAC_COMMAND_SPAWN, .body_def = def), error);
}

static void remove_body(tac_world *world, const char *name)
{
    if (tac_body_find(world, name).generation)
        tac_world_perform(world, &TAC_DEF(tac_command, .kind = TAC_COMMAND_REMOVE, .body = name), NULL);
}

static tac_part box_part(tac_vec3 size, tac_vec3 at, const char *color)
{
    return TAC_DEF(tac_part, .kind = TAC_PART_BOX, .size = size, .pose.position = at, .color = color);
}

static tac_part barrel_part(float radius, float length, float z, const char *color)
{
    return TAC_DEF(tac_part, .kind = TAC_PART_CAPSULE, .radius = radius, .height = length,
                   .pose = {{0, 0, z}, {HALF, 0, 0, HALF}}, .color = color);
}

static tac_pose get_rest(const easel_spot *spot, int tool)
{
    float tray = -spot->width / EASEL_ASPECT / 2 - TRAY_DROP;
    float x = fminf(TRAY_WIDTH, spot->width) / TOOLS * (tool - (TOOLS - 1) / 2.0f);
    return tool < PENS ? (tac_pose){{x, tray + 0.018f, 0.1f}, {0, HALF, 0, HALF}}
                       : (tac_pose){{x, tray + 0.028f, 0.1f}, {-HALF, 0, 0, HALF}};
}

static bool spawn_board(tac_world *world, const easel_spot *spot, tac_pose pose, tac_error *error)
{
    float width = spot->width, height = width / EASEL_ASPECT, side = width / 2 - 0.05f;
    float tray = -height / 2 - TRAY_DROP, leg = spot->legs + tray;
    const tac_part parts[] = {
        box_part((tac_vec3){width, height, 0.03f}, (tac_vec3){0, 0, -0.015f}, "#f7f7f4"),
        box_part((tac_vec3){width + 0.06f, height + 0.12f, 0.03f}, (tac_vec3){0, -0.03f, -0.017f}, NULL),
        box_part((tac_vec3){fminf(TRAY_WIDTH, width), 0.016f, 0.14f}, (tac_vec3){0, tray, 0.068f}, NULL),
        box_part((tac_vec3){0.04f, leg, 0.03f}, (tac_vec3){-side, tray - leg / 2, -0.018f}, NULL),
        box_part((tac_vec3){0.04f, leg, 0.03f}, (tac_vec3){side, tray - leg / 2, -0.018f}, NULL),
        box_part((tac_vec3){0.05f, 0.03f, 0.5f}, (tac_vec3){-side, 0.015f - spot->legs, -0.017f}, NULL),
        box_part((tac_vec3){0.05f, 0.03f, 0.5f}, (tac_vec3){side, 0.015f - spot->legs, -0.017f}, NULL),
    };
    tac_socket rests[TOOLS];
    for (int i = 0; i < TOOLS; i++)
        rests[i] = TAC_DEF(tac_socket, .name = tool_names[i], .pose = get_rest(spot, i),
                           .accepts = i < PENS ? TAG_PEN : TAG_ERASER, .holds = tool_names[i]);
    return spawn_body(world,
                      &TAC_DEF(tac_body_def, .name = EASEL_NAME, .tag = TAG_WHITEBOARD, .pose = pose, .parts = parts,
                               .part_count = sizeof parts / sizeof *parts - (spot->legs > 0 ? 0 : STANDING_PARTS),
                               .sockets = rests, .socket_count = TOOLS, .friction = 0.01f, .color = "#8d949e"),
                      error);
}

static bool spawn_tool(tac_world *world, int tool, tac_pose pose, tac_error *error)
{
    const tac_part pen[] = {
        TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.003f, .pose.position.z = -0.082f),
        barrel_part(0.005f, 0.03f, -0.063f, NULL),
        barrel_part(0.009f, 0.12f, -0.004f, "#eceae4"),
        box_part((tac_vec3){0.02f, 0.02f, 0.04f}, (tac_vec3){0, 0, 0.06f}, NULL),
    };
    const tac_part eraser[] = {
        box_part((tac_vec3){0.11f, 0.06f, 0.01f}, (tac_vec3){0, 0, -0.015f}, "#33363b"),
        box_part((tac_vec3){0.11f, 0.06f, 0.03f}, (tac_vec3){0, 0, 0.005f}, NULL),
    };
    bool writes = tool < PENS;
    tac_grab_point grip = TAC_DEF(tac_grab_point, .pose = {{0, 0, writes ? 0.04f : 0.07f}, writing_grip},
                                  .radius = writes ? 0.009f : 0.015f, .reach = 0.25f);
    return spawn_body(world,
                      &TAC_DEF(tac_body_def, .name = tool_names[tool], .tag = writes ? TAG_PEN : TAG_ERASER,
                               .pose = pose, .parts = writes ? pen : eraser,
                               .part_count = writes ? sizeof pen / sizeof *pen : sizeof eraser / sizeof *eraser,
                               .mass = writes ? 0.03f : 0.05f, .friction = 0.3f, .grab_points = &grip,
                               .color = writes ? pen_colors[tool] : "#e9a820"),
                      error);
}

void easel_take_down(tac_world *world)
{
    for (int i = 0; i < TOOLS; i++)
        remove_body(world, tool_names[i]);
    remove_body(world, EASEL_NAME);
}

bool easel_keep_up(easel *self, tac_world *world, const easel_spot *spot, tac_error *error)
{
    const tac_room *scan = tac_world_get_room(world);
    const tac_surface *anchor = scan && spot->anchor[0] ? tac_room_find(scan, spot->anchor) : NULL;
    if (spot->anchor[0] && !anchor)
        return failure(error, TAC_ERROR_NOT_FOUND, "its wall is no longer in the scan");
    tac_pose pose = anchor ? posed_compose(anchor->pose, spot->pose) : spot->pose;
    tac_vec3 corner = {spot->width / 2, 0, 0};
    if (tac_body_get_def(world, self->board) &&
        posed_distance(posed_point(pose, corner), posed_point(self->pose, corner)) < MOVED)
        return true;

    easel_take_down(world);
    bool ok = spawn_board(world, spot, pose, error);
    for (int i = 0; ok && i < TOOLS; i++)
        ok = spawn_tool(world, i, posed_compose(pose, get_rest(spot, i)), error);
    *self = (easel){tac_body_find(world, EASEL_NAME), pose};
    return ok;
}
