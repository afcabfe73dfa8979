/* rooms RECORDING THREADS [MOST]: how many rooms with the usual scene the server's pool holds at 90 Hz.
 *
 * Rooms are added until they aren't held, and then stopped until they are. They are held if, for a second by the clock,
 * every one of them gets its ticks, and under 1% of all ticks begin more than a tick late.
 */
#include "support/measure.h"
#include "support/server/hosting.h"
#include "wire/clock.h"

#include <math.h>
#include <stdlib.h>

#define PERIOD (1.0 / TRACK_RATE)
#define SETTLING_SECONDS 0.3
#define TRIAL_SECONDS 1.0
#define MOST_LATE 0.01

enum {
    FIRST_ROOMS = 8, /* for each thread */
    TRIES = 2,       /* of one count, as the machine may interrupt */
    LOOKS = 3,       /* at the outboxes, in a tick. A room makes no frame while its last one waits */
};

/* One thread stands for all the clients, and for the network's. */
typedef struct clients {
    hosting *host;
    atomic_size_t count;
    uint64_t sent[HOSTING_MOST_ROOMS];
} clients;

typedef struct trial {
    size_t rooms;
    bool held;
    double cost;         /* seconds of the whole process's processor time, for each tick */
    double late, framed; /* shares of the ticks */
} trial;

static void *play_clients(void *user)
{
    clients *all = user;
    for (uint64_t look = 0;; look++) {
        double now = clock_now();
        for (size_t i = 0; i < all->count; i++) {
            if (look % LOOKS == 0)
                guest_send(all->host, &all->host->guests[i], FIRST_INPUT + all->sent[i]++, now);
            guest_receive(&all->host->guests[i]);
        }
        clock_sleep_until((floor(now / (PERIOD / LOOKS)) + 1) * PERIOD / LOOKS);
    }
    return NULL;
}

static trial try_rooms(const hosting *host)
{
    uint64_t ticks_before[HOSTING_MOST_ROOMS] = {0};
    clock_sleep_until(clock_now() + SETTLING_SECONDS);
    lobby_figures before = lobby_get_figures(host->rooms);
    for (size_t i = 0; i < host->count; i++)
        ticks_before[i] = room_count_ticks(host->guests[i].hall->room);
    double began = clock_now();
    clock_t effort = clock();
    clock_sleep_until(began + TRIAL_SECONDS);

    /* A tick may be on either side of either end. */
    double due = floor((clock_now() - began) / PERIOD) - 1;
    trial result = {.rooms = host->count, .held = true};
    for (size_t i = 0; i < host->count; i++)
        result.held &= (double)(room_count_ticks(host->guests[i].hall->room) - ticks_before[i]) >= due;
    lobby_figures after = lobby_get_figures(host->rooms);
    double ticks = (double)(after.ticks - before.ticks);
    result.cost = (double)(clock() - effort) / CLOCKS_PER_SEC / ticks;
    result.late = (double)(after.late_ticks - before.late_ticks) / ticks;
    result.framed = 1 - (double)(after.frames_skipped - before.frames_skipped) / ticks;
    result.held &= result.late < MOST_LATE;
    return result;
}

static trial try_repeatedly(const hosting *host)
{
    trial last = {0};
    for (int i = 0; i < TRIES && !last.held; i++)
        last = try_rooms(host);
    return last;
}

static bool count_touch(tac_world *world, void *user)
{
    *(size_t *)user += world_is_touched(world);
    return false;
}

/* Half way to as many as would take all of the threads' time. */
static size_t next_count(trial last, size_t threads)
{
    double full = (double)threads * PERIOD / last.cost;
    return last.rooms + (size_t)fmax((full - (double)last.rooms) / 2, 1);
}

/* Stops rooms, a third of the way at a time, down to as many as were held before. The first of the tries lets the rest
 * catch up. */
static trial back_off(clients *all, trial best)
{
    hosting *host = all->host;
    for (size_t wanted; (wanted = host->count - (host->count - best.rooms + 2) / 3) > best.rooms;) {
        all->count = wanted;
        while (host->count > wanted)
            room_stop(host->guests[--host->count].hall->room);
        trial last = try_repeatedly(host);
        if (last.held)
            return last;
    }
    return best;
}

int main(int argc, char **argv)
{
    require(argc > 2, &(tac_error){.message = "usage: rooms RECORDING THREADS [MOST]"});
    size_t threads = strtoul(argv[2], NULL, 10), most = argc > 3 ? strtoul(argv[3], NULL, 10) : HOSTING_MOST_ROOMS;
    static track played;
    static clients all;
    played = track_load(argv[1]);
    all.host = hosting_create(&played, 20, threads);
    pthread_t player;
    require(pthread_create(&player, NULL, play_clients, &all) == 0, &(tac_error){.message = "can't start a thread"});

    trial best = {0}, last = {.held = true};
    for (size_t wanted = FIRST_ROOMS * threads; last.held && all.count < most; wanted = next_count(last, threads)) {
        for (; all.count < wanted && all.count < most; all.count++)
            hosting_add_room(all.host);
        last = try_repeatedly(all.host);
        best = last.held ? last : best;
    }
    best = back_off(&all, best);
    size_t touched = 0;
    for (size_t i = 0; i < all.count; i++)
        room_visit(all.host->guests[i].hall->room, count_touch, &touched);
    printf("{\"held\": %zu, \"tried\": %zu, \"cost\": %g, \"late\": %g, \"framed\": %g, \"touched\": %g}\n", best.rooms,
           last.rooms, best.held ? best.cost : last.cost, best.late, best.framed, (double)touched / (double)all.count);
    (void)fflush(stdout);
    _Exit(0); /* the rooms are still running */
}
