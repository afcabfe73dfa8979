/* What a character sees coming: bracing for it, and how much it startles them when it lands. */
#ifndef TAC_TOUCH_ANTICIPATION_H
#define TAC_TOUCH_ANTICIPATION_H

#include "touch/identity.h"
#include "touch/parts.h"
#include "touch/patches.h"

/* A toucher that is near, or lately was. */
typedef struct near_toucher {
    identity who;      /* nobody in a free slot */
    float absent;      /* seconds since it was in the contact list */
    tac_vec3 velocity; /* a player's is smoothed, and as of the tick before */
    float watched;     /* 0 to 1: how well they know where it is */
    float chatter;     /* sentences about it of late; this outlasts a touch, so that tapping can't flood them */
} near_toucher;

typedef struct anticipation {
    near_toucher near[MAX_TOUCHERS];
    float bracing[BODY_PARTS]; /* 0 to 1 */
    bool braced;               /* it has been announced */
    float habit;               /* how many startles they still remember */
    float recovering;          /* seconds until they can be startled again */
} anticipation;

extern const field anticipation_fields[];

/* Gives the record of each toucher in the contact list, making those that are new. */
void anticipation_meet(anticipation *self, const touch_scene *scene, near_toucher *records[MAX_TOUCHERS]);

/* The speed at which a toucher has come to a patch, from before this tick. */
float anticipation_arrival(const near_toucher *record, const touch_scene *scene, const skin_patch *landing);

/* For a touch that begins: from 0 to 1, where 0 is no startle. */
float anticipation_startle(anticipation *self, const near_toucher *record, tac_bone bone, float arrival);

/* After the touches. `touching` says, for each toucher in the list, whether it has one. */
void anticipation_update(anticipation *self, const touch_scene *scene, near_toucher *const records[MAX_TOUCHERS],
                         const bool touching[MAX_TOUCHERS]);

bool approach_is_moving(const near_toucher *record);

#endif
