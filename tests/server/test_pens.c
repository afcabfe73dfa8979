/* Pens in simulated hands on the portable whiteboard, and where that is put up. */
#include "server/boards/easel.h"
#include "server/boards/ink_news.h"
#include "server/boards/pens.h"
#include "support/bare_hand.h"
#include "support/rooms.h"
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

#define PRESSED (-10 * MM)
#define LIFTED (30 * MM)

static const tac_vec3 middle = {0, 1.4f, -0.5f};

typedef struct lesson {
    stage set;
    pens hands;
    ink drawn;
    tac_side side;
    bool bare;
    tac_pose joints[TAC_HAND_JOINTS];
    tac_body tool;
    tac_vec3 tip; /* from the hand */
    int dry;
} lesson;

static void step(lesson *self)
{
    tac_hand_input *hand = &self->set.hands[self->side];
    tac_hand_input given = *hand;
    if (self->bare) {
        bare_hand_joints(self->side, hand->pose, hand->grip > 0 ? GESTURE_PINCH : GESTURE_OPEN, self->joints);
        hand->joints = self->joints;
        hand->grip = 0;
    }
    tick(&self->set);
    *hand = given;
    self->dry += pens_follow(&self->hands, self->set.world, &self->drawn) != NULL;
}

/* Takes the tip, as it would be if nothing stopped it, to a point in the face's frame. */
static void go(lesson *self, float x, float y, float z, float seconds)
{
    tac_vec3 *at = &self->set.hands[self->side].pose.position;
    tac_vec3 from = *at, to = vec3_sub(vec3_add(middle, vec3(x, y, z)), self->tip);
    int ticks = (int)ceilf(seconds * self->set.rate);
    for (int i = 1; i <= ticks; i++) {
        *at = vec3_lerp(from, to, (float)i / ticks);
        step(self);
    }
}

static void rest(lesson *self, float seconds)
{
    for (int i = 0; i < seconds * self->set.rate; i++)
        step(self);
}

static void take(lesson *self, const char *name)
{
    tac_hand_input *hand = &self->set.hands[self->side];
    hand->grip = 0;
    self->tool = tac_body_find(self->set.world, name);
    tac_vec3 beside = vec3(self->side == TAC_RIGHT ? 0.04f : -0.04f, 0.1f, 0.08f);
    hand->pose =
        (tac_pose){vec3_add(body_of(&self->set, self->tool).pose.position, beside), quat_about(VEC3_X, 45 * DEGREES)};
    rest(self, 0.4f);
    hand->grip = 1;
    rest(self, 0.3f);
    assert_true(is_holding(&self->set, self->side, self->tool));
    const tac_part *part = tac_body_get_def(self->set.world, self->tool)->parts;
    tac_vec3 end = vec3(0, 0, part->pose.position.z - part->radius - part->size.z / 2);
    self->tip =
        vec3_sub(pose_apply(body_of(&self->set, self->tool).pose, end), hand_of(&self->set, self->side).pose.position);
}

static lesson *open_lesson(uint32_t rate, tac_side side, bool bare)
{
    lesson *self = calloc(1, sizeof *self);
    assert_non_null(self);
    *self = (lesson){.set = stage_open(rate, NULL), .side = side, .bare = bare};
    tac_error error;
    easel_spot spot = {.width = 1.5f, .legs = middle.y, .pose = pose_at(middle)};
    assert_ok(easel_keep_up(&(easel){0}, self->set.world, &spot, &error), &error);
    take(self, "portable red pen");
    return self;
}

static void close_lesson(lesson *self)
{
    stage_close(&self->set);
    ink_free(&self->drawn);
    free(self);
}

static void land(lesson *self, float x, float y)
{
    go(self, x, y, LIFTED, 0.3f);
    go(self, x, y, PRESSED, 0.1f);
}

/* A stroke that begins where the last ended is the same line. */
static int count_lines(const ink *drawn)
{
    int lines = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        ink_point first = drawn->strokes[i].points[0], end = drawn->strokes[i ? i - 1 : 0].points[STROKE_POINTS - 1];
        lines += i == 0 || first.x != end.x || first.y != end.y;
    }
    return lines;
}

