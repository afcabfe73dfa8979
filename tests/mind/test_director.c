/* How the director reads a model's reply and people's words, and what it offers. The sentences are model-written. */
#include "mind/sensing.h"

#include "mind/critic/critic.h"
#include "mind/director/briefing.h"
#include "mind/director/reading.h"
#include "store/habits.h"
#include "support/stand_in.h"

typedef struct example {
    const char *text;
    const char *outcome; /* the action and its target; or after "!", part of why it can't be used */
} example;

static const kept_animation BOW = {.name = "little bow"};

static void assert_outcome(const example *each, const body_choice *chosen, const char *reason)
{
    char got[OBSTACLE_SIZE + 2];
    if (reason[0])
        snprintf(got, sizeof got, "!%s", reason);
    else
        snprintf(got, sizeof got, "%s%s%s", vocabulary_entry(chosen->action)->name, chosen->target[0] ? " " : "",
                 chosen->target);
    if (each->outcome[0] == '!' ? !reason[0] || !strstr(got, each->outcome + 1) : strcmp(got, each->outcome) != 0)
        fail_msg("%s\n  gave \"%s\", not \"%s\"", each->text, got, each->outcome);
}

static void assert_replies(const senses_snapshot *now, const example *examples)
{
    action_offer offer = {.now = now, .animations = &BOW};
    for (const example *each = examples; each->text; each++) {
        wanted_action wanted;
        body_choice chosen = {0};
        char reason[OBSTACLE_SIZE] = "";
        bool read = reading_of_reply(&offer, each->text, &wanted, reason) == READ_ACTION;
        if (read)
            vocabulary_resolve(&offer, &wanted, &chosen);
        assert_outcome(each, &chosen, read ? chosen.obstacle : reason);
    }
}

static int open_bedroom(void **state)
{
    sensing *kai = sensing_open(make_bedroom());
    kai->set->head.position = vec3(1, 1.6f, 1.3f);
    sensing_for(kai, 0.1f);
    sensing_peek(kai);
    *state = kai;
    return 0;
}

static int close_bedroom(void **state)
{
    sensing_close(*state);
    return 0;
}

static void json_is_found_wherever_it_is_and_checked(void **state)
{
    static const example REPLIES[] = {
        {"{\"action\": \"sit_on\", \"target\": \"couch-1\"}", "sit_on couch-1"},
        {"Sure!\n```json\n{\"action\":\"lie_on\",\"target\":\"the bed\"}\n```\nHope that helps.", "lie_on bed"},
        {"Not {\"action\":\"wave\"} but {this}: {\"Action\": \"Sit On\", \"Target\": \"sofa\"}", "sit_on couch"},
        {"[{\"result\": {\"action\": \"join_user\", \"target\": \"\"}}]", "join_user"},
        {"{\"action\": {\"name\": \"point_to\", \"target\": \"my left knee\"}}", "point_to left_knee"},
        {"{\"action\": \"sit_on:couch-1\"}", "sit_on couch-1"},
        {"{\"action\": \"sit_on\", \"target\": \"floor\"}", "sit_on_floor"},
        {"{\"action\": \"join the user\"}", "join_user"},
        {"{\"action\": \"sit\", \"target\": \"user\"}", "sit_with_user"},
        {"{\"action\": \"raise_hand\", \"target\": \"left\"}", "raise_hand left"},
        {"{\"action\": \"animate\", \"target\": \"Little Bow\"}", "animate little bow"},
        {"{\"action\": null}", "none"},
        {"{\"action\": \"none\", \"target\": \"couch-1\"}", "none"},
        {"{\"action\": \"get_up\"}", "none"},
        {"{\"action\": \"fly\"}", "!\"fly\" is not one of the actions"},
        {"{\"action\": 3}", "!must be a string"},
        {"{}", "!must be a string"},
        {"{\"action\": \"sit_on\", \"target\": \"cou", "!not valid JSON"},
        {"{\"action\": \"sit_on\", \"target\": \"couch-7\"}", "!there is no couch-7"},
        {"{\"action\": \"sit_on\", \"target\": \"throne\"}", "!there is no throne"},
        {"{\"action\": \"go_outside\"}", "!no door to the outside"},
        {"{\"action\": \"go_there\"}", "!nobody is pointing"},
        {"{\"action\": \"draw_up_knee\"}", "!only when sitting"},
        {"{\"action\": \"animate\", \"target\": \"jig\"}", "!no animation"},
        {"", "!no JSON"},
        {NULL, NULL},
    };
    assert_replies(&((sensing *)*state)->now, REPLIES);
}

