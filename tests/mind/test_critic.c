/* The critic against model-labelled sentences. */
#include "support/check.h"

#include "mind/critic/critic.h"
#include "mind/director/director.h"
#include "mind/senses/english.h"
#include "mind/sentences.h"

#include <stdlib.h>
#include <string.h>

static void set_scene(senses_snapshot *now, const char *name)
{
    const tac_region_set forearm = TAC_REGION_BIT(TAC_REGION_LEFT_FOREARM);
    memset(now, 0, sizeof *now);
    now->players[now->player_count++].name = (seen_name){.id = "ada", .called = "Ada"};
    now->present.facts = FACT_STANDING;
    if (strstr(name, "stroked")) {
        /* On the couch of a room with a window, while the left forearm is stroked. */
        now->self = (seen_character){.mode = TAC_MODE_SEATED, .support = {"couch-1", "couch"}};
        now->on_seat = now->has_room = true;
        now->surfaces[now->surface_count++] = (seen_thing){.name = now->self.support, .label = TAC_LABEL_COUCH};
        now->label_counts[TAC_LABEL_WINDOW] = 1;
        now->present = (body_history){FACT_SITTING | FACT_TOUCHED | FACT_STROKED, forearm};
    } else if (strstr(name, "afterwards")) {
        /* Some turns after that stroke, and after being pressed to their knees. */
        now->self = (seen_character){.mode = TAC_MODE_FLOOR, .posture = TAC_RUNG_KNEELING};
        now->present.facts = FACT_KNEELING;
        now->ever = (body_history){FACT_TOUCHED | FACT_STROKED | FACT_PUSHED,
                                   forearm | TAC_REGION_BIT(TAC_REGION_LEFT_SHOULDER_TOP) |
                                       TAC_REGION_BIT(TAC_REGION_RIGHT_SHOULDER_TOP)};
    }
    now->lately = now->recently = now->present;
    now->ever.facts |= now->present.facts | FACT_STANDING;
    now->ever.touched |= now->present.touched;
}

/* The user's lines each end in ">". The reply is checked a sentence at a time, and "|" is a new line in it. */
static bool check_exchange(const senses_snapshot *now, const char *line, critic_verdict *verdict)
{
    critic_frame frame = {0};
    *verdict = (critic_verdict){0};
    char text[512], sentence[512];
    for (const char *end; (end = strchr(line, '>')); line = end + 1) {
        snprintf(text, sizeof text, "%.*s", (int)(end - line), line);
        critic_hear(&frame, text);
    }
    snprintf(text, sizeof text, "%s", line);
    for (char *at = text; (at = strchr(at, '|'));)
        *at = '\n';
    size_t size;
    for (const char *at = text; (size = sentence_measure(at, true)) > 0; at += size) {
        snprintf(sentence, sizeof sentence, "%.*s", (int)size, at);
        if (!critic_check_next(now, &frame, sentence, verdict))
            return false;
    }
    return true;
}

/* Gives the share of false claims that are stopped. */
static double measure(const char *path, int most_stopped)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    senses_snapshot *now = calloc(1, sizeof *now);
    int claims = 0, caught = 0, others = 0, stopped = 0;
    for (char line[512]; fgets(line, sizeof line, file);) {
        if (line[0] == '[')
            set_scene(now, line);
        if (line[0] != '+' && line[0] != '-')
            continue;
        critic_verdict verdict;
        bool is_false = line[0] == '-', passed = check_exchange(now, line + 2, &verdict);
        assert_int_equal(passed, verdict.correction[0] == '\0');
        assert_int_equal(passed, verdict.admission[0] == '\0');
        assert_true(critic_check(now, verdict.admission, &(critic_verdict){0}));
        if (!passed && !is_false)
            print_message("stopped: %s", line + 2);
        if (passed && is_false)
            print_message("missed: %s", line + 2);
        claims += is_false;
        caught += !passed && is_false;
        stopped += !passed && !is_false;
        others += !is_false;
    }
    print_message("figure: caught %d of %d false claims, and stopped %d of %d others\n", caught, claims, stopped,
                  others);
    fclose(file);
    free(now);
    assert_in_range(stopped, 0, most_stopped);
    return (double)caught / claims;
}

TEST(false_claims_are_caught_and_everything_else_is_said)
{
    assert_above(measure(SOURCE_DIR "/tests/mind/claims.txt", 0), 1);
    assert_above(measure(SOURCE_DIR "/tests/mind/claims-framed.txt", 0), 1);
    assert_above(measure(SOURCE_DIR "/tests/mind/claims-unseen.txt", 4), 0.88);
}

