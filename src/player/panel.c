#include "player/panel.h"

#include "base/vecmath.h"
#include "player/player.h"

#define SUMMON_DISTANCE 0.3f
#define HEAD_SUMMON_DISTANCE 0.5f
#define GRIP_DISTANCE 0.1f

/* A forefinger summons this near to the other wrist, and must go this far away to do it again. */
#define WRIST_TOUCH 0.035f
#define WRIST_CLEAR 0.08f

#define SCROLL_SPEED 0.35f
#define SCROLL_DEAD 0.2f

const field panel_fields[] = {
    FIELD(panel, open, FIELD_BOOL),
    FIELD(panel, pose, FIELD_FLOATS),
    FIELD_OF(panel, pointing, cursor, cursor_fields),
    FIELD(panel, scroll, FIELD_FLOATS),
    FIELD(panel, summoning, FIELD_UINTS),
    FIELD(panel, dragging, FIELD_UINTS),
    FIELD(panel, in_hand, FIELD_FLOATS),
    {0},
};

void panel_open(player *person, tac_side side)
{
    const player_state *state = &person->state;
    tac_pose head = pose_normalize(state->head);
    tac_vec3 ahead = quat_rotate(quat_about(VEC3_UP, quat_heading(head.rotation)), VEC3_FORWARD);
    tac_vec3 centre = vec3_mad(vec3_mad(head.position, ahead, HEAD_SUMMON_DISTANCE), VEC3_UP, -0.15f);
    if (side != TAC_HEAD && state->hands[side].track.tracked)
        centre = vec3_mad(state->hands[side].track.wanted.position, ahead, SUMMON_DISTANCE);

    /* It faces the eyes, with its top edge level. */
    tac_vec3 away = vec3_direction(vec3_sub(centre, head.position), ahead);
    tac_quat facing =
        quat_mul(quat_about(VEC3_UP, atan2f(-away.x, -away.z)), quat_about(VEC3_X, asinf(clamp(away.y, -1, 1))));
    person->state.menu.open = true;
    person->state.menu.pose = (tac_pose){centre, facing};
    person->state.menu.dragging[0] = person->state.menu.dragging[1] = false;
}

void panel_close(panel *menu)
{
    menu->open = false;
    menu->dragging[0] = menu->dragging[1] = false;
}

static bool has_side_panel(const player *person)
{
    return person->def->tuning->side_panel == TAC_SWITCH_ON;
}

static tac_pose side_panel_pose(const panel *menu)
{
    tac_pose hinge = {vec3(TAC_PANEL_WIDTH / 2 + TAC_SIDE_PANEL_GAP, 0, 0), quat_about(VEC3_UP, -TAC_SIDE_PANEL_ANGLE)};
    return pose_mul(pose_mul(menu->pose, hinge), pose_at(vec3(TAC_PANEL_WIDTH / 2, 0, 0)));
}

static bool is_in_grip(tac_pose leaf, tac_vec3 point)
{
    tac_vec3 hand = pose_unapply(leaf, point);
    tac_vec3 outside =
        vec3(fmaxf(fabsf(hand.x) - TAC_PANEL_WIDTH / 2, 0), fmaxf(fabsf(hand.y) - TAC_PANEL_HEIGHT / 2, 0), hand.z);
    return vec3_length(outside) < GRIP_DISTANCE;
}

bool panel_grip(player *person, tac_side side, bool by_laser)
{
    panel *menu = &person->state.menu;
    const player_hand *own = &person->state.hands[side];
    tac_vec3 hand = own->track.wanted.position;
    bool near = is_in_grip(menu->pose, hand) || (has_side_panel(person) && is_in_grip(side_panel_pose(menu), hand));
    bool pointing = menu->pointing.hands[side].kind != TAC_POINTER_NONE;
    if (!menu->open || !(near || (by_laser && pointing)))
        return false;
    /* A bare hand's pinch is its trigger, so it is taken but drags nothing. */
    if (own->bare.pinching && menu->pointing.hands[side].kind == TAC_POINTER_LASER)
        return true;
    menu->dragging[side] = true;
    menu->dragging[!side] = false;
    menu->in_hand = pose_relative(tracking_goal(&own->track), menu->pose);
    return true;
}

static tac_vec3 joint_of(const player_hand *own, int index)
{
    return pose_apply(own->track.wanted, own->bare.joints[index].position);
}

static void summon(player *person, tac_side side)
{
    panel *menu = &person->state.menu;
    const player_hand *own = &person->state.hands[side];
    const player_hand *other = &person->state.hands[!side];
    if (!own->track.tracked)
        return;
    bool was = menu->summoning[side];
    bool both_bare = own->is_bare && other->is_bare && other->track.tracked;
    float gap = both_bare ? vec3_distance(joint_of(own, 0), joint_of(other, finger_tip(FINGER_INDEX))) : INFINITY;
    menu->summoning[side] =
        (person->input.hands[side].buttons & TAC_BUTTON_PRIMARY) || gap < (was ? WRIST_CLEAR : WRIST_TOUCH);
    if (!menu->summoning[side] || was || person->def->tuning->menu != TAC_SWITCH_ON)
        return;
    if (menu->open)
        panel_close(menu);
    else
        panel_open(person, side);
}

