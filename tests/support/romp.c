#include "support/romp.h"

#include "support/bare_hand.h"

#include <stdio.h>

typedef struct prop_name {
    char text[16];
} prop_name;

static prop_name name_of(int number)
{
    prop_name name;
    (void)snprintf(name.text, sizeof name.text, "prop %d", number % ROMP_PROPS);
    return name;
}

bool chance(stage *set, float per_second)
{
    return random_between(set, 0, 1) < per_second * set->dt;
}

static void spawn_prop(stage *set, romp *play, bool immediate)
{
    static const float masses[] = {0.0027f, 0.15f, 1, 2, 8, 50, 0.5f};
    static const tac_vec3 wedge[] = {{0, 0, 0}, {0.2f, 0, 0}, {0, 0.1f, 0}, {0, 0, 0.1f}, {0.2f, 0, 0.1f}};
    const tac_part shapes[] = {
        TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.03f),
        TAC_DEF(tac_part, .kind = TAC_PART_CAPSULE, .radius = 0.02f, .height = 0.8f),
        TAC_DEF(tac_part, .kind = TAC_PART_HULL, .points = wedge, .point_count = COUNT_OF(wedge)),
        TAC_DEF(tac_part, .kind = TAC_PART_BOX, .size = {0.2f, 0.1f, 0.1f}),
        TAC_DEF(tac_part, .kind = TAC_PART_CYLINDER, .radius = 0.04f, .height = 0.2f, .pose.position = {0.05f, 0, 0}),
    };
    size_t shape = (size_t)play->spawned % COUNT_OF(shapes);
    prop_name name = name_of(play->spawned);
    tac_body_def def =
        TAC_DEF(tac_body_def, .name = name.text, .parts = &shapes[shape], .part_count = shape == 3 ? 2 : 1,
                .mass = masses[(size_t)play->spawned % COUNT_OF(masses)], .restitution = 0.3f,
                .pose.position = vec3_add(vec3_mad(play->place, VEC3_UP, 1.7f), random_vector(set, 0.4f)));
    tac_grab_point handle = TAC_DEF(tac_grab_point, .pose.rotation = quat_about(VEC3_X, PI / 2),
                                    .length = shape == 1 ? 0.7f : 0, .reach = 0.3f);
    tac_socket pocket = TAC_DEF(tac_socket, .name = "pocket", .pose.position = {0, 0.2f, 0}, .radius = 0.8f);
    tac_joint joint = TAC_DEF(tac_joint, .kind = play->spawned / 4 % 4, .pose.position = {0.15f, 0, 0},
                              .limits = {-0.3f, 0.3f}, .stiffness = (float)(play->spawned % 3), .friction = 0.1f);
    tac_hold_rules rules = TAC_DEF(tac_hold_rules, .collision = play->spawned % 3, .anchor = play->spawned % 4);
    def.grab_points = shape == 1 || shape == 4 ? &handle : NULL;
    def.sockets = shape == 3 ? &pocket : NULL;
    def.joints = play->spawned % 4 == 3 ? &joint : NULL;
    def.hold = &rules;
    if (play->spawned++ >= ROMP_PROPS)
        submit(set, (tac_command){.kind = TAC_COMMAND_REMOVE, .immediate = immediate, .body = name.text});
    submit(set, (tac_command){.kind = TAC_COMMAND_SPAWN, .immediate = immediate, .body_def = &def});
}

static void rejoin(stage *set, const romp *play)
{
    tac_socket holster = TAC_DEF(tac_socket, .name = "holster", .pose.position = {0, -0.5f, -0.3f}, .radius = 0.3f);
    tac_tuning tuning =
        TAC_DEF(tac_tuning, .turning = chance(set, 0.5f / set->dt) ? TAC_TURNING_SNAP : TAC_TURNING_SMOOTH,
                .teleporting = TAC_SWITCH_ON, .menu = TAC_SWITCH_ON);
    tac_player_destroy(set->world, set->ada);
    set->ada = tac_player_create(set->world,
                                 &TAC_DEF(tac_player_def, .name = "ada", .rig = TAC_RIG_FULL, .tuning = &tuning,
                                          .pose.position = play->place, .sockets = &holster, .head_aims = true),
                                 NULL);
}

static void work_an_interactor(stage *set, const romp *play)
{
    static const tac_command_kind kinds[] = {TAC_COMMAND_ACQUIRE,      TAC_COMMAND_ACQUIRE,
                                             TAC_COMMAND_ACQUIRE,      TAC_COMMAND_SET_TARGET,
                                             TAC_COMMAND_CYCLE_TARGET, TAC_COMMAND_DROP,
                                             TAC_COMMAND_THROW,        TAC_COMMAND_CHANGE_DISTANCE,
                                             TAC_COMMAND_ROTATE,       TAC_COMMAND_TOGGLE_PLACEMENT};
    prop_name name = name_of(play->wanted[0] + 1);
    tac_command command = {.kind = kinds[(int)random_between(set, 0, 9.99f)],
                           .player = "ada",
                           .body = name.text,
                           .strength = 0.3f,
                           .turn = {0, 1, 0}};
    command.hand = (tac_side)random_between(set, 0, 2.99f);
    command.distance = command.kind == TAC_COMMAND_CHANGE_DISTANCE ? random_between(set, -1, 1) : 0;
    submit(set, command);
}