/* Of the points that aren't erased, from `left` to `right`. */
static int count_points(const ink *drawn, float left, float right)
{
    int count = 0;
    for (const ink_stroke *each = drawn->strokes; each && each < drawn->strokes + drawn->count; each++)
        for (int i = 0; i < each->count; i++)
            count += !(each->erased >> i & 1) && each->points[i].x * INK_UNIT >= left &&
                     each->points[i].x * INK_UNIT <= right;
    return count;
}

/* Returns how far the ink strays from it. */
static float draw_circle(lesson *self, float radius, float speed)
{
    land(self, radius, 0);
    int ticks = (int)(2 * (float)M_PI * radius / speed * self->set.rate);
    for (int i = 1; i <= ticks; i++) {
        float angle = (float)M_PI * (1 - cosf((float)M_PI * i / ticks));
        go(self, radius * cosf(angle), radius * sinf(angle), PRESSED, self->set.dt / 2);
    }
    float worst = 0;
    for (size_t i = 0; i < self->drawn.count; i++)
        for (int j = 0; j < self->drawn.strokes[i].count; j++) {
            ink_point point = self->drawn.strokes[i].points[j];
            worst = fmaxf(worst, fabsf(hypotf(point.x, point.y) * INK_UNIT - radius));
        }
    return worst;
}

TEST(either_hand_draws_an_unbroken_circle_with_a_controller_or_bare)
{
    FOR_EACH_RATE(rate) {
        lesson *self = open_lesson(rate, rate == 72 ? TAC_LEFT : TAC_RIGHT, rate == 120);
        float miss = draw_circle(self, 0.1f, 0.5f);
        assert_figure(&self->set, "mm off a 20 cm circle at 0.5 m/s", miss / MM, 2);
        assert_int_equal(count_lines(&self->drawn), 1);
        assert_above(count_points(&self->drawn, -1, -0.09f), 4);
        assert_int_equal(self->hands.grips[self->set.ada.index][self->side].line.color, 0xd7352b);
        assert_near(lag_of(&self->set, self->side), -PRESSED, 2 * MM);
        close_lesson(self);
    }
}

TEST(fast_line_and_small_bounces_leave_no_gap_but_a_lift_does)
{
    lesson *self = open_lesson(90, TAC_RIGHT, false);
    float miss = draw_circle(self, 0.3f, 2);
    assert_figure(&self->set, "mm off a 60 cm circle at 2 m/s", miss / MM, 3);
    for (int i = 1; i <= 12; i++)
        go(self, 0.3f - 0.02f * i, 0, i % 2 ? 7 * MM : -3 * MM, 0.03f);
    assert_int_equal(count_lines(&self->drawn), 1);
    go(self, 0.06f, 0, LIFTED, 0.05f);
    go(self, 0.04f, 0, LIFTED, 0.03f);
    go(self, 0.04f, 0, PRESSED, 0.05f);
    assert_int_equal(count_lines(&self->drawn), 2);
    close_lesson(self);
}

TEST(pen_that_is_let_go_or_thrown_draws_nothing)
{
    lesson *self = open_lesson(90, TAC_RIGHT, false);
    go(self, 0, 0.3f, 0.4f, 0.4f);
    go(self, 0, 0.3f, 0.15f, 0.08f);
    assert_int_equal(self->drawn.count, 0);
    self->set.hands[TAC_RIGHT].grip = 0;
    rest(self, 0.8f);
    assert_above(count_events(&self->set, TAC_EVENT_IMPACT, TAC_REASON_NONE), 1);
    assert_int_equal(self->drawn.count, 0);

    take(self, "portable blue pen");
    land(self, 0, 0);
    self->set.hands[TAC_RIGHT].grip = 0;
    go(self, 0.2f, 0, PRESSED, 0.4f);
    assert_int_equal(count_points(&self->drawn, -1, 1), 1);
    close_lesson(self);
}

