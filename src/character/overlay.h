/* Lays gestures, animations, mood and speech over the pose that a regime means. With none, it changes nothing. */
#ifndef TAC_CHARACTER_OVERLAY_H
#define TAC_CHARACTER_OVERLAY_H

#include "character/cast.h"

/* What one tick lays over the pose. */
typedef struct overlay {
    keyframe sum;     /* of all that adds up. Its arms are unused */
    keyframe keys[2]; /* of the animation that was replaced and of the one that plays, as far as each shows */
} overlay;

overlay overlay_gather(character *self, double time, float dt);

/* These change the meant pose, before and after the head follows the eyes. */
void overlay_pose_trunk(character *self, const overlay *layer);
void overlay_pose_limbs(const cast *troupe, character *self, const overlay *layer, float dt);

/* For an arm's or a leg's slot. */
void overlay_pose_run(const character *self, gesture_slot which, const gesture_run *run, tac_pose joints[BONES]);

#endif
