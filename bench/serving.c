/* serving RECORDING PROPS SECONDS [bare]: one further room on the server, run for that much of its own time.
 *
 * The room is taken from the pool, and its job is run here as fast as it goes: the world's tick, the recording, the
 * minds, the boards and the client's frame. With `bare`, the hands have 25 joints each, as bare ones do.
 */
#include "../tests/support/heap.h"
#include "base/vecmath.h"
#include "server/boards/ink_news.h"
#include "server/room_parts.h"
#include "store/personas.h"
#include "support/costs.h"
#include "support/measure.h"
#include "support/server/hosting.h"
#include "tactus/recording.h"

#include <string.h>
#include <unistd.h>

enum {
    WARMING_TICKS = 3 * TRACK_RATE,
    REEL_TICKS = TAC_RECENT_SECONDS * TRACK_RATE,
};

typedef struct tallies {
    costs steady, frames; /* the first ticks, and their part that is for the client */
    costs copying;        /* those that copy the world for the recording */
    size_t ticks, touched, acting, allocating;
} tallies;

static double publishing;
static bool acted; /* a mind has given a command, or has had a new mood stored */
static _Thread_local size_t allocations;
static tac_hand_state shapes[2]; /* for their joints */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void __real_member_publish(member *self, const tac_world *world, broadcast *shared);
bool __real_tac_world_perform(tac_world *world, const tac_command *command, tac_error *error);
void __real_store_set_mood(persona_ref who, float valence, float energy);

bool __wrap_tac_world_perform(tac_world *world, const tac_command *command, tac_error *error)
{
    acted = true;
    return __real_tac_world_perform(world, command, error);
}

void __wrap_store_set_mood(persona_ref who, float valence, float energy)
{
    acted = true;
    __real_store_set_mood(who, valence, energy);
}

void __wrap_member_publish(member *self, const tac_world *world, broadcast *shared)
{
    double began = cpu_seconds();
    __real_member_publish(self, world, shared);
    publishing += cpu_seconds() - began;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void count_allocation(void)
{
    allocations++;
}

static long resident_bytes(void)
{
    char line[128] = "";
    FILE *pages = fopen("/proc/self/statm", "r");
    require(pages && fgets(line, sizeof line, pages), &(tac_error){.message = "can't read /proc/self/statm"});
    (void)fclose(pages);
    return strtol(line + strcspn(line, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
}

/* The jitter buffer goes by the real clock, so this passes it by. */
static void give_input(const hosting *host, tac_world *world, uint64_t tick, bool bare)
{
    track_sample sample = usual_sample(&host->pattern, tick);
    tac_hand_input hands[2];
    tac_pose joints[2][TAC_HAND_JOINTS];
    for (int side = 0; side < 2; side++) {
        hands[side] = TAC_DEF(tac_hand_input, .pose = sample.hands[side], .grip = sample.grips[side]);
        for (int i = 0; bare && i < TAC_HAND_JOINTS; i++)
            joints[side][i] = pose_mul(sample.hands[side], shapes[side].joints[i]);
        hands[side].joints = bare ? joints[side] : NULL;
    }
    tac_player_set_input(world, tac_player_next(world, (tac_player){0}),
                         &TAC_DEF(tac_input, .head = sample.head, .hands = {&hands[0], &hands[1]}));
}

/* It is replaced when the player has been measured anew. */
static const tac_player_def *get_player_def(const tac_world *world)
{
    return tac_player_get_def(world, tac_player_next(world, (tac_player){0}));
}

static void run_room(hosting *host, uint64_t ticks, bool bare, tallies *sum)
{
    guest *ada = hosting_add_room(host);
    room *own = ada->hall->room;
    room_stop(own);
    for (uint64_t tick = 0; tick < ticks; tick++) {
        give_input(host, own->world, FIRST_INPUT + tick, bare);
        allocations = 0;
        acted = false;
        const tac_player_def *def = get_player_def(own->world);
        publishing = 0;
        double began = cpu_seconds();
        room_run(&own->job, 0);
        double cost = cpu_seconds() - began;
        require(guest_receive(ada) > 0, &(tac_error){.message = "a tick made no frame"});
        if (tac_world_get_tick(own->world) % REEL_TICKS == 0) {
            costs_note(&sum->copying, sum->copying.count, cost);
        } else if (tick >= WARMING_TICKS) {
            if (sum->ticks < MOST_COSTS) {
                costs_note(&sum->steady, sum->ticks, cost);
                costs_note(&sum->frames, sum->ticks, publishing);
            }
            sum->ticks++;
            sum->touched += world_is_touched(own->world);
            acted |= get_player_def(own->world) != def;
            sum->acting += acted;
            sum->allocating += allocations > 0 && !acted;
        }
    }
}

/* The most that sending a full whiteboard to somebody adds to a tick. */
static double send_full_board(guest *to)
{
    static costs parts;
    ink drawn = {0};
    ink_line line = {.sheet = ink_find_sheet(&drawn, "whiteboard", true), .width = 10};
    for (int i = 0; ink_draw(&drawn, &line, (ink_point){(int16_t)(i % 2 * 1500), (int16_t)(i % 997)}); i++)
        continue;
    onlookers watching = {0};
    ink_send_news(&drawn, &watching, 0);
    onlookers_add(&watching, to->who);
    for (int run = 0; run < 3; run++) {
        watching.progress[0] = 0;
        for (size_t part = 0; watching.progress[0] != EVERY_STROKE; part++) {
            double began = cpu_seconds();
            ink_send_part(&drawn, &watching, 0);
            costs_note(&parts, part, cpu_seconds() - began);
            guest_receive(to);
        }
    }
    return parts.least[costs_dearest(&parts)];
}

int main(int argc, char **argv)
{
    require(argc > 3, &(tac_error){.message = "usage: serving RECORDING PROPS SECONDS [bare]"});
    static track played;
    static tallies first, sum;
    heap.watcher = count_allocation;
    played = track_load(argv[1]);
    hosting *host = hosting_create(&played, (int)strtol(argv[2], NULL, 10), 1);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        shapes[side] = TAC_DEF(tac_hand_state);
        tac_hand_get_state(host->pattern.world, host->pattern.player, side, &shapes[side]);
    }

    /* What all rooms share is in memory after this. */
    run_room(host, WARMING_TICKS, argc > 4, &first);
    malloc_trim(0);
    long before = resident_bytes();
    run_room(host, strtoul(argv[3], NULL, 10) * TRACK_RATE, argc > 4, &sum);
    long bytes = resident_bytes() - before;
    printf("{\"bytes\": %ld, \"median\": %g, \"copying\": %g, \"frame\": %g, \"ticks\": %zu, \"allocating\": %zu, "
           "\"acting\": %zu, \"touched\": %g, \"ink\": %g}\n",
           bytes, costs_median(&sum.steady), costs_median(&sum.copying), costs_median(&sum.frames), sum.ticks,
           sum.allocating, sum.acting, (double)sum.touched / (double)sum.ticks, send_full_board(host->guests));
    (void)fflush(stdout);
    _Exit(0); /* the server's workers are still running */
}
