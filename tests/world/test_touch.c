/* What a character feels of a player's hands and of props, through the public API. */
#include "support/doings.h"
#include "support/watch.h"

#include <string.h>

#define NOISE (2 * MM)
#define PRESS (8 * MM)

/* A right hand that its owner keeps at a place on one bone, as the last frames show that. */
typedef struct caress {
    watch *seen;
    tac_bone bone;
    tac_pose hand; /* on the skin, in the bone's frame */
    tac_vec3 out, along;
    tac_pose before; /* the bone, a tick ago */
    bool follows;    /* or else it stays where the bone first was */
} caress;

static caress caress_on(watch *seen, tac_bone bone, tac_vec3 inside, tac_vec3 out)
{
    tac_pose joint = bone_of(&seen->set, seen->kai, bone);
    tac_vec3 point = skin_toward(seen, inside, out);
    tac_pose hand = palm_at(TAC_RIGHT, point, vec3_scale(out, -1), VEC3_UP, 0);
    return (caress){seen,
                    bone,
                    pose_relative(joint, hand),
                    quat_unrotate(joint.rotation, out),
                    quat_unrotate(joint.rotation, VEC3_UP),
                    joint,
                    false};
}

static tac_vec3 between(const watch *seen, tac_bone from, tac_bone to, float share)
{
    return vec3_lerp(place_of(seen, from), place_of(seen, to), share);
}

static caress on_trunk(watch *seen, float z)
{
    float height = between(seen, TAC_BONE_HIPS, TAC_BONE_LEFT_UPPER_ARM, 0.68f).y;
    tac_vec3 inside = {0, height, place_of(seen, TAC_BONE_CHEST).z};
    return caress_on(seen, skin_at(&seen->set, seen->kai, skin_toward(seen, inside, vec3(0, 0, z))).bone, inside,
                     vec3(0, 0, z));
}

static caress on_chest(watch *seen)
{
    return on_trunk(seen, -1);
}

static caress on_back(watch *seen)
{
    return on_trunk(seen, 1);
}

static caress on_arm(watch *seen)
{
    tac_vec3 inside = between(seen, TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_LEFT_LOWER_ARM, 0.6f);
    return caress_on(seen, TAC_BONE_LEFT_UPPER_ARM, inside, vec3(-1, 0, 0));
}

/* Three even draws add up to nearly a normal one. */
static tac_vec3 jitter(stage *set, float deviation)
{
    tac_vec3 sum = VEC3_ZERO;
    for (int i = 0; i < 3; i++)
        sum = vec3_add(sum, random_vector(set, deviation));
    return sum;
}

static void caress_tick(caress *hand, float gap, float along)
{
    stage *set = &hand->seen->set;
    tac_pose joint = hand->follows ? bone_of(set, hand->seen->kai, hand->bone) : hand->before;
    tac_pose local = hand->hand, next = pose_lerp(hand->before, joint, 2);
    local.position = vec3_mad(vec3_mad(local.position, hand->out, gap), hand->along, along);
    tac_pose pose = pose_mul(next, local);
    set->hands[TAC_RIGHT].pose = (tac_pose){vec3_add(pose.position, jitter(set, NOISE)),
                                            quat_turned(pose.rotation, jitter(set, 0.5f * DEGREES))};
    hand->before = joint;
    watch_tick(hand->seen);
}

#define FOR_SECONDS(time, seen, seconds)                                                                               \
    for (int tick_ = 1; ((time) = (float)tick_ * (seen).set.dt) <= (seconds); tick_++)

static void land(caress *hand, float from, float speed, float along)
{
    float time;
    FOR_SECONDS(time, *hand->seen, 0.2f + (from + PRESS) / speed + 0.3f)
        caress_tick(hand, clamp(from - speed * (time - 0.2f), -PRESS, from), along);
}

static void hold(caress *hand, float gap, float along, float seconds)
{
    float time;
    FOR_SECONDS(time, *hand->seen, seconds)
        caress_tick(hand, gap, along);
}

