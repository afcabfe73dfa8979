/* Gestures and animations, on each avatar and in each posture. */
#include "base/text.h"
#include "import/avatar/avatar.h"
#include "support/doings.h"
#include "support/postures.h"
#include "support/replaying.h"
#include "support/sitting.h"

#include <stdlib.h>
#include <string.h>

typedef struct setting {
    const char *room; /* a real one, "bedroom", or NULL */
    const char *seat;
    tac_rung posture;
    const char *refused; /* the gestures that make no sense there */
} setting;

static const setting SETTINGS[] = {
    {"bedroom", "bed-1", TAC_RUNG_SUPINE, ""},
    {NULL, NULL, TAC_RUNG_STANDING, "rest_arm draw_up_knee"},
    {"bedroom", "couch-1", TAC_RUNG_STANDING, ""},
    {NULL, NULL, TAC_RUNG_SITTING, ""},
    {NULL, NULL, TAC_RUNG_SUPINE, ""},
    {NULL, NULL, TAC_RUNG_ON_HEELS, "draw_up_knee"},
    {NULL, NULL, TAC_RUNG_KNEELING, "draw_up_knee"},
    {NULL, NULL, TAC_RUNG_HALF_KNEELING, "draw_up_knee"},
    {NULL, NULL, TAC_RUNG_ON_ARMS, "raise_hand wave rest_arm"},
    {NULL, NULL, TAC_RUNG_ON_ELBOWS, "raise_hand wave rest_arm"},
    {NULL, NULL, TAC_RUNG_HANDS_AND_KNEES, "raise_hand wave rest_arm draw_up_knee"},
    {NULL, NULL, TAC_RUNG_PRONE, "raise_hand wave rest_arm draw_up_knee turn_to"},
    {"bedroom", "bed-1", TAC_RUNG_STANDING, ""},
    {"bedroom", "couch-1", TAC_RUNG_SUPINE, ""},
    {"living_room", "couch-1", TAC_RUNG_STANDING, ""},
    {"living_room", "couch-1", TAC_RUNG_SUPINE, ""},
    {"music_room", "couch-2", TAC_RUNG_STANDING, ""},
    {"roomplan_living_room", "couch-1", TAC_RUNG_STANDING, ""},
};

/* Angles at the ends of their ranges, some of which would put a hand in the chest or the head. */
static const char ROUTINE[] =
    "{\"name\": \"routine\", \"keyframes\": ["
    "{\"time\": 0.5, \"degrees\": {\"spine\": {\"bend\": 50}, \"head\": {\"bend\": 45}, \"hips\": {\"crouch\": 80},"
    " \"leftUpperArm\": {\"forward\": 20, \"out\": -40, \"twist\": -90}, \"leftLowerArm\": {\"bend\": 120},"
    " \"rightUpperArm\": {\"out\": 170}, \"rightUpperLeg\": {\"lift\": 40}, \"leftLowerLeg\": {\"kick\": 80}}},"
    "{\"time\": 1, \"degrees\": {\"spine\": {\"bend\": -20, \"lean\": 25, \"turn\": -45}, \"hips\": {\"crouch\": 0},"
    " \"head\": {\"bend\": -40, \"turn\": 70}, \"leftUpperArm\": {\"forward\": -45, \"out\": 30, \"twist\": 0},"
    " \"rightUpperArm\": {\"forward\": 100, \"out\": 0}, \"rightLowerArm\": {\"bend\": 145}}}]}";

/* ---- Every gesture, everywhere ---- */

typedef struct survey {
    roamer walk;
    float resting[BONES]; /* how deep each joint was in their body at ease */
    float depth, speed;
    tac_vec3 last[BONES];
} survey;

static float depth_in_body(const posed *pose, tac_bone bone)
{
    bool arm = bone >= TAC_BONE_LEFT_SHOULDER;
    bone_set among = BONE_BIT(arm ? TAC_BONE_LEFT_SHOULDER : TAC_BONE_LEFT_UPPER_LEG) - 1;
    tac_skin_hit hit;
    return skin_probe_near(pose->avatar->field, pose->joints, among, pose->joints[bone].position, 0, &hit)
               ? -hit.distance
               : 0;
}

