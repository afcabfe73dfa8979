/* Keeps a world's recent past: a starting state, and what each tick since has consumed. */
#ifndef TAC_WORLD_RECORDER_H
#define TAC_WORLD_RECORDER_H

#include "tactus/recording.h"
#include "world/simulation.h"

typedef struct recorder recorder;

/* NULL when memory runs out. */
recorder *recorder_create(const simulation *sim, double seconds);
void recorder_destroy(recorder *tape);

/* These do nothing without a recorder. */
void recorder_limit(recorder *tape, size_t bytes);
void recorder_restart(recorder *tape, const simulation *sim);
void recorder_note_immediate(recorder *tape, const tac_command *command);
void recorder_before_tick(recorder *tape, const simulation *sim);
void recorder_after_advance(recorder *tape, const simulation *sim);

tac_recording *recorder_copy(const recorder *tape, const simulation *sim, bool recent, tac_error *error);

#endif
