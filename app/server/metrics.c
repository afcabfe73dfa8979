/* GET /metrics, in Prometheus's text format. docs/hosting.md lists them. No name or word of anybody's is in them. */
#include "server/access/checkpoint.h"
#include "server/access/reception.h"
#include "server/api_call.h"
#include "server/lobby/lobby.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static void write_heading(FILE *out, const char *name, const char *type, const char *help)
{
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_metric(FILE *out, const char *name, double value, const char *help)
{
    write_heading(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    fprintf(out, "%s %.15g\n", name, value);
}

static void write_tick_times(FILE *out, const lobby_figures *figures)
{
    write_heading(out, "tactus_tick_seconds", "histogram", "How long a room's tick took.");
    uint64_t count = 0;
    for (size_t i = 0; i < TICK_BUCKETS; i++) {
        char bound[24] = "+Inf";
        if (i + 1 < TICK_BUCKETS)
            snprintf(bound, sizeof bound, "%g", tick_bounds[i]);
        count += figures->tick_counts[i];
        fprintf(out, "tactus_tick_seconds_bucket{le=\"%s\"} %" PRIu64 "\n", bound, count);
    }
    fprintf(out, "tactus_tick_seconds_sum %.15g\ntactus_tick_seconds_count %" PRIu64 "\n", figures->tick_seconds,
            count);
}

static void write_rooms(FILE *out, lobby_figures figures)
{
    write_metric(out, "tactus_rooms", (double)figures.rooms, "Rooms that exist.");
    write_metric(out, "tactus_rooms_running", (double)figures.running, "Rooms that are in memory.");
    write_metric(out, "tactus_people", (double)figures.people, "Players who are in a room.");
    write_metric(out, "tactus_room_threads", (double)figures.threads, "Threads that tick rooms.");
    write_tick_times(out, &figures);
    write_metric(out, "tactus_late_ticks_total", (double)figures.late_ticks, "Ticks that began over a tick late.");
    write_metric(out, "tactus_skipped_frames_total", (double)figures.frames_skipped,
                 "Frames that slow clients missed.");
    write_metric(out, "tactus_socket_sent_bytes_total", (double)figures.bytes_sent, "Bytes sent to rooms' sockets.");
}

static void write_requests(FILE *out, reception_counts counts)
{
    write_heading(out, "tactus_http_replies_total", "counter", "Replies, by the class of their status.");
    for (int i = 1; i < 5; i++)
        fprintf(out, "tactus_http_replies_total{code=\"%dxx\"} %" PRIu64 "\n", i + 1, counts.replies[i]);
    write_metric(out, "tactus_failed_logins_total", (double)counts.failed_logins, "Wrong names or passwords.");
    write_metric(out, "tactus_limited_requests_total", (double)counts.limited, "Requests past a rate limit.");
}

static void write_process(FILE *out)
{
    write_metric(out, "process_cpu_seconds_total", (double)clock() / CLOCKS_PER_SEC, "Time on a processor.");
    char line[128], *resident;
    FILE *pages = fopen("/proc/self/statm", "r");
    if (pages && fgets(line, sizeof line, pages) && (resident = strchr(line, ' ')))
        write_metric(out, "process_resident_memory_bytes", strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE),
                     "Memory in use.");
    if (pages)
        fclose(pages);
}

static bool brings_metrics_token(const char *authorization)
{
    const char *token = getenv("TACTUS_METRICS_TOKEN"), *given = checkpoint_find_bearer(authorization);
    return token && *token && given && strlen(given) == strlen(token) &&
           sodium_memcmp(given, token, strlen(token)) == 0;
}

static bool get_metrics(api_call *self)
{
    account_role rank = self->who.user.role;
    if (rank < ROLE_ADMIN && !brings_metrics_token(self->header))
        return api_refuse(self, rank == ROLE_STRANGER ? 401 : 403, "this needs an admin, or TACTUS_METRICS_TOKEN");

    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return api_refuse(self, 503, "the server ran out of memory");
    write_rooms(out, lobby_get_figures(self->served->rooms));
    write_requests(out, reception_get_counts(self->served->reception));
    write_metric(out, "tactus_store_behind", store_is_behind(self->served->saved), "1 while writes are failing.");
    write_process(out);
    bool ok = fclose(out) == 0 ? api_send_bytes(self, "text/plain; version=0.0.4; charset=utf-8", text, size)
                               : api_refuse(self, 503, "the server ran out of memory");
    free(text);
    return ok;
}

const route metrics_routes[] = {
    {METHOD_GET, "/metrics", ROLE_STRANGER, .call = get_metrics, .header = "authorization"},
    {0},
};
