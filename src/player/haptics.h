/* What a hand feels, as haptic events. */
#ifndef TAC_PLAYER_HAPTICS_H
#define TAC_PLAYER_HAPTICS_H

#include "hold/holds.h"

typedef struct haptics {
    float effort;        /* the share of the hand's strength in use, smoothed */
    float pulse_seconds; /* until the next pulse of strain */
} haptics;

extern const field haptics_fields[];

void haptics_contact(holds *all, const holder *hand, float impulse);

void haptics_click(holds *all, const holder *hand);

/* Just after the grab. */
/* `item` is NULL for a limb. */
void haptics_grab(holds *all, const holder *hand, const prop *item);

/* At the end of each tick. */
void haptics_strain(holds *all, const holder *hand, haptics *feel, float dt);

#endif