TEST(no_line_crosses_a_teleport_or_lost_tracking)
{
    lesson *self = open_lesson(90, TAC_RIGHT, false);
    land(self, -0.4f, 0);
    submit(&self->set, (tac_command){.kind = TAC_COMMAND_TELEPORT, .player = "ada", .to = {0.08f, 0, 0.5f}});
    rest(self, 0.7f);
    assert_int_equal(count_points(&self->drawn, -0.39f, -0.33f), 0);
    assert_int_equal(count_lines(&self->drawn), 2);

    tac_pose pose = self->set.hands[TAC_RIGHT].pose;
    self->set.hands[TAC_RIGHT].pose = (tac_pose){0};
    rest(self, 0.1f);
    pose.position.x += 0.4f;
    self->set.hands[TAC_RIGHT].pose = pose;
    rest(self, 0.7f);
    assert_int_equal(count_points(&self->drawn, -0.31f, 0.07f), 0);
    assert_int_equal(count_lines(&self->drawn), 3);
    close_lesson(self);
}

static void forget_erased(ink *drawn)
{
    jtext text = {0};
    ink_write_news(drawn, &text);
    jtext_free(&text);
}

TEST(eraser_wipes_what_it_passes_over_however_fast_and_makes_room_on_a_full_board)
{
    lesson *self = open_lesson(90, TAC_RIGHT, false);
    land(self, -0.2f, 0);
    go(self, 0.2f, 0, PRESSED, 0.4f);
    int sheet = ink_find_sheet(&self->drawn, EASEL_NAME, false);
    while (ink_draw(&self->drawn, &(ink_line){.sheet = sheet}, (ink_point){0, 200}))
        continue;
    land(self, 0.4f, 0);
    go(self, 0.5f, 0, PRESSED, 0.1f);
    assert_int_equal(self->dry, 1);
    assert_int_equal(count_points(&self->drawn, 0.3f, 1), 0);

    go(self, 0.5f, 0, 0.1f, 0.1f);
    take(self, "portable eraser");
    land(self, 0, -0.3f);
    go(self, 0, 0.3f, PRESSED, 0.12f);
    rest(self, 0.1f);
    assert_int_equal(count_points(&self->drawn, -0.05f, 0.05f), 0);
    assert_above(count_points(&self->drawn, -0.2f, -0.06f), 17);
    forget_erased(&self->drawn);
    assert_below(self->drawn.count, 6);
    close_lesson(self);
}

TEST(portable_board_finds_a_free_wall_or_a_stand_in_real_rooms)
{
    int on_walls = 0;
    for (int i = 0; i < REAL_ROOM_COUNT; i++) {
        stage set = stage_open(90, NULL);
        tac_room *scan = load_real_room(REAL_ROOMS[i]);
        const tac_room_info *info = tac_room_get_info(scan);
        submit(&set, (tac_command){.kind = TAC_COMMAND_SET_ROOM, .room = scan, .immediate = true});
        tac_vec3 foot;
        do
            foot = vec3_add(info->centre, vec3(random_between(&set, -2, 2), 0, random_between(&set, -2, 2)));
        while (tac_room_get_clearance(scan, foot) < 0.3f);
        set.head.position = vec3(foot.x, 1.6f, foot.z);
        tick(&set);

        easel_spot spot;
        easel standing = {0};
        tac_error error;
        assert_ok(easel_find_spot(set.world, set.ada, &spot, &error), &error);
        assert_ok(easel_keep_up(&standing, set.world, &spot, &error), &error);
        print_message("%s: %s, %.1f m wide\n", REAL_ROOMS[i], spot.legs > 0 ? "a stand" : spot.anchor, spot.width);
        on_walls += spot.legs == 0;
        assert_above(pose_apply(pose_inverse(standing.pose), set.head.position).z, 0.2);
        for (int corner = 0; corner < 4; corner++) {
            tac_vec3 at = vec3((corner % 2 - 0.5f) * spot.width, corner < 2 ? 0.4f : -0.4f, 0.05f);
            for (size_t j = 0; j < info->surface_count; j++)
                assert_below(depth_in_surface(info->surfaces[j], pose_apply(standing.pose, at)), 0);
        }
        tac_room_release(scan);
        stage_close(&set);
    }
    assert_above(on_walls, 2);
}

