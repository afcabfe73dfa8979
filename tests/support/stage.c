#include "support/stage.h"

stage stage_open(uint32_t rate, const tac_tuning *tuning)
{
    tac_error error;
    stage set = {.rate = rate, .dt = 1 / (float)rate, .head = pose_at(vec3(0, 1.6f, 0.5f)), .random = 1};
    set.hands[TAC_LEFT] = set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input);
    set.world = tac_world_create(&TAC_DEF(tac_world_def, .tick_rate = rate), &error);
    assert_ok(set.world, &error);
    set.ada = tac_player_create(set.world, &TAC_DEF(tac_player_def, .name = "ada", .tuning = tuning), &error);
    assert_ok(set.ada.generation, &error);
    return set;
}

void stage_close(stage *set)
{
    assert_int_equal(count_events(set, TAC_EVENT_RESET, TAC_REASON_NONE), 0);
    tac_world_destroy(set->world);
    array_free(&set->events);
}

tac_body add_body(stage *set, tac_body_def def)
{
    tac_error error;
    def.struct_size = sizeof def;
    tac_body body = tac_body_create(set->world, &def, &error);
    assert_ok(body.generation, &error);
    return body;
}

tac_body add_box(stage *set, const char *name, tac_vec3 size, float mass, tac_vec3 position)
{
    tac_part box = TAC_DEF(tac_part, .kind = TAC_PART_BOX, .size = size);
    return add_body(set, (tac_body_def){.name = name, .parts = &box, .mass = mass, .pose.position = position});
}

tac_body add_ball(stage *set, const char *name, float radius, float mass, tac_vec3 position)
{
    tac_part ball = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = radius);
    return add_body(set, (tac_body_def){.name = name, .parts = &ball, .mass = mass, .pose.position = position});
}

tac_body add_table(stage *set)
{
    return add_box(set, "table", vec3(1.2f, 0.05f, 1.2f), 0, vec3(0, TABLE_TOP - 0.025f, 0));
}

void submit(stage *set, tac_command command)
{
    tac_error error;
    command.struct_size = sizeof command;
    assert_ok(tac_world_submit(set->world, &command, &error), &error);
}

void tick(stage *set)
{
    tac_player_set_input(
        set->world, set->ada,
        &TAC_DEF(tac_input, .head = set->head, .hands = {&set->hands[0], &set->hands[1]}, .joints = set->joints));
    tac_world_tick(set->world);
    tac_events events = tac_world_get_events(set->world);
    for (size_t i = 0; i < events.count; i++)
        assert_true(array_push(&set->events, *events.items[i]));
}

void wait_for(stage *set, float seconds)
{
    move_hands(set, NULL, NULL, seconds);
}

void move_hands(stage *set, const tac_pose *left, const tac_pose *right, float seconds)
{
    const tac_pose *ends[2] = {left, right};
    tac_pose starts[2] = {set->hands[0].pose, set->hands[1].pose};
    long ticks = lroundf(seconds * (float)set->rate);
    for (long i = 1; i <= ticks; i++) {
        for (int side = 0; side < 2; side++)
            if (ends[side])
                set->hands[side].pose = pose_lerp(starts[side], *ends[side], (float)i / (float)ticks);
        tick(set);
    }
}

void move_hand(stage *set, tac_side side, tac_vec3 offset, float seconds)
{
    tac_pose end = pose_mul(pose_at(offset), set->hands[side].pose);
    move_hands(set, side == TAC_LEFT ? &end : NULL, side == TAC_RIGHT ? &end : NULL, seconds);
}

void grab_at(stage *set, tac_side side, tac_pose pose, tac_body body)
{
    set->hands[side].pose = pose;
    set->hands[side].grip = 1;
    tick(set);
    assert_true(is_holding(set, side, body));
}

tac_hand_state hand_of(const stage *set, tac_side side)
{
    tac_hand_state state = TAC_DEF(tac_hand_state);
    assert_true(tac_hand_get_state(set->world, set->ada, side, &state));
    return state;
}

tac_body_state body_of(const stage *set, tac_body body)
{
    tac_body_state state = TAC_DEF(tac_body_state);
    assert_true(tac_body_get_state(set->world, body, &state));
    return state;
}

bool is_holding(const stage *set, tac_side side, tac_body body)
{
    return hand_of(set, side).holding.generation == body.generation;
}

float lag_of(const stage *set, tac_side side)
{
    tac_hand_state hand = hand_of(set, side);
    return vec3_distance(hand.pose.position, hand.target.position);
}

tac_pose pose_in_hand(const stage *set, tac_side side, tac_body body)
{
    return pose_relative(hand_of(set, side).pose, body_of(set, body).pose);
}

size_t count_events(const stage *set, tac_event_type type, tac_reason reason)
{
    size_t count = 0;
    for (size_t i = 0; i < set->events.count; i++) {
        const tac_event *event = &set->events.items[i];
        count += event->type == type && (reason == TAC_REASON_NONE || event->reason == reason);
    }
    return count;
}

const tac_event *last_event(const stage *set, tac_event_type type)
{
    static const tac_event none;
    for (size_t i = set->events.count; i-- > 0;)
        if (set->events.items[i].type == type)
            return &set->events.items[i];
    fail_msg("there has been no %s event", tac_event_type_name(type));
    return &none;
}

float random_between(stage *set, float low, float high)
{
    set->random = set->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return lerp(low, high, (float)(set->random >> 40) / (float)(1 << 24));
}

tac_vec3 random_vector(stage *set, float size)
{
    float x = random_between(set, -size, size);
    float y = random_between(set, -size, size);
    return vec3(x, y, random_between(set, -size, size));
}