static void move_about(stage *set, const romp *play)
{
    static const tac_command_kind kinds[] = {TAC_COMMAND_TELEPORT, TAC_COMMAND_TELEPORT,  TAC_COMMAND_TURN,
                                             TAC_COMMAND_SET_RIG,  TAC_COMMAND_CALIBRATE, TAC_COMMAND_TUNE};
    for (int side = 0; side < 2; side++) {
        tac_hand_input *hand = &set->hands[side];
        bool pushed = hand->stick[0] != 0;
        if (chance(set, pushed ? 4 : 0.3f)) {
            hand->stick[0] = pushed ? 0 : random_between(set, -1, 1);
            hand->stick[1] = pushed ? 0 : random_between(set, -1, 1);
        }
        hand->buttons = chance(set, 0.1f) ? TAC_BUTTON_PRIMARY : 0;
    }
    if (!chance(set, 0.8f))
        return;
    tac_tuning tuning = TAC_DEF(tac_tuning, .world_grab = chance(set, 0.3f / set->dt) ? TAC_SWITCH_ON : TAC_SWITCH_OFF);
    tac_command command = {.kind = kinds[(int)random_between(set, 0, 5.99f)],
                           .player = "ada",
                           .to = vec3_add(play->place, vec3(0, 0, 0.85f)),
                           .tuning = &tuning};
    command.angle = random_between(set, -1, 1);
    command.rig = command.angle > -0.5f ? TAC_RIG_FULL : TAC_RIG_HANDS;
    submit(set, command);
}

romp romp_begin(stage *set, uint64_t seed, tac_vec3 place)
{
    romp play = {.place = place};
    set->random = seed;
    rejoin(set, &play);
    add_box(set, "table", vec3(1.2f, 0.05f, 1.2f), 0, vec3_mad(place, VEC3_UP, TABLE_TOP - 0.025f));
    tac_part wall = TAC_DEF(tac_part, .size = {0.02f, 2, 2});
    add_body(set, (tac_body_def){.name = "wall",
                                 .parts = &wall,
                                 .pose.position = vec3_add(place, vec3(0.7f, 1, 0)),
                                 .climbable = true});
    set->head.position.z = 0.8f;
    while (play.spawned < ROMP_PROPS)
        spawn_prop(set, &play, true);
    for (int side = 0; side < 2; side++)
        play.poses[side] = play.ends[side] = pose_at(vec3(side ? 0.3f : -0.3f, 1.2f, 0.3f));
    return play;
}

void romp_clear(stage *set)
{
    for (int i = 0; i < ROMP_PROPS; i++)
        tac_body_destroy(set->world, tac_body_find(set->world, name_of(i).text));
}

static void go_after_props(stage *set, romp *play, int side)
{
    tac_hand_input *hand = &set->hands[side];
    tac_player_state player = TAC_DEF(tac_player_state);
    assert_true(tac_player_get_state(set->world, set->ada, &player));
    tac_body_state prop = TAC_DEF(tac_body_state);
    bool exists = tac_body_get_state(set->world, tac_body_find(set->world, name_of(play->wanted[side]).text), &prop);
    if (chance(set, 0.7f))
        play->wanted[side] =
            chance(set, 0.4f / set->dt) ? play->wanted[!side] : (int)random_between(set, 0, ROMP_PROPS);
    if (chance(set, 3))
        play->ends[side] =
            (tac_pose){vec3_add(vec3(0, 1.1f, 0), random_vector(set, 0.7f)), quat_from_turn(random_vector(set, 2))};
    if (hand->grip == 0 && exists)
        play->ends[side].position =
            vec3_add(pose_unapply(player.origin, prop.pose.position), vec3(side ? 0.08f : -0.08f, 0.1f, 0));
    if (chance(set, hand->grip == 0 ? 2.5f : 1))
        hand->grip = 1 - hand->grip;
}

static void move_one_hand(stage *set, romp *play, int side)
{
    tac_hand_input *hand = &set->hands[side];
    if (!play->guided[side])
        go_after_props(set, play, side);
    tac_pose next = pose_lerp(play->poses[side], play->ends[side], 7 * set->dt);
    tac_vec3 step = vec3_limit(vec3_sub(next.position, play->poses[side].position), 6 * set->dt);
    play->poses[side] = (tac_pose){vec3_add(play->poses[side].position, step), next.rotation};

    if (chance(set, 0.2f))
        play->lost_seconds[side] = random_between(set, 0, 0.6f);
    play->lost_seconds[side] -= set->dt;
    hand->pose = play->lost_seconds[side] > 0 ? (tac_pose){0} : play->poses[side];

    if (chance(set, 0.8f))
        hand->trigger = 1 - hand->trigger;
    if (chance(set, 0.25f))
        play->bare[side] = !play->bare[side];
    bare_hand_joints(side, play->poses[side], hand->grip > 0 ? GESTURE_FIST : GESTURE_POINT, play->joints[side]);
    hand->joints = play->bare[side] ? play->joints[side] : NULL;
}

void romp_tick(stage *set, romp *play)
{
    move_one_hand(set, play, TAC_LEFT);
    move_one_hand(set, play, TAC_RIGHT);
    set->head.position = vec3_add(set->head.position, random_vector(set, 0.003f));
    if (chance(set, 0.6f))
        spawn_prop(set, play, play->spawned % 2);
    if (chance(set, 0.2f)) {
        tac_tuning tuning = TAC_DEF(tac_tuning, .hand_force = random_between(set, 60, 700));
        tuning.hand_mass = random_between(set, 0.3f, 0.6f);
        submit(set, (tac_command){.kind = TAC_COMMAND_TUNE, .player = "ada", .tuning = &tuning});
    }
    if (!play->guided[TAC_LEFT] && !play->guided[TAC_RIGHT])
        move_about(set, play);
    if (chance(set, 4))
        work_an_interactor(set, play);
    if (chance(set, 0.05f) && !play->stays)
        rejoin(set, play);
    tick(set);
}