static bool is_in_limb(const posed *pose, tac_bone bone)
{
    return skeleton_has(&pose->avatar->bones, bone) && bone > TAC_BONE_LEFT_UPPER_LEG &&
           bone != TAC_BONE_RIGHT_UPPER_LEG && tac_bone_parent(bone) != TAC_BONE_UPPER_CHEST &&
           tac_bone_parent(tac_bone_parent(bone)) != TAC_BONE_UPPER_CHEST;
}

static void survey_for(survey *seen, float seconds)
{
    const float step = 4 * seen->walk.set.dt;
    for (long i = lroundf(seconds / step); i > 0; i--) {
        roamer_for(&seen->walk, step);
        posed pose = posed_now(&seen->walk.set, seen->walk.kai);
        for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
            float depth = is_in_limb(&pose, bone) ? depth_in_body(&pose, bone) - seen->resting[bone] : 0;
            seen->depth = fmaxf(seen->depth, depth);
            seen->speed = fmaxf(seen->speed, vec3_distance(pose.joints[bone].position, seen->last[bone]) / step);
            seen->last[bone] = pose.joints[bone].position;
        }
    }
}

static survey survey_open(const char *avatar, const setting *where)
{
    tac_room *room = !where->room                          ? NULL
                     : strcmp(where->room, "bedroom") == 0 ? make_bedroom()
                                                           : load_real_room(where->room);
    tac_character_def def = {.avatar = avatar_named(avatar), .seat = where->seat, .posture = where->posture};
    survey seen = {.walk = sitter_open(room, 72, def)};
    roamer_for(&seen.walk, 0.5f);
    posed pose = posed_now(&seen.walk.set, seen.walk.kai);
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        seen.resting[bone] = is_in_limb(&pose, bone) ? depth_in_body(&pose, bone) : 0;
        seen.last[bone] = pose.joints[bone].position;
    }
    return seen;
}

/* Makes it, lets it go, and gives how it ended. */
static const char *survey_gesture(survey *seen, const char *action)
{
    stage *set = &seen->walk.set;
    tac_vec3 aside = pose_apply(bone_of(set, seen->walk.kai, TAC_BONE_HIPS), vec3(3, 0, -0.5f));
    size_t mark = set->events.count;
    if (strcmp(action, "animate") == 0)
        direct(set, TAC_COMMAND_ANIMATE, (tac_command){.animation = ROUTINE});
    else
        direct(set, TAC_COMMAND_ACT,
               (tac_command){.action = action, .place = strcmp(action, "turn_to") == 0 ? &aside : NULL});
    for (int i = 0; i < 60 && !ending_since(set, mark); i++)
        survey_for(seen, 0.11f);
    const char *ending = ending_since(set, mark);
    assert_non_null(ending);
    if (strcmp(ending, "refused") == 0)
        return ending;
    ask_to(set, "rest");
    survey_for(seen, 1.2f);
    assert_int_equal(character_of(set, seen->walk.kai).gestures, 0);
    return ending;
}

typedef struct findings {
    worst body, furniture, speed;
} findings;

/* A small body may find a table in the way of its knee. */
static void assert_ending(const survey *seen, const setting *where, const char *action, const char *ending, bool person)
{
    if (!person && strcmp(ending, "refused") == 0 &&
        strstr(last_event(&seen->walk.set, TAC_EVENT_REFUSED)->text, "too close"))
        return;
    assert_string_equal(ending, strstr(where->refused, action) ? "refused" : "done");
}

