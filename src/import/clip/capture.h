/* Motion as a capture file has it, on joints whose axes mean nothing, and how to find what they mean. */
#ifndef TAC_IMPORT_CLIP_CAPTURE_H
#define TAC_IMPORT_CLIP_CAPTURE_H

#include "import/clip/clip.h"

/* In the file's space. */
typedef struct capture_frame {
    tac_pose joints[BONES];
    tac_vec3 hand_tips[2]; /* on the wrist, if the file doesn't tell */
} capture_frame;

typedef struct capture {
    bone_set present;   /* with every required bone */
    capture_frame zero; /* with no joint turned */
    capture_frame *frames;
    size_t count;
} capture;

typedef struct capture_fit {
    tac_quat to_t_pose[BONES]; /* a joint's rotation times this is its bone's */
    tac_quat stand;            /* takes the file's up to +Y */
    float floor, hips_height;  /* along that, in the file's units */
} capture_fit;

bool capture_measure(const capture *motion, capture_fit *fit, const location *at);

/* It is on the floor, but where the file has it and facing as it does there. */
void capture_pose(const capture_frame *frame, const capture_fit *fit, clip_pose *pose);

#endif
