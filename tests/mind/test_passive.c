#include "mind/passive.h"
#include "support/check.h"
#include "support/stand_in.h"
#include "wire/clock.h"

#include <stdlib.h>
#include <string.h>

/* Two scripted models, and the listener who asks them. */
typedef struct parlour {
    stand_in server;
    store *saved;
    model_client *models;
    passive *quiet;
    atomic_int now; /* seconds */

    const char *cheap_says, *main_says; /* to assembling, and to the rest. NULL stalls, and an empty one refuses */
    char *sent;
    atomic_int calls;
    char asked[2][8192]; /* the last of each kind, after its model's name */
    int asides, failures;
    char aside[256];
} parlour;

static stand_in_reply answer(void *user, __attribute__((unused)) const char *head, const json_t *body)
{
    parlour *self = user;
    const char *model = "", *data = "";
    json_unpack((json_t *)body, "{sss[{}{ss}]}", "model", &model, "messages", "content", &data);
    bool assembles = strstr(data, "\"fragments\"");
    snprintf(self->asked[!assembles], sizeof *self->asked, "%s %s", model, data);
    const char *text = assembles ? self->cheap_says : self->main_says;
    self->calls++;
    if (!text || !*text)
        return (stand_in_reply){text ? 403 : 0, .body = "not today"};
    json_t *whole = json_pack("{s[{s{ss}ss}]}", "choices", "message", "content", text, "finish_reason", "stop");
    free(self->sent);
    self->sent = json_dumps(whole, 0);
    json_decref(whole);
    return (stand_in_reply){200, .body = self->sent};
}

static void show(void *user, const char *character, const char *text)
{
    parlour *self = user;
    snprintf(self->aside, sizeof self->aside, "%s: %s", character, text);
    self->asides++;
}

static void complain(void *user, __attribute__((unused)) const char *character, const char *why)
{
    parlour *self = user;
    snprintf(self->aside, sizeof self->aside, "%s", why);
    self->failures++;
}

static double read_clock(void *user)
{
    return ((parlour *)user)->now;
}

static void set_model(parlour *self, provider_role role, json_t *settings)
{
    tac_error error;
    assert_ok(provider_set(self->saved, role, settings, &error), &error);
    json_decref(settings);
}

static void open_parlour(parlour *self, const char *gate)
{
    unsetenv("OPENAI_BASE_URL");
    unsetenv("TACTUS_MODEL");
    tac_error error;
    *self = (parlour){.server = {.answer = answer, .user = self}, .saved = store_open(NULL, &error)};
    self->cheap_says = "{\"thoughts\": [\"Ada: We should go to Lisbon in May.\"]}";
    stand_in_start(&self->server);
    set_model(self, PROVIDER_MAIN, json_pack("{ssss}", "url", self->server.url, "model", "main"));
    set_model(self, PROVIDER_FAST, json_pack("{ss}", "model", "cheap"));
    store_set_setting(self->saved, STORE_LOCAL_USER, PASSIVE_GATE_SETTING, gate);
    self->models = model_client_create(self->saved, STORE_LOCAL_USER, &error);
    const passive_def def = {self->saved, STORE_LOCAL_USER, self->models, self, show, complain, read_clock};
    self->quiet = passive_create(&def, &error);
    passive_set_character(self->quiet, &(passive_character){"kai", "Kai", "Dry and well travelled."});
}

static void close_parlour(parlour *self)
{
    passive_destroy(self->quiet);
    model_client_destroy(self->models);
    stand_in_stop(&self->server);
    store_close(self->saved);
    free(self->sent);
}

static void settle(parlour *self)
{
    for (double end = clock_now() + 60; !passive_is_idle(self->quiet) && clock_now() < end;)
        clock_sleep_until(clock_now() + 0.001);
    assert_true(passive_is_idle(self->quiet));
}

static void overhear(parlour *self, const char *words)
{
    passive_overhear(self->quiet, "Ada", words);
    settle(self);
}

