#include "server/boards/pens.h"

#include "tactus/interactor.h"
#include "tactus/locomotion.h"
#include "tactus/world.h"
#include "wire/posed.h"

#include <stdlib.h>
#include <string.h>

/* Metres off the face. A line begins within the first and goes on within the second. It is joined across a hop that
 * stays within the third, and is over in BOUNCE_SECONDS. */
#define TOUCH_GAP 0.0015f
#define LIFT_GAP 0.004f
#define BOUNCE_GAP 0.012f
#define BOUNCE_SECONDS 0.05f
#define DEEPEST 0.01f /* any further in is behind the board */

/* Metres round an eraser's felt within which it wipes, so that it needn't lie quite flat; and its steps along a path.
 */
#define FELT_GIVE 0.01f
#define FELT_STEP 0.01f

#define TOP_SPEED 15.0f     /* m/s; no arm is faster */
#define SEATING_SLACK 0.05f /* seconds after a tool has been drawn into the hand */
#define RETURN_SECONDS 0.5f /* for a hand to come back to where it is tracked, or to settle after a jump */
#define DEFAULT_INK 0x23272e

typedef struct board_contact {
    tac_body board;
    tac_pose tip; /* in the face's frame, whose origin is in its middle */
    float gap;
} board_contact;

static bool is_same_body(tac_body a, tac_body b)
{
    return a.index == b.index && a.generation == b.generation;
}

static bool is_tagged(const tac_body_def *def, const char *tag, tac_part_kind first)
{
    return def && def->tag && strcmp(def->tag, tag) == 0 && def->parts->kind == first;
}

static tac_pose get_first_part(const tac_world *world, tac_body body)
{
    tac_body_state state = TAC_DEF(tac_body_state);
    tac_body_get_state(world, body, &state);
    return posed_compose(state.pose, tac_body_get_def(world, body)->parts->pose);
}

/* The nearest face that the tool's first part is over, and within BOUNCE_GAP of. */
static board_contact find_contact(const tac_world *world, tac_body tool)
{
    const tac_part *part = tac_body_get_def(world, tool)->parts;
    tac_pose pose = get_first_part(world, tool);
    board_contact nearest = {.gap = BOUNCE_GAP};
    for (tac_body each = {0}; (each = tac_body_next(world, each)).generation;) {
        const tac_body_def *def = tac_body_get_def(world, each);
        if (!is_tagged(def, TAG_WHITEBOARD, TAC_PART_BOX))
            continue;
        tac_vec3 size = def->parts->size;
        tac_pose tip = posed_compose(posed_invert(get_first_part(world, each)), pose);
        tip.position.z -= size.z / 2;
        tac_vec3 half =
            part->kind == TAC_PART_BOX ? posed_extent(tip.rotation, part->size) : (tac_vec3){0, 0, part->radius};
        float gap = tip.position.z - half.z;
        if (gap < nearest.gap && gap > -DEEPEST && tip.position.z > -DEEPEST &&
            fabsf(tip.position.x) <= size.x / 2 + half.x && fabsf(tip.position.y) <= size.y / 2 + half.y)
            nearest = (board_contact){each, tip, gap};
    }
    return nearest;
}

static ink_point to_units(float x, float y)
{
    return (ink_point){(int16_t)lroundf(fminf(fmaxf(x / INK_UNIT, INT16_MIN), INT16_MAX)),
                       (int16_t)lroundf(fminf(fmaxf(y / INK_UNIT, INT16_MIN), INT16_MAX))};
}

static ink_line start_line(const tac_body_def *pen)
{
    const char *color = pen->parts->color ? pen->parts->color : pen->color;
    return (ink_line){.color = color ? (uint32_t)strtoul(color + 1, NULL, 16) : DEFAULT_INK,
                      .width = (uint8_t)lroundf(fminf(fmaxf(2 * pen->parts->radius / INK_UNIT, 1), UINT8_MAX))};
}

typedef struct felt_pass {
    tac_pose into_felt; /* as it is now */
    tac_vec3 size;
    tac_vec3 path; /* of its middle, in the last tick */
    int steps;
} felt_pass;

static bool is_under_felt(const void *user, ink_point point)
{
    const felt_pass *pass = user;
    for (int i = 0; i <= pass->steps; i++) {
        float back = (float)i / pass->steps;
        tac_vec3 on_face = {point.x * INK_UNIT + back * pass->path.x, point.y * INK_UNIT + back * pass->path.y, 0};
        tac_vec3 at = posed_point(pass->into_felt, on_face);
        if (fabsf(at.x) <= pass->size.x / 2 && fabsf(at.y) <= pass->size.y / 2 &&
            fabsf(at.z) <= pass->size.z / 2 + FELT_GIVE)
            return true;
    }
    return false;
}