static size_t count_of(const watch *seen, tac_event_type type)
{
    return count_events(&seen->set, type, TAC_REASON_NONE);
}

/* The manners that were reported, in order: '-' for resting, 's' and 'r'. A '|' is the end of a touch. */
static const char *manners(const watch *seen)
{
    static char told[64];
    size_t count = 0;
    for (size_t i = 0; i < seen->set.events.count && count < sizeof told - 1; i++) {
        const tac_event *event = &seen->set.events.items[i];
        char letter = "-sr|"[event->type == TAC_EVENT_TOUCH_ENDED ? 3 : event->manner];
        bool of_touch = event->type >= TAC_EVENT_TOUCH_BEGAN && event->type <= TAC_EVENT_TOUCH_ENDED;
        if (of_touch && (!count || told[count - 1] != letter))
            told[count++] = letter;
    }
    told[count] = '\0';
    return told;
}

static void assert_manners(const watch *seen, const char *expected, int which)
{
    if (strcmp(manners(seen), expected) != 0)
        fail_msg("%s at %u Hz, case %d: \"%s\", not \"%s\"", seen->name, seen->set.rate, which, manners(seen),
                 expected);
}

static bool recalls(const watch *seen, const char *part)
{
    tac_felt felt = TAC_DEF(tac_felt);
    for (size_t i = 0; tac_character_get_felt(seen->set.world, seen->kai, i, &felt); i++)
        if (strstr(felt.text, part))
            return true;
    return false;
}

static float expression_of(const watch *seen, tac_expression expression)
{
    return tac_character_get_expression(seen->set.world, seen->kai, expression);
}

/* The cases take turns at the usual rates. */
static uint32_t next_rate(void)
{
    static const uint32_t rates[] = {72, 90, 120, 90, 120, 72, 120};
    static size_t turn;
    return rates[turn++ % COUNT_OF(rates)];
}

/* To save time the avatars share a test's cases, each taking one in `stride`, unless TACTUS_EVERY_CASE is set. */
static bool is_sampled(const char *name, int which, int stride)
{
    int avatar = 0;
    while (PEOPLE[avatar] != name)
        avatar++;
    return getenv("TACTUS_EVERY_CASE") || (which + 3 * avatar) % stride == 0;
}

TEST(a_resting_palm_is_one_resting_touch_and_moves_nobody)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        for (int place = 0; place < 2; place++) {
            if (!is_sampled(name, place, 2))
                continue;
            watch seen = watch_open(name, next_rate());
            watch_for(&seen, 0.5f);
            watch_reset(&seen);
            caress hand = place ? on_arm(&seen) : on_chest(&seen);
            land(&hand, 0.1f, 0.2f, 0);
            hold(&hand, -PRESS, 0, 10);
            assert_manners(&seen, "-", place);
            assert_figure(&seen.set, "a resting palm moves the hips, m", seen.travel, 5 * MM);

            tac_touch felt = TAC_DEF(tac_touch);
            assert_true(tac_character_get_touch(seen.set.world, seen.kai, 0, &felt));
            assert_int_equal(felt.toucher, TAC_TOUCHER_RIGHT_HAND);
            assert_string_equal(felt.name, "ada");
            assert_int_equal(felt.strength, TAC_STRENGTH_GENTLE);
            assert_above(felt.palm, 0.3f);
            assert_near(felt.radius, 0.04, 0.03);
            assert_near(skin_at(&seen.set, seen.kai, felt.centre).distance, 0, 0.01);
            assert_false(tac_character_get_touch(seen.set.world, seen.kai, 1, &felt));
            assert_true(recalls(&seen, "ada is gently resting a hand on"));
            assert_int_equal(count_of(&seen, TAC_EVENT_BRACED) + count_of(&seen, TAC_EVENT_STARTLED), 0);
            watch_close(&seen);
        }
    }
}

typedef enum errand_kind {
    STILL,
    WALKING,
    TURNING
} errand_kind;

