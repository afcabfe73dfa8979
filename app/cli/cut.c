#include "cli/cut.h"

#include <math.h>

void cutter_note(line_cutter *cutter, const tac_world *world, const tac_line *line)
{
    cutter->last_time = line->has_time ? line->time : tac_world_get_time(world);
    for (size_t i = 0; i < line->player_count; i++) {
        const tac_input *input = line->players[i].input;
        tac_player player = tac_player_find(world, line->players[i].name);
        struct last_poses *last = &cutter->last[player.index % TAC_MAX_PLAYERS];
        *last = (struct last_poses){.player = player, .head = input->head};
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            if (input->hands[side])
                last->hands[side] = input->hands[side]->pose;
    }
}

static float dot(tac_quat a, tac_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* If either end isn't tracked, there is no way between them. */
static tac_pose part_way(tac_pose from, tac_pose to, float share)
{
    tac_quat a = from.rotation, b = to.rotation;
    float length_a = sqrtf(dot(a, a)), length_b = sqrtf(dot(b, b));
    if (length_a == 0 || length_b == 0)
        return to;
    float cosine = dot(a, b) / (length_a * length_b);
    float angle = fmaxf(acosf(fminf(fabsf(cosine), 1)), 1e-4f);
    float of_a = sinf((1 - share) * angle) / sinf(angle) / length_a;
    float of_b = copysignf(sinf(share * angle) / sinf(angle) / length_b, cosine);
    tac_vec3 p = from.position, q = to.position;
    return (tac_pose){
        {p.x + (q.x - p.x) * share, p.y + (q.y - p.y) * share, p.z + (q.z - p.z) * share},
        {a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b, a.w * of_a + b.w * of_b},
    };
}

tac_line cutter_cut(line_cutter *cutter, const tac_world *world, const tac_line *line, double time)
{
    double since = fmax(cutter->last_time, tac_world_get_time(world));
    float share = (float)fmax((time - since) / (line->time - since), 0);
    for (size_t i = 0; i < line->player_count; i++) {
        tac_player player = tac_player_find(world, line->players[i].name);
        struct last_poses last = cutter->last[player.index % TAC_MAX_PLAYERS];
        if (last.player.index != player.index || last.player.generation != player.generation)
            last = (struct last_poses){0};

        tac_input *input = &cutter->inputs[i];
        *input = *line->players[i].input;
        input->head = part_way(last.head, input->head, share);
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
            if (!input->hands[side])
                continue;
            tac_hand_input *hand = &cutter->hands[i][side];
            *hand = *input->hands[side];
            hand->pose = part_way(last.hands[side], hand->pose, share);
            input->hands[side] = hand;
        }
        cutter->players[i] = (tac_line_player){line->players[i].name, input};
    }
    tac_line cut = *line;
    cut.time = time;
    cut.players = cutter->players;
    cut.has_hash = false;
    return cut;
}
