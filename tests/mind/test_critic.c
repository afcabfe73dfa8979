/* The critic against model-labelled sentences. */
#include "support/check.h"

#include "mind/critic/critic.h"
#include "mind/director/director.h"
#include "mind/senses/english.h"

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

/* Asserts that only false claims are stopped, and gives the share of those that are. */
static double measure(const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    senses_snapshot *now = calloc(1, sizeof *now);
    int claims = 0, caught = 0, others = 0;
    for (char line[512]; fgets(line, sizeof line, file);) {
        if (line[0] == '[')
            set_scene(now, line);
        if (line[0] != '+' && line[0] != '-')
            continue;
        critic_verdict verdict;
        bool is_false = line[0] == '-', passed = critic_check(now, line + 2, &verdict);
        assert_int_equal(passed, verdict.correction[0] == '\0');
        if (!passed && !is_false)
            fail_msg("%s%s", line, verdict.correction);
        if (passed && is_false)
            print_message("missed: %s", line + 2);
        claims += is_false;
        caught += !passed;
        others += !is_false;
    }
    print_message("figure: caught %d of %d false claims, and passed all %d other sentences\n", caught, claims, others);
    fclose(file);
    free(now);
    return (double)caught / claims;
}

TEST(false_claims_are_caught_and_everything_else_is_said)
{
    assert_above(measure(SOURCE_DIR "/tests/mind/claims.txt"), 1);
    assert_above(measure(SOURCE_DIR "/tests/mind/claims-unseen.txt"), 0.85);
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
        cmocka_unit_test(a_touch_from_before_a_restart_may_be_remembered_but_not_felt),
        cmocka_unit_test(only_other_languages_are_left_to_a_model),
        cmocka_unit_test(spliced_and_damaged_sentences_are_read_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