/* A stroke at `speed`, or else a rub, or with neither a rest. */
static void try_manner(const char *name, errand_kind doing, bool arm, float speed, float hertz, float amplitude)
{
    watch seen = watch_open(name, next_rate());
    seen.set.head.position.x = -1;
    watch_for(&seen, 0.5f);
    caress hand = arm ? on_arm(&seen) : on_back(&seen);
    float time, top = speed > 0 ? 0.05f : 0;
    land(&hand, 0.05f, 0.2f, top);
    hold(&hand, -PRESS, top, 1.2f);
    hand.follows = doing != STILL;
    hand.before = hand.follows ? bone_of(&seen.set, seen.kai, hand.bone) : hand.before;
    if (doing != STILL)
        ask(&seen, doing == WALKING ? "walk_to" : "turn_to",
            doing == WALKING ? &(tac_vec3){0, 0, -5} : &(tac_vec3){3, 0, 2});
    FOR_SECONDS(time, seen, speed > 0 ? 0.1f / speed : 2.5f)
        caress_tick(&hand, -PRESS, top - speed * time + amplitude * sinf(2 * PI * hertz * time));
    assert_manners(&seen,
                   speed > 0   ? "-s"
                   : hertz > 0 ? "-r"
                               : "-",
                   (int)doing * 1000 + arm * 100 + (int)lroundf(speed * 100 + hertz));
    if (doing == WALKING)
        assert_above(seen.travel, 0.2f);
    if (doing == TURNING)
        assert_above(fabsf(quat_heading(bone_of(&seen.set, seen.kai, TAC_BONE_HIPS).rotation)), 20 * DEGREES);
    watch_close(&seen);
}

TEST(strokes_and_rubs_are_told_apart_also_while_they_walk_or_turn)
{
    static const float ways[][3] = {{0, 0, 0}, {0.04f, 0, 0}, {0.1f, 0, 0}, {0, 1, 0.03f}, {0, 3, 0.01f}};
    FOR_EACH_AVATAR(name, PEOPLE) {
        for (int i = 0; i < 30; i++) {
            const float *way = ways[i / 2 % 5];
            if (is_sampled(name, i, 13))
                try_manner(name, (errand_kind)(i / 10), i % 2, way[0], way[1], way[2]);
        }
    }
}

TEST(a_watched_touch_does_not_startle_and_the_same_one_from_behind_does)
{
    static const float speeds[] = {0.15f, 1};
    FOR_EACH_AVATAR(name, PEOPLE) {
        for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++) {
            if (!is_sampled(name, (int)i, 2))
                continue;
            bool behind = i % 2;
            watch seen = watch_open(name, next_rate());
            seen.set.head.position.z = behind ? 1 : -1;
            caress hand = behind ? on_back(&seen) : on_chest(&seen);
            land(&hand, 0.3f * speeds[i / 2], speeds[i / 2], 0);
            assert_int_equal(count_of(&seen, TAC_EVENT_TOUCH_BEGAN), 1);
            assert_int_equal(count_of(&seen, TAC_EVENT_STARTLED), behind);
            assert_int_equal(count_of(&seen, TAC_EVENT_BRACED), !behind && i / 2);
            assert_near(expression_of(&seen, TAC_EXPRESSION_SURPRISED), behind ? 0.6 : 0, behind * 0.4);
            assert_int_equal(seen.steps, 0);
            watch_close(&seen);
        }
    }
}

TEST(moving_their_own_arm_under_a_resting_hand_does_not_make_them_brace)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        if (!is_sampled(name, 0, 2))
            continue;
        watch seen = watch_open(name, next_rate());
        tac_vec3 start = place_of(&seen, TAC_BONE_LEFT_HAND);
        caress hand = caress_on(&seen, TAC_BONE_LEFT_LOWER_ARM,
                                between(&seen, TAC_BONE_LEFT_LOWER_ARM, TAC_BONE_LEFT_HAND, 0.5f), vec3(-1, 0, 0));
        land(&hand, 0.05f, 0.15f, 0);
        direct(&seen.set, TAC_COMMAND_ACT, (tac_command){.action = "point_to", .target = "right_elbow"});
        hold(&hand, -PRESS, 0, 1.5f);
        assert_above(vec3_distance(start, place_of(&seen, TAC_BONE_LEFT_HAND)), 0.1f);
        ask(&seen, "rest", NULL);
        hold(&hand, -PRESS, 0, 2);
        assert_above(count_of(&seen, TAC_EVENT_TOUCH_BEGAN), 1);
        assert_int_equal(count_of(&seen, TAC_EVENT_BRACED) + count_of(&seen, TAC_EVENT_STARTLED), 0);
        watch_close(&seen);
    }
}