/* `found` is for gestures, and then for the animation. */
static void survey_setting(const char *avatar, bool person, const setting *where, findings found[2])
{
    static const char *const actions[] = {"raise_hand",   "wave",     "nod",     "shake_head",
                                          "draw_up_knee", "rest_arm", "turn_to", "animate"};
    survey seen = survey_open(avatar, where);
    tac_mode mode = character_of(&seen.walk.set, seen.walk.kai).mode;
    bool has_seat = !where->seat || mode != TAC_MODE_STANDING;
    for (size_t i = 0; has_seat && i < COUNT_OF(actions); i++) {
        if (mode == TAC_MODE_STANDING && strcmp(actions[i], "turn_to") == 0)
            continue;
        seen.depth = seen.walk.depth = seen.speed = 0;
        assert_ending(&seen, where, actions[i], survey_gesture(&seen, actions[i]), person);
        findings *own = &found[i + 1 == COUNT_OF(actions)];
        note(&own->body, 1000 * seen.depth, avatar, where->posture, 0, (int)i);
        note(&own->furniture, 1000 * seen.walk.depth, avatar, where->posture, 0, (int)i);
        note(&own->speed, seen.speed, avatar, where->posture, 0, (int)i);
    }
    assert_int_equal(seen.walk.modes, 1U << mode);
    assert_int_equal(count_events(&seen.walk.set, TAC_EVENT_STEPPED, TAC_REASON_NONE), 0);
    roamer_close(&seen.walk);
}

static void survey_avatar(const char *avatar, bool person, size_t usual)
{
    /* The debug robot is a heap of axis markers that overlap, and the avocado's arms start deep in its one mass. In the
     * animation, a thumb can be caught between a hip and a backrest. */
    float gesture_mm = strstr(avatar, "debug_robot") ? 35 : 20, animation_mm = strstr(avatar, "avocado") ? 160 : 50;
    findings found[] = {
        {{"gesture in the body, mm", .limit = gesture_mm},
         {"gesture in furniture, mm", .limit = 20},
         {"gesture's speed, m/s", .limit = person ? 4 : 7}},
        {{"animation in the body, mm", .limit = animation_mm},
         {"animation in furniture, mm", .limit = 20},
         {"animation's speed, m/s", .limit = person ? 6 : 11}},
    };
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
        if (i == usual || getenv("TACTUS_EVERY_CASE"))
            survey_setting(avatar, person, &SETTINGS[i], found);
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        assert_worst(&found[i].body);
        assert_worst(&found[i].furniture);
        assert_worst(&found[i].speed);
    }
}

TEST(each_gesture_is_made_or_refused_and_keeps_out_of_the_body_and_the_furniture)
{
    for (size_t i = 0; PEOPLE[i] && (i < 2 || getenv("TACTUS_EVERY_CASE")); i++)
        survey_avatar(PEOPLE[i], true, i);
    for (size_t i = 0; OTHER_SHAPES[i] && getenv("TACTUS_EVERY_CASE"); i++)
        survey_avatar(OTHER_SHAPES[i], false, 0);
}

/* ---- How they look ---- */

static void act(stage *set, const char *action, const char *target)
{
    direct(set, TAC_COMMAND_ACT, (tac_command){.action = action, .target = target});
}

static float height_at(const roamer *walk, tac_bone bone)
{
    return bone_of(&walk->set, walk->kai, bone).position.y;
}

static roamer on_couch(void)
{
    return sitter_open(make_bedroom(), 72, (tac_character_def){.seat = "couch-1"});
}

/* How far a bone's forward direction ranges along a world axis, in degrees. */
static float swing_of(watch *seen, tac_bone bone, tac_vec3 local, tac_vec3 axis, float seconds)
{
    float least = INFINITY, most = -INFINITY;
    for (long i = lroundf(seconds / seen->set.dt); i > 0; i--) {
        watch_tick(seen);
        float angle = asinf(vec3_dot(quat_rotate(bone_of(&seen->set, seen->kai, bone).rotation, local), axis));
        least = fminf(least, angle);
        most = fmaxf(most, angle);
    }
    return (most - least) / DEGREES;
}

