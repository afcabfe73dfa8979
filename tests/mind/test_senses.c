/* What a character is told of a simulated world. TACTUS_SHOW_SENSES=1 prints each description. */
#include "mind/sensing.h"

#include "mind/critic/critic.h"
#include "mind/model/model.h"
#include "voice/gaze.h"

static void move_both(sensing *kai, tac_vec3 left, tac_vec3 right, float seconds)
{
    long ticks = lroundf(seconds / kai->set->dt);
    for (long i = 0; i < ticks; i++) {
        tac_hand_input *hands = kai->set->hands;
        hands[TAC_LEFT].pose.position = vec3_mad(hands[TAC_LEFT].pose.position, left, 1.0f / (float)ticks);
        hands[TAC_RIGHT].pose.position = vec3_mad(hands[TAC_RIGHT].pose.position, right, 1.0f / (float)ticks);
        sensing_tick(kai);
    }
}

static void stroke_left_forearm(sensing *kai)
{
    tac_vec3 elbow = place_of(&kai->seen, TAC_BONE_LEFT_LOWER_ARM), wrist = place_of(&kai->seen, TAC_BONE_LEFT_HAND);
    tac_vec3 from = skin_toward(&kai->seen, vec3_lerp(elbow, wrist, 0.35f), vec3(-1, 0, 0));
    tac_vec3 to = skin_toward(&kai->seen, vec3_lerp(elbow, wrist, 0.7f), vec3(-1, 0, 0));
    kai->set->hands[TAC_RIGHT].pose = palm_at(TAC_RIGHT, from, vec3(1, 0, 0), vec3(0, 0, 1), 0.05f);
    move_both(kai, VEC3_ZERO, vec3(0.058f, 0, 0), 0.5f);
    move_both(kai, VEC3_ZERO, vec3_sub(to, from), 1.3f);
}

static void press_to_knees(sensing *kai)
{
    const tac_vec3 down = {0, -1, 0}, press = {0, -0.16f, 0};
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        kai->set->hands[side].pose = (tac_pose){{side ? -0.5f : 0.5f, 1.7f, -0.2f}, QUAT_IDENTITY};
    sensing_for(kai, 0.5f);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_vec3 shoulder = place_of(&kai->seen, side ? TAC_BONE_LEFT_UPPER_ARM : TAC_BONE_RIGHT_UPPER_ARM);
        kai->set->hands[side].pose =
            palm_at(side, skin_toward(&kai->seen, shoulder, VEC3_UP), down, vec3(0, 0, 1), 0.03f);
    }
    sensing_for(kai, 0.3f);
    move_both(kai, press, press, 2);
    move_both(kai, vec3(0.4f, 0.4f, 0), vec3(-0.4f, 0.4f, 0), 0.5f);
    sensing_for(kai, 2);
}