TEST(a_fidgeting_hand_does_not_flush_a_fall)
{
    watch seen = watch_open(PEOPLE[0], 72);
    shove(&seen, vec3(4, 0, 0));
    assert_below(watch_settle(&seen, 15), 15);
    assert_true(recalls(&seen, "You were pushed"));
    assert_true(recalls(&seen, "You got back on your feet"));
    direct(&seen.set, TAC_COMMAND_ACT,
           (tac_command){.action = "turn_to", .place = &(tac_vec3){place_of(&seen, TAC_BONE_HIPS).x, 0, -100}});
    watch_settle(&seen, 5);
    caress hand = caress_on(&seen, TAC_BONE_CHEST, place_of(&seen, TAC_BONE_CHEST), VEC3_FORWARD);
    size_t before = count_of(&seen, TAC_EVENT_FELT);
    for (int i = 0; i < 20; i++)
        land(&hand, 0.06f, 0.3f, 0.1f * (float)(i % 3 - 1));
    assert_above(count_of(&seen, TAC_EVENT_FELT) - before, TAC_MAX_FELT + 1);
    assert_true(recalls(&seen, "You fell"));
    assert_true(recalls(&seen, last_event(&seen.set, TAC_EVENT_FELT)->text));
    assert_false(tac_character_get_felt(seen.set.world, seen.kai, TAC_MAX_FELT, &TAC_DEF(tac_felt)));
    watch_close(&seen);
}

TEST(a_props_touch_names_no_person)
{
    FOR_EACH_AVATAR(name, PEOPLE) {
        watch seen = watch_open(name, next_rate());
        tac_vec3 back = skin_toward(&seen, place_of(&seen, TAC_BONE_CHEST), vec3(0, 0, 1));
        tac_part ball = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.04f);
        add_body(&seen.set, (tac_body_def){.name = "ada's ball",
                                           .parts = &ball,
                                           .mass = 0.2f,
                                           .pose.position = vec3_add(back, vec3(0, 0.03f, 0.3f)),
                                           .velocity = {0, 0, -4}});
        watch_for(&seen, 0.4f);
        const tac_event *began = last_event(&seen.set, TAC_EVENT_TOUCH_BEGAN);
        assert_string_equal(began->body_name, "ada's ball");
        assert_int_equal(began->player.generation, 0);
        assert_true(recalls(&seen, "Something violently struck"));
        assert_true(recalls(&seen, "You were startled"));
        assert_false(recalls(&seen, "ada"));
        watch_close(&seen);
    }
}

static void stroke_to_and_fro(caress *hand, float from, float to)
{
    float time;
    FOR_SECONDS(time, *hand->seen, to - from)
        caress_tick(hand, -PRESS, fabsf(remainderf(0.06f * (from + time), 0.16f)) - 0.04f);
}