TEST(a_nod_goes_down_a_shake_goes_sideways_and_a_wave_swings_a_raised_hand)
{
    watch seen = watch_open(PEOPLE[0], 72);
    watch_for(&seen, 0.7f);
    act(&seen.set, "nod", NULL);
    float swung = swing_of(&seen, TAC_BONE_HEAD, VEC3_FORWARD, VEC3_UP, 1.5f);
    assert_seen(&seen, "a nod, degrees", swung, 12, 35);
    act(&seen.set, "shake_head", NULL);
    swung = swing_of(&seen, TAC_BONE_HEAD, VEC3_FORWARD, VEC3_X, 1.6f);
    assert_seen(&seen, "a shake, degrees", swung, 20, 60);
    act(&seen.set, "wave", "left");
    watch_for(&seen, 1);
    assert_above(place_of(&seen, TAC_BONE_LEFT_HAND).y, place_of(&seen, TAC_BONE_LEFT_UPPER_ARM).y);
    swung = swing_of(&seen, TAC_BONE_LEFT_LOWER_ARM, VEC3_X, VEC3_X, 1);
    assert_seen(&seen, "a wave, degrees", swung, 20, 60);
    watch_for(&seen, 1.6f);
    assert_below(place_of(&seen, TAC_BONE_LEFT_HAND).y, 1);
    assert_string_equal(doings_of(&seen.set), "+nod -nod:done +shake_head -shake_head:done +wave -wave:done");
    watch_close(&seen);
}

TEST(habits_add_up_on_a_couch_and_the_knee_is_down_before_they_stand)
{
    roamer walk = on_couch();
    tac_pose chest = bone_of(&walk.set, walk.kai, TAC_BONE_CHEST);
    float knee = height_at(&walk, TAC_BONE_LEFT_LOWER_LEG), hand = height_at(&walk, TAC_BONE_RIGHT_HAND);
    walk.set.head = pose_at(pose_apply(pose_mul(pose_at(vec3(0, 0.4f, 0)), chest), vec3(-1.5f, 0, -0.4f)));
    roamer_for(&walk, 0.1f);
    act(&walk.set, "draw_up_knee", "left");
    act(&walk.set, "rest_arm", "right");
    act(&walk.set, "turn_to", "ada");
    roamer_for(&walk, 2);
    tac_character_state now = character_of(&walk.set, walk.kai);
    assert_int_equal(now.gestures, TAC_GESTURE_BIT(TAC_GESTURE_DRAW_UP_KNEE) | TAC_GESTURE_BIT(TAC_GESTURE_REST_ARM) |
                                       TAC_GESTURE_BIT(TAC_GESTURE_TURN_TO));
    assert_int_equal(now.mode, TAC_MODE_SEATED);
    assert_above(height_at(&walk, TAC_BONE_LEFT_LOWER_LEG), knee + 0.2f);
    assert_above(height_at(&walk, TAC_BONE_RIGHT_HAND), hand + 0.02f);
    assert_below(vec3_angle(pose_unapply(now.eyes, walk.set.head.position), VEC3_FORWARD), 20 * DEGREES);
    assert_above(quat_angle(bone_of(&walk.set, walk.kai, TAC_BONE_CHEST).rotation, chest.rotation), 20 * DEGREES);

    act(&walk.set, "get_up", NULL);
    await_doings(&walk.set, 5);
    assert_contains(doings_of(&walk.set), "+get_up -get_up:done");
    assert_int_equal(character_of(&walk.set, walk.kai).gestures, 0);
    assert_int_equal(count_events(&walk.set, TAC_EVENT_FELT, TAC_REASON_NONE), 0);
    sitter_close(&walk);
}

/* ---- How they end ---- */

TEST(a_raised_hand_yields_to_a_press_and_is_given_up_to_a_grip)
{
    watch seen = watch_open(PEOPLE[0], 72);
    act(&seen.set, "raise_hand", "right");
    watch_for(&seen, 1.3f);
    tac_vec3 wrist = place_of(&seen, TAC_BONE_RIGHT_HAND), left = {-1, 0, 0};
    assert_above(wrist.y, place_of(&seen, TAC_BONE_HEAD).y);
    tac_vec3 forearm = vec3_lerp(place_of(&seen, TAC_BONE_RIGHT_LOWER_ARM), wrist, 0.7f);
    seen.set.hands[TAC_LEFT].pose = palm_at(TAC_LEFT, forearm, VEC3_X, vec3(0, 0, 1), 0.07f);
    watch_move(&seen, vec3_scale(left, -0.2f), VEC3_ZERO, 0.8f);
    assert_above(place_of(&seen, TAC_BONE_RIGHT_HAND).x - wrist.x, 0.08f);
    seen.set.hands[TAC_LEFT].grip = 1;
    watch_for(&seen, 0.3f);
    assert_int_equal(character_of(&seen.set, seen.kai).gestures, 0);
    act(&seen.set, "wave", "right");
    watch_tick(&seen);
    assert_string_equal(last_event(&seen.set, TAC_EVENT_REFUSED)->text, "kai can't wave: they are held by that arm");
    assert_int_equal(seen.steps, 0);
    watch_close(&seen);
}

