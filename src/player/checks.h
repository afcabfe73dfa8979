/* The estimate's checks of itself. One that fails for long marks its joints, and raises a diagnostic event. */
#ifndef TAC_PLAYER_CHECKS_H
#define TAC_PLAYER_CHECKS_H

#include "hold/holds.h"
#include "rig/skeleton.h"

struct player;

enum {
    CHECK_LENGTHS,
    CHECK_FLOOR,
    CHECK_FLICKER,
    CHECK_SUPPORT,
    CHECKS
};

typedef struct check {
    float seconds;     /* of failing, less those of passing */
    bool raised;       /* it has lasted, and hasn't cleared yet */
    uint32_t bones[2]; /* that failed it last: a bone_set's halves */
} check;

typedef struct checks {
    check all[CHECKS];
    float changes; /* of posture, fading */
} checks;

extern const field checks_fields[];

void checks_note_change(checks *health);

/* Once the joints are posed. */
void checks_update(holds *all, struct player *person, float dt);

bone_set checks_doubtful(const checks *health);

#endif