TEST(a_stroke_relaxes_or_displeases_them_as_their_boundaries_say)
{
    const tac_region_set front = TAC_REGION_BIT(TAC_REGION_CHEST) | TAC_REGION_BIT(TAC_REGION_BELLY);
    const tac_boundaries settings[] = {TAC_DEF(tac_boundaries), TAC_DEF(tac_boundaries, .step_away = true),
                                       TAC_DEF(tac_boundaries, .allow = front)};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        bool allowed = settings[i].allow != 0;
        watch seen = watch_open(PEOPLE[0], next_rate());
        direct(&seen.set, TAC_COMMAND_SET_BOUNDARIES, (tac_command){.boundaries = &settings[i]});
        caress hand = on_chest(&seen);
        land(&hand, 0.05f, 0.2f, -0.04f);
        assert_int_equal(tac_character_get_declined_regions(seen.set.world, seen.kai) & front, allowed ? 0 : front);
        stroke_to_and_fro(&hand, 0, 1.2f);
        assert_near(expression_of(&seen, TAC_EXPRESSION_ANGRY), allowed ? 0 : 0.7, 0.1);
        stroke_to_and_fro(&hand, 1.2f, 3.7f);
        assert_near(expression_of(&seen, TAC_EXPRESSION_RELAXED), allowed ? 0.8 : 0, 0.1);
        assert_int_equal(recalls(&seen, "which you don't want"), !allowed);
        assert_int_equal(place_of(&seen, TAC_BONE_HIPS).z - seen.start.z > 0.1f, settings[i].step_away);
        watch_close(&seen);
    }
}

TEST(rough_handling_shows_in_their_face_and_a_push_is_told)
{
    watch seen = watch_open(PEOPLE[0], 90);
    caress hand = on_chest(&seen);
    land(&hand, 0.05f, 0.2f, 0);
    hand.follows = true;
    hold(&hand, -0.06f, 0, 0.8f);
    assert_above(expression_of(&seen, TAC_EXPRESSION_SAD), 0.4f);
    assert_above(tac_character_get_region_force(seen.set.world, seen.kai,
                                                last_event(&seen.set, TAC_EVENT_TOUCH_CHANGED)->region),
                 10);
    assert_true(recalls(&seen, "ada is roughly pressing on"));
    assert_true(recalls(&seen, "ada pushed you"));
    watch_close(&seen);
}

TEST(they_glance_at_a_hand_and_then_at_its_owner)
{
    watch seen = watch_open(PEOPLE[0], 90);
    caress hand = caress_on(&seen, TAC_BONE_LEFT_LOWER_ARM,
                            between(&seen, TAC_BONE_LEFT_LOWER_ARM, TAC_BONE_LEFT_HAND, 0.5f), vec3(-1, 0, 0));
    land(&hand, 0.05f, 0.2f, 0);
    hold(&hand, -PRESS, 0, 0.5f);
    tac_vec3 facing = quat_rotate(character_of(&seen.set, seen.kai).eyes.rotation, VEC3_FORWARD);
    assert_below(facing.y, -0.1f);
    assert_below(facing.x, -0.03f);
    hold(&hand, -PRESS, 0, 1.2f);
    facing = quat_rotate(character_of(&seen.set, seen.kai).eyes.rotation, VEC3_FORWARD);
    assert_below(vec3_angle(facing, VEC3_FORWARD), 10 * DEGREES);
    watch_close(&seen);
}

TEST(being_held_led_and_let_go_is_told)
{
    watch seen = watch_open(PEOPLE[0], 90);
    caress hand = caress_on(&seen, TAC_BONE_LEFT_LOWER_ARM,
                            between(&seen, TAC_BONE_LEFT_LOWER_ARM, TAC_BONE_LEFT_HAND, 0.7f), vec3(-1, 0, 0));
    land(&hand, 0.05f, 0.2f, 0);
    seen.set.hands[TAC_RIGHT].grip = 1;
    watch_move(&seen, VEC3_ZERO, vec3(0, 0.2f, -1.2f), 3);
    assert_true(recalls(&seen, "ada is holding you by your left forearm"));
    assert_true(recalls(&seen, "ada is leading you by your left forearm"));
    assert_manners(&seen, "-", 0);
    seen.set.hands[TAC_RIGHT].grip = 0;
    watch_for(&seen, 0.3f);
    assert_true(recalls(&seen, "ada let go of your left forearm"));
    watch_close(&seen);
}

