#include "player/cursor.h"

#include "base/vecmath.h"

/* Depths in front of the panel. */
#define HOVER_DEPTH 0.06f
#define RELEASE_DEPTH 0.018f
#define PRESS_DEPTH 0.006f
#define HOLD_DEPTH (-0.08f)

static const field pointer_fields[] = {
    FIELD(pointer, kind, FIELD_UINTS),
    FIELD(pointer, point, FIELD_FLOATS),
    FIELD(pointer, armed, FIELD_BOOL),
    FIELD(pointer, ready, FIELD_BOOL),
    {0},
};

const field cursor_fields[] = {
    FIELD_OF(cursor, hands, pointer, pointer_fields),
    FIELD(cursor, owned, FIELD_BOOL),
    FIELD(cursor, pressed, FIELD_BOOL),
    FIELD(cursor, owner, FIELD_UINTS),
    {0},
};

static bool is_over(tac_vec3 point)
{
    return fabsf(point.x) <= TAC_PANEL_WIDTH / 2 && fabsf(point.y) <= TAC_PANEL_HEIGHT / 2;
}

bool cursor_laser_point(tac_pose aim, tac_vec3 *point)
{
    tac_vec3 direction = quat_rotate(aim.rotation, VEC3_FORWARD);
    if (aim.position.z <= 0 || direction.z > -1e-3f)
        return false;
    *point = vec3_mad(aim.position, direction, -aim.position.z / direction.z);
    point->z = 0;
    return is_over(*point);
}

/* Moves one hand's pointer, and returns whether it would press. A press by laser stays a laser's until it ends. */
static bool move_pointer(pointer *own, const pointer_input *input, bool keeps_laser)
{
    tac_vec3 tip = input->tip;
    bool over = input->present && is_over(tip);
    bool from_front = tip.z > 0 || own->kind == TAC_POINTER_TOUCH || own->armed;
    bool touches = !keeps_laser && over && tip.z < HOVER_DEPTH && tip.z > HOLD_DEPTH && from_front;
    bool pokes = touches && own->armed && tip.z <= PRESS_DEPTH;
    bool pulls = own->ready && input->trigger;
    own->armed = over && (tip.z > RELEASE_DEPTH || (own->armed && tip.z > PRESS_DEPTH));
    own->ready = input->present && !input->trigger;

    tac_vec3 point = tip;
    bool points = !touches && input->present && cursor_laser_point(input->aim, &point);
    own->kind = touches ? TAC_POINTER_TOUCH : points ? TAC_POINTER_LASER : TAC_POINTER_NONE;
    point.x += touches ? input->tip_leaf : input->aim_leaf;
    if (own->kind != TAC_POINTER_NONE)
        own->point = point;
    return touches ? pokes : own->kind == TAC_POINTER_LASER && pulls;
}

static cursor_change go_on_pressing(cursor *shared, const pointer_input *input, tac_pointer kind)
{
    const pointer *own = &shared->hands[shared->owner];
    /* A tip that is pulled back fast is past the hover in a tick, and that is still a click. */
    bool lifted = input->present && is_over(input->tip) && input->tip.z > RELEASE_DEPTH;
    bool released = kind == TAC_POINTER_TOUCH ? lifted : own->kind == kind && !input->trigger;
    shared->pressed = !released && own->kind == kind;
    return shared->pressed ? CURSOR_SAME : released ? CURSOR_CLICKED : CURSOR_CANCELLED;
}

cursor_change cursor_update(cursor *shared, const pointer_input inputs[2])
{
    uint32_t owner = shared->owner = shared->owner != 0;
    tac_pointer before[2] = {shared->hands[0].kind, shared->hands[1].kind};
    bool presses[2];
    for (uint32_t side = 0; side < 2; side++)
        presses[side] = move_pointer(&shared->hands[side], &inputs[side],
                                     shared->pressed && side == owner && before[side] == TAC_POINTER_LASER);
    if (shared->pressed)
        return go_on_pressing(shared, &inputs[owner], before[owner]);

    /* The one pressing, else the one touching, else the last laser to press. The owner keeps a tie. */
    int claims[2];
    for (int side = 0; side < 2; side++) {
        tac_pointer kind = shared->hands[side].kind;
        claims[side] = kind == TAC_POINTER_NONE ? 0 : (kind == TAC_POINTER_TOUCH ? 2 : 1) + (presses[side] ? 2 : 0);
    }
    shared->owner = claims[!owner] > claims[owner] ? !owner : owner;
    shared->owned = claims[shared->owner] > 0;
    shared->pressed = presses[shared->owner];
    return shared->pressed ? CURSOR_PRESSED : CURSOR_SAME;
}