TEST(a_gesture_ends_once_whatever_interrupts_it)
{
    watch seen = watch_open(PEOPLE[0], 72);
    stage *set = &seen.set;
    const tac_command interruptions[] = {
        {.kind = TAC_COMMAND_ACT, .action = "rest"},
        {.kind = TAC_COMMAND_ANIMATE, .animation = ROUTINE},
        {.kind = TAC_COMMAND_SET_AVATAR, .avatar = avatar_named(PEOPLE[1])},
        {.kind = TAC_COMMAND_PUSH, .bone = TAC_BONE_CHEST, .impulse = {0, 0, 400}},
    };
    for (size_t i = 0; i < COUNT_OF(interruptions); i++) {
        act(set, "wave", NULL);
        wait_for(set, 0.3f);
        direct(set, interruptions[i].kind, interruptions[i]);
        wait_for(set, 0.4f);
        assert_false(character_of(set, seen.kai).gestures & TAC_GESTURE_BIT(TAC_GESTURE_WAVE));
    }
    assert_string_equal(doings_of(set), "+wave -wave:replaced +rest -rest:done +wave -wave:replaced +animate "
                                        "-animate:replaced +wave -wave:failed +wave -wave:failed");
    assert_string_equal(last_event(set, TAC_EVENT_ACTION_ENDED)->text, "they fell");
    act(set, "nod", NULL);
    act(set, "wave", "up");
    tick(set);
    assert_int_equal(count_events(set, TAC_EVENT_REFUSED, TAC_REASON_NONE), 2);
    assert_contains(last_event(set, TAC_EVENT_REFUSED)->text, "\"left\" or \"right\"");
    stage_close(set);
}

TEST(each_action_of_the_whole_body_tells_how_it_ended)
{
    roamer walk = on_couch();
    stage *set = &walk.set;
    act(set, "sit_on", "couch-1");
    tick(set);
    act(set, "walk_to", "table-1");
    act(set, "nod", NULL);
    wait_for(set, 1.5f);
    assert_string_equal(character_of(set, walk.kai).action, "walk_to");
    assert_string_equal(character_of(set, walk.kai).target, "table-1");
    act(set, "sit_on", "the moon");
    act(set, "turn_to", "window-1");
    await_doings(set, 5);
    act(set, "half_kneel", NULL);
    await_doings(set, 8);
    assert_int_equal(character_of(set, walk.kai).posture, TAC_RUNG_HALF_KNEELING);
    assert_string_equal(character_of(set, walk.kai).action, "");
    act(set, "lie_down", NULL);
    direct(set, TAC_COMMAND_PUSH, (tac_command){.bone = TAC_BONE_CHEST, .impulse = {200, 0, 0}});
    tick(set);
    act(set, "lie_on", "bed-1");
    direct(set, TAC_COMMAND_REMOVE_CHARACTER, (tac_command){0});
    tick(set);
    assert_string_equal(doings_of(set),
                        "+sit_on -sit_on:done +walk_to +nod -nod:done -walk_to:replaced +turn_to -turn_to:done "
                        "+half_kneel -half_kneel:done +lie_down -lie_down:failed +lie_on -lie_on:failed");
    stage_close(set);
}

/* ---- Animations ---- */