TEST(every_touch_ends_whatever_takes_it_away)
{
    for (int way = 0; way < 4; way++) {
        watch seen = watch_open(PEOPLE[0], next_rate());
        caress hand = on_chest(&seen);
        land(&hand, 0.05f, 0.2f, 0);
        if (way == 0)
            assert_true(tac_player_destroy(seen.set.world, seen.set.ada));
        else if (way == 1)
            assert_true(tac_character_destroy(seen.set.world, seen.kai));
        else if (way == 2)
            direct(&seen.set, TAC_COMMAND_SET_STASIS, (tac_command){.on = true});
        else
            ask(&seen, "place", &(tac_vec3){3, 0, 0});
        wait_for(&seen.set, 0.3f);
        assert_manners(&seen, "-|", way);
        assert_string_equal(last_event(&seen.set, TAC_EVENT_TOUCH_ENDED)->player_name, "ada");
        assert_false(tac_character_get_touch(seen.set.world, seen.kai, 0, &TAC_DEF(tac_touch)));
        watch_close(&seen);
    }
}

/* Each hand faces the skin that is met from its own direction. */
static void place_hands(watch *seen, const tac_vec3 insides[2], const tac_vec3 facings[2], tac_vec3 fingers)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_vec3 point = skin_toward(seen, insides[side], vec3_scale(facings[side], -1));
        seen->set.hands[side].pose = palm_at(side, point, facings[side], fingers, 0.005f);
    }
    watch_for(seen, 0.2f);
}

TEST(being_carried_and_put_down_is_told)
{
    watch seen = watch_open(PEOPLE[0], 72);
    submit(&seen.set,
           (tac_command){.kind = TAC_COMMAND_TUNE, .player = "ada", .tuning = &TAC_DEF(tac_tuning, .hand_force = 400)});
    const tac_vec3 hips = place_of(&seen, TAC_BONE_HIPS), up = {0, 0.3f, 0}, down = {0, -0.33f, 0};
    place_hands(&seen, (tac_vec3[]){hips, hips}, (tac_vec3[]){{-0.8f, 0, 0.6f}, {0.8f, 0, 0.6f}}, vec3(0, -1, 0));
    seen.set.hands[TAC_LEFT].grip = seen.set.hands[TAC_RIGHT].grip = 1;
    watch_move(&seen, up, up, 1.2f);
    assert_true(recalls(&seen, "ada is carrying you"));
    assert_near(expression_of(&seen, TAC_EXPRESSION_SAD), 0, 0);
    watch_move(&seen, down, down, 1);
    watch_for(&seen, 0.3f);
    seen.set.hands[TAC_LEFT].grip = seen.set.hands[TAC_RIGHT].grip = 0;
    watch_for(&seen, 0.5f);
    assert_true(recalls(&seen, "ada put you down"));
    assert_false(recalls(&seen, "fell"));
    watch_close(&seen);
}

TEST(being_pressed_to_their_knees_is_told)
{
    watch seen = watch_open(PEOPLE[0], 72);
    const tac_vec3 down = {0, -1, 0}, press = {0, -0.04f, 0};
    const tac_vec3 shoulders[] = {place_of(&seen, TAC_BONE_RIGHT_UPPER_ARM), place_of(&seen, TAC_BONE_LEFT_UPPER_ARM)};
    place_hands(&seen, shoulders, (tac_vec3[]){down, down}, vec3(0, 0, 1));
    for (int i = 0; i < 4; i++)
        watch_move(&seen, press, press, 0.5f);
    assert_true(recalls(&seen, "ada pressed you to your knees"));
    watch_close(&seen);
}