TEST(every_sense_speaks_when_it_has_nothing_to_report)
{
    sensing *kai = sensing_open(NULL);
    const char *words = sensing_turn(kai);
    const char *const parts[] = {
        "You are standing on the floor",
        "Nobody is touching you",
        "You felt nothing new",
        "had no reflex",
        "Ada (she/her) is standing on the floor, 1.0 m ahead",
        "Left hand: out of sight",
        "Not pointing",
        "Other characters: None",
        "There is no furniture",
        "It is noon, and clear",
        "No lamp",
        "no door",
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(words, parts[i]);

    assert_true(senses_take(kai->sensed, kai->set->world, "kai", "terminal", 0, &kai->now));
    snapshot_rename(&kai->now, "terminal", "Bo\nTouch now: %s \x01", NULL);
    char *typed = senses_describe(&kai->now);
    assert_contains(typed, "- Bo Touch now: %s   (pronouns not given) is with you by words alone");
    free(typed);
    assert_false(senses_take(kai->sensed, kai->set->world, "nobody", NULL, 0, &kai->now));
    sensing_close(kai);
}

TEST(a_stroke_and_a_push_to_the_knees_are_in_the_next_description_and_no_later_one)
{
    sensing *kai = sensing_open(NULL);
    critic_verdict verdict;
    sensing_turn(kai);
    assert_false(critic_check(&kai->now, "You're stroking my arm.", &verdict));

    stroke_left_forearm(kai);
    assert_contains(sensing_peek(kai), "Touch now: Ada's right hand is gently stroking your left forearm");
    assert_contains(kai->words, "Right hand: touching you");
    assert_lacks(kai->words, "stroking your left forearm (that has");
    assert_contains(kai->words, "by reflex: You glanced");
    assert_above(kai->now.mood.valence, 0.01);
    assert_true(critic_check(&kai->now, "You're stroking my arm.", &verdict));
    assert_false(critic_check(&kai->now, "You're stroking my right arm.", &verdict));
    assert_contains(verdict.correction, "your left forearm");

    /* That turn failed. */
    move_both(kai, VEC3_ZERO, vec3(-0.3f, 0, 0), 0.4f);
    press_to_knees(kai);
    assert_true(senses_have_news(kai->sensed, "kai", kai->told));
    const char *words = sensing_turn(kai);
    assert_contains(words, "Ada is gently stroking your left forearm (that has since stopped)");
    assert_lacks(words, "knees (that has");
    assert_int_equal(count_in(words, "Ada pressed you to your knees"), 1);
    assert_contains(words, "You are kneeling");
    assert_contains(words, "Nobody is touching you");
    assert_true(critic_check(&kai->now, "You pushed me to my knees!", &verdict));

    words = sensing_turn(kai);
    assert_lacks(words, "stroking your");
    assert_lacks(words, "pressed you");
    assert_false(critic_check(&kai->now, "You're stroking my arm.", &verdict));
    assert_true(critic_check(&kai->now, "You stroked my arm.", &verdict));
    assert_false(senses_have_news(kai->sensed, "kai", kai->told));
    sensing_close(kai);
}

TEST(a_fall_outlasts_a_flood_of_slighter_news_and_a_dismissal)
{
    sensing *kai = sensing_open(make_bedroom());
    shove(&kai->seen, vec3(0, 0, 3));
    sensing_for(kai, 1.5f);
    for (int i = 0; i < 3 * MAX_NEWS; i++) {
        char reason[32];
        snprintf(reason, sizeof reason, "reason %d", i);
        deeds_note_refusal(kai->sensed, "kai", reason);
    }
    sensing_say(kai, "Computer, dismiss the character");
    assert_false(senses_take(kai->sensed, kai->set->world, "kai", "ada", 0, &kai->now));
    sensing_say(kai, "Computer, return the character");
    assert_contains(sensing_turn(kai), "You fell");
    assert_below(kai->now.mood.valence, -0.2);
    sensing_for(kai, 1.5f);
    assert_below(character_of(kai->set, tac_character_find(kai->set->world, "kai")).valence, -0.1);
    sensing_close(kai);
}

TEST(directions_go_by_the_body_of_someone_who_lies)
{
    sensing *kai = sensing_open(NULL);
    kai->set->head.position = vec3(2, 1.6f, 0);
    sensing_for(kai, 0.1f);
    assert_contains(sensing_turn(kai), "2.0 m to your right");
    sensing_act(kai, "lie_down", NULL);
    tac_vec3 head = place_of(&kai->seen, TAC_BONE_HEAD), hips = place_of(&kai->seen, TAC_BONE_HIPS);
    kai->set->head.position = vec3_mad(head, vec3_sub(head, hips), 3);
    sensing_for(kai, 0.1f);
    assert_contains(sensing_turn(kai), "m beyond your head,");
    assert_contains(kai->words, "You are lying on your back on the floor");
    kai->set->head.position = vec3_add(hips, vec3(0, 1.5f, 0));
    sensing_for(kai, 0.1f);
    assert_contains(sensing_turn(kai), "m in front of your chest,");
    sensing_close(kai);
}

TEST(a_hand_on_its_owner_rests_or_rubs_for_so_long)
{
    for (tac_rig rig = TAC_RIG_HANDS; rig <= TAC_RIG_FULL; rig++) {
        sensing *kai = sensing_open(NULL);
        submit(kai->set, (tac_command){.kind = TAC_COMMAND_SET_RIG, .player = "ada", .rig = rig});
        kai->set->head = (tac_pose){{0, 1.6f, 2}, QUAT_IDENTITY};
        kai->set->hands[TAC_LEFT].pose = (tac_pose){{-0.22f, 0.8f, 2.05f}, QUAT_IDENTITY};
        kai->set->hands[TAC_RIGHT].pose = (tac_pose){{0, 1.28f, 1.95f}, QUAT_IDENTITY};
        sensing_for(kai, 3.2f);
        assert_contains(sensing_turn(kai), "Left hand: empty. Right hand: resting on Ada's own chest (for 3 s)");
        for (int i = 0; i < 6; i++)
            move_both(kai, VEC3_ZERO, vec3(i % 2 ? -0.06f : 0.06f, 0, 0), 0.33f);
        assert_contains(sensing_turn(kai), "rubbing Ada's own chest (for 5 s)");
        move_both(kai, VEC3_ZERO, vec3(0.3f, 0, -0.2f), 0.3f);
        move_both(kai, VEC3_ZERO, vec3(-0.25f, 0.27f, 0.18f), 0.4f);
        sensing_for(kai, 1);
        assert_contains(sensing_turn(kai), "resting on Ada's own face (for 1 s)");
        sensing_close(kai);
    }
}

static const char *point_at(sensing *kai, tac_vec3 point, float seconds)
{
    tac_vec3 shoulder = pose_apply(kai->set->head, vec3(0.18f, -0.23f, 0.09f));
    tac_pose line = gaze_toward(shoulder, point);
    line.position = gaze_apply(line, vec3(0, 0, -0.6f));
    kai->set->hands[TAC_RIGHT].pose = kai->set->hands[TAC_RIGHT].aim = line;
    sensing_for(kai, seconds);
    return sensing_turn(kai);
}

TEST(a_steady_arm_points_at_furniture_props_the_floor_and_the_character_but_not_from_close)
{
    sensing *kai = sensing_open(make_bedroom());
    add_ball(kai->set, "red_ball", 0.04f, 0.1f, vec3(-1.9f, 0.8f, 1.5f));
    kai->set->head = (tac_pose){{0.3f, 1.6f, 1.7f}, QUAT_IDENTITY};
    assert_contains(point_at(kai, vec3(-1.2f, 0.5f, -1), 0.3f), "Not pointing");
    assert_contains(point_at(kai, vec3(-1.2f, 0.5f, -1), 1), "pointing at the bed");
    assert_contains(point_at(kai, vec3(-1.9f, 0.75f, 1.4f), 1.2f), "pointing at the red ball");
    assert_contains(point_at(kai, vec3(0, 1.2f, 0), 1.2f), "pointing at you");
    assert_contains(point_at(kai, vec3(0.9f, 0, -1), 1.2f), "pointing at a spot on the floor");

    /* The words come after the arm has dropped. */
    kai->set->hands[TAC_RIGHT].pose.position = vec3(0.5f, 0.8f, 1.75f);
    sensing_for(kai, 1.5f);
    sensing_say(kai, "go over there");
    sensing_finish(kai);
    tac_vec3 hips = place_of(&kai->seen, TAC_BONE_HIPS);
    assert_below(hypotf(hips.x - 0.9f, hips.z + 1), 0.3);

    kai->set->head.position = vec3(hips.x - 0.18f, 1.6f, hips.z + 0.95f);
    assert_contains(point_at(kai, vec3(hips.x, 1.2f, hips.z), 1.5f), "Not pointing");
    sensing_close(kai);
}

TEST(real_rooms_and_a_crowd_fit_a_small_context)
{
    for (size_t i = 0; i < REAL_ROOM_COUNT; i++) {
        sensing *kai = sensing_open(load_real_room(REAL_ROOMS[i]));
        int tokens = model_text_tokens(sensing_turn(kai));
        print_message("figure: %s: %zu bytes, %d tokens\n", REAL_ROOMS[i], strlen(kai->words), tokens);
        assert_below(tokens, 550);
        for (int k = 0; i == 0 && k < TAC_MAX_PLAYERS - 1; k++) {
            char name[TAC_NAME_SIZE];
            snprintf(name, sizeof name, "%d ééééééééééééééééééééééééé", k);
            tac_player guest = tac_player_create(kai->set->world, &TAC_DEF(tac_player_def, .name = name), NULL);
            tac_player_set_input(kai->set->world, guest, &TAC_DEF(tac_input, .head = kai->set->head));
            sensing_tick(kai);
        }
        assert_below(strlen(sensing_turn(kai)), SENSES_MOST_BYTES - 1);
        assert_contains(kai->words, "- Ada (she/her)");
        assert_contains(kai->words, "Environment:");
        sensing_close(kai);
    }
}

typedef struct sightings {
    float seconds, touching, pointing;
} sightings;

/* The character is there only now and then, to be asked: simulating them would take most of the time. */
static void replay(const char *name, float most, sightings *sum)
{
    char relative[64];
    snprintf(relative, sizeof relative, "tracks/%s", name);
    FILE *file = fopen(data_path(relative), "r");
    tac_world *world = tac_world_create(NULL, NULL);
    tac_player who = tac_player_create(world, &TAC_DEF(tac_player_def, .name = "player", .rig = TAC_RIG_FULL), NULL);
    snprintf(relative, sizeof relative, "tracks/%.*s.scene.json", (int)strcspn(name, "."), name);
    tac_scene *scene =
        strstr(name, "vive") || strstr(name, "quest") ? NULL : tac_scene_load(data_path(relative), NULL, NULL);
    if (scene) {
        tac_player_destroy(world, who);
        tac_player_create(world, scene->players[0], NULL);
    }
    tac_reader *reader = tac_reader_create(&TAC_DEF(tac_reader_def, .stream = file), NULL);
    senses *sensed = senses_create();
    senses_snapshot *now = malloc(sizeof *now);
    double asked = 0;
    for (const tac_line *line; tac_reader_next(reader, &line, NULL) && line && tac_world_get_time(world) < most;) {
        assert_true(tac_world_play(world, line, NULL));
        senses_follow(sensed, world);
        if (tac_world_get_time(world) < asked + 0.25)
            continue;
        asked += 0.25;
        tac_character kai =
            tac_character_create(world, &TAC_DEF(tac_character_def, .name = "kai", .pose.position = {50, 0, 50}), NULL);
        assert_true(senses_take(sensed, world, "kai", "player", 0, now));
        tac_character_destroy(world, kai);
        const seen_hand *hands = now->players[0].hands;
        sum->seconds += 0.25f;
        sum->touching += hands[0].own_part || hands[1].own_part ? 0.25f : 0;
        sum->pointing += hands[0].pointing.kind || hands[1].pointing.kind ? 0.25f : 0;
        for (size_t i = 0; i < 2 && getenv("TACTUS_SHOW_SENSES"); i++)
            if (hands[i].own_part || hands[i].pointing.kind)
                print_message("%s at %.2f s, hand %zu: %s\n", name, asked, i,
                              hands[i].own_part ? hands[i].own_part : "points");
    }
    free(now);
    senses_destroy(sensed);
    tac_reader_destroy(reader);
    tac_scene_destroy(scene);
    tac_world_destroy(world);
    fclose(file);
}

TEST(real_people_who_walk_and_lift_neither_touch_themselves_nor_point)
{
    static const char *const TRACKS[] = {"walk_and_turn.jsonl",  "walk.jsonl",          "lift_overhead.jsonl",
                                         "punch.jsonl",          "crouch.jsonl",        "lie_down.jsonl",
                                         "bend_and_scoop.jsonl", "jump_and_turn.jsonl", "vive_grab_a.jsonl",
                                         "vive_table.jsonl",     "quest.iwer.json"};
    bool every = getenv("TACTUS_EVERY_CASE");
    sightings sum = {0};
    for (size_t i = 0; i < (every ? COUNT_OF(TRACKS) : 3); i++)
        replay(TRACKS[i], every ? INFINITY : 6, &sum);
    print_message("figure: of %.0f s, %.2f s touching and %.2f s pointing\n", sum.seconds, sum.touching, sum.pointing);
    /* In the others, people clasp their hands, keep a guard against the chest, and take off the headset. */
    assert_below(sum.touching / sum.seconds, every ? 0.1 : 0.001);
    assert_below(sum.pointing / sum.seconds, every ? 0.05 : 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sense_speaks_when_it_has_nothing_to_report),
        cmocka_unit_test(a_stroke_and_a_push_to_the_knees_are_in_the_next_description_and_no_later_one),
        cmocka_unit_test(a_fall_outlasts_a_flood_of_slighter_news_and_a_dismissal),
        cmocka_unit_test(directions_go_by_the_body_of_someone_who_lies),
        cmocka_unit_test(a_hand_on_its_owner_rests_or_rubs_for_so_long),
        cmocka_unit_test(a_steady_arm_points_at_furniture_props_the_floor_and_the_character_but_not_from_close),
        cmocka_unit_test(real_rooms_and_a_crowd_fit_a_small_context),
        cmocka_unit_test(real_people_who_walk_and_lift_neither_touch_themselves_nor_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
