/* Packing. With `--print` it prints seeded values as JSON and packed, which tests/server/frames.test.mjs decodes. */
#include "support/check.h"
#include "support/romp.h"
#include "wire/frame.h"
#include "wire/packed/packer.h"

#include <stdio.h>
#include <string.h>

enum {
    THINGS = 24,
    CLIENTS = 3,
};

typedef struct thing {
    unsigned form, name;
    tac_pose pose;
    tac_vec3 velocity;
} thing;

static const jtext NO_EVENTS;
static uint32_t dice = 9;

static unsigned roll(unsigned sides)
{
    dice = dice * 1664525U + 1013904223U;
    return (dice >> 8) % sides;
}

static float any_number(void)
{
    static const float ODD[] = {NAN, INFINITY, -INFINITY, 1e30f, -3e9f, 2e9f, 99999.5f, 1e-30f};
    return roll(25) ? (float)roll(2000) / 1000 - 1 : ODD[roll(sizeof ODD / sizeof *ODD)];
}

static void stir(thing *self)
{
    if (roll(30) == 0) {
        float a = any_number() * 3, b = any_number() * 3;
        tac_quat turn = {sinf(a) * cosf(b), sinf(a) * sinf(b), 0, roll(20) ? cosf(a) : 7};
        *self = (thing){roll(9), roll(5), {{any_number(), any_number(), any_number()}, turn}, {0, 0, 0}};
    }
    if (roll(10) == 0)
        self->velocity = roll(2) ? (tac_vec3){any_number() / 90, any_number() / 90, 0} : (tac_vec3){0, 0, 0};
    self->pose.position.x += self->velocity.x;
    self->pose.position.y += self->velocity.y;
}

static void write_thing(jtext *text, const thing *self)
{
    static const char *const WORDS[] = {NULL, "", "a \"b\"\n", "手é", "\xEF\xBB\xBF\xFF"};
    tac_vec3 at = self->pose.position;
    if (self->form == 0)
        jtext_string(text, WORDS[self->name]);
    else if (self->form == 1)
        jtext_float(text, at.x);
    else if (self->form == 2)
        jtext_pair(text, at.x, at.y);
    else if (self->form == 3)
        jtext_vec3_as(text, at, (jtext_grain){.steps = JTEXT_STEPS, .anchor = 1});
    else if (self->form == 4)
        jtext_bool(text, at.x > 0);
    else
        jtext_pose_as(text, self->pose, (jtext_grain){JTEXT_STEPS, JTEXT_TURN_STEPS, self->form % 2, self->form == 6});
}

/* The first half are keys of an object, and the rest are in an array. */
static void write_things(jtext *text, const thing *things)
{
    static const char *const STEMS[] = {"a", "手", "\xEF\xBB\xBF", "a longer name than a word holds", ""};
    char key[64];
    jtext_open(text, '{');
    for (int i = 0; i < THINGS; i++) {
        if (i == THINGS / 2)
            jtext_open(jtext_key(text, "__proto__"), '[');
        snprintf(key, sizeof key, "%s%d", STEMS[things[i].name], i);
        if (things[i].form < 8)
            write_thing(i < THINGS / 2 ? jtext_key(text, key) : text, &things[i]);
    }
    jtext_close(text, ']');
    jtext_close(text, '}');
}

/* Each line is a client, their message in hexadecimal, and its JSON. Client 0 has every tick, and the others skip. */
static void print_frames(void)
{
    static packer room;
    thing things[THINGS] = {0};
    baseline *held[CLIENTS] = {0};
    jtext json = {0}, message = {0};
    for (uint64_t tick = 1; tick < 3000; tick += roll(200) ? 1 : roll(400) + 1) {
        for (int i = 0; i < THINGS; i++)
            stir(&things[i]);
        jtext_clear(&json);
        write_things(&json, things);
        write_things(packer_record(&room, tick), things);
        for (unsigned client = 0; client < CLIENTS; client++) {
            if (roll(10) < 4 * client)
                continue;
            if (roll(300) == 0)
                packer_release(&held[client]);
            jtext_clear(&message);
            packer_write(&room, &held[client], &message, (int64_t)(tick * tick * tick) - 2, &NO_EVENTS);
            printf("%u\t", client);
            for (size_t i = 0; i < message.size; i++)
                printf("%02x", (unsigned char)message.data[i]);
            printf("\t%.*s\n", (int)json.size, json.data);
        }
    }
    jtext_free(&json);
    jtext_free(&message);
    packer_free(&room);
}

