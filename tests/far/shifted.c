/* Moves a test far from the origin without its knowing. The build renames its calls to these, which add a place to
 * each point that goes into the world and take it from each that comes out. A player's tracking space starts at that
 * place, so input needs no change.
 *
 *     TACTUS_PLACE=1000,0 build-test/tests/far/far.hands
 */
#include "../support/place.h"
#include "base/array.h"
#include "tactus/tactus.h"

/* The room as the test gave it, which is what it gets back. */
static tac_room *near_room;

static tac_vec3 place(void)
{
    static tac_vec3 chosen;
    if (vec3_equal(chosen, VEC3_ZERO))
        chosen = chosen_place(FAR_PLACE);
    return chosen;
}

static void send(tac_vec3 *point)
{
    *point = vec3_add(*point, place());
}

static void fetch(tac_vec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        points[i] = vec3_sub(points[i], place());
}

/* ---- Going in ---- */

tac_body shifted_body_create(tac_world *world, const tac_body_def *def, tac_error *error)
{
    tac_body_def far = *def;
    send(&far.pose.position);
    return tac_body_create(world, &far, error);
}

tac_player shifted_player_create(tac_world *world, const tac_player_def *def, tac_error *error)
{
    tac_player_def far = *def;
    send(&far.pose.position);
    return tac_player_create(world, &far, error);
}

tac_character shifted_character_create(tac_world *world, const tac_character_def *def, tac_error *error)
{
    tac_character_def far = *def;
    bool finds_floor = tac_world_get_room(world) && pose_equal(def->pose, (tac_pose){0});
    if (!finds_floor)
        send(&far.pose.position);
    return tac_character_create(world, &far, error);
}

bool shifted_world_submit(tac_world *world, const tac_command *command, tac_error *error)
{
    tac_command far = *command;
    tac_body_def body = command->body_def ? *command->body_def : TAC_DEF(tac_body_def);
    tac_edit edit = command->edit ? *command->edit : TAC_DEF(tac_edit);
    tac_vec3 goal = command->place ? *command->place : VEC3_ZERO;
    tac_room *room = command->room ? tac_room_move(command->room, 0, place(), error) : NULL;
    if (command->room && !room)
        return false;
    if (room) {
        tac_room_release(near_room);
        near_room = tac_room_retain(command->room);
    }
    send(&far.to);
    send(&far.pose.position);
    send(&body.pose.position);
    send(&goal);
    if (!pose_equal(edit.gaze, (tac_pose){0}))
        send(&edit.gaze.position);
    far.edit = command->edit ? &edit : NULL;
    far.body_def = command->body_def ? &body : NULL;
    far.place = command->place ? &goal : NULL;
    far.room = room;
    bool submitted = tac_world_submit(world, &far, error);
    tac_room_release(room);
    return submitted;
}

/* ---- Coming out ---- */

const tac_room *shifted_world_get_room(const tac_world *world)
{
    return tac_world_get_room(world) ? near_room : NULL;
}

const tac_environment *shifted_world_get_environment(const tac_world *world)
{
    static tac_environment near;
    static tac_fixture copies[TAC_MAX_CUTS + TAC_MAX_LAMPS + 1];
    static const tac_fixture *pointers[COUNT_OF(copies)];
    near = *tac_world_get_environment(world);
    for (size_t i = 0; i < near.fixture_count; i++) {
        copies[i] = *near.fixtures[i];
        fetch(&copies[i].pose.position, 1);
        pointers[i] = &copies[i];
    }
    near.fixtures = pointers;
    return &near;
}

tac_events shifted_world_get_events(const tac_world *world)
{
    static tac_event copies[256];
    static const tac_event *pointers[COUNT_OF(copies)];
    tac_events events = tac_world_get_events(world);
    if (events.count > COUNT_OF(copies))
        abort();
    for (size_t i = 0; i < events.count; i++) {
        copies[i] = *events.items[i];
        fetch(&copies[i].point, 1);
        pointers[i] = &copies[i];
    }
    return (tac_events){pointers, events.count};
}

bool shifted_body_get_state(const tac_world *world, tac_body body, tac_body_state *state)
{
    bool found = tac_body_get_state(world, body, state);
    fetch(&state->pose.position, found);
    return found;
}

bool shifted_player_get_state(const tac_world *world, tac_player player, tac_player_state *state)
{
    bool found = tac_player_get_state(world, player, state);
    fetch(&state->origin.position, found);
    fetch(&state->head.position, found);
    return found;
}

bool shifted_player_get_joint(const tac_world *world, tac_player player, tac_bone bone, tac_pose *pose)
{
    bool found = tac_player_get_joint(world, player, bone, pose);
    fetch(&pose->position, found);
    return found;
}

bool shifted_hand_get_state(const tac_world *world, tac_player player, tac_side side, tac_hand_state *state)
{
    bool found = tac_hand_get_state(world, player, side, state);
    fetch(&state->pose.position, found);
    fetch(&state->target.position, found);
    return found;
}

bool shifted_arm_get_state(const tac_world *world, tac_player player, tac_side side, tac_arm_state *state)
{
    bool found = tac_arm_get_state(world, player, side, state);
    fetch(state->points, found ? COUNT_OF(state->points) : 0);
    fetch(state->ghost_points, found ? COUNT_OF(state->ghost_points) : 0);
    return found;
}

bool shifted_interactor_get_state(const tac_world *world, tac_player player, tac_side hand, tac_interactor_state *state)
{
    bool found = tac_interactor_get_state(world, player, hand, state);
    fetch(&state->aim.position, found);
    fetch(&state->hold_pose.position, found);
    return found;
}

bool shifted_locomotion_get_state(const tac_world *world, tac_player player, tac_locomotion_state *state)
{
    bool found = tac_locomotion_get_state(world, player, state);
    fetch(state->arc, found ? state->arc_count : 0);
    fetch(&state->destination, found);
    return found;
}

bool shifted_character_get_state(const tac_world *world, tac_character character, tac_character_state *state)
{
    bool found = tac_character_get_state(world, character, state);
    fetch(&state->eyes.position, found);
    fetch(&state->centre, found);
    return found;
}

bool shifted_character_get_balance(const tac_world *world, tac_character character, tac_balance *balance)
{
    bool found = tac_character_get_balance(world, character, balance);
    fetch(&balance->capture, found);
    fetch(&balance->pressure, found);
    for (int side = 0; found && side < 2; side++)
        fetch(balance->soles[side], COUNT_OF(balance->soles[side]));
    return found;
}

bool shifted_character_get_joint(const tac_world *world, tac_character character, tac_bone bone, tac_pose *pose)
{
    bool found = tac_character_get_joint(world, character, bone, pose);
    fetch(&pose->position, found);
    return found;
}

bool shifted_character_get_touch(const tac_world *world, tac_character character, size_t index, tac_touch *touch)
{
    bool found = tac_character_get_touch(world, character, index, touch);
    fetch(&touch->centre, found);
    return found;
}

bool shifted_character_probe(const tac_world *world, tac_character character, tac_vec3 point, tac_skin_hit *hit)
{
    send(&point);
    bool found = tac_character_probe(world, character, point, hit);
    fetch(&hit->point, found);
    return found;
}
