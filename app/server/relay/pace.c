#include "server/relay/pace.h"

#include <math.h>

#define SLACK 0.15       /* seconds that frames may queue, beyond the quickest round trip: it allows for jitter */
#define LEAST_WINDOW 4   /* frames that may always be on their way */
#define FIRST_WINDOW 32  /* the same, until there is a second of receipts to go by */
#define STALLED 1.0      /* seconds */
#define DEBT_STEP 1500.0 /* bytes over the budget, for each further tick that is left out */
#define LEAST_RATE 15.0  /* frames a second, whatever they cost */

void pace_note_frame(frame_pace *self, double now)
{
    self->sent_at[self->sent++ % PACE_HISTORY] = now;
}

bool pace_note_receipt(frame_pace *self, uint32_t count, double now)
{
    uint32_t fresh = count - self->received;
    if (fresh > self->sent - self->received)
        return false;
    if (fresh == 0)
        return true;
    double round_trip = now - self->sent_at[(count - 1) % PACE_HISTORY];
    if (!self->has_receipts)
        self->first_receipt = now;
    self->round_trip = self->has_receipts ? fmin(self->round_trip, round_trip) : round_trip;
    self->has_receipts = true;
    for (uint32_t back = 1; back <= fresh && back <= PACE_HISTORY; back++)
        self->received_at[(count - back) % PACE_HISTORY] = now;
    self->received = count;
    return true;
}

/* As many may be on their way as arrived in the time that they are allowed to take. */
bool pace_has_room(const frame_pace *self, double now)
{
    uint32_t travelling = self->sent - self->received;
    if (!self->has_receipts || travelling < (now < self->first_receipt + 1 ? FIRST_WINDOW : LEAST_WINDOW))
        return true;
    uint32_t needed = travelling - LEAST_WINDOW + 1;
    return travelling < PACE_HISTORY && needed <= self->received &&
           self->received_at[(self->received - needed) % PACE_HISTORY] > now - self->round_trip - SLACK;
}

bool pace_is_stalled(const frame_pace *self, double now)
{
    return self->has_receipts && self->sent != self->received &&
           self->sent_at[self->received % PACE_HISTORY] < now - self->round_trip - STALLED;
}

void pace_spend(frame_pace *self, size_t bytes)
{
    self->debt += (double)bytes;
}

/* Every client's rate rises on the same ticks, and its frames fall on the same ones, so that they can share them. */
bool pace_can_afford(frame_pace *self, uint64_t tick, double tick_rate)
{
    double most = fmax(floor(tick_rate / LEAST_RATE) - 1, 0);
    self->debt = fmin(fmax(self->debt - PACE_BUDGET / tick_rate, 0), (most + 4) * DEBT_STEP);
    unsigned needed = (unsigned)fmin(fmax(self->debt / DEBT_STEP - 1, 0), most);
    if (needed > self->thinned)
        self->thinned = needed;
    else if (needed < self->thinned && tick % (uint64_t)ceil(tick_rate / 2) == 0)
        self->thinned--;
    return tick % (self->thinned + 1) == 0;
}
