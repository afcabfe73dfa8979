#include "cli/inspect.h"

#include <stdlib.h>
#include <string.h>

/* Halfway: an inspection has no player, and so no tuning, to say where a grip closes. */
#define GRIP_CLOSED 0.5f

/* A world accepts a time that steps back within its present tick. */
#define LONGEST_TICK (1.0 / 30)

static const char *const SIDES[] = {[TAC_LEFT] = "left", [TAC_RIGHT] = "right"};

typedef struct hand_tally {
    size_t tracked, bare; /* lines */
    size_t dropouts, grips;
    bool was_tracked, was_closed;
} hand_tally;

typedef struct player_tally {
    char name[TAC_NAME_SIZE];
    size_t lines, head_tracked;
    hand_tally hands[2];
} player_tally;

typedef struct tally {
    size_t lines, timed_lines, commands;
    double first_time, last_time;
    bool has_start;
    player_tally *players;
    size_t player_count;
} tally;

static void count_hand(hand_tally *hand, const tac_hand_input *input)
{
    hand->dropouts += hand->was_tracked && !input;
    hand->was_tracked = input != NULL;
    if (!input)
        return;
    bool closed = input->grip > GRIP_CLOSED;
    hand->tracked++;
    hand->bare += input->joints != NULL;
    hand->grips += closed && !hand->was_closed;
    hand->was_closed = closed;
}

static player_tally *find_player(tally *sum, const char *name)
{
    for (size_t i = 0; i < sum->player_count; i++)
        if (strcmp(sum->players[i].name, name) == 0)
            return &sum->players[i];
    player_tally *players = realloc(sum->players, (sum->player_count + 1) * sizeof *players);
    if (!players)
        return NULL;
    sum->players = players;
    player_tally *player = &players[sum->player_count++];
    *player = (player_tally){0};
    snprintf(player->name, sizeof player->name, "%s", name);
    return player;
}

static bool fail_line(inspection *job, const tac_line *line, const char *cause)
{
    snprintf(job->error.message, sizeof job->error.message, "%.200s: %s %zu: %.260s", job->file.name,
             job->kind == FILE_IWER ? "frame" : "line", line->number, cause);
    return false;
}

static bool check_start(inspection *job, tally *sum, const tac_line *line)
{
    tac_error error;
    tac_world *world = tac_world_create(NULL, &error);
    bool sound = world && tac_world_restore(world, line->start, line->start_size, &error);
    sum->has_start = true;
    sum->last_time = sound ? tac_world_get_time(world) : 0;
    sum->first_time = sum->timed_lines++ == 0 ? sum->last_time : sum->first_time;
    tac_world_destroy(world);
    return sound || fail_line(job, line, error.message);
}

static bool check_time(inspection *job, tally *sum, const tac_line *line)
{
    if (line->time < sum->last_time - LONGEST_TICK)
        return fail_line(job, line, "its time is before the last one's");
    if (line->time > sum->last_time + TAC_MAX_ADVANCE)
        return fail_line(job, line, "its time is more than an hour on; times are seconds from the start");
    sum->first_time = sum->timed_lines++ == 0 ? line->time : sum->first_time;
    sum->last_time = line->time;
    return true;
}

static bool count_line(inspection *job, tally *sum, const tac_line *line)
{
    if ((line->start && !check_start(job, sum, line)) || (line->has_time && !check_time(job, sum, line)))
        return false;
    sum->lines++;
    sum->commands += line->command_count;
    for (size_t i = 0; i < line->player_count; i++) {
        const tac_input *input = line->players[i].input;
        player_tally *player = find_player(sum, line->players[i].name);
        if (!player)
            return fail_line(job, line, "out of memory");
        tac_quat head = input->head.rotation;
        player->lines++;
        player->head_tracked += head.x != 0 || head.y != 0 || head.z != 0 || head.w != 0;
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            count_hand(&player->hands[side], input->hands[side]);
    }
    return true;
}

static bool count_lines(inspection *job, tally *sum)
{
    tac_reader *reader = file_make_reader(&job->file, NULL, inspect_warn, job, &job->error);
    const tac_line *line = NULL;
    bool sound = reader != NULL;
    do
        sound = sound && tac_reader_next(reader, &line, &job->error) && (!line || count_line(job, sum, line));
    while (sound && line);
    tac_reader_destroy(reader);
    if (sound && sum->lines == 0)
        snprintf(job->error.message, sizeof job->error.message, "%s: has no input in it", job->file.name);
    return sound && sum->lines > 0;
}

static void print_tally(const inspection *job, const tally *sum)
{
    bool iwer = job->kind == FILE_IWER;
    printf("%s: %s recording%s\n%s: %zu", job->file.name, iwer ? "an IWER" : "a",
           sum->has_start ? " that holds its own start" : "", iwer ? "Frames" : "Lines", sum->lines);
    if (sum->timed_lines > 0)
        printf(", from %.2f to %.2f s", sum->first_time, sum->last_time);
    printf("\nCommands: %zu\nPlayers: %zu\n", sum->commands, sum->player_count);
    for (size_t i = 0; i < sum->player_count; i++) {
        const player_tally *player = &sum->players[i];
        double percent = 100.0 / (double)player->lines;
        printf("  %s\n    head: %.0f%% tracked\n", player->name, percent * (double)player->head_tracked);
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
            const hand_tally *hand = &player->hands[side];
            printf("    %s: %.0f%% tracked, %.0f%% bare; dropouts: %zu; grips: %zu\n", SIDES[side],
                   percent * (double)hand->tracked, percent * (double)hand->bare, hand->dropouts, hand->grips);
        }
    }
}

static void write_player(jtext *json, const player_tally *player)
{
    jtext_open(json, '{');
    jtext_string(jtext_key(json, "name"), player->name);
    jtext_uint(jtext_key(json, "lines"), player->lines);
    jtext_open(jtext_key(json, "head"), '{');
    jtext_uint(jtext_key(json, "tracked"), player->head_tracked);
    jtext_close(json, '}');
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        const hand_tally *hand = &player->hands[side];
        jtext_open(jtext_key(json, SIDES[side]), '{');
        jtext_uint(jtext_key(json, "tracked"), hand->tracked);
        jtext_uint(jtext_key(json, "bare"), hand->bare);
        jtext_uint(jtext_key(json, "dropouts"), hand->dropouts);
        jtext_uint(jtext_key(json, "grips"), hand->grips);
        jtext_close(json, '}');
    }
    jtext_close(json, '}');
}

static void write_tally(inspection *job, const tally *sum)
{
    jtext *json = &job->json;
    jtext_string(jtext_key(json, "format"), job->kind == FILE_IWER ? "iwer" : "jsonl");
    jtext_uint(jtext_key(json, "lines"), sum->lines);
    jtext_double(jtext_key(json, "seconds"), sum->last_time - sum->first_time);
    jtext_bool(jtext_key(json, "start"), sum->has_start);
    jtext_uint(jtext_key(json, "commands"), sum->commands);
    jtext_open(jtext_key(json, "players"), '[');
    for (size_t i = 0; i < sum->player_count; i++)
        write_player(json, &sum->players[i]);
    jtext_close(json, ']');
}

bool inspect_recording(inspection *job)
{
    tally sum = {0};
    bool sound = count_lines(job, &sum);
    if (sound && job->as_json)
        write_tally(job, &sum);
    else if (sound)
        print_tally(job, &sum);
    free(sum.players);
    return sound;
}