static void prose_is_parsed_and_a_denial_does_nothing(void **state)
{
    static const example REPLIES[] = {
        {"I think they should sit on the couch.", "sit_on couch"},
        {"Kai walks over and sits down next to Ada.", "sit_with_user"},
        {"Sure! The character should go and sit with the user now.", "sit_with_user"},
        {"The character should join the user on the couch.", "join_user"},
        {"Action: lie_on bed-1", "lie_on bed-1"},
        {"They could lie on the bed, but it is better to kneel.", "kneel"},
        {"Don't sit on the couch; just wave.", "wave"},
        {"They should not sit down or kneel.", "none"},
        {"Rather than lying on the bed, they turn to face the player.", "face_user"},
        {"The user is sitting on the couch, so wave at her.", "wave"},
        {"The user sits on the bed. No action is needed.", "none"},
        {"Sit on the hammock and wave.", "!there is no hammock"},
        {"Get down on hands and knees.", "hands_and_knees"},
        {"Perform the little bow.", "animate little bow"},
        {"What a lovely day it is.", "!no JSON"},
        {NULL, NULL},
    };
    assert_replies(&((sensing *)*state)->now, REPLIES);
}

static void without_a_model_only_a_request_moves_them(void **state)
{
    static const example WORDS[] = {
        {"I'm tired, why don't you come and sit with me?", "sit_with_user"},
        {"Kai, would you mind lying down on the bed?", "lie_on bed"},
        {"Hi there! Give me a wave.", "wave"},
        {"I'd like you to walk over to the window", "go_to window"},
        {"Show me where your heart is", "point_to heart"},
        {"Have a seat.", "sit_on"},
        {"Come over here, please", "come_to_user"},
        {"Please don't sit on the bed", "none"},
        {"I'm going to sit on the couch and lie down", "none"},
        {"My cat likes to sit on the couch", "none"},
        {"If you like, we can go outside tomorrow", "none"},
        {"Can you come up with a name?", "none"},
        {"Waves are beautiful", "none"},
        {"Did you sit on the couch?", "none"},
        {"Let's go outside", "!no door"},
        {NULL, NULL},
    };
    for (const example *each = WORDS; each->text; each++) {
        director_answer answer;
        director_choose(&(director_question){.now = &((sensing *)*state)->now, .words = each->text}, &answer);
        assert_outcome(each, &answer.chosen, answer.chosen.obstacle);
    }
}

TEST(a_promise_of_the_body_is_told_from_other_talk)
{
    static const char *const PROMISES[] = {
        "Sure, I'll come and sit with you.",
        "Let me get up.",
        "*waves cheerfully*",
        "On my way!",
        "Coming over now.",
        "I'm going to lie down for a bit.",
        "Okay, I’ll kneel.",
        "*smiles and sits down*",
        "I'll grab my tea and sit on the couch.",
        "Of course, I can raise my hand.",
        "I'm coming!",
        "I sit down beside you.",
    };
    static const char *const OTHERS[] = {
        "I won't sit down.",          "You should lie down.",     "Shall I sit with you?",
        "I'll come up with a plan.",  "I'll sit with that idea.", "I'll lie down later.",
        "I'm going to tell a story.", "I stand corrected.",       "Sitting all day is bad for you.",
        "Waves are made by wind.",    "Come and sit with me!",    "I'm following you so far.",
    };
    for (size_t i = 0; i < COUNT_OF(PROMISES); i++)
        if (!director_hears_promise(PROMISES[i]) || director_hears_promise(OTHERS[i]))
            fail_msg("\"%s\"", director_hears_promise(OTHERS[i]) ? OTHERS[i] : PROMISES[i]);
}

static void assert_offered(const senses_snapshot *now, bool follow_up, const char *expected)
{
    json_t *schema = briefing_schema(&(action_offer){.now = now, .follow_up = follow_up});
    char *text = json_dumps(json_object_get(json_object_get(schema, "properties"), "action"), JSON_COMPACT);
    char name[TAC_NAME_SIZE], quoted[TAC_NAME_SIZE + 2];
    char sign;
    for (int used = 0; sscanf(expected += used, " %c%63s%n", &sign, name, &used) == 2;) {
        snprintf(quoted, sizeof quoted, "\"%s\"", name);
        if ((strstr(text, quoted) != NULL) != (sign == '+'))
            fail_msg("%c%s in %s", sign, name, text);
    }
    free(text);
    json_decref(schema);
}

