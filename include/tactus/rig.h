/* A player's body: the full rig's simulated chest and arms, the estimate of the rest, and its measurements.
 *
 *     tac_pose elbow;
 *     if (tac_player_get_joint(world, ada, TAC_BONE_RIGHT_LOWER_ARM, &elbow))
 *         draw_forearm(elbow);
 */
#ifndef TACTUS_RIG_H
#define TACTUS_RIG_H

#include "tactus/skeleton.h"

/* The solids of the full rig, for drawing them as they are simulated. The chest is a box about its joint. */
#define TAC_CHEST_WIDTH 0.22f
#define TAC_CHEST_HEIGHT 0.5f
#define TAC_CHEST_DEPTH 0.13f
#define TAC_UPPER_ARM_RADIUS 0.04f
#define TAC_FOREARM_RADIUS 0.03f

/* In world space. The rotation is the identity in a T-pose that faces -Z. False while the player has no body, and
 * for the bones that a player lacks: the upper chest, eyes, jaw and fingers. */
TAC_API bool tac_player_get_joint(const tac_world *world, tac_player player, tac_bone bone, tac_pose *pose);

typedef enum tac_posture {
    TAC_POSTURE_STANDING,
    TAC_POSTURE_CROUCHING,
    TAC_POSTURE_KNEELING,
    TAC_POSTURE_HANDS_AND_KNEES,
    TAC_POSTURE_ON_HEELS,
    TAC_POSTURE_SITTING,
    TAC_POSTURE_LYING,
} tac_posture;

typedef enum tac_posture_variant {
    TAC_VARIANT_NONE,
    TAC_VARIANT_LEDGE, /* sitting, with the legs over an edge */
    TAC_VARIANT_STRETCHED,
    TAC_VARIANT_CROSSED,
    TAC_VARIANT_BACK, /* lying on it */
    TAC_VARIANT_FRONT,
    TAC_VARIANT_SIDE,
} tac_posture_variant;

typedef struct tac_estimate_state {
    uint32_t struct_size;
    tac_posture posture;
    tac_posture_variant variant;
    float support;     /* the height of what they stand, kneel or lie on; on a ledge, of what is under their feet */
    bool planted[2];   /* by tac_side: that foot is pinned in the world */
    uint64_t tracked;  /* bit N is tac_bone N: that joint is from tracking, and not estimated */
    uint64_t doubtful; /* likewise: it has failed a check, as a TAC_EVENT_DIAGNOSTIC has said */
} tac_estimate_state;

/* False while the player has no body. */
TAC_API bool tac_estimate_get_state(const tac_world *world, tac_player player, tac_estimate_state *state);

typedef struct tac_arm_state {
    uint32_t struct_size;
    tac_vec3 points[3];       /* the simulated shoulder, elbow, and end of the forearm */
    tac_vec3 ghost_points[3]; /* where tracking alone would put them */
    bool ghost;               /* they are so far apart that both should be drawn */
    bool blocked;             /* it is against something, and holds its hand back */
} tac_arm_state;

/* False while the player has no body. */
TAC_API bool tac_arm_get_state(const tac_world *world, tac_player player, tac_side side, tac_arm_state *state);

/* What a calibration measures. Keep it, and give it back with TAC_COMMAND_SET_PROFILE. Zero is not known. */
typedef struct tac_profile {
    uint32_t struct_size;
    float eye_height;     /* standing */
    float arm_length;     /* shoulder to wrist */
    float shoulder_width; /* between the joints */
    float shoulder_drop;  /* below the eyes */
    float hip_height;     /* of the hip joints, standing */
    float shin_length;    /* knee to ankle */
} tac_profile;

/* The measurements in use, with guesses for those that aren't known. */
TAC_API bool tac_player_get_profile(const tac_world *world, tac_player player, tac_profile *profile);

/* TAC_COMMAND_CALIBRATE starts these. They end in TAC_EVENT_CALIBRATED or TAC_EVENT_CALIBRATION_FAILED. */
typedef enum tac_calibration_step {
    TAC_CALIBRATION_NONE,
    TAC_CALIBRATION_STRAIGHT, /* stand or sit straight and still, and look ahead */
    TAC_CALIBRATION_CIRCLES,  /* draw big circles with straight arms: ahead, out to the sides, up and down */
} tac_calibration_step;

typedef struct tac_calibration_state {
    uint32_t struct_size;
    tac_calibration_step step;
    float progress; /* through it, from 0 to 1 */
} tac_calibration_state;

TAC_API bool tac_calibration_get_state(const tac_world *world, tac_player player, tac_calibration_state *state);

#endif