TEST(a_hug_is_told_once_and_does_not_startle)
{
    watch seen = watch_open(PEOPLE[0], 72);
    submit(&seen.set, (tac_command){.kind = TAC_COMMAND_SET_RIG, .player = "ada", .rig = TAC_RIG_FULL});
    float height = place_of(&seen, TAC_BONE_CHEST).y + 0.05f, time;
    seen.set.head.position = vec3(0, 1.6f, -0.8f);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        float out = side == TAC_LEFT ? 1 : -1;
        seen.set.hands[side].pose =
            palm_at(side, vec3(0.42f * out, height, -0.35f), vec3(-out, 0, 0), vec3(0, 0, 1), 0);
    }
    watch_for(&seen, 0.3f);
    FOR_SECONDS(time, seen, 1) {
        tac_vec3 step = {0, 0, 0.55f * seen.set.dt};
        seen.set.head.position.z = 0.5f * time - 0.8f;
        watch_move(&seen, step, step, seen.set.dt);
    }
    watch_move(&seen, vec3(-0.35f, 0, 0), vec3(0.35f, 0, 0), 0.7f);
    watch_move(&seen, vec3(0, 0, -0.1f), vec3(0, 0, -0.1f), 0.5f);
    watch_for(&seen, 1.5f);
    size_t hugs = 0;
    for (size_t i = 0; i < seen.set.events.count; i++)
        hugs += strcmp(seen.set.events.items[i].text, "ada is hugging you") == 0;
    assert_int_equal(hugs, 1);
    assert_int_equal(count_reflexes(&seen.set, TAC_REFLEX_HUG), 1);
    assert_false(recalls(&seen, "roughly") || recalls(&seen, "violently"));
    assert_int_equal(count_of(&seen, TAC_EVENT_STARTLED), 0);
    assert_near(expression_of(&seen, TAC_EXPRESSION_ANGRY), 0, 0);
    watch_close(&seen);
}

TEST(a_world_saved_in_the_middle_of_a_stroke_goes_on_alike)
{
    watch seen = watch_open(PEOPLE[0], 90), copy = watch_open(PEOPLE[0], 90);
    direct(&seen.set, TAC_COMMAND_SET_BOUNDARIES,
           (tac_command){.boundaries = &TAC_DEF(tac_boundaries, .decline = TAC_REGION_BIT(TAC_REGION_UPPER_BACK),
                                                .step_away = true)});
    caress hand = on_back(&seen);
    land(&hand, 0.05f, 0.2f, -0.04f);
    stroke_to_and_fro(&hand, 0, 0.5f);
    tac_buffer saved, ends[2];
    tac_error error;
    assert_ok(tac_world_save(seen.set.world, &saved, &error), &error);
    assert_ok(tac_world_restore(copy.set.world, saved.data, saved.size, &error), &error);
    copy.set.random = seen.set.random;
    caress twin = hand;
    twin.seen = &copy;
    stroke_to_and_fro(&hand, 0.5f, 1.7f);
    stroke_to_and_fro(&twin, 0.5f, 1.7f);
    assert_true(recalls(&copy, "startled you"));
    assert_true(recalls(&copy, "which you don't want"));
    assert_ok(tac_world_save(seen.set.world, &ends[0], &error), &error);
    assert_ok(tac_world_save(copy.set.world, &ends[1], &error), &error);
    assert_true(strcmp(ends[0].data, ends[1].data) == 0);
    tac_buffer_free(&saved);
    tac_buffer_free(&ends[0]);
    tac_buffer_free(&ends[1]);
    watch_close(&seen);
    watch_close(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resting_palm_is_one_resting_touch_and_moves_nobody),
        cmocka_unit_test(strokes_and_rubs_are_told_apart_also_while_they_walk_or_turn),
        cmocka_unit_test(a_watched_touch_does_not_startle_and_the_same_one_from_behind_does),
        cmocka_unit_test(moving_their_own_arm_under_a_resting_hand_does_not_make_them_brace),
        cmocka_unit_test(a_fidgeting_hand_does_not_flush_a_fall),
        cmocka_unit_test(a_props_touch_names_no_person),
        cmocka_unit_test(a_stroke_relaxes_or_displeases_them_as_their_boundaries_say),
        cmocka_unit_test(rough_handling_shows_in_their_face_and_a_push_is_told),
        cmocka_unit_test(they_glance_at_a_hand_and_then_at_its_owner),
        cmocka_unit_test(being_held_led_and_let_go_is_told),
        cmocka_unit_test(every_touch_ends_whatever_takes_it_away),
        cmocka_unit_test(being_carried_and_put_down_is_told),
        cmocka_unit_test(being_pressed_to_their_knees_is_told),
        cmocka_unit_test(a_hug_is_told_once_and_does_not_startle),
        cmocka_unit_test(a_world_saved_in_the_middle_of_a_stroke_goes_on_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
