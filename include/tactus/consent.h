/* Consent: each player chooses which other players may touch, push or grab them.
 *
 *     const char *friends[] = {"bob"};
 *     tac_consent consent = TAC_DEF(tac_consent, .push = {TAC_WHO_NOBODY, friends, 1});
 *     tac_world_submit(world, &TAC_DEF(tac_command, .kind = TAC_COMMAND_SET_CONSENT, .player = "ada",
 *                                      .consent = &consent), &error);
 *
 * Two players pass through each other unless each may touch the other. Nothing here moves a head or an origin.
 */
#ifndef TACTUS_CONSENT_H
#define TACTUS_CONSENT_H

#include "tactus/core.h"

#define TAC_MAX_EXCEPTIONS 64

typedef enum tac_who {
    TAC_WHO_DEFAULT, /* in a command, as it was */
    TAC_WHO_NOBODY,
    TAC_WHO_EVERYBODY,
} tac_who;

/* Nobody, or everybody, but the players who are named, who needn't be there yet. Names without `who` are the only ones.
 */
typedef struct tac_audience {
    tac_who who;
    const char *const *except;
    size_t except_count;
} tac_audience;

/* Whoever may push or grab may also touch. Each comment gives the default. */
typedef struct tac_consent {
    uint32_t struct_size;
    tac_audience touch; /* everybody: they are stopped at this player, who isn't moved */
    tac_audience push;  /* nobody: they move this player's hands, body and held props */
    tac_audience grab;  /* nobody: their grip takes this player's hand or arm and leads it, or takes what they wear */
} tac_consent;

typedef enum tac_liberty {
    TAC_LIBERTY_TOUCH,
    TAC_LIBERTY_PUSH,
    TAC_LIBERTY_GRAB,
} tac_liberty;

/* Whether `player` lets `other` do that to them. False for a stale handle. */
TAC_API bool tac_player_allows(const tac_world *world, tac_player player, tac_player other, tac_liberty liberty);

#endif