static void wipe(ink *drawn, int sheet, const tac_part *felt, tac_vec3 from, tac_pose tip)
{
    tac_vec3 to = tip.position;
    felt_pass pass = {posed_invert(tip),
                      felt->size,
                      {to.x - from.x, to.y - from.y, 0},
                      1 + (int)(posed_distance(from, to) / FELT_STEP)};
    float reach = posed_distance(felt->size, (tac_vec3){0}) / 2 + FELT_GIVE;
    ink_rub(drawn, sheet, to_units(fminf(from.x, to.x) - reach, fminf(from.y, to.y) - reach),
            to_units(fmaxf(from.x, to.x) + reach, fmaxf(from.y, to.y) + reach), is_under_felt, &pass);
}

/* False if a line has just run dry. */
static bool mark(pen_grip *grip, const tac_world *world, float dt, ink *drawn)
{
    board_contact now = find_contact(world, grip->tool);
    const tac_body_def *tool = tac_body_get_def(world, grip->tool);
    bool erases = tool->parts->kind == TAC_PART_BOX;
    bool goes_on = now.board.generation && is_same_body(now.board, grip->board) && grip->lifted <= BOUNCE_SECONDS &&
                   posed_distance(now.tip.position, grip->at) < TOP_SPEED * (dt + grip->lifted);
    if (now.gap > (erases ? FELT_GIVE : goes_on && grip->lifted == 0 ? LIFT_GAP : TOUCH_GAP)) {
        grip->board = goes_on ? now.board : (tac_body){0};
        grip->lifted += dt;
        return true;
    }

    tac_vec3 from = goes_on ? grip->at : now.tip.position;
    bool was_dry = goes_on && grip->dry;
    if (!goes_on || was_dry)
        grip->line = start_line(tool);
    grip->line.sheet = ink_find_sheet(drawn, tac_body_get_def(world, now.board)->name, !erases);
    grip->board = now.board;
    grip->at = now.tip.position;
    grip->lifted = 0;
    if (erases)
        wipe(drawn, grip->line.sheet, tool->parts, from, now.tip);
    grip->dry = !erases && !ink_draw(drawn, &grip->line, to_units(grip->at.x, grip->at.y));
    return !grip->dry || was_dry;
}

/* What is held at a distance marks nothing: it would scrape the board on its way to the hand. */
static tac_body get_tool(const tac_world *world, tac_player player, tac_side side, tac_hand_state *hand)
{
    if (!tac_hand_get_state(world, player, side, hand))
        return (tac_body){0};
    const tac_body_def *def = tac_body_get_def(world, hand->holding);
    tac_interactor_state far = TAC_DEF(tac_interactor_state);
    bool marks = (is_tagged(def, TAG_PEN, TAC_PART_SPHERE) || is_tagged(def, TAG_ERASER, TAC_PART_BOX)) &&
                 !(tac_interactor_get_state(world, player, side, &far) && far.holding.generation);
    return marks ? hand->holding : (tac_body){0};
}

static bool follow_hand(pen_grip *grip, const tac_world *world, tac_player player, tac_side side, ink *drawn)
{
    tac_hand_state hand = TAC_DEF(tac_hand_state);
    tac_body tool = get_tool(world, player, side, &hand);
    if (!tool.generation) {
        grip->tool = tool;
        return true;
    }
    tac_locomotion_state going = TAC_DEF(tac_locomotion_state);
    tac_locomotion_get_state(world, player, &going);
    if (!is_same_body(tool, grip->tool))
        *grip = (pen_grip){.tool = tool,
                           .jumps = going.jumps,
                           .unsteady = tac_player_get_def(world, player)->tuning->seat_seconds + SEATING_SLACK};
    if (!hand.tracked || going.jumps != grip->jumps)
        *grip = (pen_grip){.tool = tool, .jumps = going.jumps, .unsteady = RETURN_SECONDS};

    float dt = 1.0f / tac_world_get_def(world)->tick_rate;
    grip->unsteady = fmaxf(grip->unsteady - dt, 0);
    return grip->unsteady > 0 || mark(grip, world, dt, drawn);
}

const char *pens_follow(pens *self, const tac_world *world, ink *drawn)
{
    const char *dry = NULL;
    for (tac_player each = {0}; (each = tac_player_next(world, each)).generation;)
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            if (!follow_hand(&self->grips[each.index % TAC_MAX_PLAYERS][side], world, each, side, drawn))
                dry = tac_player_get_def(world, each)->name;
    return dry;
}
