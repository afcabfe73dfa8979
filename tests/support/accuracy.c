#include "support/accuracy.h"

#include "rig/hand_model.h"
#include "support/figure.h"
#include "support/swing.h"

const accuracy_limit ACCURACY_LIMITS[ACCURACY_FIGURES] = {
    [ACCURACY_LAG] = {"lag", "mm", 5},          [ACCURACY_SHIFT] = {"shift", "mm", 1},
    [ACCURACY_TURN] = {"turn", "deg", 0.2f},    [ACCURACY_DEPTH] = {"wall", "mm", 1},
    [ACCURACY_JITTER] = {"jitter", "mm", 0.5f}, [ACCURACY_THROW_SPEED] = {"throw", "%", 5},
    [ACCURACY_THROW_ANGLE] = {"aim", "deg", 3},
};

static void note(accuracy *worst, accuracy_figure figure, float value)
{
    if (!(value <= worst->figures[figure]))
        worst->figures[figure] = value;
}

static void bring_hand(stage *set, tac_pose pose)
{
    set->hands[TAC_RIGHT].grip = 0;
    move_hands(set, NULL, &pose, 0.2f);
    wait_for(set, 0.15f);
}

static void settle_in(stage *set, tac_vec3 place)
{
    tac_tuning usual = TAC_DEF(tac_tuning, .hand_force = 90, .hand_mass = 0.4f, .world_grab = TAC_SWITCH_OFF);
    tell(set, TAC_COMMAND_TUNE, (tac_command){.tuning = &usual});
    tell(set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_HANDS});
    tell(set, TAC_COMMAND_CANCEL_CALIBRATION, (tac_command){0});
    tell(set, TAC_COMMAND_CLOSE_PANEL, (tac_command){0});
    tell(set, TAC_COMMAND_SET_ORIGIN, (tac_command){.pose = pose_at(place)});
    set->head = pose_at(vec3(0, EYE_HEIGHT, 1.8f));
    set->hands[TAC_LEFT] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(-0.5f, 1, 1.8f)));
    set->hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = pose_at(vec3(0, 1.2f, 0)));
    /* Long enough for a hand whose tracking was lost to be back. */
    for (uint32_t i = 0; i < 3 * set->rate && (i < 9 || lag_of(set, TAC_LEFT) + lag_of(set, TAC_RIGHT) > MM); i++)
        tick(set);
}

/* A 1 kg box, held off-centre, goes up to 1 m/s and a turn a second in a tenth of a second, and down again. */
static void drag_a_box(stage *set, tac_vec3 place, accuracy *worst)
{
    const tac_vec3 from = {-0.5f, 1.23f, 0.03f};
    bring_hand(set, pose_at(from));
    tac_body box = add_box(set, "box", vec3(0.2f, 0.1f, 0.1f), 1, vec3_add(place, vec3(-0.63f, 1.2f, 0)));
    grab_at(set, TAC_RIGHT, pose_at(from), box);
    tac_pose start = pose_in_hand(set, TAC_RIGHT, box);
    float speed = 0, gone = 0;
    for (uint32_t i = 1; i <= set->rate * 5 / 4; i++) {
        speed = move_toward(speed, i <= set->rate ? 1 : 0, 10 * set->dt);
        gone += speed * set->dt;
        set->hands[TAC_RIGHT].pose = (tac_pose){
            vec3_mad(from, VEC3_X, gone), quat_about(vec3_direction(vec3(0.3f, 1, 0.5f), VEC3_UP), 2 * PI * gone)};
        tick(set);
        tac_pose now = pose_in_hand(set, TAC_RIGHT, box);
        note(worst, ACCURACY_LAG, lag_of(set, TAC_RIGHT) / MM);
        note(worst, ACCURACY_SHIFT, vec3_distance(start.position, now.position) / MM);
        note(worst, ACCURACY_TURN, quat_angle(start.rotation, now.rotation) / DEGREES);
    }
    tac_body_destroy(set->world, box);
}

/* The target jumps to 0.3 m inside it. */
static void push_a_wall(stage *set, tac_vec3 place, accuracy *worst)
{
    bring_hand(set, pose_at(vec3(0.2f, 1, 0)));
    tac_body wall = add_box(set, "block", vec3(1, 2, 2), 0, vec3_add(place, vec3(-0.5f, 1, 0)));
    float face = body_of(set, wall).pose.position.x + 0.5f;
    set->hands[TAC_RIGHT].pose.position.x = -0.3f;
    tac_vec3 resting = VEC3_ZERO;
    for (uint32_t i = 0; i < set->rate * 3 / 4; i++) {
        tick(set);
        tac_vec3 position = hand_of(set, TAC_RIGHT).pose.position;
        resting = i <= set->rate / 4 ? position : resting;
        note(worst, ACCURACY_DEPTH, (PALM_SIZE.x / 2 - (position.x - face)) / MM);
        note(worst, ACCURACY_JITTER, vec3_distance(position, resting) / MM);
    }
    assert_true(hand_of(set, TAC_RIGHT).touching);
    tac_body_destroy(set->world, wall);
}

/* It is let go `late` after the swing's peak, under 1 mm of tracking noise. */
static void throw_a_ball(stage *set, tac_vec3 place, float late, accuracy *worst)
{
    const swing_shape shape = {0.25f, 0.25f, 0};
    tac_pose start = pose_along(shape, -1);
    bring_hand(set, start);
    wait_for(set, 0.1f);
    tac_body ball = add_ball(set, "thrown", 0.035f, 0.15f, vec3_add(place, pose_apply(start, vec3(-0.055f, 0, 0))));
    grab_at(set, TAC_RIGHT, start, ball);
    for (long i = lroundf((shape.rise + late + 0.1f) / set->dt); i >= -4; i--) {
        tac_pose pose = pose_along(shape, late - (float)i * set->dt);
        pose.position = vec3_add(pose.position, random_vector(set, MM * sqrtf(3)));
        set->hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = pose, .grip = (float)(i > 0));
        tick(set);
    }
    tac_vec3 velocity = vec3_mad(body_of(set, ball).velocity, VEC3_UP, 5 * set->dt * GRAVITY);
    note(worst, ACCURACY_THROW_SPEED, 100 * fabsf(vec3_length(velocity) / PEAK - 1));
    note(worst, ACCURACY_THROW_ANGLE, vec3_angle(velocity, VEC3_FORWARD) / DEGREES);
    tac_body_destroy(set->world, ball);
}

accuracy measure_accuracy(stage *set, tac_vec3 place)
{
    accuracy worst = {0};
    uint64_t random = set->random;
    set->random = 1;
    settle_in(set, place);
    drag_a_box(set, place, &worst);
    push_a_wall(set, place, &worst);
    throw_a_ball(set, place, 0.03f, &worst);
    set->random = random;
    return worst;
}