static void assert_admits(const senses_snapshot *now, const char *claim, const char *admission)
{
    critic_verdict verdict;
    critic_check(now, claim, &verdict);
    assert_string_equal(verdict.admission, admission);
}

TEST(each_catch_comes_with_the_truth_to_say_instead)
{
    senses_snapshot *now = calloc(1, sizeof *now);
    set_scene(now, "untouched");
    assert_admits(now, "Your hand on my arm feels nice.", "Nobody is touching me, actually.");
    assert_admits(now, "You hugged me.", "Nobody has hugged me, actually.");
    assert_admits(now, "I'm sitting here thinking about it.", "I'm standing, actually.");
    assert_admits(now, "I waved.", "I haven't waved, actually.");
    assert_admits(now, "This bed is soft.", "There is no bed here, actually.");
    set_scene(now, "stroked");
    assert_admits(now, "You're stroking my cheek.", "Nobody has stroked me there just now, actually.");
    assert_admits(now, "I'm standing.", "I'm sitting on the couch, actually.");

    now->players[0].has_body = true;
    now->players[0].eyes.position = (tac_vec3){1, 1.6f, 0};
    assert_admits(now, "I'm sitting next to you now.", "");
    now->players[0].eyes.position.x = 2.7f;
    assert_admits(now, "I'm sitting next to you now.", "I'm a little way from you, actually.");
    now->doing = (seen_doing){.action = "sit_on", .target = "couch-1", .facts = FACT_SITTING};
    assert_admits(now, "I'm sitting next to you now.", "I'm a little way from you, actually.");
    now->doing = (seen_doing){.action = "join", .target = "ada", .facts = FACT_SITTING};
    assert_admits(now, "I'm sitting next to you now.", "");
    free(now);
}

TEST(a_touch_from_before_a_restart_may_be_remembered_but_not_felt)
{
    store *kept = store_open(NULL, NULL);
    kept_persona who;
    assert_true(store_get_persona_for(kept, STORE_LOCAL_USER, "kai", &who, NULL));
    senses_snapshot *now = calloc(1, sizeof *now);
    for (int run = 0; run < 2; run++) {
        set_scene(now, run ? "untouched" : "stroked");
        assert_true(critic_remember((persona_ref){kept, STORE_LOCAL_USER, who.id}, now, NULL));
    }
    critic_verdict verdict;
    assert_true(critic_check(now, "You stroked my arm.", &verdict));
    assert_false(critic_check(now, "You just stroked my arm.", &verdict));
    assert_false(critic_check(now, "You stroked my knee.", &verdict));
    free(now);
    store_close(kept);
}

TEST(only_other_languages_are_left_to_a_model)
{
    assert_true(english_is_likely("I'm glad you came back, it was quiet here."));
    assert_true(english_is_likely("Good morning!"));
    assert_false(english_is_likely("Ich spüre deine Hand auf meiner Schulter."));
    assert_false(english_is_likely("Me gusta cómo me acaricias el brazo."));
    assert_false(english_is_likely("你在摸我的手臂。"));
}

TEST(spliced_and_damaged_sentences_are_read_safely)
{
    static char corpus[32768];
    FILE *file = fopen(SOURCE_DIR "/tests/mind/claims.txt", "r");
    size_t size = fread(corpus, 1, sizeof corpus - 1, file);
    fclose(file);
    senses_snapshot *now = calloc(1, sizeof *now);
    set_scene(now, "stroked");
    uint32_t seed = 1;
    for (int round = 0; round < 150; round++) {
        char text[512] = "";
        for (size_t length = 0; length + 40 < sizeof text && (length == 0 || seed % 16);) {
            seed = seed * 1664525 + 1013904223;
            size_t piece = 1 + (seed >> 4) % 39;
            memcpy(text + length, corpus + (seed >> 10) % (size - piece), piece);
            length += piece;
        }
        for (char *at = text; round % 2 && (at = strpbrk(at, ".,!?\n"));)
            *at = ' ';
        critic_verdict verdict;
        director_answer answer;
        bool passed = critic_check(now, text, &verdict);
        assert_int_equal(passed, verdict.fault == FAULT_NONE);
        director_choose(&(director_question){.now = now, .words = text, .promise = round % 3 ? NULL : text}, &answer);
        assert_in_range(answer.chosen.action, ACTION_NONE, ACTION_COUNT - 1);
    }
    free(now);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(false_claims_are_caught_and_everything_else_is_said),
        cmocka_unit_test(each_catch_comes_with_the_truth_to_say_instead),
        cmocka_unit_test(a_touch_from_before_a_restart_may_be_remembered_but_not_felt),
        cmocka_unit_test(only_other_languages_are_left_to_a_model),
        cmocka_unit_test(spliced_and_damaged_sentences_are_read_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