static void the_offer_fits_the_room_and_the_moment_and_shows_habits(void **state)
{
    sensing *kai = *state;
    assert_offered(
        &kai->now, false,
        "+none +sit_on +lie_on +join_user +face_user +kneel -get_up -go_outside -come_in -animate -rest_arm");
    submit(kai->set, (tac_command){.kind = TAC_COMMAND_EDIT_ROOM,
                                   .player = "ada",
                                   .edit = &TAC_DEF(tac_edit, .kind = TAC_EDIT_ADD, .target = TAC_TARGET_DOOR)});
    sensing_act(kai, "sit_on_floor", NULL);
    assert_contains(sensing_peek(kai), "You can go outdoors and back by a door");
    assert_offered(&kai->now, false, "+get_up +go_outside -come_in -sit_on_floor");
    assert_offered(&kai->now, true, "+none +draw_up_knee +rest_arm -get_up -sit_on");

    store *kept = store_open(NULL, NULL);
    kept_persona who;
    assert_true(store_get_persona_for(kept, STORE_LOCAL_USER, "kai", &who, NULL));
    director_question question = {.now = &kai->now, .persona = {kept, STORE_LOCAL_USER, who.id}};
    const body_action used[] = {ACTION_DRAW_UP_KNEE, ACTION_REST_ARM, ACTION_DRAW_UP_KNEE, ACTION_NONE};
    for (size_t i = 0; i < COUNT_OF(used); i++)
        assert_true(director_note_use(&question, &(body_choice){.action = used[i]}, NULL));
    json_t *messages = briefing_messages(&question, &(action_offer){.now = &kai->now});
    char *text = json_dumps(messages, 0);
    assert_contains(text, "face_user 0, draw_up_knee 2, rest_arm 1");
    assert_contains(text, "feels calm and alert");
    print_message("figure: the director's prompt: %d tokens\n", model_json_tokens(messages));
    assert_below(model_json_tokens(messages), 900);
    free(text);
    json_decref(messages);
    store_close(kept);
}

/* ---- With a model ---- */

typedef struct scripted_model {
    stand_in server;
    const char *const *replies; /* "!stall" and "!500" fail */
    int asked;
    char last_message[512];
    char *body;
    store *kept;
    model_client *models;
} scripted_model;

static stand_in_reply answer_in_turn(void *user, const char *head, const json_t *body)
{
    scripted_model *self = user;
    if (!strstr(head, "/chat/completions"))
        return (stand_in_reply){404, .body = "{}"};
    const json_t *messages = json_object_get(body, "messages");
    snprintf(self->last_message, sizeof self->last_message, "%s",
             json_string_value(json_object_get(json_array_get(messages, json_array_size(messages) - 1), "content")));
    const char *text = self->replies[0];
    self->replies += self->replies[1] != NULL;
    self->asked++;
    if (text[0] == '!')
        return (stand_in_reply){strcmp(text, "!500") == 0 ? 500 : 0, .body = "{}"};
    json_t *whole = json_pack("{s[{s{ssss}ss}]}", "choices", "message", "role", "assistant", "content", text,
                              "finish_reason", "stop");
    free(self->body);
    self->body = json_dumps(whole, 0);
    json_decref(whole);
    return (stand_in_reply){200, .body = self->body};
}

static void start_model(scripted_model *self, const char *const *replies)
{
    *self = (scripted_model){.server = {answer_in_turn, self}, .replies = replies, .kept = store_open(NULL, NULL)};
    stand_in_start(&self->server);
    json_t *change = json_pack("{ssss}", "url", self->server.url, "model", "scripted");
    tac_error error;
    assert_ok(provider_set(self->kept, PROVIDER_FAST, change, &error), &error);
    json_decref(change);
    self->models = model_client_create(self->kept, STORE_LOCAL_USER, NULL);
}

static void stop_model(scripted_model *self)
{
    model_client_destroy(self->models);
    stand_in_stop(&self->server);
    store_close(self->kept);
    free(self->body);
}