/* The last of them circles, and the rest lie still. Returns the size of its message. */
static size_t send_bodies(packer *room, baseline **held, uint64_t tick, int count)
{
    char name[24];
    if (!packer_has(room, tick)) {
        jtext *text = packer_record(room, tick);
        jtext_open(text, '{');
        for (int i = 0; i < count; i++) {
            snprintf(name, sizeof name, "body-%d", i);
            float angle = i == count - 1 ? (float)tick / 30 : (float)i;
            jtext_pose(jtext_key(text, name), (tac_pose){{cosf(angle), 1, sinf(angle)}, {0, 0, 0, 1}});
        }
        jtext_close(text, '}');
    }
    jtext message = {0};
    packer_write(room, held, &message, 0, &NO_EVENTS);
    assert_false(message.failed);
    size_t size = message.size;
    jtext_free(&message);
    return size;
}

TEST(two_thousand_resting_bodies_cost_three_bytes_together)
{
    packer few = {0}, many = {0};
    baseline *of_few = NULL, *of_many = NULL;
    for (uint64_t tick = 1; tick < 10; tick++) {
        size_t alone = send_bodies(&few, &of_few, tick, 1), crowded = send_bodies(&many, &of_many, tick, 2001);
        assert_true(tick == 1 || crowded <= alone + 3);
    }
    packer_free(&few);
    packer_free(&many);
}

TEST(a_full_room_may_all_skip_differently_and_then_shares_two_buffers_again)
{
    static packer room;
    baseline *held[TAC_MAX_PLAYERS] = {0};
    uint64_t tick = 1;
    for (; tick < 100; tick++)
        for (int i = 0; i < TAC_MAX_PLAYERS; i++)
            if (tick < TAC_MAX_PLAYERS + 3 ? tick == (uint64_t)i + 1 : tick > 90 || roll(2))
                send_bodies(&room, &held[i], tick, 5);

    const char *buffers[2] = {0};
    for (; tick < 200; tick++) {
        for (int i = 0; i < TAC_MAX_PLAYERS; i++) {
            send_bodies(&room, &held[i], tick, 5);
            assert_ptr_equal(held[i], held[0]);
        }
        if (!buffers[tick % 2])
            buffers[tick % 2] = held[0]->frame->values.words.data;
        assert_ptr_equal(held[0]->frame->values.words.data, buffers[tick % 2]);
    }
    packer_free(&room);
}

/* One body never stops falling, as a frame in which none moves is a few bits longer with a roster. */
TEST(frames_that_pass_over_resting_bodies_are_those_that_write_them_all)
{
    static packer rooms[2];
    baseline *held[2][CLIENTS] = {0};
    jtext messages[2] = {0};
    stage set = stage_open(72, NULL);
    add_ball(&set, "sleeper", 0.1f, 1, vec3(5, 0.1f, 0));
    add_ball(&set, "faller", 0.1f, 1, vec3(9, 900, 0));
    romp play = romp_begin(&set, 5, VEC3_ZERO);
    size_t passed_over = 0;
    for (int i = 0; i < 10 * 72; i++) {
        romp_tick(&set, &play);
        uint64_t tick = tac_world_get_tick(set.world);
        roster_note(&rooms[0].bodies, set.world);
        for (unsigned client = 0; client < CLIENTS; client++) {
            if (roll(10) < 1 + 4 * client)
                continue;
            for (int plain = 0; plain < 2; plain++) {
                packer *room = &rooms[plain];
                if (!packer_has(room, tick))
                    frame_record_state(packer_record(room, tick), set.world, plain ? NULL : &room->bodies);
                jtext_clear(&messages[plain]);
                packer_write(room, &held[plain][client], &messages[plain], 0, &NO_EVENTS);
            }
            assert_int_equal(messages[0].size, messages[1].size);
            assert_memory_equal(messages[0].data, messages[1].data, messages[0].size);
            passed_over += rooms[0].rests.size > 0;
        }
    }
    assert_above(passed_over, 500);
    assert_above(rooms[0].bodies.layout, 2);
    for (int plain = 0; plain < 2; plain++) {
        packer_free(&rooms[plain]);
        jtext_free(&messages[plain]);
    }
    stage_close(&set);
}

int main(int count, char **arguments)
{
    if (count > 1 && strcmp(arguments[1], "--print") == 0) {
        print_frames();
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_thousand_resting_bodies_cost_three_bytes_together),
        cmocka_unit_test(frames_that_pass_over_resting_bodies_are_those_that_write_them_all),
        cmocka_unit_test(a_full_room_may_all_skip_differently_and_then_shares_two_buffers_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
