/* When a character speaks, and when not. The minds count their time in calls, so the world need tick only while
 * something happens in it. */
#include "mind/minds.h"
#include "net/providers.h"
#include "store/conversation.h"
#include "support/check.h"
#include "support/stand_in.h"
#include "tactus/tactus.h"
#include "wire/clock.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define TICK_RATE 60

typedef struct parlour {
    tac_world *world;
    store *saved;
    listener *ears;
    minds *cast;
    stand_in model;
    atomic_int calls;
    atomic_bool recalls_push; /* the last prompt did, before its senses */
} parlour;

static void ignore(__attribute__((unused)) void *user, __attribute__((unused)) const char *player,
                   __attribute__((unused)) const char *json, __attribute__((unused)) size_t size)
{
}

static stand_in_reply answer(void *user, __attribute__((unused)) const char *head, const json_t *body)
{
    parlour *self = user;
    const json_t *messages = json_object_get(body, "messages");
    const char *first = json_string_value(json_object_get(json_array_get(messages, 1), "content"));
    self->calls += messages != NULL;
    self->recalls_push = json_array_size(messages) > 2 && strstr(first, "pushed");
    return (stand_in_reply){
        200, .body = "{\"choices\": [{\"message\": {\"content\": \"Oh!\"}, \"finish_reason\": \"stop\"}]}"};
}

static void step(parlour *self, bool ticks)
{
    if (ticks) {
        tac_world_tick(self->world);
        listener_hear(self->ears, NULL);
    }
    minds_after_tick(self->cast, self->world);
}

/* Returns how many turns they took. Time all but stands still while they think. */
static int let_pass(parlour *self, double seconds)
{
    int before = self->calls;
    for (int i = 0; i < seconds * TICK_RATE; i++) {
        step(self, i < TICK_RATE);
        for (int waits = 0; !minds_are_quiet(self->cast); step(self, waits < 3))
            clock_sleep_until(clock_now() + (++waits < 4 ? 0.002 : 0.02));
    }
    return self->calls - before;
}

static void perform(parlour *self, tac_command command)
{
    tac_error error;
    command.struct_size = sizeof command;
    assert_ok(tac_world_submit(self->world, &command, &error), &error);
}

static void open_parlour(parlour *self)
{
    tac_error error;
    *self = (parlour){.world = tac_world_create(&TAC_DEF(tac_world_def, .tick_rate = TICK_RATE), &error),
                      .saved = store_open(NULL, &error),
                      .model = {answer, self}};
    tac_player_create(self->world, &TAC_DEF(tac_player_def, .name = "ada"), &error);
    tac_character_create(self->world, &TAC_DEF(tac_character_def, .name = "kai", .pose = {{0, 0, -2}, {0, 0, 0, 1}}),
                         &error);
    self->ears = listener_create(&(listener_def){0}, self->world);
    self->cast =
        minds_create(&(minds_def){self->saved, STORE_LOCAL_USER, self->ears, .user = self, .send = ignore}, &error);
    minds_welcome(self->cast, "ada", true);

    /* With no model yet, a plain request is talk that needs no answer. */
    perform(self, (tac_command){.kind = TAC_COMMAND_SAY, .player = "ada", .text = "Kai, stop"});
    let_pass(self, 0.1);

    stand_in_start(&self->model);
    json_t *change = json_pack("{ssss}", "url", self->model.url, "model", "m");
    assert_ok(provider_set(self->saved, PROVIDER_MAIN, change, &error), &error);
    json_decref(change);
}

static void close_parlour(parlour *self)
{
    minds_destroy(self->cast);
    listener_destroy(self->ears);
    store_close(self->saved);
    tac_world_destroy(self->world);
    stand_in_stop(&self->model);
}

static void push(parlour *self)
{
    perform(self,
            (tac_command){.kind = TAC_COMMAND_PUSH, .character = "kai", .bone = TAC_BONE_CHEST, .impulse = {0, 0, 40}});
}

TEST(a_long_silence_is_broken_twice_and_then_left_alone)
{
    parlour room;
    open_parlour(&room);
    assert_int_equal(let_pass(&room, 115), 0);
    assert_int_equal(let_pass(&room, 10), 1);
    assert_int_equal(let_pass(&room, 225), 0);
    assert_int_equal(let_pass(&room, 20), 1);
    assert_int_equal(let_pass(&room, 1000), 0);
    close_parlour(&room);
}

TEST(a_push_draws_a_word_but_not_every_time_nor_when_switched_off_or_alone)
{
    parlour room;
    open_parlour(&room);
    push(&room);
    assert_int_equal(let_pass(&room, 3), 0);
    assert_int_equal(let_pass(&room, 4), 1);
    push(&room);
    assert_int_equal(let_pass(&room, 20), 0);
    assert_int_equal(let_pass(&room, 20), 1);
    assert_true(room.recalls_push);

    push(&room);
    store_set_setting(room.saved, STORE_LOCAL_USER, MINDS_INITIATIVE_SETTING, "off");
    assert_int_equal(let_pass(&room, 300), 0);
    minds_farewell(room.cast, "ada");
    store_set_setting(room.saved, STORE_LOCAL_USER, MINDS_INITIATIVE_SETTING, "on");
    assert_int_equal(let_pass(&room, 300), 0);
    close_parlour(&room);
}

static size_t count_lines(const parlour *self, line_kind kind, line_status status)
{
    kept_persona kai;
    kept_line *lines = NULL;
    assert_true(store_get_persona_for(self->saved, STORE_LOCAL_USER, "kai", &kai, NULL));
    store_get_lines((persona_ref){self->saved, STORE_LOCAL_USER, kai.id},
                    (line_filter){.kinds = 1U << kind, .statuses = 1U << status}, &lines, NULL);
    size_t count = 0;
    for (const kept_line *each = lines; each; each = each->next)
        count++;
    store_free_lines(lines);
    return count;
}

TEST(a_reply_waits_for_someone_who_goes_on_talking_and_then_answers_all_of_it)
{
    parlour room;
    open_parlour(&room);
    minds_note_talking(room.cast, true);
    perform(&room, (tac_command){.kind = TAC_COMMAND_SAY, .player = "ada", .text = "Kai, stop"});
    for (; room.calls == 0; clock_sleep_until(clock_now() + 0.01))
        step(&room, true);
    clock_sleep_until(clock_now() + 0.2);
    assert_int_equal(count_lines(&room, LINE_CHARACTER, LINE_DONE), 0);

    perform(&room, (tac_command){.kind = TAC_COMMAND_SAY, .player = "ada", .text = "and face me"});
    for (; count_lines(&room, LINE_PLAYER, LINE_WAITING) < 2; clock_sleep_until(clock_now() + 0.01))
        step(&room, true);
    minds_note_talking(room.cast, false);
    let_pass(&room, 0.1);
    assert_int_equal(room.calls, 2);
    assert_int_equal(count_lines(&room, LINE_CHARACTER, LINE_DONE), 1);
    close_parlour(&room);
}

int main(void)
{
    unsetenv("OPENAI_BASE_URL");
    unsetenv("OPENAI_API_KEY");
    unsetenv("TACTUS_MODEL");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_silence_is_broken_twice_and_then_left_alone),
        cmocka_unit_test(a_push_draws_a_word_but_not_every_time_nor_when_switched_off_or_alone),
        cmocka_unit_test(a_reply_waits_for_someone_who_goes_on_talking_and_then_answers_all_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