TEST(an_animation_reaches_its_angles_and_its_face_and_then_lets_go)
{
    watch seen = watch_open(PEOPLE[0], 72);
    direct(&seen.set, TAC_COMMAND_ANIMATE,
           (tac_command){
               .animation =
                   "{\"name\": \"flex\", \"keyframes\": [{\"time\": 0, \"expressions\": {\"happy\": 1}, \"degrees\": {"
                   "\"leftUpperArm\": {\"out\": 90, \"twist\": 90}, \"leftLowerArm\": {\"bend\": 90},"
                   "\"rightUpperArm\": {\"forward\": 90}, \"head\": {\"turn\": 40}}}, {\"time\": 0.6}]}"});
    watch_for(&seen, 1.2f);
    assert_string_equal(character_of(&seen.set, seen.kai).animation, "flex");
    assert_near(tac_character_get_expression(seen.set.world, seen.kai, TAC_EXPRESSION_HAPPY), 1, 1e-3);
    const struct {
        tac_bone bone;
        tac_vec3 way;
    } limbs[] = {{TAC_BONE_LEFT_UPPER_ARM, {-1, 0, 0}},
                 {TAC_BONE_LEFT_LOWER_ARM, {0, 1, 0}},
                 {TAC_BONE_RIGHT_UPPER_ARM, {0, 0, -1}},
                 {TAC_BONE_RIGHT_LOWER_ARM, {0, 0, -1}}};
    for (size_t i = 0; i < COUNT_OF(limbs); i++)
        assert_below(
            vec3_angle(vec3_sub(place_of(&seen, limbs[i].bone + 1), place_of(&seen, limbs[i].bone)), limbs[i].way),
            8 * DEGREES);
    assert_near(quat_heading(character_of(&seen.set, seen.kai).eyes.rotation), -40 * DEGREES, 5 * DEGREES);
    watch_for(&seen, 1.5f);
    assert_string_equal(doings_of(&seen.set), "+animate -animate:done");
    assert_below(place_of(&seen, TAC_BONE_LEFT_HAND).y, 1);
    assert_near(tac_character_get_expression(seen.set.world, seen.kai, TAC_EXPRESSION_HAPPY), 0, 0);
    watch_close(&seen);
}

static const char *fault_in(const char *keyframes)
{
    static tac_error error;
    char json[512];
    text_format(json, sizeof json, "{\"name\": \"x\", \"keyframes\": [%s]}", keyframes);
    return tac_animation_check(json, strlen(json), NULL, &error) ? "none" : error.message;
}

