/* What the files that write a frame share. */
#ifndef APP_WIRE_FRAME_PARTS_H
#define APP_WIRE_FRAME_PARTS_H

#include "tactus/tactus.h"
#include "wire/jtext.h"

/* By tac_side. */
extern const char *const SIDES[];

/* The poses that others in a packed frame are given from. Each is the last that was written of its kind. */
enum {
    MARK_HAND = 1, /* by tac_side, so the head's follows */
    MARK_HEAD = MARK_HAND + TAC_HEAD,
    MARK_TARGET,
    MARK_FINGER,
    MARK_WRIST,
    MARK_BONES, /* by tac_bone */
};

/* Steps in a unit, for what is never drawn. */
enum {
    SPEED_STEPS = 100,
    SPIN_STEPS = 50,
    FORCE_STEPS = 10,
    SHARE_STEPS = 1000,
};

static inline jtext_grain fine_grain(int anchor, int mark)
{
    return (jtext_grain){JTEXT_STEPS, JTEXT_TURN_STEPS, (uint8_t)anchor, (uint8_t)mark};
}

static inline jtext_grain coarse_grain(uint32_t steps)
{
    return (jtext_grain){.steps = steps};
}

/* Writes a skeleton's joints, parents first. A zeroed one begins a character's. */
typedef struct bone_writer {
    bool is_players; /* whose head and hands have just been written */
    uint64_t written;
} bone_writer;

void frame_write_bone(jtext *text, bone_writer *skeleton, tac_bone bone, tac_pose pose);

void frame_write_players(jtext *text, const tac_world *world, bool joints);
void frame_write_characters(jtext *text, const tac_world *world);

/* These write keys of a player and of a hand, if they have any. */
void frame_write_avatar(jtext *text, const tac_world *world, tac_player player);
void frame_write_nearest_skin(jtext *text, const tac_world *world, const tac_hand_state *hand);

/* The keys of a character that are about touch. */
void frame_write_touches(jtext *text, const tac_world *world, tac_character character);

#endif