static const char *account_of(parlour *self)
{
    static char account[PASSIVE_ACCOUNT_SIZE];
    passive_get_account(self->quiet, account);
    return account;
}

TEST(fragments_become_a_thought_an_account_and_an_aside)
{
    parlour room;
    open_parlour(&room, "balanced");
    const char *whole = room.cheap_says;
    room.cheap_says = "{\"thoughts\": [], \"unfinished\": \"Ada: we should go to\"}";
    overhear(&room, "um we should\ngo to");
    assert_int_equal(room.calls, 1);

    room.cheap_says = whole;
    room.main_says =
        "```json\n{\"account\": \"A trip.\", \"aside\": \"May is\\nlovely there.\", \"worth\": \"8\"}\n```";
    overhear(&room, "lisbon in may");
    assert_string_equal(room.asked[0], "cheap {\"fragments\":\"Ada: we should go to\\nAda: lisbon in may\\n\"}");
    assert_contains(room.asked[1], "main {\"account\":\"\",\"overheard\":\"Ada: We should go to Lisbon in May.\\n\"");
    assert_contains(room.asked[1], "Dry and well travelled.");
    assert_string_equal(room.aside, "kai: May is lovely there.");
    assert_string_equal(account_of(&room), "A trip.");

    /* While the gate is shut the main model is spared, and when it opens the same words aren't typed again. */
    overhear(&room, "or june");
    assert_contains(room.asked[1], "cheap {\"account\":\"A trip.\"");
    room.now += 100;
    overhear(&room, "or july");
    assert_contains(room.asked[1], "main ");
    assert_int_equal(room.asides, 1);

    room.now += 601;
    assert_string_equal(account_of(&room), "");
    close_parlour(&room);
}

static int count_asides(const char *gate)
{
    parlour room;
    open_parlour(&room, gate);
    char script[128];
    room.main_says = script;
    for (int i = 0; i < 20; i++) {
        snprintf(script, sizeof script, "{\"account\": \"Talk.\", \"aside\": \"No. %d\", \"worth\": %d}", i, i % 10);
        overhear(&room, "and so on");
        room.now += 25;
    }
    close_parlour(&room);
    return room.asides;
}

TEST(the_gate_sets_how_often_they_chip_in)
{
    assert_int_equal(count_asides("quiet"), 1);
    assert_int_equal(count_asides("balanced"), 2);
    assert_int_equal(count_asides("chatty"), 12);
}

TEST(prose_or_a_failure_gives_no_aside_and_loses_no_words)
{
    parlour room;
    open_parlour(&room, "chatty");
    room.cheap_says = "";
    overhear(&room, "first");
    overhear(&room, "second");
    assert_int_equal(room.failures, 1);
    assert_contains(room.aside, room.server.url);

    room.cheap_says = room.main_says = "Hello! How can I help you?";
    overhear(&room, "third");
    assert_string_equal(account_of(&room), "Ada: first Ada: second Ada: third");
    assert_int_equal(room.asides, 0);
    close_parlour(&room);
}

TEST(dismissal_ends_the_call_forgets_and_makes_no_other)
{
    parlour room;
    open_parlour(&room, "chatty");
    passive_overhear(room.quiet, "Ada", "a secret");
    for (double end = clock_now() + 60; room.calls < 2 && clock_now() < end;)
        clock_sleep_until(clock_now() + 0.001);
    passive_set_character(room.quiet, NULL);
    overhear(&room, "another secret");
    assert_int_equal(room.calls, 2);
    assert_int_equal(room.failures, 0);

    passive_set_character(room.quiet, &(passive_character){"kai", "Kai", ""});
    room.cheap_says = room.main_says = "{}";
    overhear(&room, "hello");
    assert_string_equal(account_of(&room), "Ada: hello");
    close_parlour(&room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fragments_become_a_thought_an_account_and_an_aside),
        cmocka_unit_test(the_gate_sets_how_often_they_chip_in),
        cmocka_unit_test(prose_or_a_failure_gives_no_aside_and_loses_no_words),
        cmocka_unit_test(dismissal_ends_the_call_forgets_and_makes_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
