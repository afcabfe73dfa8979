#include "support/track.h"

#include "base/vecmath.h"
#include "support/measure.h"
#include "tactus/recording.h"

#include <string.h>

static void keep(track *all, track_sample sample)
{
    require(array_push(all, sample), &(tac_error){.message = "out of memory"});
}

static track scripted(void)
{
    track all = {0};
    for (int tick = 0; tick < 20 * TRACK_RATE; tick++) {
        float t = (float)tick / TRACK_RATE;
        track_sample sample = {.head = upright_pose(vec3(0.05f * sinf(t), 1.7f, 0), 0.4f * sinf(0.7f * t))};
        for (int side = 0; side < 2; side++) {
            float phase = 2.3f * t + (float)side, outward = side == TAC_LEFT ? -1.0f : 1.0f;
            sample.hands[side].position =
                vec3(outward * (0.2f + 0.15f * sinf(phase)), 1.35f + 0.2f * cosf(0.8f * phase), -0.33f);
            sample.hands[side].rotation = quat_about(VEC3_X, PI / 2 + 0.5f * sinf(phase));
        }
        keep(&all, sample);
    }
    return all;
}

static track recorded(const char *path)
{
    tac_error error = {.message = "the recording can't be opened"};
    FILE *file = fopen(path, "rb");
    tac_reader *reader = file ? tac_reader_create(&TAC_DEF(tac_reader_def, .stream = file), &error) : NULL;
    require(reader, &error);
    track all = {0};
    for (;;) {
        const tac_line *line;
        require(tac_reader_next(reader, &line, &error), &error);
        if (!line)
            break;
        const tac_input *input = line->player_count ? line->players[0].input : NULL;
        if (!input || !input->hands[TAC_LEFT] || !input->hands[TAC_RIGHT])
            continue;
        const tac_hand_input *left = input->hands[TAC_LEFT], *right = input->hands[TAC_RIGHT];
        do
            keep(&all, (track_sample){input->head, {left->pose, right->pose}, {left->grip, right->grip}});
        while ((double)all.count < line->time * TRACK_RATE - 1);
    }
    tac_reader_destroy(reader);
    (void)fclose(file);
    require(all.count >= TRACK_RATE, &(tac_error){.message = "the recording has under a second of both hands"});
    size_t end = all.count / 6;
    all.count -= 2 * end;
    memmove(all.items, all.items + end, all.count * sizeof *all.items);
    return all;
}

static void centre(track *all)
{
    tac_vec3 head = VEC3_ZERO, hands = VEC3_ZERO;
    float share = 1 / (float)all->count;
    for (size_t i = 0; i < all->count; i++) {
        const track_sample *each = &all->items[i];
        head = vec3_mad(head, each->head.position, share);
        hands = vec3_mad(hands, vec3_lerp(each->hands[0].position, each->hands[1].position, 0.5f), share);
    }
    tac_pose stand = upright_pose(level(head), yaw_toward(vec3_sub(hands, head)));
    for (track_sample *each = all->items; each < all->items + all->count; each++) {
        each->head = pose_relative(stand, each->head);
        for (int side = 0; side < 2; side++)
            each->hands[side] = pose_relative(stand, each->hands[side]);
    }
}

track track_load(const char *path)
{
    track all = path && *path ? recorded(path) : scripted();
    centre(&all);
    return all;
}

track_sample track_at(const track *played, uint64_t tick)
{
    size_t place = tick % (2 * played->count);
    return played->items[place < played->count ? place : 2 * played->count - 1 - place];
}

void track_give(tac_world *world, tac_player player, const track_sample *sample)
{
    tac_hand_input hands[2];
    for (int side = 0; side < 2; side++)
        hands[side] = TAC_DEF(tac_hand_input, .pose = sample->hands[side], .grip = sample->grips[side]);
    tac_player_set_input(world, player, &TAC_DEF(tac_input, .head = sample->head, .hands = {&hands[0], &hands[1]}));
}