/* The tip and the aim each go to the side panel when they are past the menu's. */
static void try_side_panel(const panel *menu, tac_vec3 tip, tac_pose aim, pointer_input *input)
{
    tac_pose leaf = side_panel_pose(menu);
    tac_vec3 point;
    if (input->tip.x > TAC_PANEL_WIDTH / 2) {
        input->tip = pose_unapply(leaf, tip);
        input->tip_leaf = TAC_PANEL_WIDTH + TAC_SIDE_PANEL_GAP;
    }
    if (!cursor_laser_point(input->aim, &point)) {
        input->aim = pose_relative(leaf, aim);
        input->aim_leaf = TAC_PANEL_WIDTH + TAC_SIDE_PANEL_GAP;
    }
}

static pointer_input read_pointer(const player *person, tac_side side)
{
    const panel *menu = &person->state.menu;
    const player_hand *own = &person->state.hands[side];
    const pointer *last = &menu->pointing.hands[side];
    if (!menu->open || !own->track.tracked || menu->dragging[side] || held_body(&own->hold))
        return (pointer_input){0};
    const tac_tuning *tuning = person->def->tuning;
    tac_pose aim = pose_mul(own->track.wanted, own->aim);
    tac_vec3 tip = own->is_bare ? joint_of(own, finger_tip(FINGER_INDEX))
                                : pose_apply(aim, vec3_scale(VEC3_FORWARD, TAC_STYLUS_LENGTH));
    bool trigger = own->bare.pinching || own->trigger >= (last->ready ? tuning->grip_on : tuning->grip_off);
    pointer_input input = {true, pose_unapply(menu->pose, tip), pose_relative(menu->pose, aim), .trigger = trigger};
    if (has_side_panel(person))
        try_side_panel(menu, tip, aim, &input);
    return input;
}

void panel_describe(const panel *menu, tac_panel_state *state)
{
    const cursor *pointing = &menu->pointing;
    const pointer *own = &pointing->hands[pointing->owner != 0];
    bool owned = menu->open && pointing->owned && own->kind != TAC_POINTER_NONE;
    *state = (tac_panel_state){
        .open = menu->open,
        .pose = pose_normalize(menu->pose),
        .owner = owned ? (tac_side)(pointing->owner != 0) : TAC_NO_SIDE,
        .pointer = owned ? own->kind : TAC_POINTER_NONE,
        .cursor = {TAC_PANEL_WIDTH / 2 + own->point.x, TAC_PANEL_HEIGHT / 2 - own->point.y},
        .depth = own->point.z,
        .pressed = pointing->pressed,
        .scroll = menu->scroll,
    };
}

static void announce(holds *all, const player *person, cursor_change change, const tac_panel_state *before)
{
    static const tac_event_type types[] = {[CURSOR_PRESSED] = TAC_EVENT_PRESSED,
                                           [CURSOR_CLICKED] = TAC_EVENT_CLICKED,
                                           [CURSOR_CANCELLED] = TAC_EVENT_CANCELLED};
    const panel *menu = &person->state.menu;
    tac_side side = (tac_side)menu->pointing.owner;
    tac_panel_state now;
    panel_describe(menu, &now);
    /* A release is where the press last was: a lifted tip's laser may be anywhere. */
    const float *place = change == CURSOR_PRESSED ? now.cursor : before->cursor;
    events_add_for(all->events, types[change], player_actor(person, side))->point = vec3(place[0], place[1], 0);
    if (change == CURSOR_PRESSED)
        haptics_click(all, &person->state.hands[side].hold);
}

void panel_update(holds *all, player *person, float dt)
{
    panel *menu = &person->state.menu;
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &person->state.hands[side];
        summon(person, side);
        menu->dragging[side] = menu->dragging[side] && own->gripping;
        if (menu->dragging[side])
            menu->pose = pose_mul(tracking_goal(&own->track), menu->in_hand);
    }

    tac_panel_state before;
    panel_describe(menu, &before);
    cursor_change change = cursor_update(
        &menu->pointing, (pointer_input[]){read_pointer(person, TAC_LEFT), read_pointer(person, TAC_RIGHT)});
    if (change != CURSOR_SAME)
        announce(all, person, change, &before);
    float push = menu->pointing.owned ? person->input.hands[menu->pointing.owner].stick[1] : 0;
    if (fabsf(push) > SCROLL_DEAD)
        menu->scroll -= push * SCROLL_SPEED * dt;
}
