/* The pose that a character means to have: at ease or in a clip, and perhaps pointing at a part of themselves. */
#ifndef TAC_CHARACTER_ACTING_H
#define TAC_CHARACTER_ACTING_H

#include "base/fields.h"
#include "rig/skeleton.h"

struct character;

typedef struct pointing {
    bool on;
    uint32_t bone;
    tac_vec3 point, normal; /* on the skin, in that bone's frame */
} pointing;

typedef struct acting {
    double clip_time;
    bool looping;
    pointing finger;
    float fade; /* from 1, at a change, down to 0 */
    float fade_seconds;
    tac_pose from[BONES];           /* the pose at that change */
    float expressions[EXPRESSIONS]; /* the clip's, or the animation's */
} acting;

extern const field acting_fields[];

/* Before what they do changes, so that they ease from the pose on show. */
void acting_ease(struct character *self);
void acting_ease_over(struct character *self, float seconds);

/* Aims a finger at an organ or a region, by name. */
bool acting_point_to(struct character *self, const char *part, tac_error *error);
void acting_stop_pointing(struct character *self);

/* Returns whether a clip that doesn't loop has reached its end. */
bool acting_advance(struct character *self, float dt);

/* On the origin, facing -Z: in their clip, or else at ease. */
void acting_pose(struct character *self, bool in_clip, tac_pose joints[BONES]);

/* These two change a pose in the world. The second takes it part of the way back to the one before the last change. */
void acting_point(const struct character *self, tac_pose joints[BONES]);
void acting_blend(struct character *self, tac_pose joints[BONES], float dt);

#endif