TEST(a_model_is_told_what_was_wrong_and_is_never_waited_for_long)
{
    static const struct {
        const char *words, *replies[3];
        body_action action;
        int calls;
        const char *told, *obstacle;
    } CASES[] = {
        {"Hello", {"{\"action\": \"wave\"}"}, ACTION_WAVE, 1, "Hello", ""},
        {"Rest a bit", {"I would have them kneel."}, ACTION_KNEEL, 1, "Rest a bit", ""},
        {"Hello", {"{\"action\": \"fly\"}", "{\"action\": \"nod\"}"}, ACTION_NOD, 2, "not one of the actions", ""},
        {"Get comfy",
         {"{\"action\": \"sit_on\", \"target\": \"couch-1\"}"},
         ACTION_NONE,
         3,
         "no couch",
         "there is no couch here"},
        {"Try and sit on the couch",
         {"Sit on the couch.", "{\"action\": \"sit_on_floor\"}"},
         ACTION_SIT_ON_FLOOR,
         2,
         "no couch",
         "there is no couch here"},
        {"Wave to me", {"Hello there."}, ACTION_WAVE, 1, "Wave to me", ""},
        {"Hello", {"", "{\"action\": \"nod\"}"}, ACTION_NOD, 2, "no JSON", ""},
        {"Sit with me a while", {"{\"action\": \"join_user\"}"}, ACTION_SIT_WITH_USER, 1, "Sit with me", ""},
        {"Wave to me", {"!500"}, ACTION_WAVE, 1, "", ""},
        {"Wave to me", {"!stall"}, ACTION_WAVE, 1, "", ""},
    };
    sensing *kai = sensing_open(NULL);
    sensing_peek(kai);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scripted_model model;
        director_answer answer;
        start_model(&model, CASES[i].replies);
        bool fails = CASES[i].replies[0][0] == '!';
        director_choose(
            &(director_question){
                .models = model.models, .now = &kai->now, .words = CASES[i].words, .patience = fails ? 0.25 : 30},
            &answer);
        stop_model(&model);
        assert_int_equal(answer.chosen.action, CASES[i].action);
        assert_true(fails ? answer.trouble[0] : answer.calls == CASES[i].calls);
        assert_contains(model.last_message, CASES[i].told);
        assert_string_equal(answer.chosen.obstacle, CASES[i].obstacle);
    }

    scripted_model model;
    critic_verdict verdict;
    start_model(&model, (const char *[]){"{\"fault\": \"touch\"}", NULL});
    assert_true(critic_review(model.models, &kai->now, "That is good to hear.", NULL, &verdict));
    assert_false(critic_review(model.models, &kai->now, "Ich spüre deine Hand auf meiner Schulter.", NULL, &verdict));
    stop_model(&model);
    assert_int_equal(model.asked, 1);
    assert_contains(verdict.correction, "a touch");
    sensing_close(kai);
}

static int count_calls(scripted_model *model, sensing *kai, director_record *record, const char *words)
{
    director_answer answer;
    director_choose(
        &(director_question){
            .models = model->models, .now = &kai->now, .words = words, .patience = 30, .record = record},
        &answer);
    return answer.calls;
}

TEST(a_model_that_retries_never_mend_is_asked_once_for_a_while)
{
    sensing *kai = sensing_open(NULL);
    sensing_peek(kai);
    scripted_model model;
    director_record record = {0};
    start_model(&model, (const char *[]){"{\"action\": \"sit_on\", \"target\": \"couch\"}", NULL});
    for (int i = 0; i < 4; i++)
        assert_int_equal(count_calls(&model, kai, &record, "Sit on the couch"), 3);
    for (int i = 0; i < 5; i++)
        assert_int_equal(count_calls(&model, kai, &record, "Hello"), i < 3 ? 3 : 1);
    record.last_retry -= 3600;
    assert_int_equal(count_calls(&model, kai, &record, "Hello"), 3);
    assert_int_equal(count_calls(&model, kai, &record, "Hello"), 1);
    stop_model(&model);
    sensing_close(kai);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_found_wherever_it_is_and_checked),
        cmocka_unit_test(prose_is_parsed_and_a_denial_does_nothing),
        cmocka_unit_test(without_a_model_only_a_request_moves_them),
        cmocka_unit_test(a_promise_of_the_body_is_told_from_other_talk),
        cmocka_unit_test(the_offer_fits_the_room_and_the_moment_and_shows_habits),
        cmocka_unit_test(a_model_is_told_what_was_wrong_and_is_never_waited_for_long),
        cmocka_unit_test(a_model_that_retries_never_mend_is_asked_once_for_a_while),
    };
    unsetenv("TACTUS_FAST_URL");
    unsetenv("TACTUS_FAST_KEY");
    unsetenv("TACTUS_FAST_MODEL");
    return cmocka_run_group_tests(tests, open_bedroom, close_bedroom);
}