/* What a client knows of each stroke, by its id. */
typedef struct seen_stroke {
    size_t numbers;
    json_int_t erased;
} seen_stroke;

/* Returns how many messages there were. */
static size_t take_ink(member *who, seen_stroke *seen)
{
    jtext text = {0};
    size_t count = 0;
    outbox_take(member_get_outbox(who), &text);
    for (size_t at = 0, size; at < text.size; at += size + 1, count++) {
        size = (size_t)((char *)memchr(text.data + at, '\n', text.size - at) - text.data) - at;
        json_t *message = json_loadb(text.data + at, size, 0, NULL);
        const json_t *strokes = json_object_get(json_object_get(message, "boards"), "board");
        for (size_t i = 0; i < json_array_size(strokes); i++) {
            const json_t *stroke = json_array_get(strokes, i);
            seen_stroke *known = &seen[json_integer_value(json_object_get(stroke, "id"))];
            assert_int_equal(known->numbers == 0, json_object_get(stroke, "color") != NULL);
            known->numbers += json_array_size(json_object_get(stroke, "points"));
            known->erased = json_integer_value(json_object_get(stroke, "erased"));
        }
        json_decref(message);
    }
    jtext_free(&text);
    return count;
}

static bool is_anywhere(const void *user, ink_point point)
{
    return (void)user, (void)point, true;
}

TEST(late_joiner_gets_a_large_drawing_in_parts_while_it_changes)
{
    static seen_stroke seen[2][4 * PART_STROKES];
    ink drawn = {0};
    onlookers watching = {.progress = {EVERY_STROKE}, .count = 2};
    for (int i = 0; i < 2; i++)
        watching.all[i] = member_create("main", &TAC_DEF(tac_player_def, .name = "ada"));
    ink_line line = {.sheet = ink_find_sheet(&drawn, "board", true)};
    for (int16_t x = 0; x < 3 * PART_STROKES; x++)
        for (line.stroke = 0; line.stroke == 0 || line.end.y < 20;)
            assert_true(ink_draw(&drawn, &line, (ink_point){x, line.stroke ? 20 : 0}));
    for (int tick = 0; watching.progress[1] != EVERY_STROKE; tick++) {
        assert_true(ink_draw(&drawn, &line, (ink_point){line.end.x, (int16_t)(line.end.y + 10)}));
        ink_rub(&drawn, line.sheet, (ink_point){(int16_t)(10 + tick), 0}, (ink_point){600, (int16_t)(10 * (tick % 2))},
                is_anywhere, NULL);
        ink_send_news(&drawn, &watching, 1);
        ink_send_part(&drawn, &watching, 1);
        assert_int_equal(take_ink(watching.all[0], seen[0]), 1);
        assert_int_equal(take_ink(watching.all[1], seen[1]), tick ? 2 : 1);
        assert_int_equal(watching.progress[1] == EVERY_STROKE, tick == 2);
    }
    assert_memory_equal(seen[0], seen[1], sizeof seen[0]);
    assert_true(seen[1][20].erased == 3 && seen[1][drawn.last_id].numbers == 12);
    for (int i = 0; i < 2; i++)
        member_destroy(watching.all[i]);
    jtext_free(&watching.draft);
    ink_free(&drawn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_hand_draws_an_unbroken_circle_with_a_controller_or_bare),
        cmocka_unit_test(fast_line_and_small_bounces_leave_no_gap_but_a_lift_does),
        cmocka_unit_test(pen_that_is_let_go_or_thrown_draws_nothing),
        cmocka_unit_test(no_line_crosses_a_teleport_or_lost_tracking),
        cmocka_unit_test(eraser_wipes_what_it_passes_over_however_fast_and_makes_room_on_a_full_board),
        cmocka_unit_test(late_joiner_gets_a_large_drawing_in_parts_while_it_changes),
        cmocka_unit_test(portable_board_finds_a_free_wall_or_a_stand_in_real_rooms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
