/* Decides which ticks' frames one client is sent. It has no clock or lock of its own. All zeros is a new client's.
 *
 * A client that sends receipts is never sent much more than it has lately been taking, so no queue grows on the way to
 * it, whether in a kernel or a proxy. And in company a client's bytes are kept to a budget, by sending frames less
 * often.
 */
#ifndef APP_SERVER_RELAY_PACE_H
#define APP_SERVER_RELAY_PACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PACE_BUDGET (880000.0 / 8) /* bytes a second */
#define PACE_HISTORY 256           /* frames */

typedef struct frame_pace {
    uint32_t sent, received; /* frames; they wrap */
    double sent_at[PACE_HISTORY], received_at[PACE_HISTORY];
    bool has_receipts;
    double first_receipt, round_trip; /* the quickest */

    double debt;      /* bytes over the budget */
    unsigned thinned; /* ticks that are left out after each frame */
} frame_pace;

void pace_note_frame(frame_pace *self, double now);

/* `count` is of all the frames that the client has had. False if it can't be true. */
bool pace_note_receipt(frame_pace *self, uint32_t count, double now);

bool pace_has_room(const frame_pace *self, double now);

/* Whether a frame is long overdue, so that a voice would be late too. */
bool pace_is_stalled(const frame_pace *self, double now);

void pace_spend(frame_pace *self, size_t bytes);

/* Call it once for each tick. Whether the budget allows this one's frame. */
bool pace_can_afford(frame_pace *self, uint64_t tick, double tick_rate);

#endif
