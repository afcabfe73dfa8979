#include "support/check.h"
#include "voice/grammar.h"
#include "voice/manual.h"

#include <stdio.h>
#include <string.h>

static bool ask(const char *question, char answer[MANUAL_ANSWER_SIZE])
{
    utterance heard;
    grammar_read(question, (cast_names){0}, true, &heard);
    assert_int_equal(heard.kind, UTTERANCE_QUESTION);
    return manual_answer(question, heard.about, answer);
}

TEST(each_heading_gets_its_own_answer_whole)
{
    static char page[32768];
    FILE *file = fopen(SOURCE_DIR "/docs/questions.md", "r");
    assert_non_null(file);
    assert_below((double)fread(page, 1, sizeof page - 1, file), sizeof page - 2);
    fclose(file);
    int count = 0;
    for (char *heading = strstr(page, "\n## "), *next; heading; heading = next, count++) {
        if ((next = strstr(heading + 1, "\n## ")))
            *next = '\0';
        char *entry = strchr(heading + 1, '\n'), answer[MANUAL_ANSWER_SIZE];
        *entry++ = '\0';
        for (char *at = entry; (at = strchr(at, '\n'));)
            *at = at[1] ? ' ' : '\0';
        if (!ask(heading + 1, answer) || !strstr(entry, answer))
            fail_msg("\"%s\" isn't answered by its own paragraph", heading + 1);
        assert_string_equal(strstr(entry, answer), answer);
    }
    assert_above(count, 30);
}

TEST(other_words_find_the_same_answer)
{
    static const char *const CASES[][2] = {
        {"Computer, how do I grab things?", "squeeze the grip"},
        {"how does throwing work", "T throws"},
        {"why can't I lift the anvil", "Strong or Giant"},
        {"hey computer how do I move around", "left stick"},
        {"where are the settings", "A or X"},
        {"how do I make it louder", "System tab"},
        {"can I use my own VRM", "Drop a VRM"},
        {"how do I connect my Quest", "Enter VR"},
        {"why am I getting dizzy", "Take a break"},
        {"how do I use Ollama", "OpenAI-compatible"},
        {"how can I delete their memories", "export and delete"},
        {"why won't they reply", "language model"},
        {"how do I rename the character", "persona"},
        {"how do I grab something that is far away", "press G"},
        {"what's passive mode", "aside"},
        {"how do I turn the mic off", "microphone button"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char answer[MANUAL_ANSWER_SIZE] = "";
        if (!ask(CASES[i][0], answer) || !strstr(answer, CASES[i][1]))
            fail_msg("\"%s\" gets \"%s\"", CASES[i][0], answer);
    }
}

TEST(what_the_page_lacks_is_left_to_the_help)
{
    static const char *const QUESTIONS[] = {"what is the meaning of life",
                                            "how do I cut a window",
                                            "is it raining",
                                            "how do I paint the walls",
                                            "how do I add a lamp",
                                            "how do I dismiss the character",
                                            "how do I cut a door in the wall",
                                            "how do I change the weather",
                                            "how do I make the character kneel",
                                            "how do I turn off the lights",
                                            "what is a zebra"};
    for (size_t i = 0; i < sizeof QUESTIONS / sizeof *QUESTIONS; i++) {
        char answer[MANUAL_ANSWER_SIZE];
        if (ask(QUESTIONS[i], answer))
            fail_msg("\"%s\" gets \"%s\"", QUESTIONS[i], answer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_heading_gets_its_own_answer_whole),
        cmocka_unit_test(other_words_find_the_same_answer),
        cmocka_unit_test(what_the_page_lacks_is_left_to_the_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