TEST(every_angle_is_held_to_its_listed_range_and_a_fault_is_named)
{
    const tac_joint_angle *angle;
    for (size_t i = 0; (angle = tac_joint_angle_at(i)); i++) {
        const int values[] = {angle->low_degrees, angle->high_degrees, angle->low_degrees - 1, angle->high_degrees + 1};
        for (size_t k = 0; k < COUNT_OF(values); k++) {
            char key[128], expected[128];
            text_format(key, sizeof key, "{\"time\": 1, \"degrees\": {\"%s\": {\"%s\": %d}}}",
                        tac_bone_name(angle->bone), angle->name, values[k]);
            text_format(expected, sizeof expected, "%s.%s: must be from %d to %d degrees", tac_bone_name(angle->bone),
                        angle->name, values[0], values[1]);
            assert_contains(fault_in(key), k < 2 ? "none" : expected);
        }
    }
    static const char *const faults[][2] = {
        {"", "is empty"},
        {"{}", "time"},
        {"{\"time\": 31}", "from 0 to 30 s"},
        {"{\"time\": 1}, {\"time\": 1}", "keyframes[1].time: must be later"},
        {"{\"time\": 1, \"bones\": {}}", "no key \"bones\""},
        {"{\"time\": 1, \"degrees\": {\"tail\": {}}}", "\"rightLowerLeg\""},
        {"{\"time\": 1, \"degrees\": {\"head\": {\"x\": 1}}}", "\"bend\", \"lean\" or \"turn\""},
        {"{\"time\": 1, \"degrees\": {\"head\": [0, 0, 0, 1]}}", "expected an object"},
        {"{\"time\": 1, \"degrees\": {\"head\": {\"bend\": NaN}}}", "head.bend"},
        {"{\"time\": 1, \"degrees\": {\"leftUpperArm\": {\"out\": 170, \"forward\": 170}}}", "0 to 180 degrees"},
        {"{\"time\": 1, \"expressions\": {\"happy\": 2}}", "happy: must be from 0 to 1"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_contains(fault_in(faults[i][0]), faults[i][1]);
    tac_animation_info info = TAC_DEF(tac_animation_info);
    for (size_t size = 0; size < sizeof ROUTINE; size++)
        assert_int_equal(tac_animation_check(ROUTINE, size, &info, NULL), size == sizeof ROUTINE - 1);
    assert_string_equal(info.name, "routine");
    assert_int_equal(info.keyframe_count, 2);
    assert_near(info.seconds, 2.4, 0.01);
}

/* ---- Saving ---- */

static void assert_same_state(const tac_world *a, const tac_world *b)
{
    tac_buffer saved[2];
    assert_true(tac_world_save(a, &saved[0], NULL) && tac_world_save(b, &saved[1], NULL));
    assert_int_equal(tac_world_get_hash(a), tac_world_get_hash(b));
    assert_true(strcmp(saved[0].data, saved[1].data) == 0);
    tac_buffer_free(&saved[0]);
    tac_buffer_free(&saved[1]);
}

TEST(speech_mood_and_gestures_go_on_to_the_bit_after_a_restore_and_in_a_replay)
{
    roamer walk = on_couch();
    stage *set = &walk.set;
    const tac_viseme keys[] = {TAC_DEF(tac_viseme, .shape = TAC_EXPRESSION_OH, .weight = 0.7f),
                               TAC_DEF(tac_viseme, .time = 3, .shape = TAC_EXPRESSION_AA)};
    tac_error error;
    assert_ok(tac_world_start_recording(set->world, 10, &error), &error);
    direct(set, TAC_COMMAND_SPEAK, (tac_command){.text = "Oh", .visemes = keys, .viseme_count = COUNT_OF(keys)});
    direct(set, TAC_COMMAND_SET_MOOD, (tac_command){.valence = -0.3f, .energy = TAC_ZERO});
    act(set, "draw_up_knee", NULL);
    act(set, "wave", NULL);
    wait_for(set, 0.3f);
    direct(set, TAC_COMMAND_ANIMATE, (tac_command){.animation = ROUTINE});
    wait_for(set, 0.4f);

    tac_buffer saved;
    tac_world *copy = tac_world_create(NULL, &error);
    assert_ok(tac_world_save(set->world, &saved, &error) && tac_world_restore(copy, saved.data, saved.size, &error),
              &error);
    tac_buffer_free(&saved);
    tac_command rest = TAC_DEF(tac_command, .kind = TAC_COMMAND_ACT, .character = "kai", .action = "rest_arm");
    assert_true(tac_world_submit(set->world, &rest, NULL) && tac_world_submit(copy, &rest, NULL));
    for (int i = 0; i < 40; i++) {
        tac_world_tick(set->world);
        tac_world_tick(copy);
    }
    assert_same_state(set->world, copy);
    tac_world_destroy(copy);
    assert_replays(set->world, &(size_t){0});
    sitter_close(&walk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gesture_is_made_or_refused_and_keeps_out_of_the_body_and_the_furniture),
        cmocka_unit_test(a_nod_goes_down_a_shake_goes_sideways_and_a_wave_swings_a_raised_hand),
        cmocka_unit_test(habits_add_up_on_a_couch_and_the_knee_is_down_before_they_stand),
        cmocka_unit_test(a_raised_hand_yields_to_a_press_and_is_given_up_to_a_grip),
        cmocka_unit_test(a_gesture_ends_once_whatever_interrupts_it),
        cmocka_unit_test(each_action_of_the_whole_body_tells_how_it_ended),
        cmocka_unit_test(an_animation_reaches_its_angles_and_its_face_and_then_lets_go),
        cmocka_unit_test(every_angle_is_held_to_its_listed_range_and_a_fault_is_named),
        cmocka_unit_test(speech_mood_and_gestures_go_on_to_the_bit_after_a_restore_and_in_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
