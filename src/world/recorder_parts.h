/* What recorder.c notes, and recorder_writing.c writes out. */
#ifndef TAC_WORLD_RECORDER_PARTS_H
#define TAC_WORLD_RECORDER_PARTS_H

#include "world/recorder.h"
#include "world/snapshot.h"

/* A log is entries of raw bytes, which cost a tick almost nothing. Only a written recording is JSON. */
typedef enum entry_kind {
    ENTRY_COMMAND, /* its JSON */
    ENTRY_INPUT, /* the player's name with its NUL, the head, each hand and the body; joints only if any are tracked */
    ENTRY_TICK,  /* the entries before it were this tick's */
} entry_kind;

typedef struct entry {
    uint32_t kind, size;
} entry;

/* Some seconds of the past. A replay can begin only where one does. Once it has ended, recordings may share it. */
typedef struct reel {
    atomic_int users;
    snapshot *start;
    byte_array log;
} reel;

struct tac_recording {
    snapshot *start;
    ARRAY(reel *) ended;
    byte_array rest; /* the log of the reel that was under way */
    uint64_t hash;
};

static inline size_t noted_size(const hand_sample *hand)
{
    return hand->bare ? sizeof *hand : offsetof(hand_sample, joints);
}

#endif
