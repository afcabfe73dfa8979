/* Where someone looks or points: a pose that faces along its -Z. */
#ifndef APP_VOICE_GAZE_H
#define APP_VOICE_GAZE_H

#include "tactus/route.h"
#include "voice/intent.h"

bool gaze_is_tracked(tac_pose eyes);
tac_pose gaze_compose(tac_pose outer, tac_pose inner);
tac_pose gaze_turn(tac_pose eyes, bearing side);
tac_pose gaze_level(tac_pose eyes);
tac_pose gaze_toward(tac_vec3 from, tac_vec3 to);

/* From the pose's frame to the world's, and back. */
tac_vec3 gaze_apply(tac_pose pose, tac_vec3 point);
tac_vec3 gaze_locate(tac_pose pose, tac_vec3 point);

float gaze_span(tac_vec3 a, tac_vec3 b);
float gaze_distance(tac_pose eyes, tac_vec3 point);
float gaze_alignment(tac_pose eyes, tac_vec3 point); /* the cosine of the angle to it */

bool gaze_find_footing(const tac_world *world, tac_pose eyes, tac_footing *met);

/* The one that is looked at, or else the one that is nearest to that line. */
const tac_surface *gaze_find_surface(const tac_world *world, tac_pose eyes, tac_label label);

#endif
